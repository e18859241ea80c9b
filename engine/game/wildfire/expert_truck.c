// The expert truck chooses where to park, not which fire to drive to. It takes the parking pose that saves
// the most cells per second, including the time to drive there.
//
//   1. List the nearest fires that it can still put out before they burn out.
//   2. Sample parking poses in reach of each fire.
//   3. For each pose, simulate the drive and the dousing. A fire that is put out before it spreads
//      also saves all the cells that it would have lit.
//   4. Drive to the best pose: along one Reeds-Shepp curve if that is free, or else on the roadmap.
//
// It never reads the Wumpus's position, which a student's truck cannot see either.
#include "engine/game/wildfire/expert_truck.h"

#include "engine/game/wildfire/fire.h"
#include "engine/game/wildfire/truck_planner.h"

// How many of the nearest fires are candidates, and how many parking poses are sampled for each.
enum { MAX_FIRES = 32, POSES_PER_FIRE = 12 };

// A roadmap path is slow to plan, so it is planned only after it has been chosen. Until then its length is
// estimated as DETOUR_FACTOR × the straight distance + the turning radius.
#define DETOUR_FACTOR 1.5

// A fire that can still be put out. Times are in seconds from now.
typedef struct Candidate {
    Cell cell;
    Vec centre;
    double distance;
    double spreads_in, burns_out_in;
    int cells_at_risk; // how many cells are saved if it is put out before it spreads
} Candidate;

typedef struct Candidates {
    Candidate items[MAX_FIRES]; // the nearest first
    int count;
} Candidates;

typedef struct Choice {
    double rate; // cells saved per second
    Cell target;
    bool is_direct; // true: drive along `curve`; false: plan on the roadmap
    Curve curve;
} Choice;

static Candidate candidate_of(const AgentContext *context, Fire fire) {
    const WildfireState *state = wildfire_state(context->state);
    double tick = wildfire_rules(context->setup)->tick;
    int age = state->game.tick - fire.lit_tick;
    return (Candidate){fire.cell,
                       grid_centre(&context->setup->world->grid, fire.cell),
                       truck_distance_to(context->setup, &state->truck, fire.cell),
                       (state->ticks.spread - age) * tick,
                       (state->ticks.burn - age) * tick,
                       .cells_at_risk = 1};
}

// Keeps the list sorted. If it is full, the farthest candidate is dropped.
static void insert_by_distance(Candidates *candidates, Candidate candidate) {
    int i = candidates->count;
    if (candidates->count < MAX_FIRES) candidates->count++;
    for (; i > 0 && candidates->items[i - 1].distance > candidate.distance; i--)
        if (i < MAX_FIRES) candidates->items[i] = candidates->items[i - 1];
    if (i < MAX_FIRES) candidates->items[i] = candidate;
}

static double seconds_doused(const AgentContext *context, Cell cell) {
    const Truck *truck = &wildfire_state(context->state)->truck;
    bool is_dousing_it = truck->is_dousing && cell_equals(truck->douse_cell, cell);
    return is_dousing_it
               ? (context->state->tick - truck->douse_start_tick) * wildfire_rules(context->setup)->tick
               : 0;
}

// `counted` is scratch memory for the forecasts, with an entry for each cell.
static Candidates list_candidates(const AgentContext *context, bool *counted) {
    const TruckPlanner *planner = context->prepared;
    const WildfireRules *rules = wildfire_rules(context->setup);
    const WildfireState *state = wildfire_state(context->state);
    Candidates candidates = {.count = 0};
    for (int i = 0; i < state->cell_counts[CELL_BURNING]; i++) {
        Fire fire = wildfire_fires(state)[i];
        Candidate candidate = candidate_of(context, fire);
        double drive_seconds = max_of(candidate.distance - rules->douse_radius, 0) / rules->truck_speed;
        double earliest_out = drive_seconds + rules->douse_time - seconds_doused(context, fire.cell);
        if (!planner->in_range[grid_index(&context->setup->world->grid, fire.cell)] ||
            earliest_out > candidate.burns_out_in)
            continue;
        if (fire.lit_by_wumpus && earliest_out <= candidate.spreads_in)
            candidate.cells_at_risk = fire_forecast_size(context->setup, state, fire, counted);
        insert_by_distance(&candidates, candidate);
    }
    return candidates;
}

