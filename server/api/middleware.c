// Runs before every handler. It checks that the caller may use the route, and loads the match or series that
// the route names.
#include <stdio.h>
#include <stdlib.h>

#include "server/api/access.h"
#include "server/api/request_io.h"
#include "server/class/share.h"
#include "server/matches/contest_routes.h"
#include "server/matches/series.h"
#include "server/tournaments/tournaments.h"

typedef struct PendingLoad {
    Api *api;
    HttpRequest *request;
    const ContestKind *kind;
    char id[LOAD_ID_BYTES];
    ContestHandler *handle;
    LoadWaiter waiter;
    bool is_gone;
    bool may_be_of_tournament; // those matches have not been searched yet
} PendingLoad;

static const ContestKind *kind_of(const HttpRequest *request) {
    return http_route(request)->traits & OF_SERIES ? &series_kind : &match_kind;
}

static Contest *find(Api *api, const ContestKind *kind, const char *id) {
    return contest_find(kind == &series_kind ? &api->host.series : &api->host.matches, id);
}

Contest *contest_of(Api *api, HttpRequest *request) {
    return find(api, kind_of(request), http_parameter(request, "id"));
}

static void call_handler(Api *api, HttpRequest *request, Contest *contest) {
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

// The owner of an unreadable match is unknown, so only the instructor may delete it.
static bool deletes_unreadable(HttpRequest *request) {
    return http_route(request)->handle == contest_delete && caller_of(request)->role == ROLE_INSTRUCTOR;
}

static void on_loaded(void *context, LoadOutcome outcome, const char *failure) {
    PendingLoad *pending = context;
    Contest *contest = find(pending->api, pending->kind, pending->id);
    if (outcome == LOAD_MISSING && pending->may_be_of_tournament) {
        Host *host = &pending->api->host;
        pending->may_be_of_tournament = false;
        loader_load(&host->loader, &tournament_match_load_kind, host, pending->id, &pending->waiter);
        return;
    }
    if (pending->is_gone)
        http_abandon(pending->request);
    else if (contest)
        pending->handle(pending->api, pending->request, contest);
    else if (outcome == LOAD_FAILED && deletes_unreadable(pending->request))
        contest_delete_unreadable(pending->api, pending->request, pending->kind);
    else if (!respond_if_load_failed(pending->request, outcome, failure))
        refuse_as_missing(pending->request, pending->kind, pending->id);
    free(pending);
}

static void on_hang_up(void *context) {
    ((PendingLoad *)context)->is_gone = true;
}

void contest_load(Api *api, HttpRequest *request, const ContestKind *kind, const char *id,
                  ContestHandler *handle) {
    Contest *contest = find(api, kind, id);
    if (contest) {
        handle(api, request, contest);
        return;
    }
    PendingLoad *pending = malloc(sizeof *pending);
    if (!pending) {
        respond_out_of_memory(request);
        return;
    }
    *pending = (PendingLoad){api, request, kind, .handle = handle, .waiter = {on_loaded, .context = pending}};
    pending->may_be_of_tournament = api->tournaments && kind == &match_kind;
    (void)snprintf(pending->id, sizeof pending->id, "%s", id);
    http_defer(request, on_hang_up, pending);
    loader_load(&api->host.loader, &contest_load_kind, &api->host, pending->id, &pending->waiter);
}

static void admit(HttpRequest *request, void *context) {
    Api *api = context;
    const HttpRoute *route = http_route(request);
    http_set_caller(request, access_identify(api, request));
    if (!check_host_and_origin(api, request) || !access_to_route(api, request)) return;
    if (api->options.mode == MODE_CLASS) http_add_header(request, "Cache-Control", "no-store");
    if (route->traits & (OF_MATCH | OF_SERIES))
        contest_load(api, request, kind_of(request), http_parameter(request, "id"), call_handler);
    else
        route->handle(request, api);
}

// Identifies the caller for the checks on the headers. `admit` does it again, because a token may be revoked
// while the body arrives.
static HttpAccount *find_account(HttpRequest *request, void *context) {
    http_set_caller(request, access_identify(context, request));
    return share_find_account(request, context);
}

static bool wants_body(HttpRequest *request, void *context) {
    (void)context;
    return (http_route(request)->traits & AUDIENCE) >= FOR_PLAYER || caller_of(request)->role != ROLE_NOBODY;
}

const HttpMiddleware MIDDLEWARE = {find_account, share_has_room_for_request, share_refuse_request, wants_body,
                                   admit};
