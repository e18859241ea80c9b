// Whether a path collides is proved. How deep it collides, or how near it comes, is then measured by
// sampling.
#include "engine/referee/arm_referee.h"

#include <stdio.h>

enum { BISECTIONS = 40, WORK_PER_JOINT = 4 };

// A measured clearance is too large by at most this share of the reach.
#define CLEARANCE_PRECISION 0.002

typedef struct Judging {
    const ArmChecker *checker;
    const Arm *arm;
    const State *path;
    int count;
    StopPoller poller;
    bool ignores_links; // a clearance is then from the obstacles alone
} Judging;

// A place on the path is a number: 2.5 is halfway from configuration 2 to configuration 3.
static State state_at(const Judging *judging, double place) {
    int step = (int)place;
    State state = judging->path[step];
    if (place > step)
        arm_interpolate(judging->arm, judging->path[step].values, judging->path[step + 1].values,
                        place - step, state.values);
    return state;
}

static ArmClearance clearance_at(Judging *judging, double place, double within) {
    State state = state_at(judging, place);
    return (judging->ignores_links ? arm_obstacle_clearance : arm_clearance)(judging->checker, state.values,
                                                                             within, &judging->poller);
}

// The link that is nearest to an obstacle, if that is within the margin.
static ArmClearance nearest_in_margin(Judging *judging, double place) {
    State state = state_at(judging, place);
    return arm_obstacle_clearance(judging->checker, state.values, judging->arm->margin, &judging->poller);
}

static bool is_blocked_at(Judging *judging, double place) {
    double margin = judging->arm->margin;
    return clearance_at(judging, place, 0).distance < -COLLISION_OVERLAP ||
           (margin > 0 && nearest_in_margin(judging, place).distance < margin - COLLISION_OVERLAP);
}

// The fault, if any, of the joint that is farthest from where it should be.
static ArmFault miss(const Arm *arm, FaultKind kind, const State *state, const State *wanted, double limit) {
    ArmFault fault = {.state = *state, .limit = limit};
    for (int i = 0; i < arm->link_count; i++) {
        double size = kind == FAULT_JOINT_LIMIT ? arm_joint_excess(arm, i, state->values[i])
                      : wanted ? fabs(arm_joint_turn(arm, i, state->values[i], wanted->values[i]))
                               : 0;
        if (size <= fault.size) continue;
        fault.size = size;
        fault.joint = i;
    }
    if (fault.size > limit) fault.kind = kind;
    return fault;
}

// The first collision or broken margin on the way to a configuration from the one before.
static ArmFault collision_on_way_to(Judging *judging, int index) {
    int step = index > 0 ? index - 1 : 0;
    const double *from = judging->path[step].values, *to = judging->path[index].values;
    double free_until = 0, blocked_at = 0;
    if (!judging->checker->base_is_blocked &&
        (KERNEL(arm_filter)(judging->checker, from, to, &judging->poller) == ARM_SURELY_FREE ||
         !arm_first_contact(judging->checker, from, to, COLLISION_OVERLAP, &judging->poller, &free_until,
                            &blocked_at)))
        return (ArmFault){.kind = FAULT_NONE};

    for (int i = 0; i < BISECTIONS && free_until < blocked_at; i++) {
        double middle = (free_until + blocked_at) / 2;
        *(is_blocked_at(judging, step + middle) ? &blocked_at : &free_until) = middle;
    }
    ArmClearance contact = clearance_at(judging, step + blocked_at, 0);
    ArmFault fault = {FAULT_COLLISION,
                      state_at(judging, step + blocked_at),
                      step,
                      blocked_at,
                      .contact = contact,
                      .size = -contact.distance,
                      .limit = COLLISION_OVERLAP};
    if (judging->arm->margin == 0 || contact.distance < -COLLISION_OVERLAP / 2) return fault;
    fault.kind = FAULT_MARGIN;
    fault.contact = nearest_in_margin(judging, step + blocked_at);
    fault.size = max_of(fault.contact.distance, 0);
    fault.limit = judging->arm->margin;
    return fault;
}

