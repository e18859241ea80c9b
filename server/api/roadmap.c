// /v1/matches/{id}/roadmap. A worker writes it out, and first builds it again if the cache has let it go.
#include <stdlib.h>

#include "server/api/exchange.h"
#include "server/api/state.h"
#include "server/codec/values.h"

typedef struct Drawing {
    HttpRequest *request;
    Pool *pool;
    const Setup *setup;
    const Agent *agent;
    CacheEntry *cached;
    Job job;
    void *built;
    Buffer json;
} Drawing;

static const Agent *find_agent_with_roadmap(const HostedMatch *hosted) {
    for (int seat = 0; seat < hosted->codec->game->seat_count; seat++)
        if (hosted->agents[seat]->roadmap) return hosted->agents[seat];
    return NULL;
}

static void draw(void *context, Arena *arena, Stop stop) {
    Drawing *drawing = context;
    if (!drawing->cached && drawing->agent->prepare(drawing->setup, arena, stop, &drawing->built) != PLAY_OK)
        return;
    const void *prepared = drawing->cached ? drawing->cached->value.data : drawing->built;
    value_write_roadmap(drawing->agent->roadmap(prepared), &drawing->json);
}

// What was built here is not cached: a truck that found it there would not be charged for building it.
static void drawing_destroy(Drawing *drawing) {
    if (drawing->built) drawing->agent->release(drawing->built);
    cache_release(drawing->cached);
    setup_release(drawing->setup);
    buffer_free(&drawing->json);
    free(drawing);
}

static void on_drawn(void *context) {
    Drawing *drawing = context;
    if (drawing->job.cancelled)
        http_abandon(drawing->request);
    else if (drawing->json.length == 0)
        exchange_out_of_memory(drawing->request);
    else
        exchange_respond_json(drawing->request, 200, &drawing->json);
    drawing_destroy(drawing);
}

static void on_hang_up(void *context) {
    Drawing *drawing = context;
    pool_cancel(drawing->pool, &drawing->job);
}

static void submit(Host *host, HttpRequest *request, const HostedMatch *hosted, const Agent *agent) {
    Drawing *drawing = malloc(sizeof *drawing);
    if (!drawing) {
        exchange_out_of_memory(request);
        return;
    }
    *drawing = (Drawing){
        .request = request,
        .pool = host->pool,
        .setup = setup_retain(hosted->match->setup),
        .agent = agent,
        .cached = cache_acquire(&host->cache, prepared_key(agent, hosted->contest.serial)),
        .job = {.run = draw, .done = on_drawn, .context = drawing, .lane = JOB_LANE_REQUEST},
    };
    if (pool_submit(host->pool, &drawing->job)) {
        http_defer(request, on_hang_up, drawing);
        return;
    }
    exchange_queue_full(request);
    drawing_destroy(drawing);
}

void roadmap_get(HttpRequest *request, void *context) {
    Api *api = context;
    const HostedMatch *hosted = match_find(api, request);
    if (!hosted) return;
    const Agent *agent = find_agent_with_roadmap(hosted);
    if (agent)
        submit(&api->host, request, hosted, agent);
    else
        http_problem(request, 404, NULL, "No agent in this match plans on a roadmap.");
}
