// Planning through waypoints, and to goals that are regions.
//
// Problem:   pass some goals in order. A goal may leave the heading open, and the last may be any state
//            within the tolerance. A planner knows only how to get from one exact state to another.
// Guarantee: each leg has its planner's guarantee. The states in the regions are chosen from samples and then
//            improved, so the whole path is not proved to be the cheapest.
//
//     list some valid states in each goal                                                    (candidates.c)
//     for each leg:
//         search for a first path to the state that seems best
//         if there is none, choose another state at one of the leg's ends, and try again
//     with the budget that is left, let a planner that improves its path plan each leg again
//     smooth each leg, and take shortcuts through the regions                             (goal_shortcut.c)
//     where any heading will do and the legs look expensive, try the opposite heading too
//     end the path where it first reaches the last goal
//
// The whole route is found before any leg is improved, so that a budget never throws it away.
#include "engine/planner/route/route.h"

#include "engine/planner/hybrid/obstacle_heuristic.h"
#include "engine/planner/hybrid/refusal.h"
#include "engine/planner/route/candidates.h"
#include "engine/planner/route/goal_shortcut.h"
#include "engine/planner/sampling/roadmap.h"

// A leg with a region at one end is searched at most so often. A state may be out of reach, so each attempt
// but the last gets only a share of the expansions that are left: one in so many. The goal's own pose gets
// half.
enum { MAX_ATTEMPTS = 8, LEAST_BUDGET = 256 };
static const int attempt_shares[MAX_ATTEMPTS] = {64, 64, 32, 32, 16, 16, 4, 1};

typedef struct Router {
    RouteQuery query;
    PlannerContext *context;
    Leg *legs, *raw_legs; // the second as they were before smoothing
    int64_t expansions;   // of all searches so far
    bool has_searched;
    PlanStatus limit;   // the budget that kept a leg from improving, or PLAN_SOLVED
    Progress *progress; // of the whole route
    int progress_count;
} Router;

// The most entries of a route's "progress". Beyond that the last one is replaced.
enum { MAX_PROGRESS = 1024 };

static int64_t expansions_left(const Router *router) {
    return router->query.options->max_expansions - router->expansions;
}

static void note_progress(Router *router, int64_t expansions, double cost) {
    int count = router->progress_count;
    if (count > 0 && cost >= router->progress[count - 1].cost) return;
    if (count < MAX_PROGRESS) router->progress_count++;
    router->progress[router->progress_count - 1] = (Progress){expansions, cost};
}

// One search

static void begin_search(Router *router, const State *from) {
    Trace *trace = router->context->trace;
    if (trace && router->has_searched) {
        trace_state(trace, (TraceEvent){TRACE_RESTART, NO_NODE, .parent = NO_NODE}, from);
        trace_keep(trace);
        roadmap_destroy(trace->roadmap);
        trace->roadmap = NULL;
    }
    router->has_searched = true;
    router->context->expansions = 0;
}

typedef struct LegSearch {
    int index;
    const State *from, *to;
    int64_t budget;
    bool stops_at_first_path;
    double other_cost; // of the rest of the route, if the leg's progress counts as the route's; otherwise NAN
} LegSearch;

// The leg's plan says whether it is solved.
static Leg search_leg(Router *router, LegSearch search) {
    PlannerContext *context = router->context;
    if (search.budget < 1) return (Leg){.plan = plan_out_of_expansions(router->expansions)};
    Problem problem = leg_problem(&router->query, search.index, search.from, search.to);
    PlanOptions options = *router->query.options;
    options.max_expansions = search.budget;
    size_t mark = context->arena->used;
    begin_search(router, search.from);
    context->stops_at_first_path = search.stops_at_first_path;
    Plan plan = plan_search(context, &problem, &options);

    bool was_stopped = search.stops_at_first_path && context_has_best(context);
    if (was_stopped) context_poller(context)->stopped = stop_requested(context_poller(context)->stop);
    for (int i = 0; i < context->progress_count && !isnan(search.other_cost); i++) {
        note_progress(router, router->expansions + context->progress[i].expansions,
                      search.other_cost + context->progress[i].cost);
    }
    router->expansions += context->expansions;
    context->progress = NULL;
    context->progress_count = context->progress_capacity = 0;
    context->has_best = context->stops_at_first_path = false;
    if (plan.status != PLAN_SOLVED) {
        arena_rewind(context->arena, mark);
        return (Leg){.plan = plan};
    }
    plan_keep_only_path(&plan, context->arena, mark);
    Leg leg = leg_of(&router->query, &problem, plan);
    leg.may_improve = was_stopped || plan.limit == PLAN_OUT_OF_EXPANSIONS;
    // The search's memory is free again, so the next leg may still fit.
    if (context->out_of_memory) router->limit = PLAN_OUT_OF_MEMORY;
    context->out_of_memory = false;
    return leg;
}

