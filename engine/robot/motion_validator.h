// Tests the states and motions of one robot against the obstacles. Each query has its own validator, since it
// counts the query's work.
#pragma once

#include "engine/robot/arm_checker.h"
#include "engine/robot/vehicle.h"
#include "engine/world/obstacle_distance.h"

struct MotionValidator {
    const Vehicle *vehicle;
    CollisionChecker checker;
    Footprint footprints[VEHICLE_MAX_PARTS]; // with the margin
    // A towed part's contact is found by bisection. To save time, it may be reported this many metres early.
    double contact_tolerance;

    const Grid *grid;      // a robot that steps from cell to cell needs only this, and the checker's poller
    const ArmChecker *arm; // so does an arm; NULL if the query was interrupted before it was made
};

// Planners allow a little less overlap than the referee does, so that rounding cannot make their paths fail.
#define PLANNER_OVERLAP (0.8 * COLLISION_OVERLAP)

// Every part, with its margin, may overlap obstacles by `overlap`. The vehicle and the map must outlive the
// validator.
MotionValidator motion_validator_create(const Vehicle *vehicle, const CollisionMap *map, double overlap);

// Whether the vehicle is free of obstacles, and not jackknifed. If it is not, `contact` gets the kind of
// contact and the part, unless it is NULL.
bool validator_state_is_valid(MotionValidator *validator, VehicleState state, Contact *contact);

// These three assume that the start is valid. They test the whole motion, not samples of it.
bool validator_path_is_valid(MotionValidator *validator, VehicleState start, Path path);
bool validator_body_path_is_free(MotionValidator *validator, Pose start, Path path); // ignores towed parts
bool validator_first_contact(MotionValidator *validator, VehicleState start, Segment segment,
                             Contact *contact);

// Which part hits which obstacle, for a message.
typedef struct Collision {
    const char *part;
    Obstacle obstacle;
    double distance; // between the two; positive if the part is only within its margin
} Collision;

// `part` is the index from a Contact, and `state` is the vehicle's state at that contact.
Collision validator_identify_collision(MotionValidator *validator, VehicleState state, int part);

// Whether it is a cell that the map does not know. A vehicle may not enter one.
bool obstacle_is_unknown(const World *world, Obstacle obstacle);

// Such as "cell [3, 4]", "unknown cell [3, 4]", "polygon 2" or "the wall".
enum { OBSTACLE_NAME_BYTES = 40 };
void obstacle_name(Obstacle obstacle, bool is_unknown, char name[OBSTACLE_NAME_BYTES]);