// Simulates driving `metres` and then dousing from `position`. By the rules, the truck douses the nearest
// fire first. It may leave after any fire, so the result is the best rate after any number of fires.
static Choice evaluate_parking(const AgentContext *context, const Candidates *candidates, Vec position,
                               double metres) {
    const WildfireRules *rules = wildfire_rules(context->setup);
    Candidates in_reach;
    in_reach.count = 0;
    for (int i = 0; i < candidates->count; i++) {
        Candidate candidate = candidates->items[i];
        candidate.distance = vec_distance(position, candidate.centre);
        if (candidate.distance <= rules->douse_radius - REACH_MARGIN)
            insert_by_distance(&in_reach, candidate);
    }
    Choice choice = {0};
    double arrival = metres / rules->truck_speed, time = arrival, saved = 0;
    for (const Candidate *candidate = in_reach.items; candidate < in_reach.items + in_reach.count;
         candidate++) {
        double out_in = (rules->douse_all ? arrival : time) + rules->douse_time;
        if (metres == 0) out_in -= seconds_doused(context, candidate->cell);
        time = max_of(time, min_of(out_in, candidate->burns_out_in));
        if (out_in > candidate->burns_out_in) continue;
        saved += out_in <= candidate->spreads_in ? candidate->cells_at_risk : 1;
        if (choice.rate == 0) choice.target = candidate->cell;
        choice.rate = max_of(choice.rate, saved / time);
    }
    return choice;
}

// Replaces `best` if one free curve leads to the pose and gives a higher rate.
static void try_direct_path(AgentContext *context, PlannerContext *query, const Candidates *candidates,
                            Pose goal, Choice *best) {
    const TruckPlanner *planner = context->prepared;
    Pose from = wildfire_state(context->state)->truck.pose;
    Vec position = pose_position(goal);
    // No curve is shorter than the straight line. If even that is not good enough, skip the collision tests.
    if (evaluate_parking(context, candidates, position, vec_distance(pose_position(from), position)).rate <=
        best->rate)
        return;
    Motion motion;
    if (!validator_state_is_valid(&query->validator, (VehicleState){.pose = goal}, NULL) ||
        !roadmap_connect(query, planner->roadmap, &(State){.vehicle.pose = from},
                         &(State){.vehicle.pose = goal}, &motion))
        return;
    Choice choice = evaluate_parking(context, candidates, position, motion.length);
    if (choice.rate > best->rate) *best = (Choice){choice.rate, choice.target, true, motion.curve};
}

// The best of: staying here, each sampled pose, and a roadmap path to each fire.
static Choice choose(AgentContext *context, const Candidates *candidates, bool may_detour) {
    const TruckPlanner *planner = context->prepared;
    const WildfireRules *rules = wildfire_rules(context->setup);
    PlannerContext query =
        context_for_vehicle(&planner->vehicle, planner->map, 0, context->arena, context->stop);
    Choice best =
        evaluate_parking(context, candidates, pose_position(wildfire_state(context->state)->truck.pose), 0);
    best.is_direct = true;
    for (const Candidate *candidate = candidates->items; candidate < candidates->items + candidates->count;
         candidate++) {
        for (int i = 0; i < POSES_PER_FIRE; i++)
            try_direct_path(context, &query, candidates, truck_sample_parking_pose(context, candidate->cell),
                            &best);
        if (!may_detour || candidate->distance <= rules->douse_radius) continue;
        Choice detour = evaluate_parking(context, candidates, candidate->centre,
                                         DETOUR_FACTOR * candidate->distance + rules->truck_turning_radius);
        if (detour.rate > best.rate) best = detour;
    }
    return best;
}

PlayStatus expert_truck_choose(AgentContext *context, bool may_detour, Order *order) {
    bool *counted = ARENA_ALLOC_ZEROED(context->arena, bool, grid_cell_count(&context->setup->world->grid));
    // In the arena, because the order points to its curve.
    Choice *choice = ARENA_ALLOC(context->arena, Choice, 1);
    if (!counted || !choice) return PLAY_OUT_OF_MEMORY;
    Candidates candidates = list_candidates(context, counted);
    *choice = choose(context, &candidates, may_detour);
    *order = (Order){curve_path(&choice->curve), .has_target = choice->rate > 0, .target = choice->target,
                     .wake_on = WAKE_ON(CELL_BURNING)};
    if (order->has_target && !choice->is_direct)
        order->has_target = truck_plan_path_to(context, choice->target, &order->path) == PLAN_SOLVED;
    return PLAY_OK;
}

static PlayStatus decide(AgentContext *context, Order *order) {
    PlayStatus status = expert_truck_choose(context, true, order);
    // The classic truck tries other fires, and reports a stop or a full arena.
    return status == PLAY_OK && !order->has_target ? classic_truck.decide(context, order) : status;
}

const Agent expert_truck = {
    .name = "expert",
    .seat = SEAT_TRUCK,
    .prepare = truck_planner_prepare,
    .prepared_bytes = truck_planner_bytes,
    .release = truck_planner_release,
    .roadmap = truck_planner_roadmap,
    .decide = decide,
};
