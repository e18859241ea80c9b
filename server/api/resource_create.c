// POST of a match or a series: a worker drafts the first match, and then the host starts it.
#include "server/api/resource.h"

#include "server/api/inquiry.h"

typedef struct Creation {
    Inquiry inquiry;
    const Resource *resource;
    Draft draft;
} Creation;

static bool draft_first_match(Inquiry *inquiry) {
    Creation *creation = (Creation *)inquiry;
    Asking *asking = &inquiry->asking;
    MatchRequest *wanted = &creation->draft.request;
    if (!creation->resource->read(asking->document, asking->stored, wanted, &asking->complaint)) return false;
    // Ten digits at most, so that people can read a drawn seed out and type it in.
    if (wanted->seed == NO_SEED) wanted->seed = (int64_t)(host_random() >> 32);
    return draft_make(&creation->draft, asking->arena, asking->stop, &asking->complaint);
}

static void start(Inquiry *inquiry) {
    Creation *creation = (Creation *)inquiry;
    const Resource *resource = creation->resource;
    Host *host = &inquiry->api->host;
    int rounds = creation->draft.request.rounds;
    if (!host_make_room(host, rounds ? rounds : 1)) {
        http_problem(
            inquiry->request, 503, NULL,
            "There is no room: at most %d matches, in %d MB, can be running, paused or promised to a "
            "series. Delete one, or wait for one to finish.",
            HOST_MAX_MATCHES, HOST_MAX_MATCH_BYTES >> 20);
        return;
    }
    const Contest *contest = resource->start(host, &creation->draft);
    if (!contest) {
        exchange_out_of_memory(inquiry->request);
        return;
    }
    exchange_locate(inquiry->request, resource->plural, contest->id);
    resource_respond(resource, contest, inquiry->request, 201);
}

static void clear(Inquiry *inquiry) {
    draft_clear(&((Creation *)inquiry)->draft);
}

static const InquiryKind creation_kind = {sizeof(Creation), draft_first_match, start, clear};

void resource_create(const Resource *resource, Api *api, HttpRequest *request) {
    Creation *creation = inquiry_create(&creation_kind, api, request);
    if (!creation) return;
    creation->resource = resource;
    inquiry_submit_json(&creation->inquiry);
}