// Proofs about a whole region

// How far ahead of the vehicle's pose the point lies that must reach the goal.
static double reference_offset(const Goal *goal) {
    return goal->any_heading ? goal->ahead : 0;
}

// The disc that a vehicle's body covers in every state of a goal. Its radius is not positive if there is
// none.
static Disc always_covered(const RouteQuery *query, int index) {
    const Goal *goal = &query->route->goals[index];
    if (!query->context->space.vehicle) return (Disc){0};
    double depth =
        body_depth_at(query->context->validator.footprints[0].body, (Vec){reference_offset(goal), 0});
    double slack = leg_ends_within_tolerance(query, index) ? query->route->tolerance.position : 0;
    return (Disc){pose_position(goal->state.vehicle.pose), depth - slack};
}

static bool region_is_blocked(const RouteQuery *query, int index) {
    Disc disc = always_covered(query, index);
    if (disc.radius <= 0) return false;
    CollisionChecker *checker = &query->context->validator.checker;
    Footprint footprint = footprint_of(body_disc(disc.radius), checker->map);
    return !checker_pose_is_free(checker, &footprint, (Pose){disc.centre.x, disc.centre.y, 0}) &&
           !context_is_interrupted(query->context);
}

// The body would carry that disc along from the start.
static bool region_is_walled_off(const RouteQuery *query, int index) {
    Disc disc = always_covered(query, index);
    if (disc.radius <= 0) return false;
    Pose start = query->route->start.vehicle.pose;
    Vec offset = vec_scale(angle_direction(start.heading), reference_offset(&query->route->goals[index]));
    return disc_is_walled_off(query->context, (Disc){vec_add(pose_position(start), offset), disc.radius},
                              disc.centre);
}

// The first route

static Plan blocked_goal(const RouteQuery *query, int index) {
    const Goal *goal = &query->route->goals[index];
    const Vehicle *vehicle = query->context->space.vehicle;
    bool is_waypoint = index + 1 < query->count, may_move = leg_ends_within_tolerance(query, index);
    bool may_turn = vehicle && goal->any_heading && !vehicle->kind->ignores_heading;
    State state = goal->state;
    if (may_turn) state.vehicle = goal_state_for(goal, (VehicleState){0});
    Plan plan =
        plan_invalid_state(query->context, PLAN_INVALID_GOAL, &state, is_waypoint ? "waypoint" : "goal");
    if (plan.status != PLAN_INVALID_GOAL) return plan;
    bool is_proved = (!may_move && !may_turn) || region_is_blocked(query, index);
    const char *others = "";
    if (may_move) {
        others = is_proved ? ", and nothing is free within the tolerance"
                           : ", and nothing free was found within the tolerance";
    } else if (may_turn) {
        others = is_proved ? ", and no other heading is free" : ", and no other heading was found to be free";
    }
    plan = is_waypoint ? plan_failure(plan.status, "waypoint %d: %s%s", index, plan.reason, others)
                       : plan_failure(plan.status, "%s%s", plan.reason, others);
    plan.is_proved = is_proved;
    return plan;
}

// In the planner's reason, the start and the goal are those of the leg.
static Plan failed_leg(const Router *router, int index, Plan plan, bool is_fixed) {
    if (plan.status == PLAN_OUT_OF_EXPANSIONS && (index > 0 || !is_fixed))
        plan = plan_out_of_expansions(router->expansions);
    // A proof about one state of a region says nothing about the others.
    if (plan.is_proved && !is_fixed)
        plan = plan_failure(plan.status, "for the last pose that was tried, %s", plan.reason);
    int last = router->query.count - 1;
    Plan named = plan;
    if (last > 0 && index == 0) {
        named = plan_failure(plan.status, "on the leg to waypoint 0, %s", plan.reason);
    } else if (index < last) {
        named = plan_failure(plan.status, "on the leg to waypoint %d, from the one before it, %s", index,
                             plan.reason);
    } else if (last > 0) {
        named = plan_failure(plan.status, "on the last leg, from waypoint %d, %s", index - 1, plan.reason);
    }
    named.is_proved = plan.is_proved;
    return named;
}

