// The first arrival is found by conservative advancement: we know how fast each error can shrink, so we can
// skip the part of the motion in which it must still be too large.
#include "engine/referee/goal.h"

#define ROUNDING 1e-9

enum { WORK_PER_STEP = 64 };

// The point of the vehicle that must reach the goal's position.
static Vec reference_point(const Goal *goal, Pose pose) {
    if (goal->ahead == 0) return pose_position(pose);
    return vec_add(pose_position(pose), vec_scale(angle_direction(pose.heading), goal->ahead));
}

VehicleState goal_state_for(const Goal *goal, VehicleState headings) {
    if (!goal->any_heading) return goal->state.vehicle;
    Vec position = vec_sub(pose_position(goal->state.vehicle.pose),
                           vec_scale(angle_direction(headings.pose.heading), goal->ahead));
    return (VehicleState){{position.x, position.y, headings.pose.heading}, headings.trailer_heading};
}

Tolerance goal_error(const Goal *goal, const Vehicle *vehicle, VehicleState state) {
    VehicleState wanted = goal->state.vehicle;
    Tolerance error = {vec_distance(reference_point(goal, state.pose), pose_position(wanted.pose)), 0, 0};
    if (goal->any_heading || vehicle->kind->ignores_heading) return error;
    error.heading = fabs(angle_wrap(state.pose.heading - wanted.pose.heading));
    error.trailer_heading = vehicle_trailer_error(vehicle, state, wanted);
    return error;
}

Tolerance goal_error_of_arm(const Goal *goal, const Arm *arm, const State *state) {
    Tolerance error = {0};
    for (int i = 0; i < arm->link_count; i++)
        error.heading =
            max_of(error.heading, fabs(arm_joint_turn(arm, i, state->values[i], goal->state.values[i])));
    return error;
}

bool error_is_within(Tolerance error, Tolerance tolerance) {
    return error.position <= tolerance.position + ROUNDING && error.heading <= tolerance.heading + ROUNDING &&
           error.trailer_heading <= tolerance.trailer_heading + ROUNDING;
}

// Arrivals. Time runs from 0 to 1 along a motion.

// The least time in which an error that changes at most at this rate can come within its limit.
static double time_to_close(double error, double limit, double rate) {
    return error <= limit ? 0 : rate > 0 ? (error - limit) / rate : INFINITY;
}

// In the vehicle's own frame. It is constant along a segment.
static Vec reference_velocity(const Goal *goal, Segment segment) {
    return (Vec){segment.length, goal->ahead * segment_heading_change(segment)};
}

// The point moves on a circle, with some acceleration a. So after a time t, its distance d from the goal is
// at least d + d'·t - a·t²/2. This returns the t at which that bound reaches the limit.
static double time_to_come_near(const Goal *goal, double limit, Pose pose, Segment segment) {
    Vec offset = vec_sub(reference_point(goal, pose), pose_position(goal->state.vehicle.pose));
    double distance = vec_length(offset), gap = distance - limit;
    if (gap <= 0) return 0;
    Vec velocity = vec_rotate(reference_velocity(goal, segment), angle_direction(pose.heading));
    double slope = vec_dot(offset, velocity) / distance;
    double acceleration = vec_length(velocity) * fabs(segment_heading_change(segment));
    double root = sqrt(slope * slope + 2 * acceleration * gap);
    if (slope < 0) return 2 * gap / (root - slope);
    return acceleration > 0 ? (root + slope) / acceleration : INFINITY;
}

double goal_first_arrival(const Goal *goal, Tolerance tolerance, const Vehicle *vehicle, VehicleState from,
                          Segment segment, StopPoller *poller) {
    const Trailer *trailer = vehicle_trailer(vehicle);
    double turn = fabs(segment_heading_change(segment));
    double trailer_rate =
        trailer ? (fabs(segment.length) + turn * fabs(trailer->hitch_offset)) / trailer->hitch_to_axle : 0;
    // After its first lap, a vehicle that tows nothing reaches no new state.
    double end = !trailer && turn > 2 * PI ? 2 * PI / turn : 1;
    for (double time = 0; !poll_stop(poller, WORK_PER_STEP);) {
        VehicleState state = vehicle_advance(vehicle, from, segment_part(segment, time));
        Tolerance error = goal_error(goal, vehicle, state);
        if (error_is_within(error, tolerance)) return time;
        if (time == end) break;
        double skip =
            max_of(time_to_come_near(goal, tolerance.position, state.pose, segment),
                   max_of(time_to_close(error.heading, tolerance.heading, turn),
                          time_to_close(error.trailer_heading, tolerance.trailer_heading, trailer_rate)));
        time = min_of(time + max_of(skip, 1e-15), end);
    }
    return NO_ARRIVAL;
}

