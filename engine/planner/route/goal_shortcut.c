// Random shortcuts through a goal that is a region. Smoothing a leg keeps its ends fixed; this moves the
// state where two legs meet, or where the last one ends.
//
//     repeat for some rounds:
//         pick a point a on the leg before the goal, and a point b on the leg after it
//         pick a state q in the goal: one that suits a or b, or one near the present state
//         if the curves from a to q and from q to b make the route cheaper, and are valid:
//             replace the path from a to b by them
#include "engine/planner/route/goal_shortcut.h"

#include <string.h>

#include "engine/planner/route/candidates.h"

enum { ROUNDS = 120, WORK_PER_ROUND = 512, WORK_PER_SEGMENT = 16 };

typedef struct PathPoint {
    int segment;
    double fraction; // of that segment
    VehicleState state;
    Gear gear; // in which the vehicle last drove
} PathPoint;

// `position` counts segments: 2.5 is the middle of the third.
static PathPoint point_at(const Vehicle *vehicle, VehicleState start, Path path, double position) {
    PathPoint point = {(int)position, position - (int)position, start, GEAR_NONE};
    for (int i = 0; i <= point.segment && i < path.count; i++) {
        Segment driven = segment_part(path.segments[i], i < point.segment ? 1 : point.fraction);
        point.state = vehicle_advance(vehicle, point.state, driven);
        if (driven.length != 0) point.gear = gear_of(driven);
    }
    return point;
}

// How many segments from the goal a point lies. Few are likelier, and so are whole numbers, which leave no
// small segments over.
static double random_span(Random *random, Path path) {
    double share = random_between(random, 0, 1), span = share * share * (path.count + 2);
    return min_of(random_below(random, 3) ? ceil(span) + random_below(random, 3) : span, path.count);
}

// From -1 to 1, with each order of magnitude down to a thousandth about as likely.
static double random_step(Random *random) {
    return random_between(random, -1, 1) / (1 << random_below(random, 10));
}

static double random_heading(const RouteQuery *query, const Goal *goal, Pose present, Pose a, const Pose *b) {
    const Vehicle *vehicle = query->context->space.vehicle;
    Random *random = &query->context->random;
    Vec point = pose_position(goal->state.vehicle.pose);
    switch (random_below(random, 8)) {
    case 0:
    case 1:
        return heading_on_arrival(vehicle, a, point, GEAR_FORWARD);
    case 2:
        return heading_on_arrival(vehicle, a, point, GEAR_REVERSE);
    case 3:
        return b ? heading_on_arrival(vehicle, *b, point, GEAR_REVERSE) : a.heading;
    default:
        return present.heading + PI * random_step(random);
    }
}

// `b` is NULL at the last goal.
static Pose random_pose(const RouteQuery *query, int index, Pose present, Pose a, const Pose *b) {
    const Goal *goal = &query->route->goals[index];
    Random *random = &query->context->random;
    Tolerance tolerance = leg_tolerance(query, index);
    double heading = random_heading(query, goal, present, a, b);
    Pose pose = goal_state_for(goal, (VehicleState){.pose.heading = angle_wrap(heading)}).pose;
    if (!leg_ends_within_tolerance(query, index)) return pose;

    pose.heading += clamp(angle_wrap(heading - pose.heading), -tolerance.heading, tolerance.heading);
    // Towards a, which is the shortest way, or else a step from the present position.
    Vec step = {random_step(random), random_step(random)};
    Vec wanted = random_below(random, 2)
                     ? vec_add(pose_position(present), vec_scale(step, tolerance.position))
                     : pose_position(a);
    Vec offset = vec_sub(wanted, pose_position(pose));
    if (vec_length(offset) > tolerance.position)
        offset = vec_scale(offset, tolerance.position / vec_length(offset));
    return (Pose){pose.x + offset.x, pose.y + offset.y, angle_wrap(pose.heading)};
}

