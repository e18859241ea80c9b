#include "server/api/api.h"

#include <stdlib.h>

#include "server/api/state.h"

// Only a small body is parsed on the loop.
enum { SMALL_BODY = 16 << 10, MATCH_BODY = 4 << 20, QUERY_BODY = 32 << 20, WORLD_BODY = 144 << 20 };

static const HttpRoute routes[] = {
    {"GET", "/healthz", health_get, 0},
    {"GET", "/metrics", metrics_get, 0},
    {"POST", "/v1/matches", matches_create, MATCH_BODY},
    {"GET", "/v1/matches", matches_list, 0},
    {"GET", "/v1/matches/{id}", match_get, 0},
    {"PATCH", "/v1/matches/{id}", match_update, SMALL_BODY},
    {"DELETE", "/v1/matches/{id}", match_delete, 0},
    {"GET", "/v1/matches/{id}/events", events_get, 0},
    {"GET", "/v1/matches/{id}/roadmap", roadmap_get, 0},
    {"POST", "/v1/series", series_create, MATCH_BODY},
    {"GET", "/v1/series", series_list, 0},
    {"GET", "/v1/series/{id}", series_get, 0},
    {"DELETE", "/v1/series/{id}", series_delete, 0},
    {"GET", "/v1/series/{id}/rounds.csv", series_get_rounds, 0},
    {"POST", "/v1/plans", plans_post, QUERY_BODY},
    {"POST", "/v1/checks", checks_post, QUERY_BODY},
    {"POST", "/v1/steer", steer_post, SMALL_BODY},
    {"POST", "/v1/worlds", worlds_create, WORLD_BODY},
    {"GET", "/v1/worlds", worlds_list, 0},
    {"GET", "/v1/worlds/{id}", world_get, 0},
    {"DELETE", "/v1/worlds/{id}", world_delete, 0},
    {0},
};

const HttpRoute *api_routes(void) {
    return routes;
}

Api *api_create(uv_loop_t *loop, Pool *pool, HttpServer *http) {
    Api *api = calloc(1, sizeof *api);
    if (!api) return NULL;
    host_init(&api->host, loop, pool);
    api->http = http;
    return api;
}

void api_stop(Api *api) {
    host_stop(&api->host);
}

void api_destroy(Api *api) {
    host_clear(&api->host);
    free(api);
}
