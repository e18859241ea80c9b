// Lists come from the store in pages, the newest first. The cursor is the serial number at which a page starts, so
// new arrivals do not shift later pages.
#include <inttypes.h>

#include "server/api/contests.h"
#include "server/api/errand.h"
#include "server/api/sight.h"
#include "server/codec/values.h"

enum { DEFAULT_PAGE_SIZE = 20, MAX_PAGE_SIZE = 100 };

typedef struct Page {
    int limit;
    int64_t cursor;
} Page;

static bool read_page(HttpRequest *request, Page *page) {
    static const Field fields[] = {
        {"limit", &field_int, offsetof(Page, limit), .min = 1, .max = MAX_PAGE_SIZE},
        {"cursor", &field_int64, offsetof(Page, cursor), .min = 0, .max = FIELD_MAX_WHOLE},
        {0},
    };
    *page = (Page){DEFAULT_PAGE_SIZE, INT64_MAX};
    return exchange_read_query(request, fields, page);
}

// What is in memory is further on than its row.
static void write_item(Api *api, HttpRequest *request, const ContestKind *kind, const json_t *row, const Buffer *origin, Buffer *out) {
    const char *id = row_text(row, "id");
    const Contest *contest = kind ? contest_find(kind == &match_kind ? &api->host.matches : &api->host.series, id) : NULL;
    value_separate(out);
    buffer_char(out, '{');
    if (contest) {
        contest_write(contest, sight_of(api, request, contest) != SIGHT_ALL, origin, out);
    } else {
        row_append(row, "summary", out);
        if (kind) contest_write_link(kind, id, origin, out);
    }
    buffer_char(out, '}');
}

static void on_rows(Api *api, HttpRequest *request, const Receipt *receipt, void *context) {
    const Listing *listing = context;
    const json_t *rows = receipt_rows(receipt, 0);
    Page page;
    read_page(request, &page);
    Buffer origin = {0}, out = {0};
    http_write_origin(request, &origin);
    buffer_format(&out, "{\"%s\":[", listing->plural);
    for (size_t i = 0; i < json_array_size(rows) && i < (size_t)page.limit; i++)
        write_item(api, request, listing->kind, json_array_get(rows, i), &origin, &out);
    const json_t *next = json_array_get(rows, (size_t)page.limit);
    if (next)
        buffer_format(&out, "],\"next\":\"/v1/%s?limit=%d&cursor=%" PRId64 "\"}", listing->plural, page.limit, row_integer(next, "serial"));
    else
        buffer_text(&out, "],\"next\":null}");
    buffer_free(&origin);
    exchange_respond_json(request, 200, &out);
}

void listing_serve(Api *api, HttpRequest *request, const Listing *listing) {
    Page page;
    if (!read_page(request, &page)) return;
    Transaction transaction = {0};
    transaction_add(&transaction, listing->sql, "Ii", page.cursor, page.limit + 1);
    errand_run(api, request, &transaction, on_rows, (void *)listing);
}
