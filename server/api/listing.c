// Lists come from the store in pages, the newest first. The cursor is the serial number at which a page
// starts, so new arrivals do not shift later pages.
#include <inttypes.h>
#include <string.h>

#include "server/api/access.h"
#include "server/api/store_request.h"
#include "server/json/writer.h"
#include "server/matches/contest_routes.h"
#include "server/matches/visibility.h"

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
    return request_read_query(request, fields, page);
}

// A match in memory may be newer than its row in the store, so memory is preferred.
static void write_item(Api *api, HttpRequest *request, const Listing *listing, const json_t *row,
                       const HttpOrigin *origin, Buffer *out) {
    const ContestKind *kind = listing->kind;
    const char *id = row_text(row, "id");
    const Contest *contest =
        kind ? contest_find(kind == &match_kind ? &api->host.matches : &api->host.series, id) : NULL;
    json_begin_object(NULL, out);
    if (contest) {
        contest_write(contest, visibility_of(request, contest) != EVERYTHING_VISIBLE, origin, out);
        contest_write_names(api, caller_of(request), contest, out);
    } else {
        row_write_json(NULL, row, "summary", out);
        if (listing->page) link_write(listing->page, id, origin, out);
        if (caller_of(request)->row && row_length(row, "names") > 0) {
            row_write_json("names", row, "names", out);
        }
    }
    json_end_object(out);
}

// Only the hexadecimal digits of a filter are copied, so that no client's text can change the link.
static void write_next(const HttpRequest *request, const Listing *listing, Page next, Buffer *out) {
    Buffer link = {0};
    buffer_format(&link, "/v1/%s?limit=%d&cursor=%" PRId64 "%s", listing->plural, next.limit, next.cursor,
                  next.has_rounds ? "" : "&rounds=false");
    for (const char *const *name = CHOICES("assignment", "student"); *name; name++) {
        const char *id = http_query(request, *name);
        if (id) buffer_format(&link, "&%s=%.*s", *name, (int)strspn(id, "0123456789abcdef"), id);
    }
    json_write_format("next", out, "%.*s", (int)link.length, link.data);
    out->failed |= link.failed;
    buffer_free(&link);
}

static void on_rows(Api *api, HttpRequest *request, const StoreResult *store_result, void *context) {
    const Listing *listing = context;
    const json_t *rows = store_rows(store_result, 0);
    Page page;
    read_page(request, &page);
    Buffer out = {0};
    HttpOrigin origin = http_origin(request);
    json_begin_object(NULL, &out);
    json_begin_array(listing->plural, &out);
    for (size_t i = 0; i < json_array_size(rows) && i < (size_t)page.limit; i++)
        write_item(api, request, listing, json_array_get(rows, i), &origin, &out);
    const json_t *next = json_array_get(rows, (size_t)page.limit);
    json_end_array(&out);
    if (next)
        write_next(request, listing, (Page){page.limit, row_integer(next, "serial"), page.has_rounds}, &out);
    else
        json_write_text("next", NULL, &out);
    json_end_object(&out);
    respond_json(request, 200, &out);
}

void listing_serve(Api *api, HttpRequest *request, const Listing *listing) {
    Page page;
    if (!read_page(request, &page)) return;
    Transaction transaction = {0};
    transaction_add(&transaction, listing->sql, "Iisssi", page.cursor, page.limit + 1,
                    person_scope(caller_of(request)), http_query(request, "assignment"),
                    http_query(request, "student"), page.has_rounds);
    store_request_run(api, request, &transaction, on_rows, (void *)listing);
}
