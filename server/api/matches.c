// /v1/matches
#include "server/api/match_json.h"
#include "server/api/resource.h"
#include "server/api/state.h"

static ContestList *list(Host *host) {
    return &host->matches;
}

static Contest *start(Host *host, Draft *draft) {
    return (Contest *)hosted_match_start(host, draft);
}

static const Resource match_resource = {"match", "matches",   list,       match_request_read,
                                        start,   match_write, match_write};

HostedMatch *match_find(Api *api, HttpRequest *request) {
    return (HostedMatch *)resource_find(&match_resource, &api->host, request);
}

void matches_create(HttpRequest *request, void *context) {
    resource_create(&match_resource, context, request);
}

void matches_list(HttpRequest *request, void *context) {
    resource_list(&match_resource, &((Api *)context)->host, request);
}

void match_get(HttpRequest *request, void *context) {
    resource_get(&match_resource, &((Api *)context)->host, request);
}

void match_update(HttpRequest *request, void *context) {
    HostedMatch *hosted = match_find(context, request);
    json_t *document = hosted ? exchange_read_json(request) : NULL;
    if (!document) return;
    Pace pace = hosted_match_pace(hosted);
    Complaint complaint;
    if (pace_read(document, &pace, &complaint)) {
        hosted_match_set_pace(hosted, pace);
        resource_respond(&match_resource, &hosted->contest, request, 200);
    } else {
        exchange_complain(request, &complaint);
    }
    json_decref(document);
}

void match_delete(HttpRequest *request, void *context) {
    HostedMatch *hosted = match_find(context, request);
    if (!hosted) return;
    if (hosted->series_id[0]) {
        http_problem(request, 409, NULL, "This match is a round of a series. Delete /v1/series/%s instead.",
                     hosted->series_id);
        return;
    }
    hosted_match_remove(hosted);
    http_respond_empty(request, 204);
}
