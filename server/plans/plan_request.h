// A plan request, which is also the first part of a request for a check.
#pragma once

#include "server/motion/arm_json.h"
#include "server/motion/path_json.h"
#include "server/motion/place.h"
#include "server/plans/plan_options.h"
#include "server/worlds/scene.h"

extern const Field tolerance_fields[], moves_fields[];

// What a request has in place of a vehicle and its poses, if the robot is an arm.
typedef struct ArmRequest {
    Arm given, in_engine_frame;
    ArmView view, path_view;
    State start, goal;
} ArmRequest;

// Its places are in the engine's frame. It points into the JSON document and into itself, so do not copy it.
typedef struct PlanRequest {
    Scene scene;
    Vehicle vehicle; // without a kind if there is none
    ArmRequest arm;  // if the space has an arm
    StateSpace space;
    View view;
    Place start, goal;
    const json_t *waypoints; // or NULL; waypoints.h reads them
    Tolerance tolerance;
    PlanOptions options;

    // Of a check. Exactly one of the first three is not NULL.
    const json_t *segments, *path, *cells; // with a search that found no way, `cells` has no items
    const json_t *search, *tree;           // or NULL
    Frame path_frame;
    bool has_path_frame;
    // For reading them again in another frame. NULL where the world supplies them.
    const json_t *given_start, *given_goal;
} PlanRequest;

// `stored` is the world that the request names, or NULL. Free the request whatever happens. On failure the
// error is set, or else memory ran out.
bool plan_request_read(const json_t *document, const Scene *stored, PlanRequest *request,
                       ValidationError *error);
bool check_request_read(const json_t *document, const Scene *stored, PlanRequest *request,
                        ValidationError *error);
void plan_request_free(PlanRequest *request);

// For the poses of a path in the answer.
static inline Sampling plan_request_sampling(const PlanRequest *request) {
    enum { MAX_SAMPLES = 100000 };
    return (Sampling){request->options.step, MAX_SAMPLES};
}

static inline const Vehicle *plan_request_vehicle(const PlanRequest *request) {
    return request->vehicle.kind ? &request->vehicle : NULL;
}
