#include "engine/planner/route/candidates.h"

// A region is sampled until it has MAX_CANDIDATES valid states, or this many were drawn.
enum { MAX_DRAWS = 4096, WORK_PER_DRAW = 32, WORK_PER_CURVE = 256, CURVES_COMPARED = 4 };

// Steering

double heading_on_arrival(const Vehicle *vehicle, Pose from, Vec point, Gear gear) {
    double backwards = gear == GEAR_REVERSE ? PI : 0, radius = vehicle->turning_radius;
    from.heading += backwards;
    Vec local = pose_position(pose_relative_to((Pose){point.x, point.y, 0}, from));
    // A point within the circle on its own side is reached by turning the other way.
    double side = local.y < 0 ? -1 : 1;
    if (vec_distance(local, (Vec){0, side * radius}) < radius) side = -side;
    Vec from_centre = {local.x, local.y - side * radius};
    double tangent = sqrt(max_of(vec_dot(from_centre, from_centre) - radius * radius, 0));
    return angle_wrap(from.heading + angle_of(from_centre) + side * angle_of((Vec){tangent, radius}) -
                      backwards);
}

static double curve_cost(const RouteQuery *query, Curve *curve, Gear *gear) {
    Costs costs = query->options->costs;
    // Even where turning in place costs nothing, less of it is better.
    costs.turn = max_of(costs.turn, 1e-3 * body_length(query->context->space.vehicle->body));
    return path_cost(costs, curve_path(curve), gear);
}

Curve cheapest_curve(const RouteQuery *query, Pose from, Pose to, Gear gear) {
    Vehicle vehicle = *query->context->space.vehicle;
    Curve curves[CURVES_COMPARED + 1];
    int count = vehicle.kind->connect(&vehicle, from, to, INFINITY, curves, CURVES_COMPARED);
    if (!vehicle.forward_only) {
        vehicle.forward_only = true;
        count += vehicle.kind->connect(&vehicle, from, to, INFINITY, &curves[count], 1);
    }
    int best = 0;
    double least = INFINITY;
    for (int i = 0; i < count; i++) {
        double cost = curve_cost(query, &curves[i], &(Gear){gear});
        if (cost < least) least = cost, best = i;
    }
    return curves[best];
}

// Listing

static void add_if_valid(const RouteQuery *query, Candidates *candidates, State state) {
    if (candidates->count < MAX_CANDIDATES && context_state_is_valid(query->context, &state))
        candidates->items[candidates->count++] = (Candidate){.state = state};
}

static State with_heading(const Goal *goal, double heading, double hitch_angle) {
    VehicleState headings = {{0, 0, angle_wrap(heading)}, angle_wrap(heading - hitch_angle)};
    return (State){.vehicle = goal_state_for(goal, headings)};
}

// The headings that suit the goals before and after this one, if there are no obstacles.
static void add_natural_headings(const RouteQuery *query, int index, Candidates *candidates) {
    const Vehicle *vehicle = query->context->space.vehicle;
    const Goal *goal = &query->route->goals[index];
    Goal before = index > 0 ? goal[-1] : (Goal){.state = query->route->start};
    Vec point = pose_position(goal->state.vehicle.pose);
    Pose from = before.state.vehicle.pose;
    if (before.any_heading) from.heading = angle_of(vec_sub(point, pose_position(from)));
    double arriving = heading_on_arrival(vehicle, from, point, GEAR_FORWARD);
    add_if_valid(query, candidates, with_heading(goal, arriving, 0));
    add_if_valid(query, candidates,
                 with_heading(goal, heading_on_arrival(vehicle, from, point, GEAR_REVERSE), 0));
    // The vehicle may be there already.
    if (vec_distance(point, pose_position(from)) <= fabs(goal->ahead) + MIN_TOLERANCE)
        add_if_valid(query, candidates, with_heading(goal, from.heading, 0));
    if (index + 1 == query->count) return;

    double leaving = angle_of(vec_sub(pose_position(goal[1].state.vehicle.pose), point));
    add_if_valid(query, candidates, with_heading(goal, leaving, 0));
    add_if_valid(query, candidates, with_heading(goal, arriving + angle_wrap(leaving - arriving) / 2, 0));
}

// 0, 1/2, 1/4, 3/4, 1/8, …: the van der Corput sequence. However many are taken, they are evenly spread.
static double even_fraction(int index) {
    double fraction = 0;
    for (double digit = 0.5; index > 0; index /= 2, digit /= 2) fraction += digit * (index % 2);
    return fraction;
}

// From -1 to 1. The ends are the likelier, since what is free of a blocked goal lies at its edge.
static double random_share(Random *random) {
    return clamp(random_between(random, -1.25, 1.25), -1, 1);
}

static State moved_within_tolerance(const RouteQuery *query, int index, State state, Random *random) {
    const StateSpace *space = &query->context->space;
    const Goal *goal = &query->route->goals[index];
    Tolerance tolerance = leg_tolerance(query, index);
    if (space->arm) {
        for (int i = 0; i < space->dimension; i++)
            state.values[i] =
                arm_joint_angle(space->arm, i, state.values[i] + tolerance.heading * random_share(random));
        return state;
    }
    Vec direction = angle_direction(random_between(random, -PI, PI));
    Vec offset = vec_scale(direction, tolerance.position * sqrt(fabs(random_share(random))));
    state.vehicle.pose.x += offset.x;
    state.vehicle.pose.y += offset.y;
    if (goal->any_heading || random_below(random, 2)) return state;
    state.vehicle.pose.heading += min_of(tolerance.heading, PI) * random_share(random);
    // A trailer cannot be steered exactly, so it needs some of its tolerance for that.
    state.vehicle.trailer_heading += min_of(tolerance.trailer_heading, PI) / 2 * random_share(random);
    state.vehicle = vehicle_state_wrapped(state.vehicle);
    return state;
}

