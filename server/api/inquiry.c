#include "server/api/inquiry.h"

#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>

#include "server/api/access.h"
#include "server/api/exchange.h"
#include "server/codec/world_request.h"

void *inquiry_create(const InquiryKind *kind, Api *api, HttpRequest *request) {
    Person *person = caller_of(request);
    if (!kind->is_urgent && !person_is_staff(person) && person->requests >= SHARE_REQUESTS) {
        access_refuse_share(request, "requests at the workers or waiting for one", SHARE_REQUESTS);
        return NULL;
    }
    IdempotencyKey key = {0};
    if (kind->creates && !idempotency_read(request, &key)) return NULL;
    Inquiry *inquiry = calloc(1, kind->size);
    if (!inquiry) {
        exchange_out_of_memory(request);
        return NULL;
    }
    *inquiry = (Inquiry){kind, api, request, person, api->host.pool, key, .body = http_body(request)};
    person->requests += !kind->is_urgent;
    return inquiry;
}

static void destroy(Inquiry *inquiry) {
    inquiry->person->requests -= !inquiry->kind->is_urgent;
    if (inquiry->kind->clear) inquiry->kind->clear(inquiry);
    shelf_clear(&inquiry->shelf, &inquiry->api->host.cache);
    stored_world_release(inquiry->world);
    json_decref(inquiry->document);
    buffer_free(&inquiry->asking.answer);
    free(inquiry);
}

// On a worker, because freeing a large document would hold up the loop.
static void free_document(Inquiry *inquiry) {
    enum { LARGE_BODY = 256 << 10 };
    json_decref(inquiry->document);
    inquiry->document = NULL;
    // Otherwise glibc keeps the memory, once for each thread that has parsed such a body.
    if (inquiry->body_is_json && inquiry->body.length > LARGE_BODY) malloc_trim(0);
}

// False if the body is not JSON, or if it names a stored world that must be fetched first.
static bool parse_body(Inquiry *inquiry) {
    enum { MAX_BODY_KEPT_PARSED = 16 << 10 };
    inquiry->document = fields_parse(inquiry->body.data, inquiry->body.length, &inquiry->asking.complaint);
    const char *id = inquiry->world ? NULL : world_request_id(inquiry->document);
    if (inquiry->document && !id) return true;
    inquiry->awaits_world = id != NULL;
    if (id) (void)snprintf(inquiry->world_id, sizeof inquiry->world_id, "%s", id);
    // A parsed body can take 80 times the memory of its text, and no share counts that while it waits.
    if (inquiry->body.length > MAX_BODY_KEPT_PARSED) free_document(inquiry);
    return false;
}

static void run(void *context, Arena *arena, Stop stop) {
    Inquiry *inquiry = context;
    Asking *asking = &inquiry->asking;
    if (inquiry->body_is_json && !inquiry->document && !parse_body(inquiry)) return;
    idempotency_hash_body(&inquiry->key, inquiry->body);
    *asking = (Asking){inquiry->document, inquiry->world ? &inquiry->world->scene : NULL, &inquiry->shelf,
                       arena, .stop = stop};
    inquiry->succeeded = inquiry->kind->work(inquiry);

    free_document(inquiry);
    if (!inquiry->shelf.source) shelf_clear(&inquiry->shelf, NULL);
}

static void answer(Inquiry *inquiry) {
    Asking *asking = &inquiry->asking;
    // The answer may be left to the store, and by then the inquiry is gone.
    http_defer(inquiry->request, NULL, NULL);
    if (inquiry->job.cancelled)
        http_abandon(inquiry->request);
    else if (inquiry->succeeded && asking->answer.length > 0 &&
             !http_check_room(inquiry->request, asking->answer.length))
        return;
    else if (inquiry->succeeded && inquiry->kind->finish)
        inquiry->kind->finish(inquiry);
    else if (inquiry->succeeded)
        exchange_respond_json(inquiry->request, 200, &asking->answer);
    else if (complaint_is_made(&asking->complaint) && asking->answer.length > 0)
        http_problem_with(inquiry->request, 422, asking->complaint.pointer, asking->complaint.detail,
                          &asking->answer);
    else
        exchange_complain(inquiry->request, &asking->complaint);
}

static void on_done(void *context);

static void send_to_worker(Inquiry *inquiry) {
    inquiry->job = (Job){.run = run,
                         .done = on_done,
                         .context = inquiry,
                         .lane = inquiry->kind->is_urgent ? JOB_LANE_MATCH : JOB_LANE_REQUEST,
                         .owner = inquiry->is_for_all ? 0 : job_owner(inquiry->person->id)};
    if (pool_submit(inquiry->pool, &inquiry->job)) return;
    exchange_queue_full(inquiry->request);
    destroy(inquiry);
}

static bool go_on_with_world(Inquiry *inquiry, const char *id) {
    Host *host = &inquiry->api->host;
    inquiry->world = library_acquire(&host->library, id);
    if (!inquiry->world) return false;
    shelf_clear(&inquiry->shelf, &host->cache);
    shelf_stock(&inquiry->shelf, &host->cache, inquiry->world->serial);
    send_to_worker(inquiry);
    return true;
}

static void on_recalled(void *context, RecallOutcome outcome, const char *failure) {
    Inquiry *inquiry = context;
    if (inquiry->job.cancelled)
        http_abandon(inquiry->request);
    else if (go_on_with_world(inquiry, inquiry->world_id))
        return;
    else if (!exchange_recall_failed(inquiry->request, outcome, failure))
        exchange_no_such_world(inquiry->request, inquiry->body_is_json ? 422 : 404, inquiry->world_id);
    destroy(inquiry);
}

static void fetch_world(Inquiry *inquiry) {
    const char *id = inquiry->world_id;
    inquiry->awaits_world = false;
    if (inquiry->api->options.mode == MODE_REPLICA) {
        http_problem(inquiry->request, 421, "/world",
                     "This is a replica, which stores no worlds. Ask the main daemon.");
        destroy(inquiry);
        return;
    }
    if (go_on_with_world(inquiry, id)) return;
    inquiry->seeker = (Seeker){on_recalled, .context = inquiry};
    recall(&inquiry->api->host, &world_recall, id, &inquiry->seeker);
}

static void on_done(void *context) {
    Inquiry *inquiry = context;
    inquiry->person->cpu_ms += inquiry->job.cpu_ms;
    if (inquiry->awaits_world && !inquiry->job.cancelled) {
        fetch_world(inquiry);
        return;
    }
    answer(inquiry);
    destroy(inquiry);
}

static void on_hang_up(void *context) {
    Inquiry *inquiry = context;
    pool_cancel(inquiry->pool, &inquiry->job);
}

void inquiry_submit(Inquiry *inquiry) {
    http_defer(inquiry->request, on_hang_up, inquiry);
    send_to_worker(inquiry);
}

void inquiry_submit_json(Inquiry *inquiry) {
    inquiry->body_is_json = true;
    inquiry_submit(inquiry);
}

void inquiry_submit_for_world(Inquiry *inquiry, const char *id) {
    http_defer(inquiry->request, on_hang_up, inquiry);
    (void)snprintf(inquiry->world_id, sizeof inquiry->world_id, "%s", id);
    fetch_world(inquiry);
}