// The first waypoint that the path misses, if any.
static ArmFault missed_waypoint(Judging *judging, Waypoints waypoints, double tolerance) {
    WaypointCounter counter = {.waypoints = waypoints};
    double distance = 0;
    for (int i = 0; i < judging->count && !waypoints_are_passed(&counter) && !judging->poller.stopped; i++) {
        int step = i > 0 ? i - 1 : 0;
        const State *from = &judging->path[step], *to = &judging->path[i];
        waypoints_follow_arm(&counter, tolerance, judging->arm, from, to, step, distance, &judging->poller);
        distance += arm_distance(judging->arm, from->values, to->values);
    }
    if (waypoints_are_passed(&counter)) return (ArmFault){.kind = FAULT_NONE};
    ArmFault fault = miss(judging->arm, FAULT_WAYPOINT_MISSED, &counter.nearest,
                          &waypoints.items[counter.passed].state, tolerance);
    fault.kind = FAULT_WAYPOINT_MISSED;
    fault.step = counter.step;
    fault.distance = counter.distance;
    fault.waypoint = counter.passed;
    return fault;
}

static Judging judging_of(const ArmRequirements *requirements, const State *path, int count) {
    return (Judging){requirements->checker, requirements->checker->arm, path, count,
                     .poller = poller_of(requirements->stop)};
}

ArmVerdict referee_judge_arm_briefly(const ArmRequirements *requirements, const State *path, int count) {
    Judging judging = judging_of(requirements, path, count);
    const Arm *arm = judging.arm;
    double tolerance = max_of(requirements->tolerance, MIN_TOLERANCE);
    ArmFault at_start = miss(arm, FAULT_START_MISSED, &path[0], requirements->start, tolerance),
             at_goal = miss(arm, FAULT_GOAL_MISSED, &path[count - 1], requirements->goal, tolerance);
    ArmVerdict verdict = {.fault = at_start,
                          .overlap.limit = COLLISION_OVERLAP,
                          .joint_limit.limit = MIN_TOLERANCE,
                          .start = {at_start.size, tolerance},
                          .goal = {at_goal.size, tolerance}};
    for (int i = 0; i < count && !poll_stop(&judging.poller, (int64_t)WORK_PER_JOINT * arm->link_count);
         i++) {
        double length = i > 0 ? arm_distance(arm, path[i - 1].values, path[i].values) : 0;
        ArmFault fault = miss(arm, FAULT_JOINT_LIMIT, &path[i], NULL, MIN_TOLERANCE);
        verdict.joint_limit.worst = max_of(verdict.joint_limit.worst, fault.size);
        if (verdict.fault.kind == FAULT_NONE) {
            fault.step = i;
            verdict.fault = fault.kind != FAULT_NONE ? fault : collision_on_way_to(&judging, i);
            verdict.fault.distance =
                verdict.length + length * (fault.kind != FAULT_NONE ? 1 : verdict.fault.fraction);
        }
        verdict.length += length;
    }
    at_goal.step = count - 1;
    at_goal.distance = verdict.length;
    if (verdict.fault.kind == FAULT_NONE)
        verdict.fault = missed_waypoint(&judging, requirements->waypoints, tolerance);
    if (verdict.fault.kind == FAULT_NONE) verdict.fault = at_goal;
    verdict.stopped = judging.poller.stopped;
    return verdict;
}

// No clearance changes by more than this in one step of the path.
static double greatest_change(const Judging *judging, int step) {
    const Arm *arm = judging->arm;
    double change = 0, reach = 0;
    for (int i = arm->link_count - 1; i >= 0; i--) {
        reach += arm->links[i];
        change += reach * fabs(arm_joint_turn(arm, i, judging->path[step].values[i],
                                              judging->path[step + 1].values[i]));
    }
    return change;
}

// Ternary search for the lowest point between two places.
static double refine(Judging *judging, double low, double high, double least) {
    for (int i = 0; i < BISECTIONS; i++) {
        double third = (high - low) / 3, reach = arm_reach(judging->arm) + judging->arm->margin;
        double early = clearance_at(judging, low + third, reach).distance,
               late = clearance_at(judging, high - third, reach).distance;
        least = min_of(least, min_of(early, late));
        if (early < late) {
            high -= third;
        } else {
            low += third;
        }
    }
    return least;
}

// The least clearance from a place on, until the path ends or the clearance rises above `until`.
static double least_clearance(Judging *judging, double place, double until) {
    double reach = arm_reach(judging->arm), end = judging->count - 1;
    double least = INFINITY, previous = place, low = place, high = place;
    while (!judging->poller.stopped) {
        double clearance = clearance_at(judging, place, reach + judging->arm->margin).distance, next = place;
        if (place < end) {
            double room = max_of(clearance - least, 0) + CLEARANCE_PRECISION * reach;
            next = min_of(place + room / (greatest_change(judging, (int)place) + 1e-30), floor(place) + 1);
        }
        if (clearance < least) least = clearance, low = previous, high = next;
        // An overlap cannot be measured past the axis of a link.
        if (place == end || clearance > until || least <= -judging->arm->width / 2) break;
        previous = place;
        place = next;
    }
    return refine(judging, low, high, least);
}

