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

HttpHandler matches_create, matches_list, match_get, match_update, match_delete;
HttpHandler events_get, roadmap_get;
HttpHandler series_create, series_list, series_get, series_delete, series_get_rounds;
HttpHandler plans_post, checks_post, steer_post;
HttpHandler worlds_create, worlds_list, world_get, world_delete;
HttpHandler health_get, metrics_get;

// The match that the route's {id} names. NULL after answering 404.
HostedMatch *match_find(Api *api, HttpRequest *request);
