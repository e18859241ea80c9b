#include "server/api/resource.h"

#include "server/api/page.h"
#include "server/codec/values.h"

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

static void write_page(const Resource *resource, const Contest *contest, Page page, const Buffer *origin,
                       Buffer *out) {
    while (contest && contest->serial > (uint64_t)page.cursor) contest = LIST_NEXT(contest, link);
    page_begin(resource->plural, out);
    for (int count = 0; contest && count < page.limit; count++, contest = LIST_NEXT(contest, link)) {
        value_separate(out);
        resource->write_summary(contest, origin, out);
    }
    page_end(resource->plural, page, contest ? contest->serial : 0, out);
}

void resource_list(const Resource *resource, Host *host, HttpRequest *request) {
    Page page;
    if (!page_read(request, &page)) return;
    Buffer origin = {0};
    Buffer out = {0};
    http_write_origin(request, &origin);
    write_page(resource, LIST_FIRST(resource->list(host)), page, &origin, &out);
    buffer_free(&origin);
    exchange_respond_json(request, 200, &out);
}
