// A vehicle in a world: where it can stand and what it can drive. One per query.
#pragma once

#include "engine/robot/vehicle.h"
#include "engine/world/collision_checker.h"

struct MotionValidator {
    const Vehicle *vehicle;
    CollisionChecker checker;
    Footprint footprints[VEHICLE_MAX_PARTS];
    // A towed part's contact is found by halving. It may be reported this many metres early, to save time.
    double contact_slack;
};

// Planners allow a little less overlap than the rules, so that rounding cannot tip their paths over.
#define PLANNER_OVERLAP (0.8 * COLLISION_OVERLAP)

// Every part may overlap obstacles by `overlap`. Borrows the vehicle and the map.
MotionValidator motion_validator_create(const Vehicle *vehicle, const CollisionMap *map, double overlap);

// Unless `trouble` is NULL, a refusal gives its kind and part.
bool validator_state_is_valid(MotionValidator *validator, VehicleState state, Contact *trouble);

// These take it that the vehicle can stand at `start`.
bool validator_body_path_is_free(MotionValidator *validator, Pose start, Path path);
bool validator_path_is_valid(MotionValidator *validator, VehicleState start, Path path);
bool validator_first_contact(MotionValidator *validator, VehicleState start, Segment segment,
                             Contact *contact);
