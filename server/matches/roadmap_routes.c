// /v1/matches/{id}/roadmap. A worker writes the roadmap, and builds it first if it is not in the cache.
#include "server/api/access.h"
#include "server/api/worker_request.h"
#include "server/matches/visibility.h"
#include "server/plans/roadmap_json.h"

typedef struct RoadmapRequest {
    WorkerRequest task;
    const MatchSetup *setup;
    const Agent *agent;
    CacheEntry *cached;
    void *built;
} RoadmapRequest;

static const Agent *find_agent_with_roadmap(const HostedMatch *hosted) {
    for (int seat = 0; seat < hosted->codec->game->seat_count; seat++)
        if (hosted->agent_choices.seats[seat].agent && hosted->agent_choices.seats[seat].agent->roadmap)
            return hosted->agent_choices.seats[seat].agent;
    return NULL;
}

static bool write_roadmap(WorkerRequest *task) {
    RoadmapRequest *roadmap_request = (RoadmapRequest *)task;
    QueryContext *query_context = &task->query_context;
    if (!roadmap_request->cached &&
        roadmap_request->agent->prepare(roadmap_request->setup, query_context->arena, query_context->stop,
                                        &roadmap_request->built) != PLAY_OK)
        return false;
    const Roadmap *roadmap = roadmap_request->agent->roadmap(
        roadmap_request->cached ? roadmap_request->cached->value.data : roadmap_request->built);
    View view = view_of(PLAIN_FRAME, roadmap_request->setup->world, &roadmap->vehicle);
    roadmap_write(roadmap, &view, &query_context->answer);
    return true;
}

// A roadmap that was built here is not cached. Otherwise the truck's planning time would leave out building
// it.
static void clear(WorkerRequest *task) {
    RoadmapRequest *roadmap_request = (RoadmapRequest *)task;
    if (roadmap_request->built) roadmap_request->agent->release(roadmap_request->built);
    cache_release(roadmap_request->cached);
    setup_release(roadmap_request->setup);
}

static const WorkerRequestKind roadmap_kind = {sizeof(RoadmapRequest), .work = write_roadmap, .clear = clear};

void roadmap_get(HttpRequest *request, void *context) {
    Api *api = context;
    const HostedMatch *hosted = match_of(api, request);
    const Agent *agent = find_agent_with_roadmap(hosted);
    if (!agent) {
        http_problem(request, 404, NULL, "No agent in this match plans on a roadmap.");
        return;
    }
    if (hosted->match->setup->secret_seed && visibility_of(request, &hosted->contest) != EVERYTHING_VISIBLE) {
        access_forbid(request, "Until this match is over, the roadmap would show how the agent will drive.");
        return;
    }
    RoadmapRequest *roadmap_request = worker_request_create(&roadmap_kind, api, request);
    if (!roadmap_request) return;
    roadmap_request->setup = setup_retain(hosted->match->setup);
    roadmap_request->agent = agent;
    roadmap_request->cached = cache_acquire(&api->host.cache, prepared_key(agent, hosted->contest.serial));
    worker_request_submit(&roadmap_request->task);
}
