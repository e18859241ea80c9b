// Turns one of many problems into a request. The problems are a list of requests, or those of a map.
#pragma once

#include <jansson.h>

#include "server/worlds/scene.h"

// An item of a list may have its request under "request", so that it can have other members of its own.
static inline json_t *item_request(json_t *item) {
    json_t *wrapped = json_object_get(item, "request");
    return json_is_object(wrapped) ? wrapped : item;
}

// Whether the map's problems supply the start and the goal. `common` holds the members of every request.
bool uses_map_problems(const Scene *map, const json_t *common, const json_t *list);

// Makes this the only problem of `scene`, and gives the request its vehicle. False when memory runs out.
bool use_map_problem(const SceneProblem *problem, Scene *scene, json_t *request);
