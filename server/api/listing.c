// Lists come from the store in pages, the newest first. The cursor is the serial number at which a page
// starts, so new arrivals do not shift later pages.
#include <inttypes.h>
#include <string.h>

#include "server/api/access.h"
#include "server/api/contests.h"
#include "server/api/errand.h"
#include "server/api/sight.h"
#include "server/codec/values.h"

enum { DEFAULT_PAGE_SIZE = 20, MAX_PAGE_SIZE = 100 };

typedef struct Page {
    int limit;
    int64_t cursor;
    bool has_rounds;
} Page;

static bool read_page(HttpRequest *request, Page *page) {
    static const Field fields[] = {
        {"limit", &field_int, offsetof(Page, limit), .min = 1, .max = MAX_PAGE_SIZE},
        {"cursor", &field_int64, offsetof(Page, cursor), .min = 0, .max = FIELD_MAX_WHOLE},
        {"rounds", &field_flag, .offset = offsetof(Page, has_rounds)},
        {0},
    };
    *page = (Page){DEFAULT_PAGE_SIZE, INT64_MAX, true};
    return exchange_read_query(request, fields, page);
}

// What is in memory is further on than its row.
static void write_item(Api *api, HttpRequest *request, const Listing *listing, const json_t *row,
                       const Buffer *origin, Buffer *out) {
    const ContestKind *kind = listing->kind;
    const char *id = row_text(row, "id");
    const Contest *contest =
        kind ? contest_find(kind == &match_kind ? &api->host.matches : &api->host.series, id) : NULL;
    value_separate(out);
    buffer_char(out, '{');
    if (contest) {
        contest_write(contest, sight_of(request, contest) != SIGHT_ALL, origin, out);
        contest_write_names(api, caller_of(request), contest, out);
    } else {
        row_append(row, "summary", out);
        if (listing->page) link_write(listing->page, id, origin, out);
        if (caller_of(request)->row && row_length(row, "names") > 0) {
            value_write_key("names", out);
            row_append(row, "names", out);
        }
    }
    buffer_char(out, '}');
}

// A filter that is not an id finds nothing, and so has no next page.
static void write_next(const HttpRequest *request, const Listing *listing, Page next, Buffer *out) {
    buffer_format(out, ",\"next\":\"/v1/%s?limit=%d&cursor=%" PRId64 "%s", listing->plural, next.limit,
                  next.cursor, next.has_rounds ? "" : "&rounds=false");
    for (const char *const *name = CHOICES("assignment", "student"); *name; name++) {
        const char *id = http_query(request, *name);
        if (id) buffer_format(out, "&%s=%.*s", *name, (int)strspn(id, "0123456789abcdef"), id);
    }
    buffer_char(out, '"');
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
        write_item(api, request, listing, json_array_get(rows, i), &origin, &out);
    const json_t *next = json_array_get(rows, (size_t)page.limit);
    buffer_char(&out, ']');
    if (next)
        write_next(request, listing, (Page){page.limit, row_integer(next, "serial"), page.has_rounds}, &out);
    else
        member_write_text("next", NULL, &out);
    buffer_char(&out, '}');
    buffer_free(&origin);
    exchange_respond_json(request, 200, &out);
}

void listing_serve(Api *api, HttpRequest *request, const Listing *listing) {
    Page page;
    if (!read_page(request, &page)) return;
    Transaction transaction = {0};
    transaction_add(&transaction, listing->sql, "Iisssi", page.cursor, page.limit + 1,
                    person_scope(caller_of(request)), http_query(request, "assignment"),
                    http_query(request, "student"), page.has_rounds);
    errand_run(api, request, &transaction, on_rows, (void *)listing);
}
