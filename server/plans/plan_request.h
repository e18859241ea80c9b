// A plan request, which is also the first part of a request for a check.
#pragma once

#include "server/motion/place.h"
#include "server/plans/plan_settings.h"
#include "server/worlds/scene.h"

extern const Field tolerance_fields[];

// Its places are in the engine's frame. It borrows from the document.
typedef struct PlanRequest {
    Scene scene;
    Vehicle vehicle; // without a kind if there is none
    View view;
    Place start, goal;
    Tolerance tolerance;
    PlanSettings settings;

    // Of a check. Exactly one of the first two is not NULL.
    const json_t *segments, *path;
    Frame path_frame;
    bool has_path_frame;
    const json_t *given_start,
        *given_goal; // to read again in another frame; NULL where the world supplies them
} PlanRequest;

// `stored` is the world that the request names, or NULL. Free the question whatever happens. On failure there
// is a complaint, or else memory ran out.
bool plan_request_read(const json_t *document, const Scene *stored, PlanRequest *plan_request,
                       ValidationError *error);
bool check_request_read(const json_t *document, const Scene *stored, PlanRequest *plan_request,
                        ValidationError *error);
void plan_request_free(PlanRequest *plan_request);

static inline const Vehicle *plan_request_vehicle(const PlanRequest *plan_request) {
    return plan_request->vehicle.kind ? &plan_request->vehicle : NULL;
}
