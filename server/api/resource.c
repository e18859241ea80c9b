#include "server/api/resource.h"

#include <inttypes.h>

#include "server/codec/values.h"

enum { DEFAULT_PAGE_SIZE = 20, MAX_PAGE_SIZE = 100 };

Contest *resource_find(const Resource *resource, Host *host, HttpRequest *request) {
    const char *id = http_parameter(request, "id");
    Contest *contest = contest_find(resource->list(host), id);
    if (!contest)
        http_problem(
            request, 404, NULL,
            "There is no %s \"%.40s\". It may have been deleted, made room for newer ones, or been lost "
            "in a restart. GET /v1/%s lists those that exist.",
            resource->name, id, resource->plural);
    return contest;
}

void resource_respond(const Resource *resource, const Contest *contest, HttpRequest *request,
                      unsigned status) {
    Buffer origin = {0};
    Buffer out = {0};
    http_write_origin(request, &origin);
    resource->write(contest, &origin, &out);
    buffer_free(&origin);
    exchange_respond_json(request, status, &out);
}

// The cursor is the serial number at which the page starts, so new arrivals do not shift later pages.
typedef struct Page {
    int limit;
    int64_t cursor;
} Page;

static const Field page_fields[] = {
    {"limit", &field_int, offsetof(Page, limit), .min = 1, .max = MAX_PAGE_SIZE},
    {"cursor", &field_int64, offsetof(Page, cursor), .min = 0, .max = FIELD_MAX_WHOLE},
    {0},
};

static void write_page(const Resource *resource, const Contest *contest, Page page, const Buffer *origin,
                       Buffer *out) {
    while (contest && contest->serial > (uint64_t)page.cursor) contest = LIST_NEXT(contest, link);
    buffer_format(out, "{\"%s\":[", resource->plural);
    for (int count = 0; contest && count < page.limit; count++, contest = LIST_NEXT(contest, link)) {
        value_separate(out);
        resource->write_summary(contest, origin, out);
    }
    if (contest)
        buffer_format(out, "],\"next\":\"/v1/%s?limit=%d&cursor=%" PRIu64 "\"}", resource->plural, page.limit,
                      contest->serial);
    else
        buffer_text(out, "],\"next\":null}");
}

void resource_list(const Resource *resource, Host *host, HttpRequest *request) {
    Page page = {DEFAULT_PAGE_SIZE, INT64_MAX};
    if (!exchange_read_query(request, page_fields, &page)) return;
    Buffer origin = {0};
    Buffer out = {0};
    http_write_origin(request, &origin);
    write_page(resource, LIST_FIRST(resource->list(host)), page, &origin, &out);
    buffer_free(&origin);
    exchange_respond_json(request, 200, &out);
}