// These two give false when the arena is full.
static bool replace_end(PlannerContext *context, Path *path, const PathPoint *from, Curve curve) {
    Path old = *path;
    if (!context_reserve_path(context, path, old.count + CURVE_MAX_SEGMENTS)) return false;
    for (int i = 0; i <= from->segment && i < old.count; i++)
        path_append(path, segment_part(old.segments[i], i < from->segment ? 1 : from->fraction));
    path_append_curve(path, curve);
    return true;
}

static bool replace_beginning(PlannerContext *context, Path *path, const PathPoint *until, Curve curve) {
    Path old = *path;
    if (!context_reserve_path(context, path, old.count + CURVE_MAX_SEGMENTS)) return false;
    path_append_curve(path, curve);
    for (int i = until->segment; i < old.count; i++)
        path_append(path, segment_part(old.segments[i], i > until->segment ? 1 : 1 - until->fraction));
    return true;
}

// A lower bound on the cost of one or two legs, in which each segment counts a little. Otherwise the path
// would break into ever smaller segments.
static double quick_cost(const RouteQuery *query, const Leg *legs, int count) {
    double size = body_length(query->context->space.vehicle->body), cost = 0;
    Costs costs = query->options->costs;
    costs.turn = max_of(costs.turn, 1e-3 * size);
    Gear gear = GEAR_NONE;
    for (int i = 0; i < count; i++)
        cost += path_cost(costs, legs[i].plan.path, &gear) + 1e-4 * size * legs[i].plan.path.count;
    return cost;
}

// Changes `trial`, a copy of the legs, and returns whether it is valid and cheaper.
static bool try_round(const RouteQuery *query, const Leg *legs, Leg *trial, int index) {
    PlannerContext *context = query->context;
    const Vehicle *vehicle = context->space.vehicle;
    int changed = index + 1 < query->count ? 2 : 1;
    const State *start = leg_start(query, legs, index);
    Leg *before = &trial[index], *after = changed == 2 ? &trial[index + 1] : NULL;
    Path path = before->plan.path;
    PathPoint a = point_at(vehicle, start->vehicle, path, path.count - random_span(&context->random, path)),
              b = {0};
    if (after) {
        b = point_at(vehicle, before->to.vehicle, after->plan.path,
                     random_span(&context->random, after->plan.path));
    }
    Pose q = random_pose(query, index, before->to.vehicle.pose, a.state.pose, after ? &b.state.pose : NULL);

    Curve there = cheapest_curve(query, a.state.pose, q, a.gear), onwards = {.count = 0};
    if (after) onwards = cheapest_curve(query, q, b.state.pose, path_last_gear(curve_path(&there), a.gear));
    if (!replace_end(context, &before->plan.path, &a, there) ||
        (after && !replace_beginning(context, &after->plan.path, &b, onwards)) ||
        quick_cost(query, before, changed) > quick_cost(query, &legs[index], changed) - 1e-7 ||
        !validator_path_is_valid(&context->validator, a.state, curve_path(&there)))
        return false;

    before->to.vehicle = vehicle_drive(vehicle, start->vehicle, before->plan.path);
    if (legs_drive_again(query, trial, index + 1, NULL) < query->count) return false;
    for (int i = index; i < index + changed; i++)
        plan_measure_arcs(context, leg_start(query, trial, i), query->options, &trial[i].plan);
    return legs_cost(query, trial) <= legs_cost(query, legs) + 1e-9;
}

void shortcut_at_goal(const RouteQuery *query, Leg *legs, int index) {
    PlannerContext *context = query->context;
    Leg *trial = legs_copy(query, legs, query->trial);
    size_t bytes = (size_t)(query->count - index) * sizeof *legs;
    for (int round = 0; round < ROUNDS; round++) {
        if (context_must_stop(context,
                              WORK_PER_ROUND + (int64_t)legs[index].plan.path.count * WORK_PER_SEGMENT))
            return;
        size_t mark = context->arena->used;
        if (try_round(query, legs, trial, index)) {
            memcpy(&legs[index], &trial[index], bytes);
        } else {
            memcpy(&trial[index], &legs[index], bytes);
            arena_rewind(context->arena, mark);
        }
    }
}
