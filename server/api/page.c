#include "server/api/page.h"

#include <inttypes.h>

#include "server/api/exchange.h"

enum { DEFAULT_PAGE_SIZE = 20, MAX_PAGE_SIZE = 100 };

static const Field page_fields[] = {
    {"limit", &field_int, offsetof(Page, limit), .min = 1, .max = MAX_PAGE_SIZE},
    {"cursor", &field_int64, offsetof(Page, cursor), .min = 0, .max = FIELD_MAX_WHOLE},
    {0},
};

bool page_read(HttpRequest *request, Page *page) {
    *page = (Page){DEFAULT_PAGE_SIZE, INT64_MAX};
    return exchange_read_query(request, page_fields, page);
}

void page_begin(const char *plural, Buffer *out) {
    buffer_format(out, "{\"%s\":[", plural);
}

void page_end(const char *plural, Page page, uint64_t next_serial, Buffer *out) {
    if (next_serial)
        buffer_format(out, "],\"next\":\"/v1/%s?limit=%d&cursor=%" PRIu64 "\"}", plural, page.limit,
                      next_serial);
    else
        buffer_text(out, "],\"next\":null}");
}
