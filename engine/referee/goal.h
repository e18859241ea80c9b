// A goal is a place that a path must reach: a waypoint, or its end. The referee and the planners both use
// these functions to find where a motion first reaches one.
#pragma once

#include "engine/robot/state_space.h"

enum { MAX_WAYPOINTS = 100 };

typedef struct Goal {
    State state;
    bool any_heading; // only the position counts; a trailer, too, may stand at any angle
    // With any heading, the point that must reach the position lies this far ahead of the vehicle's pose.
    double ahead;
} Goal;

// The state in which a vehicle with these headings is exactly at the goal. That is the goal's own state,
// unless any heading will do.
VehicleState goal_state_for(const Goal *goal, VehicleState headings);

// By how much a state is off in each respect. 0 where that does not count. For an arm, `heading` is the
// error of the joint that is farthest off, and the other two are 0.
Tolerance goal_error(const Goal *goal, const Vehicle *vehicle, VehicleState state);
Tolerance goal_error_of_arm(const Goal *goal, const Arm *arm, const State *state);

// It forgives what rounding may add.
bool error_is_within(Tolerance error, Tolerance tolerance);

#define NO_ARRIVAL INFINITY

// The fraction of a motion at which it first comes within the tolerance of the goal, or NO_ARRIVAL. They test
// the whole motion, not samples of it. After a stop they give NO_ARRIVAL.
double goal_first_arrival(const Goal *goal, Tolerance tolerance, const Vehicle *vehicle, VehicleState from,
                          Segment segment, StopPoller *poller);
double goal_first_arrival_of_arm(const Goal *goal, double tolerance, const Arm *arm, const State *from,
                                 const State *to, StopPoller *poller);

typedef struct Waypoints {
    const Goal *items;
    int count;
} Waypoints;

// Follows a path, and counts the waypoints that it passes in their order.
typedef struct WaypointCounter {
    Waypoints waypoints;
    int passed;

    // Where the path has come nearest to the next waypoint, since it passed the one before.
    bool has_nearest;
    State nearest;
    Tolerance error; // there
    double distance; // along the path
    int step;
} WaypointCounter;

static inline bool waypoints_are_passed(const WaypointCounter *counter) {
    return counter->passed == counter->waypoints.count;
}

// Each takes the next motion of the path, which is number `step` and begins after `distance`.
void waypoints_follow(WaypointCounter *counter, Tolerance tolerance, const Vehicle *vehicle,
                      VehicleState from, Segment segment, int step, double distance, StopPoller *poller);
void waypoints_follow_arm(WaypointCounter *counter, double tolerance, const Arm *arm, const State *from,
                          const State *to, int step, double distance, StopPoller *poller);
