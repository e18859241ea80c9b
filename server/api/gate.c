// Stands before every handler, and fetches the match or series that the route names.
#include <stdlib.h>

#include "server/api/exchange.h"
#include "server/api/state.h"
#include "server/host/series.h"

typedef struct Visit {
    Api *api;
    HttpRequest *request;
    Seeker seeker;
    bool is_gone;
} Visit;

static const ContestKind *kind_of(const HttpRequest *request) {
    return http_route(request)->traits & OF_SERIES ? &series_kind : &match_kind;
}

Contest *contest_of(Api *api, HttpRequest *request) {
    const ContestList *list = kind_of(request) == &series_kind ? &api->host.series : &api->host.matches;
    return contest_find(list, http_parameter(request, "id"));
}

static void pass(Api *api, HttpRequest *request, Contest *contest) {
    contest->used_ms = uv_now(api->host.loop);
    http_route(request)->handle(request, api);
}

static void refuse_as_missing(HttpRequest *request) {
    const ContestKind *kind = kind_of(request);
    http_problem(request, 404, NULL, "There is no %s \"%.40s\". GET /v1/%s lists those that exist.", kind->name,
                 http_parameter(request, "id"), kind->plural);
}

static void on_recalled(void *context, RecallOutcome outcome, const char *failure) {
    Visit *visit = context;
    Contest *contest = contest_of(visit->api, visit->request);
    if (visit->is_gone)
        http_abandon(visit->request);
    else if (contest)
        pass(visit->api, visit->request, contest);
    else if (!exchange_recall_failed(visit->request, outcome, failure))
        refuse_as_missing(visit->request);
    free(visit);
}

static void on_hang_up(void *context) {
    ((Visit *)context)->is_gone = true;
}

static void fetch(Api *api, HttpRequest *request) {
    Visit *visit = malloc(sizeof *visit);
    if (!visit) {
        exchange_out_of_memory(request);
        return;
    }
    *visit = (Visit){api, request, .seeker = {on_recalled, .context = visit}};
    http_defer(request, on_hang_up, visit);
    recall(&api->host, &contest_recall, http_parameter(request, "id"), &visit->seeker);
}

void gate_admit(HttpRequest *request, void *context) {
    Api *api = context;
    const HttpRoute *route = http_route(request);
    Contest *contest = NULL;
    if (!(route->traits & (OF_MATCH | OF_SERIES)))
        route->handle(request, api);
    else if ((contest = contest_of(api, request)))
        pass(api, request, contest);
    else
        fetch(api, request);
}
