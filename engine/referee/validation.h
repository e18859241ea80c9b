// A judgement under way: what the referees of segments and of poses share.
#pragma once

#include "engine/planner/cost.h"
#include "engine/referee/referee.h"

typedef struct Trial {
    const PathRequirements *requirements;
    Verdict verdict; // its length is how far the trial has come
    int step;
    Gear gear;
    MotionValidator validator; // its poller counts all of the trial's work

    // The survey, which measures clearance at poses along the way.
    double least_gap;
    double survey_step; // the least travel between two of its poses
    double survey_due;  // travel left until the next
    int survey_effort;  // spent at this step
    bool is_coarse;     // the step has grown
} Trial;

Trial trial_begin(const PathRequirements *requirements);

// How deep the vehicle may overlap obstacles from now on. At first that is COLLISION_OVERLAP.
void trial_allow_overlap(Trial *trial, double overlap);

// Called before each small piece of work. False once the course's stop has asked.
bool trial_goes_on(Trial *trial);

// Records a fault `beyond` metres into the current step, unless an earlier one is known.
void trial_accuse(Trial *trial, FaultKind kind, VehicleState state, double beyond, const char *part);
void trial_accuse_of_contact(Trial *trial, Contact contact, VehicleState state, double beyond);

static inline bool trial_has_fault(const Trial *trial) {
    return trial->verdict.fault.kind != FAULT_NONE;
}

// Accuses if the vehicle cannot stand here.
void trial_stand(Trial *trial, VehicleState state);

// Accuses at the first contact along the path.
void trial_drive(Trial *trial, VehicleState state, Path path);

// Measures clearance and fold at a pose, or all along a path.
void trial_survey_pose(Trial *trial, VehicleState state);
void trial_survey(Trial *trial, VehicleState state, Path path);

// Adds the path to the length and the changes of direction.
void trial_advance(Trial *trial, Path path);

// Fills in the miss, and accuses if it is beyond the tolerance.
void trial_compare(Trial *trial, VehicleState state, VehicleState wanted, Miss *miss, FaultKind kind);

// Judges the arrival and sums up.
Verdict trial_end(Trial *trial, VehicleState end);
