// The state space of an arm: one angle for each joint. It moves in straight lines through that space.
#include "engine/robot/state_space.h"

#include <stdio.h>

// The checker misses no overlap of twice this.
#define OVERLAP (PLANNER_OVERLAP / 2)

// In radians. Straight lines join the states of a path, so few are needed.
#define DRAWING_STEP 3.0

// -1 if there is none.
static int joint_beyond_limits(const Arm *arm, const State *state) {
    for (int i = 0; i < arm->link_count; i++) {
        if (arm_joint_excess(arm, i, state->values[i]) > 0) return i;
    }
    return -1;
}

// A state is tested as a motion that stays where it is.
static bool is_free(const StateSpace *space, MotionValidator *validator, const State *from, const State *to) {
    return validator->arm && !validator->arm->base_is_blocked && joint_beyond_limits(space->arm, to) < 0 &&
           arm_motion_is_free(validator->arm, from->values, to->values, OVERLAP, &validator->checker);
}

static bool state_is_valid(const StateSpace *space, MotionValidator *validator, const State *state) {
    return is_free(space, validator, state, state);
}

static bool motion_is_valid(const StateSpace *space, MotionValidator *validator, const State *from,
                            Motion *motion) {
    return is_free(space, validator, from, &motion->to);
}

static void explain_invalid(const StateSpace *space, MotionValidator *validator, const State *state,
                            const char *name, char reason[REASON_BYTES]) {
    const Arm *arm = space->arm;
    int joint = joint_beyond_limits(arm, state);
    if (joint >= 0) {
        (void)snprintf(reason, REASON_BYTES, "at the %s, joint %d is at %.9g, and must be from %.9g to %.9g",
                       name, joint, state->values[joint], arm->limits[joint].low, arm->limits[joint].high);
        return;
    }
    if (!validator->arm) return;
    ArmClearance nearest = arm_clearance(validator->arm, state->values, 0, &validator->checker.poller);
    bool only_breaks_margin = arm->margin > 0 && nearest.distance > -OVERLAP;
    if (only_breaks_margin)
        nearest =
            arm_obstacle_clearance(validator->arm, state->values, arm->margin, &validator->checker.poller);
    char obstacle[OBSTACLE_NAME_BYTES];
    arm_contact_name(validator->arm, nearest, obstacle);
    if (validator->arm->base_is_blocked) {
        (void)snprintf(reason, REASON_BYTES, "the arm's base lies in %s", obstacle);
    } else if (only_breaks_margin) {
        (void)snprintf(reason, REASON_BYTES, "at the %s, link %d is %.7g m from %s, and the margin is %.7g m",
                       name, nearest.link, rint(max_of(nearest.distance, 0) * 1e7) / 1e7, obstacle,
                       arm->margin);
    } else {
        (void)snprintf(reason, REASON_BYTES, "at the %s, link %d overlaps %s", name, nearest.link, obstacle);
    }
}

static int steer(const StateSpace *space, const State *from, const State *to, double max_length,
                 Motion *motions, int capacity) {
    double length = arm_distance(space->arm, from->values, to->values);
    if (length > max_length || capacity < 1) return 0;
    motions->to = *to;
    motions->length = length;
    motions->curve.count = 0;
    return 1;
}

static Motion interpolate(const StateSpace *space, const State *from, const Motion *motion, double begin,
                          double end) {
    Motion part = *motion;
    part.length *= end - begin;
    if (end < 1) arm_interpolate(space->arm, from->values, motion->to.values, end, part.to.values);
    return part;
}

static void distances(const StateSpace *space, const double *batch, int count, Direction direction,
                      const State *state, double limit, double *lengths) {
    (void)direction, (void)limit;
    for (int i = 0; i < count; i++, batch += space->dimension)
        lengths[i] = arm_distance(space->arm, batch, state->values);
}

static const SpaceKind arm_space_kind = {state_is_valid, explain_invalid, motion_is_valid,
                                         steer,          interpolate,     distances};

StateSpace arm_space(const Arm *arm, const World *world) {
    StateSpace space = {
        .kind = &arm_space_kind,
        .robot_type = "arm",
        .abilities = ROBOT_HAS_JOINTS | ROBOT_STEERS_EXACTLY | ROBOT_REVERSIBLE,
        .dimension = arm->link_count,
        .drawing_step = DRAWING_STEP,
        .world = world,
        .arm = arm,
    };
    for (int i = 0; i < arm->link_count; i++) {
        JointLimits limits = arm->limits[i];
        space.axes[i] = limits.is_limited ? (Axis){limits.low, limits.high, .weight = 1}
                                          : (Axis){-PI, PI, .wraps = true, .weight = 1};
    }
    return space;
}