static Criterion measure_margin(Judging *judging, ArmFault *fault) {
    judging->ignores_links = true;
    double margin = judging->arm->margin, least = max_of(least_clearance(judging, 0, INFINITY), 0);
    if (fault->kind == FAULT_MARGIN) least = fault->size = min_of(least, fault->size);
    if (fault->kind == FAULT_NONE) least = max_of(least, margin - COLLISION_OVERLAP);
    return (Criterion){max_of(margin - least, 0), COLLISION_OVERLAP};
}

ArmVerdict referee_judge_arm(const ArmRequirements *requirements, const State *path, int count) {
    ArmVerdict verdict = referee_judge_arm_briefly(requirements, path, count);
    if (verdict.stopped) return verdict;
    Judging judging = judging_of(requirements, path, count);
    ArmFault *fault = &verdict.fault;
    double least = least_clearance(&judging, 0, INFINITY);
    if (fault->kind == FAULT_COLLISION) {
        fault->size = max_of(fault->size, -least_clearance(&judging, fault->step + fault->fraction, 0));
        least = min_of(least, -fault->size);
    } else if (fault->kind == FAULT_NONE) {
        least = max_of(least, -COLLISION_OVERLAP); // the proof lets a little more pass
    }
    if (judging.arm->margin > 0) verdict.margin = measure_margin(&judging, fault);
    if (fault->kind == FAULT_MARGIN) least = min_of(least, fault->size);
    verdict.overlap.worst = max_of(-least, 0);
    verdict.least_clearance = max_of(least, 0);
    verdict.stopped = judging.poller.stopped;
    return verdict;
}

static void describe_collision(const ArmChecker *checker, const ArmFault *fault,
                               char detail[FAULT_DETAIL_BYTES]) {
    char other[OBSTACLE_NAME_BYTES];
    arm_contact_name(checker, fault->contact, other);
    bool may_be_deeper = fault->size > checker->arm->width / 2 - COLLISION_OVERLAP;
    (void)snprintf(detail, FAULT_DETAIL_BYTES, "%s configuration %d, link %d overlaps %s by %s%.3g m.",
                   fault->fraction > 0 ? "After" : "At", fault->step, fault->contact.link, other,
                   may_be_deeper ? "at least " : "", fault->size);
}

static void describe_margin(const ArmChecker *checker, const ArmFault *fault,
                            char detail[FAULT_DETAIL_BYTES]) {
    char obstacle[OBSTACLE_NAME_BYTES];
    arm_contact_name(checker, fault->contact, obstacle);
    (void)snprintf(
        detail, FAULT_DETAIL_BYTES,
        "%s configuration %d, link %d comes nearer to %s than the margin of %g m. The path's least "
        "clearance is %g m.",
        fault->fraction > 0 ? "After" : "At", fault->step, fault->contact.link, obstacle, fault->limit,
        rint(fault->size * 1e6) / 1e6);
}

void arm_fault_describe(const ArmChecker *checker, const ArmFault *fault, char detail[FAULT_DETAIL_BYTES]) {
    if (fault->kind == FAULT_COLLISION) {
        describe_collision(checker, fault, detail);
    } else if (fault->kind == FAULT_MARGIN) {
        describe_margin(checker, fault, detail);
    } else if (fault->kind == FAULT_JOINT_LIMIT) {
        bool is_high = fault->state.values[fault->joint] > checker->arm->limits[fault->joint].high;
        (void)snprintf(detail, FAULT_DETAIL_BYTES, "At configuration %d, joint %d is %.3g radians %s limit.",
                       fault->step, fault->joint, fault->size,
                       is_high ? "above its upper" : "below its lower");
    } else if (fault->kind == FAULT_WAYPOINT_MISSED) {
        (void)snprintf(
            detail, FAULT_DETAIL_BYTES,
            "Where the path comes nearest to waypoint %d, joint %d is off by %.3g radians, and the "
            "tolerance is %.3g.",
            fault->waypoint, fault->joint, fault->size, fault->limit);
    } else {
        (void)snprintf(detail, FAULT_DETAIL_BYTES,
                       "The path %s with joint %d off by %.3g radians, and the tolerance is %.3g.",
                       fault->kind == FAULT_START_MISSED ? "starts" : "ends", fault->joint, fault->size,
                       fault->limit);
    }
}
