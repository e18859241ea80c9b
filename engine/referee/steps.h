// A list of poses does not say how the vehicle moved between them. This works out, for each step from one
// pose to the next, what it may have done.
//
// A cusp is a point where a path changes between forward and reverse.
#pragma once

#include "engine/referee/referee.h"

// The most that rounding is taken to have changed a coordinate and a heading, in metres and radians.
typedef struct Rounding {
    double position, heading;
} Rounding;

typedef struct Step {
    Pose from, to;
    int pose;          // the index of `from` in the list
    double chord;      // the straight distance
    double turn;       // the change of heading
    double slip_angle; // from the mean heading, or its reverse, to the chord; 0 for an exact arc
    int gear;          // a Gear; GEAR_NONE if the step is too short to tell from rounding
    bool is_smooth;    // driving in one gear, without stopping, explains it
    bool near_cusp;
    bool joins_corners; // the list seems to give only corners, so this is a straight line between turns in
                        // place
    // If this is not 0, the step hides a manoeuvre of at most this length: a cusp, or a turn in place at an
    // end.
    double manoeuvre_length;
} Step;

typedef struct StepList {
    Step *steps;
    int count;
    const Vehicle *vehicle;
    double chord_error;       // the most that rounding may have changed a chord
    double least_chord_error; // the same with the finest digits
    double turn_error;        // and a turn
    double slip_error;        // the slip angle that inferred headings may cause
} StepList;

// Repeated poses make no step. False when the arena is full or the poller stops.
bool steps_from_poses(StepList *list, const Vehicle *vehicle, PoseList poses, Rounding rounding, Arena *arena,
                      StopPoller *poller);

// How far the step moves along its mean heading. Negative in reverse.
double step_progress(const Step *step);

// The one arc that is most like the step. If the slip angle is not 0, it ends beside the step's end.
Segment step_arc(const Step *step);

// The greatest slip angle that a correct step of this length and turn can have.
double step_max_slip_angle(const StepList *list, const Step *step);

// One way in which the vehicle may have made a step.
typedef struct Candidate {
    Curve curve;
    double uncertainty; // how far the true motion may be from it, apart from rounding
} Candidate;

enum { STEP_MAX_CANDIDATES = 8 };

// The most likely first. Returns how many there are, which is at least one.
int step_candidates(const StepList *list, int index, Candidate candidates[STEP_MAX_CANDIDATES]);