static bool is_one_state(const RouteQuery *query, int index) {
    const Vehicle *vehicle = query->context->space.vehicle;
    bool may_turn = vehicle && query->route->goals[index].any_heading && !vehicle->kind->ignores_heading;
    return !may_turn && !leg_ends_within_tolerance(query, index);
}

// `*failed` gets the leg that failed, if one does.
static Plan find_first_route(Router *router, Candidates *candidates, int *failed) {
    const RouteQuery *query = &router->query;
    Leg *legs = router->legs;
    int failures[MAX_WAYPOINTS + 1] = {0};
    for (int i = 0; i < query->count;) {
        const State *from = leg_start(query, legs, i);
        Gear gear = i > 0 ? path_last_gear(legs[i - 1].plan.path, GEAR_NONE) : GEAR_NONE;
        const State *to = candidates_best(query, i, &candidates[i], from, gear);
        bool from_may_change = i > 0 && candidates[i - 1].count > 1, to_may_change = candidates[i].count > 1;
        bool is_last_attempt = (!from_may_change && !to_may_change) || failures[i] >= MAX_ATTEMPTS - 1;
        int parts = is_last_attempt ? 1 : attempt_shares[failures[i]];
        if (!is_last_attempt && !from_may_change && candidates_prefer_own_state(&candidates[i])) parts = 2;
        int64_t left = expansions_left(router), share = left / parts;
        if (share < LEAST_BUDGET) share = left < LEAST_BUDGET ? left : LEAST_BUDGET;

        legs[i] = search_leg(router, (LegSearch){i, from, to, share, true, NAN});
        if (legs[i].plan.status == PLAN_SOLVED) {
            i++;
            continue;
        }
        bool is_fixed = is_one_state(query, i) && (i == 0 || is_one_state(query, i - 1));
        if (legs[i].plan.is_proved && !is_fixed && failures[i] == 0 && region_is_walled_off(query, i)) {
            *failed = i;
            return failed_leg(router, i, hybrid_goal_unreachable(), true);
        }
        if (is_last_attempt || context_is_interrupted(router->context) || expansions_left(router) < 1) {
            *failed = i;
            return failed_leg(router, i, legs[i].plan, is_fixed);
        }
        // If both ends may change, they take turns.
        bool changes_from = from_may_change && (!to_may_change || failures[i] % 2 == 0);
        failures[i]++;
        i -= changes_from;
        candidates_note_failure(query, &candidates[i], changes_from ? from : to);
    }
    return (Plan){.status = PLAN_SOLVED};
}

// Improving it

// The state to which a leg is planned again. A trailer aims at its goal's heading, so that it has the whole
// tolerance.
static State target_of(const RouteQuery *query, int index, const Leg *leg) {
    const Goal *goal = &query->route->goals[index];
    const Vehicle *vehicle = query->context->space.vehicle;
    State target = leg->to;
    if (vehicle && vehicle_trailer(vehicle) && !goal->any_heading)
        target.vehicle.trailer_heading = goal->state.vehicle.trailer_heading;
    return context_state_is_valid(query->context, &target) ? target : leg->to;
}

static Leg smoothed(const RouteQuery *query, int index, const State *from, Leg leg) {
    Arena *arena = query->context->arena;
    State target = target_of(query, index, &leg);
    Problem problem = leg_problem(query, index, from, &target);
    size_t mark = arena->used;
    plan_smooth(query->context, &problem, query->options, &leg.plan);
    plan_keep_only_path(&leg.plan, arena, mark);
    return leg_of(query, &problem, leg.plan);
}

// A search that may only improve a route gets this many times the expansions that its legs took on average.
enum { RETRY_EFFORT = 4 };

static Leg search_again(Router *router, int index, const State *from, const State *to) {
    int64_t budget = LEAST_BUDGET + RETRY_EFFORT * router->expansions / router->query.count;
    if (budget > expansions_left(router)) budget = expansions_left(router);
    return search_leg(router, (LegSearch){index, from, to, budget, true, NAN});
}

