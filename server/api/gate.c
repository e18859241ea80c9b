// Stands before every handler: checks who may pass, and fetches the match or series that the route names.
#include <stdio.h>
#include <stdlib.h>

#include "server/api/access.h"
#include "server/api/contests.h"
#include "server/api/exchange.h"
#include "server/api/share.h"
#include "server/host/series.h"

typedef struct Visit {
    Api *api;
    HttpRequest *request;
    const ContestKind *kind;
    char id[RECALL_ID_BYTES];
    ContestHandler *handle;
    Seeker seeker;
    bool is_gone;
} Visit;

static const ContestKind *kind_of(const HttpRequest *request) {
    return http_route(request)->traits & OF_SERIES ? &series_kind : &match_kind;
}

static Contest *find(Api *api, const ContestKind *kind, const char *id) {
    return contest_find(kind == &series_kind ? &api->host.series : &api->host.matches, id);
}

Contest *contest_of(Api *api, HttpRequest *request) {
    return find(api, kind_of(request), http_parameter(request, "id"));
}

static void pass(Api *api, HttpRequest *request, Contest *contest) {
    contest->used_ms = uv_now(api->host.loop);
    if (access_to_contest(request, contest)) http_route(request)->handle(request, api);
}

static void refuse_as_missing(HttpRequest *request, const ContestKind *kind, const char *id) {
    if (caller_of(request)->role == ROLE_NOBODY && (http_route(request)->traits & AUDIENCE) != FOR_PLAYER)
        access_forbid(request, "");
    else
        http_problem(request, 404, NULL, "There is no %s \"%.40s\". GET /v1/%s lists those that exist.",
                     kind->name, id, kind->plural);
}

// Whose it is cannot be told, so only the instructor may.
static bool clears_wreck(HttpRequest *request) {
    return http_route(request)->handle == contest_delete && caller_of(request)->role == ROLE_INSTRUCTOR;
}

static void on_recalled(void *context, RecallOutcome outcome, const char *failure) {
    Visit *visit = context;
    Contest *contest = find(visit->api, visit->kind, visit->id);
    if (visit->is_gone)
        http_abandon(visit->request);
    else if (contest)
        visit->handle(visit->api, visit->request, contest);
    else if (outcome == RECALL_FAILED && clears_wreck(visit->request))
        contest_delete_unreadable(visit->api, visit->request, visit->kind);
    else if (!exchange_recall_failed(visit->request, outcome, failure))
        refuse_as_missing(visit->request, visit->kind, visit->id);
    free(visit);
}

static void on_hang_up(void *context) {
    ((Visit *)context)->is_gone = true;
}

void contest_load(Api *api, HttpRequest *request, const ContestKind *kind, const char *id,
                  ContestHandler *handle) {
    Contest *contest = find(api, kind, id);
    if (contest) {
        handle(api, request, contest);
        return;
    }
    Visit *visit = malloc(sizeof *visit);
    if (!visit) {
        exchange_out_of_memory(request);
        return;
    }
    *visit = (Visit){api, request, kind, .handle = handle, .seeker = {on_recalled, .context = visit}};
    (void)snprintf(visit->id, sizeof visit->id, "%s", id);
    http_defer(request, on_hang_up, visit);
    recall(&api->host, &contest_recall, visit->id, &visit->seeker);
}

static void admit(HttpRequest *request, void *context) {
    Api *api = context;
    const HttpRoute *route = http_route(request);
    http_set_visitor(request, access_identify(api, request));
    if (!site_is_ours(api, request) || !access_to_route(api, request)) return;
    if (api->options.mode == MODE_CLASS) http_add_header(request, "Cache-Control", "no-store");
    if (route->traits & (OF_MATCH | OF_SERIES))
        contest_load(api, request, kind_of(request), http_parameter(request, "id"), pass);
    else
        route->handle(request, api);
}

static bool wants_body(HttpRequest *request, void *context) {
    return (http_route(request)->traits & AUDIENCE) >= FOR_PLAYER ||
           access_identify(context, request)->role != ROLE_NOBODY;
}

const HttpGate GATE = {share_find_account, share_has_room_for_request, share_refuse_request, wants_body,
                       admit};
