#include "server/host/draft.h"

static void make_match(void *context, Arena *arena, Stop stop) {
    (void)arena;
    (void)stop;
    Draft *draft = context;
    draft->match = match_request_create(&draft->request, &draft->echo, &draft->complaint);
}

static void hand_back(void *context) {
    Draft *draft = context;
    if (draft->job.cancelled) {
        match_destroy(draft->match);
        draft->match = NULL;
    }
    draft->done(draft->context);
}

bool draft_submit(Draft *draft, Pool *pool, JobLane lane, const MatchRequest *request,
                  void (*done)(void *context), void *context) {
    *draft = (Draft){
        .request = match_request_copy(request),
        .job = {.run = make_match, .done = hand_back, .context = draft, .lane = lane},
        .done = done,
        .context = context,
    };
    if (pool_submit(pool, &draft->job)) return true;
    draft_clear(draft);
    return false;
}

void draft_clear(Draft *draft) {
    match_request_release(&draft->request);
    match_destroy(draft->match);
    draft->match = NULL;
    buffer_free(&draft->echo);
}
