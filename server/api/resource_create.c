// POST of a match or a series: a worker drafts the first match, and then the host starts it.
#include "server/api/resource.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct Creation {
    const Resource *resource;
    Host *host;
    HttpRequest *request;
    Draft draft;
} Creation;

static void start(Creation *creation) {
    const Resource *resource = creation->resource;
    int rounds = creation->draft.request.rounds;
    if (!host_make_room(creation->host, rounds ? rounds : 1)) {
        http_problem(
            creation->request, 503, NULL,
            "There is no room: at most %d matches, in %d MB, can be running, paused or promised to a "
            "series. Delete one, or wait for one to finish.",
            HOST_MAX_MATCHES, HOST_MAX_MATCH_BYTES >> 20);
        return;
    }
    const Contest *contest = resource->start(creation->host, &creation->draft);
    if (!contest) {
        exchange_out_of_memory(creation->request);
        return;
    }
    char location[64];
    (void)snprintf(location, sizeof location, "/v1/%s/%s", resource->plural, contest->id);
    http_add_header(creation->request, "Location", location);
    resource_respond(resource, contest, creation->request, 201);
}

static void on_drafted(void *context) {
    Creation *creation = context;
    Draft *draft = &creation->draft;
    if (draft->job.cancelled)
        http_abandon(creation->request);
    else if (draft->match)
        start(creation);
    else if (draft->complaint.detail[0])
        exchange_complain(creation->request, &draft->complaint);
    else
        exchange_out_of_memory(creation->request);
    draft_clear(draft);
    free(creation);
}

static void submit(const Resource *resource, Host *host, HttpRequest *request, const MatchRequest *wanted) {
    Creation *creation = malloc(sizeof *creation);
    if (!creation) {
        exchange_out_of_memory(request);
        return;
    }
    *creation = (Creation){.resource = resource, .host = host, .request = request};
    if (draft_submit(&creation->draft, host->pool, JOB_LANE_REQUEST, wanted, on_drafted, creation)) {
        http_defer(request, NULL, NULL);
        return;
    }
    exchange_queue_full(request);
    free(creation);
}

void resource_create(const Resource *resource, Host *host, HttpRequest *request) {
    json_t *document = exchange_read_json(request);
    if (!document) return;
    MatchRequest wanted;
    Complaint complaint;
    bool accepted = resource->read(document, &wanted, &complaint);
    json_decref(document);
    if (!accepted) {
        exchange_complain(request, &complaint);
        return;
    }
    // Ten digits at most, so that people can read a drawn seed out and type it in.
    if (wanted.seed == NO_SEED) wanted.seed = (int64_t)(host_random() >> 32);
    submit(resource, host, request, &wanted);
    match_request_release(&wanted);
}
