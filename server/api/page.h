// Lists come in pages, the newest first. The cursor is the serial number at which a page starts, so new
// arrivals do not shift later pages.
#pragma once

#include <stdint.h>

#include "server/http/http.h"

typedef struct Page {
    int limit;
    int64_t cursor;
} Page;

// False after answering with the problem.
bool page_read(HttpRequest *request, Page *page);

void page_begin(const char *plural, Buffer *out);

// `next_serial` is 0 on the last page.
void page_end(const char *plural, Page page, uint64_t next_serial, Buffer *out);
