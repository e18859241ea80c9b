#include "engine/planner/route/legs.h"

#include <string.h>

// A path's poses are written with six decimals.
#define ROOM_FOR_ROUNDING 1e-5

// A steering function reaches a state this well. The referee allows twice as much.
#define STEERING_ERROR (MIN_TOLERANCE / 2)

static double less_rounding(double tolerance) {
    return max_of(tolerance - ROOM_FOR_ROUNDING, 0);
}

Tolerance leg_tolerance(const RouteQuery *query, int index) {
    Tolerance asked = query->route->tolerance;
    if (!leg_ends_within_tolerance(query, index)) asked.position = asked.heading = 0;
    return (Tolerance){less_rounding(asked.position), less_rounding(asked.heading),
                       less_rounding(asked.trailer_heading)};
}

Tolerance leg_error(const RouteQuery *query, int index, const State *end) {
    const StateSpace *space = &query->context->space;
    const Goal *goal = &query->route->goals[index];
    if (space->vehicle) return goal_error(goal, space->vehicle, end->vehicle);
    return space->arm ? goal_error_of_arm(goal, space->arm, end) : (Tolerance){0};
}

static bool leg_arrives(const RouteQuery *query, int index, const State *end) {
    Tolerance limit = query->route->tolerance;
    if (!leg_ends_within_tolerance(query, index)) limit.position = limit.heading = 0;
    limit.position = max_of(limit.position, STEERING_ERROR);
    limit.heading = max_of(limit.heading, STEERING_ERROR);
    return error_is_within(leg_error(query, index, end), limit);
}

Problem leg_problem(const RouteQuery *query, int index, const State *from, const State *to) {
    const Goal *goal = &query->route->goals[index];
    Tolerance all = query->route->tolerance, used = leg_error(query, index, to);
    Tolerance left = {max_of(all.position - used.position, 0), max_of(all.heading - used.heading, 0),
                      max_of(all.trailer_heading - used.trailer_heading, 0)};
    if (goal->any_heading) {
        left.heading = left.trailer_heading = 2 * PI;
        // Another heading would move a point ahead of the pose, so each error gets half of the tolerance.
        if (goal->ahead != 0) {
            left.position /= 2;
            left.heading = left.position / fabs(goal->ahead);
        }
    }
    return (Problem){*from, *to, left};
}

Leg leg_of(const RouteQuery *query, const Problem *problem, Plan plan) {
    const Vehicle *vehicle = query->context->space.vehicle;
    Leg leg = {problem->goal, plan, false};
    if (vehicle) leg.to.vehicle = vehicle_drive(vehicle, problem->start.vehicle, plan.path);
    return leg;
}

// Memory

static unsigned char *append_bytes(unsigned char *end, const void *items, size_t bytes) {
    if (bytes > 0) memcpy(end, items, bytes);
    return end + bytes;
}

void plan_keep_only_path(Plan *plan, Arena *arena, size_t mark) {
    size_t arcs = (size_t)plan->path.count * sizeof(Segment),
           states = (size_t)plan->state_count * sizeof(State),
           cells = (size_t)plan->cell_count * sizeof(Cell);
    // The search may have filled the arena, so a path of one array moves without a copy.
    unsigned char *block = arcs ? (void *)plan->path.segments : states ? (void *)plan->states : plan->cells;
    if ((arcs > 0) + (states > 0) + (cells > 0) != 1) {
        block = arena_alloc(arena, 1, arcs + states + cells);
        if (!block) return;
        append_bytes(append_bytes(append_bytes(block, plan->path.segments, arcs), plan->states, states),
                     plan->cells, cells);
    }
    block = arena_rewind_keeping(arena, mark, block, arcs + states + cells);
    plan->path.segments = (void *)block;
    plan->states = (void *)(block + arcs);
    plan->cells = (void *)(block + arcs + states);
}

Leg *legs_copy(const RouteQuery *query, const Leg *legs, Leg *copy) {
    return memcpy(copy, legs, (size_t)query->count * sizeof *legs);
}

// Stopping early. A path is copied before it is cut, since other copies of the legs share it.