// Takes another path for one leg, if the route is then cheaper. A later leg that no longer fits is searched
// again.
static void offer_leg(Router *router, int index, Leg leg, bool smooths_later_legs) {
    const RouteQuery *query = &router->query;
    if (leg.plan.status != PLAN_SOLVED) return;
    Leg *trial = legs_copy(query, router->legs, query->trial);
    for (int i = index;;) {
        State old_end = trial[i].to;
        trial[i] = leg;
        int unfit = legs_drive_again(query, trial, i + 1, &old_end);
        if (unfit == query->count) {
            if (legs_cost(query, trial) < legs_cost(query, router->legs))
                legs_copy(query, trial, router->legs);
            return;
        }
        if (unfit == i) return;
        i = unfit;
        State target = target_of(query, i, &trial[i]);
        leg = search_again(router, i, &trial[i - 1].to, &target);
        if (leg.plan.status != PLAN_SOLVED) return;
        if (smooths_later_legs) leg = smoothed(query, i, &trial[i - 1].to, leg);
    }
}

// The legs that may improve share the expansions equally.
static void improve_by_search(Router *router) {
    const RouteQuery *query = &router->query;
    Leg *legs = router->legs;
    int waiting = 0;
    for (int i = 0; i < query->count; i++) waiting += legs[i].may_improve;
    if (waiting > 0) note_progress(router, router->expansions, legs_cost(query, legs));
    for (int i = 0; i < query->count && waiting > 0 && !context_is_interrupted(router->context); i++) {
        if (!legs[i].may_improve) continue;
        State target = target_of(query, i, &legs[i]);
        LegSearch search = {i,       leg_start(query, legs, i),
                            &target, expansions_left(router) / waiting--,
                            false,   legs_cost(query, legs) - legs[i].plan.cost};
        Leg leg = search_leg(router, search);
        if (leg.plan.status == PLAN_OUT_OF_EXPANSIONS || leg.plan.limit == PLAN_OUT_OF_EXPANSIONS)
            router->limit = PLAN_OUT_OF_EXPANSIONS;
        offer_leg(router, i, leg, false);
    }
}

// The heading was chosen as if there were few obstacles. If the way round them arrives from the other side,
// the vehicle may reverse down a whole corridor, which no shortcut can mend.
static void try_opposite_heading(Router *router, int index) {
    const RouteQuery *query = &router->query;
    const Leg *legs = router->legs;
    double cost = 0, straight = 0;
    for (int i = index; i <= index + 1 && i < query->count; i++) {
        cost += legs[i].plan.cost;
        straight += vec_distance(pose_position(leg_start(query, legs, i)->vehicle.pose),
                                 pose_position(legs[i].to.vehicle.pose));
    }
    double heading = angle_wrap(legs[index].to.vehicle.pose.heading + PI);
    State opposite = {
        .vehicle = goal_state_for(&query->route->goals[index], (VehicleState){{0, 0, heading}, heading})};
    if (cost < 1.2 * straight || !context_state_is_valid(router->context, &opposite)) return;
    const State *from = leg_start(query, legs, index);
    Leg leg = search_again(router, index, from, &opposite);
    if (leg.plan.status == PLAN_SOLVED) offer_leg(router, index, smoothed(query, index, from, leg), true);
}

// Moving one state changes what is best at its neighbours, so the goals are visited several times.
enum { SMOOTHING_PASSES = 3 };

static void improve_by_smoothing(Router *router) {
    const RouteQuery *query = &router->query;
    PlannerContext *context = router->context;
    const Vehicle *vehicle = context->space.vehicle;
    bool has_regions = false;
    for (int i = 0; i < query->count; i++) has_regions |= vehicle && !is_one_state(query, i);

    for (int pass = 0; pass < (has_regions ? SMOOTHING_PASSES : 1); pass++) {
        for (int i = 0; i < query->count && pass < 2 && !context_is_interrupted(context); i++)
            offer_leg(router, i, smoothed(query, i, leg_start(query, router->legs, i), router->legs[i]),
                      false);
        for (int i = 0; i < query->count && has_regions && !context_is_interrupted(context); i++) {
            if (is_one_state(query, i)) continue;
            shortcut_at_goal(query, router->legs, i);
            if (pass == 0 && query->route->goals[i].any_heading && !vehicle->kind->ignores_heading)
                try_opposite_heading(router, i);
        }
    }
}

