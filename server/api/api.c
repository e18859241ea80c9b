#include "server/api/api.h"

#include <stdlib.h>

#include "server/api/state.h"

// Only a small body is parsed on the loop.
enum { SMALL_BODY = 16 << 10, MATCH_BODY = 4 << 20, QUERY_BODY = 32 << 20, REPLAY_BODY = 64 << 20, WORLD_BODY = 144 << 20 };

// clang-format off
static const HttpRoute routes[] = {
    {"GET",    "/healthz",                             health_get,        0,           0},
    {"GET",    "/metrics",                             metrics_get,       0,           0},
    {"POST",   "/v1/matches",                          matches_create,    MATCH_BODY,  0},
    {"GET",    "/v1/matches",                          matches_list,      0,           0},
    {"GET",    "/v1/matches/{id}",                     contest_get,       0,           OF_MATCH},
    {"PATCH",  "/v1/matches/{id}",                     match_update,      SMALL_BODY,  OF_MATCH},
    {"DELETE", "/v1/matches/{id}",                     contest_delete,    0,           OF_MATCH},
    {"GET",    "/v1/matches/{id}/events",              events_get,        0,           OF_MATCH},
    {"GET",    "/v1/matches/{id}/roadmap",             roadmap_get,       0,           OF_MATCH},
    {"GET",    "/v1/matches/{id}/replay",              replay_get,        0,           OF_MATCH},
    {"POST",   "/v1/matches/{id}/forks",               forks_post,        SMALL_BODY,  OF_MATCH},
    {"GET",    "/v1/matches/{id}/seats/{seat}",        seat_get,          0,           OF_MATCH},
    {"GET",    "/v1/matches/{id}/seats/{seat}/turn",   turn_get,          0,           OF_MATCH},
    {"POST",   "/v1/matches/{id}/seats/{seat}/orders", orders_post,       MATCH_BODY,  OF_MATCH},
    {"POST",   "/v1/replays",                          replays_post,      REPLAY_BODY, 0},
    {"POST",   "/v1/series",                           series_post,       MATCH_BODY,  0},
    {"GET",    "/v1/series",                           series_list,       0,           0},
    {"GET",    "/v1/series/{id}",                      contest_get,       0,           OF_SERIES},
    {"DELETE", "/v1/series/{id}",                      contest_delete,    0,           OF_SERIES},
    {"GET",    "/v1/series/{id}/rounds.csv",           series_get_rounds, 0,           OF_SERIES},
    {"POST",   "/v1/plans",                            plans_post,        QUERY_BODY,  0},
    {"POST",   "/v1/checks",                           checks_post,       QUERY_BODY,  0},
    {"POST",   "/v1/steer",                            steer_post,        SMALL_BODY,  0},
    {"POST",   "/v1/worlds",                           worlds_create,     WORLD_BODY,  0},
    {"GET",    "/v1/worlds",                           worlds_list,       0,           0},
    {"GET",    "/v1/worlds/{id}",                      world_get,         0,           0},
    {"DELETE", "/v1/worlds/{id}",                      world_delete,      0,           0},
    {0},
};
// clang-format on

Api *api_create(uv_loop_t *loop, Pool *pool, Store *store, HttpServer *http) {
    Api *api = calloc(1, sizeof *api);
    if (!api) return NULL;
    host_init(&api->host, loop, pool, store);
    api->http = http;
    http_server_route(http, routes, api);
    http_server_set_gate(http, gate_admit);
    return api;
}

void api_stop(Api *api) {
    host_stop(&api->host);
}

void api_destroy(Api *api) {
    host_clear(&api->host);
    free(api);
}
