#include "server/api/inquiry.h"

#include <stdlib.h>

#include "server/api/exchange.h"
#include "server/codec/world_request.h"

void *inquiry_create(const InquiryKind *kind, Api *api, HttpRequest *request) {
    Inquiry *inquiry = calloc(1, kind->size);
    if (inquiry)
        *inquiry = (Inquiry){kind, api, request, .body = http_body(request)};
    else
        exchange_out_of_memory(request);
    return inquiry;
}

static void destroy(Inquiry *inquiry) {
    if (inquiry->kind->clear) inquiry->kind->clear(inquiry);
    shelf_clear(&inquiry->shelf, &inquiry->api->host.cache);
    stored_world_release(inquiry->world);
    json_decref(inquiry->document);
    buffer_free(&inquiry->asking.answer);
    free(inquiry);
}

// The id of a world that has yet to be fetched, or NULL.
static const char *awaited_world(const Inquiry *inquiry) {
    return inquiry->world ? NULL : world_request_id(inquiry->document);
}

static void run(void *context, Arena *arena, Stop stop) {
    Inquiry *inquiry = context;
    Asking *asking = &inquiry->asking;
    if (inquiry->body_is_json && !inquiry->document) {
        inquiry->document = fields_parse(inquiry->body.data, inquiry->body.length, &asking->complaint);
        if (!inquiry->document || awaited_world(inquiry)) return;
    }
    *asking = (Asking){inquiry->document, inquiry->world ? &inquiry->world->scene : NULL, &inquiry->shelf,
                       arena, .stop = stop};
    inquiry->succeeded = inquiry->kind->work(inquiry);

    // Freeing a large document would hold up the loop.
    json_decref(inquiry->document);
    inquiry->document = NULL;
    if (!inquiry->world) shelf_clear(&inquiry->shelf, NULL);
}

static void answer(Inquiry *inquiry) {
    Asking *asking = &inquiry->asking;
    if (inquiry->job.cancelled)
        http_abandon(inquiry->request);
    else if (inquiry->succeeded && inquiry->kind->finish)
        inquiry->kind->finish(inquiry);
    else if (inquiry->succeeded)
        exchange_respond_json(inquiry->request, 200, &asking->answer);
    else if (complaint_is_made(&asking->complaint))
        exchange_complain(inquiry->request, &asking->complaint);
    else
        exchange_out_of_memory(inquiry->request);
}

// False after answering.
static bool send_to_worker(Inquiry *inquiry) {
    if (pool_submit(inquiry->api->host.pool, &inquiry->job)) return true;
    exchange_queue_full(inquiry->request);
    return false;
}

static bool fetch_world(Inquiry *inquiry, const char *id) {
    Host *host = &inquiry->api->host;
    inquiry->world = library_acquire(&host->library, id);
    if (!inquiry->world) {
        exchange_no_such_world(inquiry->request, 422, id);
        return false;
    }
    shelf_stock(&inquiry->shelf, &host->cache, inquiry->world->serial);
    return send_to_worker(inquiry);
}

static void on_done(void *context) {
    Inquiry *inquiry = context;
    const char *id = inquiry->job.cancelled ? NULL : awaited_world(inquiry);
    if (id && fetch_world(inquiry, id)) return;
    if (!id) answer(inquiry);
    destroy(inquiry);
}

static void on_hang_up(void *context) {
    Inquiry *inquiry = context;
    pool_cancel(inquiry->api->host.pool, &inquiry->job);
}

void inquiry_submit(Inquiry *inquiry) {
    inquiry->job = (Job){.run = run, .done = on_done, .context = inquiry, .lane = JOB_LANE_REQUEST};
    if (send_to_worker(inquiry))
        http_defer(inquiry->request, on_hang_up, inquiry);
    else
        destroy(inquiry);
}

void inquiry_submit_json(Inquiry *inquiry) {
    inquiry->body_is_json = true;
    inquiry_submit(inquiry);
}