// The answer

static bool passes_referee(const RouteQuery *query, const Plan *plan) {
    return plan->status == PLAN_SOLVED &&
           plan_passes_referee(query->context, query->route,
                               leg_ends_within_tolerance(query, query->count - 1), plan);
}

static Plan finish(Router *router, Arrivals *arrivals) {
    const RouteQuery *query = &router->query;
    PlannerContext *context = router->context;
    improve_by_search(router);
    if (context->out_of_memory) router->limit = PLAN_OUT_OF_MEMORY;
    context->out_of_memory = false;
    Leg *raw_legs = legs_copy(query, router->legs, router->raw_legs);
    legs_stop_at_arrival(query, raw_legs);
    Plan raw = legs_join(query, raw_legs);
    if (raw.status != PLAN_SOLVED) return raw;
    trace_path(context->trace, &query->route->start, &raw);

    // The trace shows how the raw path was found, and nothing after that.
    Trace *trace = context->trace;
    context->trace = NULL;
    if (query->options->shortcuts != 0) improve_by_smoothing(router);
    context->trace = trace;
    legs_stop_at_arrival(query, router->legs);
    const Leg *legs = router->legs;
    Plan plan = legs_join(query, legs);
    // If rounding has spoiled the smoothed path, the raw one may still pass.
    if (plan.cost > raw.cost || !passes_referee(query, &plan)) {
        plan = raw;
        legs = raw_legs;
        if (!passes_referee(query, &plan)) return plan_refused_by_referee(context);
    }
    plan_keep_as_raw(&plan, &raw);
    plan.limit = context_is_interrupted(context) ? plan_interrupted(context).status : router->limit;
    for (int i = 0; i < query->count; i++) arrivals->states[i] = legs[i].to;
    context->progress = router->progress;
    context->progress_count = router->progress_count;
    context->progress_capacity = MAX_PROGRESS;
    return plan;
}

const char *route_refusal(int waypoint_count, const PlanOptions *options) {
    if (waypoint_count == 0 || options->sight == 0) return NULL;
    return "A robot with \"sight\" would forget at each waypoint what it has seen. Leave out either "
           "\"sight\" "
           "or \"waypoints\".";
}

static Plan plan_legs(Router *router, Arrivals *arrivals, int *failed) {
    const RouteQuery *query = &router->query;
    PlannerContext *context = router->context;
    if (!context_state_is_valid(context, &query->route->start))
        return plan_invalid_state(context, PLAN_INVALID_START, &query->route->start, "start");
    Candidates *candidates = CONTEXT_ALLOC(context, Candidates, query->count);
    router->legs = CONTEXT_ALLOC(context, Leg, 3 * query->count);
    router->progress = CONTEXT_ALLOC(context, Progress, MAX_PROGRESS);
    if (!candidates || !router->legs || !router->progress) return plan_interrupted(context);
    router->raw_legs = router->legs + query->count;
    router->query.trial = router->raw_legs + query->count;

    for (int i = 0; i < query->count; i++) {
        candidates_list(query, i, &candidates[i]);
        if (context_is_interrupted(context)) return plan_interrupted(context);
        if (candidates[i].count > 0) continue;
        *failed = i;
        return blocked_goal(query, i);
    }
    candidates_estimate_costs(query, candidates);
    Plan first = find_first_route(router, candidates, failed);
    return first.status == PLAN_SOLVED ? finish(router, arrivals) : first;
}

Plan plan_route(PlannerContext *context, const Route *route, const PlanOptions *options, Arrivals *arrivals) {
    Router router = {{context, route, options, .count = route->goal_count}, .context = context};
    const Goal *goal = route->goals;
    arrivals->failed_waypoint = NO_WAYPOINT;
    arrivals->states[0] = goal->state;
    bool is_plain = options->planner->ends_within_tolerance
                        ? !goal->any_heading && context_state_is_valid(context, &goal->state)
                        : is_one_state(&router.query, 0);
    if (route->goal_count == 1 && is_plain)
        return plan_path(context, &(Problem){route->start, goal->state, route->tolerance}, options);

    int failed = NO_WAYPOINT;
    Plan plan = plan_legs(&router, arrivals, &failed);
    if (failed < route->goal_count - 1) arrivals->failed_waypoint = failed;
    context->expansions = router.expansions;
    return plan;
}
