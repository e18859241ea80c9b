// What the handlers share, and the handlers themselves. Each one's context is the Api.
#pragma once

#include "server/api/api.h"
#include "server/host/host.h"
#include "server/host/hosted_match.h"

struct Api {
    Host host;
    HttpServer *http;
    LIST_HEAD(, Feed) feeds;
};

// A route's traits.
enum {
    OF_MATCH = 1 << 0, // its {id} names one, which is in memory by the time that the handler runs
    OF_SERIES = 1 << 1,
};

HttpGate gate_admit;

HttpHandler matches_create, matches_list, match_update;
HttpHandler series_post, series_list, series_get_rounds;
HttpHandler contest_get, contest_delete;
HttpHandler events_get, roadmap_get;
HttpHandler replay_get, replays_post, forks_post;
HttpHandler seat_get, turn_get, orders_post;
HttpHandler plans_post, checks_post, steer_post;
HttpHandler worlds_create, worlds_list, world_get, world_delete;
HttpHandler health_get, metrics_get;

// What the route's {id} names, or NULL if that is not in memory.
Contest *contest_of(Api *api, HttpRequest *request);

static inline HostedMatch *match_of(Api *api, HttpRequest *request) {
    return (HostedMatch *)contest_of(api, request);
}