static void stop_arcs_at_arrival(const RouteQuery *query, const State *from, Leg *leg) {
    PlannerContext *context = query->context;
    const Vehicle *vehicle = context->space.vehicle;
    const Goal *goal = &query->route->goals[query->count - 1];
    Tolerance tolerance = leg_tolerance(query, query->count - 1);
    VehicleState state = from->vehicle;
    StopPoller never_stops = {0};
    Path whole = leg->plan.path, cut;
    for (int i = 0; i < whole.count; i++) {
        double arrival = goal_first_arrival(goal, tolerance, vehicle, state, whole.segments[i], &never_stops);
        if (arrival == NO_ARRIVAL) {
            state = vehicle_advance(vehicle, state, whole.segments[i]);
            continue;
        }
        if (!context_reserve_path(context, &cut, i + 1)) return;
        for (int j = 0; j <= i; j++) path_append(&cut, segment_part(whole.segments[j], j < i ? 1 : arrival));
        leg->plan.path = cut;
        leg->to.vehicle = vehicle_drive(vehicle, from->vehicle, cut);
        plan_measure_arcs(context, from, query->options, &leg->plan);
        return;
    }
}

static void stop_joints_at_arrival(const RouteQuery *query, Leg *leg) {
    const Arm *arm = query->context->space.arm;
    const Goal *goal = &query->route->goals[query->count - 1];
    double tolerance = leg_tolerance(query, query->count - 1).heading, length = 0;
    StopPoller never_stops = {0};
    const State *whole = leg->plan.states;
    for (int i = 1; i < leg->plan.state_count; i++) {
        double arrival =
            goal_first_arrival_of_arm(goal, tolerance, arm, &whole[i - 1], &whole[i], &never_stops);
        length += min_of(arrival, 1) * arm_distance(arm, whole[i - 1].values, whole[i].values);
        if (arrival == NO_ARRIVAL) continue;
        State *cut = CONTEXT_ALLOC(query->context, State, i + 1);
        if (!cut) return;
        memcpy(cut, whole, (size_t)(i + 1) * sizeof *cut);
        arm_interpolate(arm, whole[i - 1].values, whole[i].values, arrival, cut[i].values);
        leg->to = cut[i];
        leg->plan.states = cut;
        leg->plan.state_count = i + 1;
        leg->plan.length = leg->plan.cost = length;
        return;
    }
}

void legs_stop_at_arrival(const RouteQuery *query, Leg *legs) {
    int last = query->count - 1;
    const StateSpace *space = &query->context->space;
    if (!leg_ends_within_tolerance(query, last) && !query->route->goals[last].any_heading) return;
    if (space->vehicle) stop_arcs_at_arrival(query, leg_start(query, legs, last), &legs[last]);
    if (space->arm) stop_joints_at_arrival(query, &legs[last]);
}

// After a change

// Reversing multiplies any difference in a trailer's heading, so none is too small to matter.
static bool is_same_state(const Vehicle *vehicle, const State *a, const State *b) {
    Tolerance error = goal_error(&(Goal){*a, false, 0}, vehicle, b->vehicle);
    return error_is_within(error, (Tolerance){0}) && error.trailer_heading == 0 &&
           fabs(angle_wrap(a->vehicle.pose.heading - b->vehicle.pose.heading)) < 1e-9;
}

int legs_drive_again(const RouteQuery *query, Leg *legs, int first, const State *old_start) {
    PlannerContext *context = query->context;
    const Vehicle *vehicle = context->space.vehicle;
    if (!vehicle) return query->count;
    if (!leg_arrives(query, first - 1, &legs[first - 1].to)) return first - 1;
    State old;
    for (int i = first; i < query->count; i++, old_start = &old) {
        const State *from = &legs[i - 1].to;
        if (old_start && is_same_state(vehicle, old_start, from)) break;
        State end = {.vehicle = vehicle_drive(vehicle, from->vehicle, legs[i].plan.path)};
        if (!leg_arrives(query, i, &end) ||
            !validator_path_is_valid(&context->validator, from->vehicle, legs[i].plan.path))
            return i;
        old = legs[i].to;
        legs[i].to = end;
    }
    return query->count;
}