void candidates_list(const RouteQuery *query, int index, Candidates *candidates) {
    PlannerContext *context = query->context;
    const Vehicle *vehicle = context->space.vehicle;
    const Goal *goal = &query->route->goals[index];
    Random random = random_from_seed((uint64_t)index);
    bool may_move = leg_ends_within_tolerance(query, index);
    bool may_turn = vehicle && goal->any_heading && !vehicle->kind->ignores_heading;
    candidates->count = 0;
    if (may_turn) {
        add_natural_headings(query, index, candidates);
    } else {
        add_if_valid(query, candidates, goal->state);
    }
    candidates->has_own_state = !may_turn && candidates->count == 1;
    for (int i = 0; i < MAX_DRAWS && candidates->count < MAX_CANDIDATES && (may_move || may_turn); i++) {
        if (context_must_stop(context, WORK_PER_DRAW)) return;
        State state = goal->state;
        if (may_turn) {
            // A trailer stands in line, unless there seems to be no room for that.
            bool bends = i > MAX_DRAWS / 4 && vehicle_trailer(vehicle);
            double hitch_angle =
                bends ? random_between(&random, -1, 1) * vehicle_max_hitch_angle(vehicle) : 0;
            state = with_heading(goal, 2 * PI * even_fraction(i), hitch_angle);
        }
        if (may_move && (!may_turn || i >= MAX_CANDIDATES / 2))
            state = moved_within_tolerance(query, index, state, &random);
        add_if_valid(query, candidates, state);
    }
}

// Choosing

// A state far from the middle of the goal counts as more expensive. The path is cut where it first comes
// within the tolerance anyway, and then it need not steer for that.
static double cost_of_error(const RouteQuery *query, int index, const State *state) {
    Tolerance error = leg_error(query, index, state);
    const Vehicle *vehicle = query->context->space.vehicle;
    return 2 * (error.position + error.heading * (vehicle ? body_length(vehicle->body) : 1));
}

// The cost of the direct curve to a candidate, and of the way on from there. A curve that is blocked counts
// as more expensive by a full circle. `*first` gets the gear in which it begins. It may be too low if it is
// above `to_beat`.
static double estimate(const RouteQuery *query, int index, const State *from, Gear gear, const Candidate *to,
                       double to_beat, Gear *first) {
    PlannerContext *context = query->context;
    const Vehicle *vehicle = context->space.vehicle;
    double cost = to->cost_to_go + cost_of_error(query, index, &to->state);
    if (!vehicle || cost >= to_beat || context_must_stop(context, WORK_PER_CURVE)) return cost;
    Curve curve = cheapest_curve(query, from->vehicle.pose, to->state.vehicle.pose, gear);
    cost += curve_cost(query, &curve, &gear);
    if (gear * to->next_gear < 0) cost += query->options->costs.direction_change;
    *first = GEAR_NONE;
    for (int i = 0; i < curve.count && *first == GEAR_NONE; i++) *first = gear_of(curve.segments[i]);
    if (cost < to_beat && !validator_path_is_valid(&context->validator, from->vehicle, curve_path(&curve)))
        cost += 2 * PI * max_of(vehicle->turning_radius, body_length(vehicle->body));
    return cost;
}

// Dynamic programming, from the last goal back to the first.
void candidates_estimate_costs(const RouteQuery *query, Candidates *all) {
    for (int i = query->count - 2; i >= 0; i--) {
        if (all[i].count == 1) continue; // there is nothing to choose
        for (Candidate *from = all[i].items; from < all[i].items + all[i].count; from++) {
            from->cost_to_go = INFINITY;
            for (int j = 0; j < all[i + 1].count; j++) {
                Gear first = GEAR_NONE;
                double cost = estimate(query, i + 1, &from->state, GEAR_NONE, &all[i + 1].items[j],
                                       from->cost_to_go, &first);
                if (cost < from->cost_to_go) from->cost_to_go = cost, from->next_gear = first;
            }
        }
    }
}

const State *candidates_best(const RouteQuery *query, int index, const Candidates *candidates,
                             const State *from, Gear gear) {
    const Candidate *best = candidates->items;
    double least = INFINITY;
    for (int i = 0;
         i < candidates->count && candidates->count > 1 && !candidates_prefer_own_state(candidates); i++) {
        const Candidate *candidate = &candidates->items[i];
        if (candidate->failures > best->failures) continue;
        if (candidate->failures < best->failures) least = INFINITY;
        double cost = estimate(query, index, from, gear, candidate, least, &(Gear){GEAR_NONE});
        if (cost < least) least = cost, best = candidate;
    }
    return &best->state;
}

static bool are_alike(const RouteQuery *query, const State *a, const State *b) {
    const StateSpace *space = &query->context->space;
    Tolerance tolerance = query->route->tolerance;
    Goal goal = {.state = *a};
    if (space->arm) return goal_error_of_arm(&goal, space->arm, b).heading <= tolerance.heading / 2;
    if (!space->vehicle) return true;
    Tolerance error = goal_error(&goal, space->vehicle, b->vehicle);
    return error.heading < PI / 3 && error.position <= tolerance.position / 2 +
                                                           error.heading * body_length(space->vehicle->body) +
                                                           1e-9;
}

void candidates_note_failure(const RouteQuery *query, Candidates *candidates, const State *state) {
    for (int i = 0; i < candidates->count; i++)
        candidates->items[i].failures += are_alike(query, &candidates->items[i].state, state);
}
