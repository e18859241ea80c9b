// The steps from each pose of a list to the next, and what the vehicle may have done during each.
#pragma once

#include "engine/referee/referee.h"

typedef struct Step {
    Pose from, to;
    double chord;
    double turn;   // of the heading
    double swerve; // from the mean heading, or its reverse, to the chord
    int gear;      // 1, -1, or 0 where the step is lost in rounding
    int pose;      // the index of `from` in the list
    bool is_plain; // driving in one gear explains it
    bool near_cusp;
    bool is_leg; // in a list of corners, so most likely a straight between turns in place
    // Unless this is 0, the step is no plain arc but hides a manoeuvre of at most this length: a change of
    // direction, or a turn in place at either end.
    double manoeuvre;
} Step;

typedef struct Steps {
    Step *steps;
    int count;
    const Vehicle *vehicle;
    double blur; // the most that rounding may have changed a chord
} Steps;

// Repeated poses make no step. False when the arena is full or the poller stops.
bool steps_read(Steps *steps, const Vehicle *vehicle, PoseList poses, Arena *arena, StopPoller *poller);

// The one arc that is most like the step. It ends beside the step's end by the swerve.
Segment step_arc(const Step *step);

// Whether the step's chord lies along the heading, or its reverse.
bool step_runs_along(const Steps *steps, const Step *step, double heading);

// The greatest swerve that an honest step of this length and turn can have.
double step_swerve_limit(const Steps *steps, const Step *step);

// One way to make a step, and how far off the true motion it may be, rounding aside.
typedef struct Motion {
    Curve curve;
    double doubt;
} Motion;

enum { STEP_MAX_MOTIONS = 8 };

// The likeliest first. Returns how many, which is at least one.
int step_motions(const Steps *steps, int index, Motion motions[STEP_MAX_MOTIONS]);