double legs_cost(const RouteQuery *query, const Leg *legs) {
    double cost = 0;
    Gear gear = GEAR_NONE;
    for (const Leg *leg = legs; leg < legs + query->count; leg++) {
        Costs gears_only = {.direction_change = query->options->costs.direction_change};
        cost += leg->plan.cost + path_cost(gears_only, leg->plan.path, &gear) -
                whole_path_cost(gears_only, leg->plan.path);
    }
    return cost;
}

// Joining

// Where any heading will do, a turn to the waypoint's heading and a turn away from it become one turn. It
// goes the short way round if there is room.
static void merge_turns(const RouteQuery *query, const State *at, Path *path, Segment next) {
    Segment first = path->segments[--path->count], turn = {.turn = first.turn + next.turn};
    VehicleState before =
        vehicle_advance(query->context->space.vehicle, at->vehicle, segment_reversed(first));
    Segment shorter = {.turn = angle_wrap(turn.turn)};
    if (fabs(turn.turn) > PI &&
        validator_path_is_valid(&query->context->validator, before, (Path){&shorter, 1}))
        turn = shorter;
    if (fabs(turn.turn) > 1e-11) path->segments[path->count++] = turn;
}

// Other segments are not merged, so that the path keeps a pose at each waypoint.
static bool join_arcs(const RouteQuery *query, const Leg *legs, Plan *plan) {
    bool ignores_heading = query->context->space.vehicle->kind->ignores_heading;
    int count = 0,
        movable_from = 0; // a turn from this segment on is not needed to reach a waypoint's heading
    for (int i = 0; i < query->count; i++) count += legs[i].plan.path.count;
    Path *path = &plan->path;
    if (!context_reserve_path(query->context, path, count)) return false;
    for (int i = 0; i < query->count; i++) {
        Path leg = legs[i].plan.path;
        for (int j = 0; j < leg.count; j++) {
            bool turns_twice = j == 0 && path->count > movable_from && leg.segments[0].length == 0 &&
                               path->segments[path->count - 1].length == 0;
            if (turns_twice) {
                merge_turns(query, leg_start(query, legs, i), path, leg.segments[0]);
            } else {
                path->segments[path->count++] = leg.segments[j];
            }
        }
        const Goal *goal = &query->route->goals[i];
        if (!ignores_heading && (!goal->any_heading || goal->ahead != 0)) movable_from = path->count;
    }
    if (ignores_heading && path->count > 0 && path->segments[path->count - 1].length == 0) path->count--;
    plan_measure_arcs(query->context, &query->route->start, query->options, plan);
    return true;
}

// Each leg begins with the item with which the one before it ends.
static bool join_lists(const RouteQuery *query, const Leg *legs, Plan *plan) {
    size_t cells = 0, states = 0;
    for (int i = 0; i < query->count; i++) {
        cells += (size_t)legs[i].plan.cell_count;
        states += (size_t)legs[i].plan.state_count;
    }
    plan->cells = CONTEXT_ALLOC(query->context, Cell, cells);
    plan->states = CONTEXT_ALLOC(query->context, State, states);
    if (!plan->cells || !plan->states) return false;
    for (int i = 0; i < query->count; i++) {
        const Plan *leg = &legs[i].plan;
        for (int j = plan->cell_count > 0; j < leg->cell_count; j++)
            plan->cells[plan->cell_count++] = leg->cells[j];
        for (int j = plan->state_count > 0; j < leg->state_count; j++)
            plan->states[plan->state_count++] = leg->states[j];
        plan->length += leg->length;
        plan->cost += leg->cost;
    }
    return true;
}

Plan legs_join(const RouteQuery *query, const Leg *legs) {
    Plan plan = {.status = PLAN_SOLVED};
    bool fits =
        query->context->space.vehicle ? join_arcs(query, legs, &plan) : join_lists(query, legs, &plan);
    return fits ? plan : plan_interrupted(query->context);
}
