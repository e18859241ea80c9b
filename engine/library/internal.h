// What the files that implement paddock.h share. They check their arguments, because the rest of the engine
// does not.
#pragma once

#include "engine/library/paddock.h"
#include "engine/planner/planner.h"

// An option that the user has set.
typedef struct Setting {
    const Option *option;
    double value;
} Setting;

struct PaddockPlanner {
    Vehicle vehicle;
    CollisionMap *map;
    double map_spacing;
    Arena arena;
    Tolerance tolerance;
    Stop stop;
    const Planner *algorithm;
    Setting settings[PLANNER_MAX_OPTIONS];
    int setting_count;
};

// Sets the error's message. Always returns false.
__attribute__((format(printf, 3, 4))) bool library_fail(PaddockError *error, PaddockCause cause,
                                                        const char *format, ...);

// Returns `made`, and reports that memory ran out if that is NULL.
void *library_made(void *made, PaddockError *error);

// Each returns false, with an error that names the argument, if the argument is invalid.
bool library_accept_number(const char *name, double number, double least, double most, PaddockError *error);
bool library_accept_radius(double turning_radius, PaddockError *error);
bool library_accept_pose(const char *name, const Vehicle *vehicle, PaddockPose pose, PaddockError *error);
bool library_accept_ends(const Vehicle *vehicle, PaddockPose start, PaddockPose goal, PaddockError *error);

static inline bool library_accept_pointer(const char *name, const void *pointer, PaddockError *error) {
    if (!pointer) library_fail(error, PADDOCK_BAD_ARGUMENT, "%s is NULL", name);
    return pointer != NULL;
}

// Changes the planner's vehicle, and prepares the world again if its size calls for that.
bool library_set_vehicle(PaddockPlanner *planner, const World *world, const Vehicle *vehicle,
                         PaddockError *error);

// The algorithm's defaults for this space, with the user's settings.
PlanOptions library_options(const PaddockPlanner *planner, const StateSpace *space);

PaddockPath *library_copy_path(const Vehicle *vehicle, VehicleState start, Path path, PaddockError *error);

// A PaddockWorld is a World under another name.
static inline const World *library_world(const PaddockWorld *world) {
    return (const World *)world;
}

static inline VehicleState library_state(const Vehicle *vehicle, PaddockPose pose) {
    return vehicle_state_wrapped(
        (VehicleState){{pose.x, pose.y, pose.heading}, vehicle_trailer(vehicle) ? pose.trailer_heading : 0});
}

static inline Segment library_segment(PaddockSegment segment) {
    return (Segment){segment.length, segment.curvature, segment.turn};
}
