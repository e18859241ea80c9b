#include "engine/planner/hybrid/refusal.h"

#include <stdio.h>

#include "engine/planner/hybrid/hybrid.h"
#include "engine/planner/hybrid/pose_flood.h"

// A lone search that reaches more states than this was not held back at its own end.
enum { FEW_STATES = 100 };

// A tree's room is flooded after this many expansions without a new state, and again after each four times
// as many. A flood may take about as long as those expansions did.
enum { FIRST_FLOOD = 512, FLOOD_GROWTH = 4, FLOOD_WORK_PER_EXPANSION = 400 };

// The search for a trailer gives up after so many expansions without a new state. A larger room takes longer
// to search at each level of bins.
enum { PATIENCE_PER_STATE = 250, MIN_PATIENCE = 2000, MAX_PATIENCE = 12000 };

static const char *end_name(SearchSummary search) {
    return search.from_goal ? "goal" : "start";
}

static VehicleState end_of(const Problem *problem, bool is_goal) {
    return is_goal ? problem->goal.vehicle : problem->start.vehicle;
}

// Whether the vehicle lacks the room to drive its own length away from the start, or up to the goal.
static bool looks_boxed_in(PlannerContext *context, const Problem *problem, SearchSummary search) {
    const Vehicle *vehicle = context->space.vehicle;
    VehicleState state = end_of(problem, search.from_goal);
    double length = body_length(vehicle->body);
    Curve moves[VEHICLE_MAX_PRIMITIVES];
    int count = vehicle->kind->primitives(vehicle, (PrimitiveSize){length, PI / 4, 3}, moves);
    for (int i = 0; i < count; i++) {
        Curve move = search.from_goal && vehicle->forward_only ? curve_reversed(moves[i]) : moves[i];
        if (curve_length(&move) >= length &&
            validator_path_is_valid(&context->validator, state, curve_path(&move)))
            return false;
    }
    return true;
}

static FloodResult flood_from_end(PlannerContext *context, const Problem *problem, SearchSummary search,
                                  Bounds window, int expansions) {
    return flood_poses(context, (FloodQuery){end_of(problem, search.from_goal).pose,
                                             end_of(problem, !search.from_goal).pose, window,
                                             (int64_t)expansions * FLOOD_WORK_PER_EXPANSION});
}

static Plan proved_boxed_in(SearchSummary search) {
    char reason[REASON_BYTES];
    (void)snprintf(reason, sizeof reason,
                   "the %s is boxed in: %d %s reachable, and the body fits through no way out at any heading",
                   end_name(search), search.states, search.states == 1 ? "state is" : "states are");
    return plan_proved_impossible(reason);
}

Plan hybrid_goal_unreachable(void) {
    return plan_proved_impossible(
        "the goal is walled off from the start: no gap between them is as wide as the vehicle");
}

Plan hybrid_open_list_empty(PlannerContext *context, const Problem *problem, SearchSummary search) {
    Bounds everywhere = bounds_around((Vec){0, 0}, INFINITY);
    if (flood_from_end(context, problem, search, everywhere, FIRST_FLOOD) == FLOOD_CLOSED)
        return proved_boxed_in(search);
    if (search.no_other_search_ran && search.states > FEW_STATES) {
        return plan_failure(PLAN_NO_PATH,
                            "the search reached %d states, and no direct curve from them to the goal was "
                            "free; smaller bins, or a search from both ends, may find a path",
                            search.states);
    }
    if (looks_boxed_in(context, problem, search)) {
        return plan_failure(PLAN_NO_PATH, "the %s looks boxed in: %d %s reachable", end_name(search),
                            search.states, search.states == 1 ? "state is" : "states are");
    }
    // This can happen in open ground too, if the bins are too large for the moves.
    return plan_failure(
        PLAN_NO_PATH,
        "the search from the %s ran out of new states after %d; smaller bins or longer moves may find a path",
        end_name(search), search.states);
}

Plan hybrid_confined(PlannerContext *context, const Problem *problem, SearchSummary search) {
    if (!looks_boxed_in(context, problem, search)) return plan_out_of_expansions(context->expansions);
    return plan_failure(
        PLAN_OUT_OF_EXPANSIONS,
        "no path was found in %lld expansions; the %s looks boxed in, with %d reachable states",
        (long long)context->expansions, end_name(search), search.states);
}

// Where the flood finds a way out, a vehicle of one part very likely has one, so its search goes on. The
// flood knows nothing of a trailer. A request that sets its own budget gets all of it.
StallWatch stall_watch_start(PlannerContext *context, const Problem *problem, int64_t max_expansions) {
    StallWatch watch = {context, problem,
                        .may_give_up = vehicle_trailer(context->space.vehicle) &&
                                       max_expansions == HYBRID_DEFAULT_EXPANSIONS};
    for (int i = 0; i < 2; i++)
        watch.rooms[i] =
            (Room){bounds_around(pose_position(end_of(problem, i).pose), 0), .next_flood = FIRST_FLOOD};
    return watch;
}

// The flood may slide sideways, so it gets farther than the tree even in a closed room.
static Bounds window_around(const Room *room, const Vehicle *vehicle) {
    double margin = 2 * body_bounding_radius(vehicle_padded_body(vehicle)) + body_length(vehicle->body);
    return (Bounds){vec_sub(room->reached.low, (Vec){margin, margin}),
                    vec_add(room->reached.high, (Vec){margin, margin})};
}

bool stall_watch_refuses(StallWatch *watch, SearchSummary search, Pose latest) {
    Room *room = &watch->rooms[search.from_goal];
    room->reached =
        (Bounds){{min_of(room->reached.low.x, latest.x), min_of(room->reached.low.y, latest.y)},
                 {max_of(room->reached.high.x, latest.x), max_of(room->reached.high.y, latest.y)}};
    room->stalled = search.states > room->states ? 0 : room->stalled + 1;
    room->states = search.states;

    if (room->stalled == room->next_flood && room->states > 2 * room->states_at_escape) {
        room->next_flood *= FLOOD_GROWTH;
        Bounds window = window_around(room, watch->context->space.vehicle);
        FloodResult result = flood_from_end(watch->context, watch->problem, search, window, room->stalled);
        if (result == FLOOD_ESCAPED) room->states_at_escape = room->states;
        if (result == FLOOD_CLOSED) {
            watch->refusal = proved_boxed_in(search);
            return true;
        }
    }
    double patience = clamp((double)PATIENCE_PER_STATE * room->states, MIN_PATIENCE, MAX_PATIENCE);
    if (room->stalled < patience || !watch->may_give_up) return false;
    watch->refusal = plan_failure(PLAN_NO_PATH,
                                  "the %s looks boxed in: the search reached %d states, and then no new one "
                                  "in %d expansions; with a larger max_expansions it goes on",
                                  end_name(search), search.states, room->stalled);
    return true;
}