static State arm_state_at(const Arm *arm, const State *from, const State *to, double time) {
    State state = {0};
    arm_interpolate(arm, from->values, to->values, time, state.values);
    return state;
}

double goal_first_arrival_of_arm(const Goal *goal, double tolerance, const Arm *arm, const State *from,
                                 const State *to, StopPoller *poller) {
    for (double time = 0; !poll_stop(poller, WORK_PER_STEP);) {
        State state = arm_state_at(arm, from, to, time);
        if (goal_error_of_arm(goal, arm, &state).heading <= tolerance + ROUNDING) return time;
        if (time == 1) break;
        double skip = 1e-15;
        for (int i = 0; i < arm->link_count; i++) {
            double error = fabs(arm_joint_turn(arm, i, state.values[i], goal->state.values[i]));
            double rate = fabs(arm_joint_turn(arm, i, from->values[i], to->values[i]));
            skip = max_of(skip, time_to_close(error, tolerance, rate));
        }
        time = min_of(time + skip, 1);
    }
    return NO_ARRIVAL;
}

// Counting waypoints

// The time at which the reference point is nearest to the goal's position.
static double nearest_time(const Goal *goal, Pose from, Segment segment) {
    Vec velocity = vec_rotate(reference_velocity(goal, segment), angle_direction(from.heading));
    Vec offset = vec_sub(pose_position(goal->state.vehicle.pose), reference_point(goal, from));
    double turn = segment_heading_change(segment), squared = vec_dot(velocity, velocity);
    if (squared == 0) return 0;
    if (fabs(turn) < ROUNDING) return clamp(vec_dot(offset, velocity) / squared, 0, 1);
    // The angle round the circle's centre, from the start to the goal.
    double angle =
        angle_of((Vec){squared - turn * vec_cross(velocity, offset), fabs(turn) * vec_dot(velocity, offset)});
    double ahead = angle < 0 ? angle + 2 * PI : angle;
    if (ahead <= fabs(turn)) return ahead / fabs(turn);
    return ahead - fabs(turn) < 2 * PI - ahead ? 1 : 0;
}

static void note_if_nearer(WaypointCounter *counter, const State *state, Tolerance error, int step,
                           double distance) {
    bool is_nearer = error.position < counter->error.position ||
                     (error.position == counter->error.position && error.heading < counter->error.heading);
    if (counter->has_nearest && !is_nearer) return;
    *counter = (WaypointCounter){counter->waypoints, counter->passed, true, *state, error, distance, step};
}

void waypoints_follow(WaypointCounter *counter, Tolerance tolerance, const Vehicle *vehicle,
                      VehicleState from, Segment segment, int step, double distance, StopPoller *poller) {
    while (!waypoints_are_passed(counter)) {
        const Goal *next = &counter->waypoints.items[counter->passed];
        double arrival = goal_first_arrival(next, tolerance, vehicle, from, segment, poller);
        double time = arrival == NO_ARRIVAL ? nearest_time(next, from.pose, segment) : arrival;
        from = vehicle_advance(vehicle, from, segment_part(segment, time));
        distance += time * fabs(segment.length);
        if (arrival == NO_ARRIVAL) {
            note_if_nearer(counter, &(State){.vehicle = from}, goal_error(next, vehicle, from), step,
                           distance);
            return;
        }
        segment = segment_part(segment, 1 - time);
        counter->passed++;
        counter->has_nearest = false;
    }
}

// The time at which the arm is nearest to the goal in joint space.
static double nearest_time_of_arm(const Goal *goal, const Arm *arm, const State *from, const State *to) {
    double along = 0, squared = 0;
    for (int i = 0; i < arm->link_count; i++) {
        double turn = arm_joint_turn(arm, i, from->values[i], to->values[i]);
        along += turn * arm_joint_turn(arm, i, from->values[i], goal->state.values[i]);
        squared += turn * turn;
    }
    return squared > 0 ? clamp(along / squared, 0, 1) : 0;
}

void waypoints_follow_arm(WaypointCounter *counter, double tolerance, const Arm *arm, const State *from,
                          const State *to, int step, double distance, StopPoller *poller) {
    State state = *from;
    while (!waypoints_are_passed(counter)) {
        const Goal *next = &counter->waypoints.items[counter->passed];
        double arrival = goal_first_arrival_of_arm(next, tolerance, arm, &state, to, poller);
        double time = arrival == NO_ARRIVAL ? nearest_time_of_arm(next, arm, &state, to) : arrival;
        distance += time * arm_distance(arm, state.values, to->values);
        state = arm_state_at(arm, &state, to, time);
        if (arrival == NO_ARRIVAL) {
            note_if_nearer(counter, &state, goal_error_of_arm(next, arm, &state), step, distance);
            return;
        }
        counter->passed++;
        counter->has_nearest = false;
    }
}
