// /v1/matches/{id}/roadmap. A worker writes it out, and first builds it again if the cache has let it go.
#include "server/api/inquiry.h"
#include "server/codec/roadmap_json.h"

typedef struct Drawing {
    Inquiry inquiry;
    const MatchSetup *setup;
    const Agent *agent;
    CacheEntry *cached;
    void *built;
} Drawing;

static const Agent *find_agent_with_roadmap(const HostedMatch *hosted) {
    for (int seat = 0; seat < hosted->codec->game->seat_count; seat++)
        if (hosted->lineup.seats[seat].agent && hosted->lineup.seats[seat].agent->roadmap)
            return hosted->lineup.seats[seat].agent;
    return NULL;
}

static bool draw(Inquiry *inquiry) {
    Drawing *drawing = (Drawing *)inquiry;
    Asking *asking = &inquiry->asking;
    if (!drawing->cached &&
        drawing->agent->prepare(drawing->setup, asking->arena, asking->stop, &drawing->built) != PLAY_OK)
        return false;
    const Roadmap *roadmap =
        drawing->agent->roadmap(drawing->cached ? drawing->cached->value.data : drawing->built);
    View view = view_of(PLAIN_FRAME, drawing->setup->world, &roadmap->vehicle);
    roadmap_write(roadmap, &view, &asking->answer);
    return true;
}

// What was built here is not cached: a truck that found it there would not be charged for building it.
static void clear(Inquiry *inquiry) {
    Drawing *drawing = (Drawing *)inquiry;
    if (drawing->built) drawing->agent->release(drawing->built);
    cache_release(drawing->cached);
    setup_release(drawing->setup);
}

static const InquiryKind drawing_kind = {sizeof(Drawing), .work = draw, .clear = clear};

void roadmap_get(HttpRequest *request, void *context) {
    Api *api = context;
    const HostedMatch *hosted = match_of(api, request);
    const Agent *agent = find_agent_with_roadmap(hosted);
    if (!agent) {
        http_problem(request, 404, NULL, "No agent in this match plans on a roadmap.");
        return;
    }
    Drawing *drawing = inquiry_create(&drawing_kind, api, request);
    if (!drawing) return;
    drawing->setup = setup_retain(hosted->match->setup);
    drawing->agent = agent;
    drawing->cached = cache_acquire(&api->host.cache, prepared_key(agent, hosted->contest.serial));
    inquiry_submit(&drawing->inquiry);
}
