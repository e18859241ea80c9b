// The state of the referee while it goes along one path. segments.c and poses.c both use it.
#pragma once

#include "engine/referee/referee.h"

// The clearance is only reported, so it is measured at samples along the path. The validator judges a margin.
typedef struct ClearanceSampler {
    double min_clearance; // so far; negative for an overlap
    double step;          // the least travel between two samples
    double next_sample;   // the travel that is left until the next one
    int work;             // since the step last grew
    bool step_has_grown;
} ClearanceSampler;

typedef struct Validation {
    const PathRequirements *requirements;
    MotionValidator validator; // its poller counts all of the referee's work
    Verdict verdict;           // its length is the distance driven so far
    int step;                  // the current segment or pose
    Gear gear;
    double reversed; // how far the vehicle is behind the farthest point that it has driven to
    ClearanceSampler sampler;
    double allowed_overlap;
    bool has_left_obstacle; // the one of the fault, so its depth is known
    Tolerance end_error;    // how much of a miss at the start or the goal rounding explains
    WaypointCounter counter;
} Validation;

Validation validation_begin(const PathRequirements *requirements);

// Sets how deep the vehicle may overlap obstacles from now on. At first that is COLLISION_OVERLAP.
void validation_allow_overlap(Validation *validation, double overlap);

// Call this before each small piece of work. False once a stop is requested.
bool validation_may_continue(Validation *validation);

static inline bool validation_has_fault(const Validation *validation) {
    return validation->verdict.fault.kind != FAULT_NONE;
}

// Records a fault `offset` metres into the current step, unless an earlier one is known.
void validation_record_fault(Validation *validation, FaultKind kind, VehicleState state, double offset,
                             const char *part);

// Each of these records a fault if its test fails.
void validation_check_state(Validation *validation, VehicleState state); // collisions and jackknifing
void validation_check_path(Validation *validation, VehicleState state, Path path); // the same along a path
void validation_check_gear(Validation *validation, VehicleState state,
                           double distance); // negative in reverse
void validation_check_miss(Validation *validation, VehicleState state, VehicleState wanted, Miss *miss,
                           FaultKind kind);

// Counts the waypoints that the path passes. Call it before validation_advance.
void validation_pass_waypoints(Validation *validation, VehicleState state, Path path);

// These measure the clearance and the hitch angle.
void validation_measure_state(Validation *validation, VehicleState state);
void validation_measure_path(Validation *validation, VehicleState state, Path path);

// Adds the path to the length and to the changes of direction.
void validation_advance(Validation *validation, Path path);

// Checks the goal, and completes the verdict.
Verdict validation_end(Validation *validation, VehicleState end);
