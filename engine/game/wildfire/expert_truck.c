// The expert truck chooses a place to stop, not a fire: the one that saves the most cells per second, the
// drive included. A fire that it puts out before it spreads counts for its whole blaze, and one that will
// burn out first counts for nothing. It never looks at the Wumpus.
#include "engine/game/wildfire/agents.h"
#include "engine/game/wildfire/blaze.h"
#include "engine/game/wildfire/survey.h"
#include "engine/game/wildfire/truck.h"

// It weighs the nearest fires that it could still save, and a few places to stop at for each.
enum { MOST_FIRES = 32, STOPS_PER_FIRE = 12 };

// A way over the roadmap is planned only once it is chosen. Until then it is taken to be this much longer
// than the straight line, and a turning radius more.
#define DETOUR 1.5

// A fire that could still be saved. Times are seconds from now.
typedef struct Call {
    Cell cell;
    Vec centre;
    double distance;
    double spreads_in, burns_out_in;
    int blaze; // the cells that are saved if it is out before it spreads
} Call;

typedef struct Calls {
    Call items[MOST_FIRES]; // the nearest first
    int count;
} Calls;

typedef struct Choice {
    double rate; // cells per second
    Cell target;
    bool is_direct; // along the curve; otherwise over the roadmap
    Curve curve;
} Choice;

static Call call_of(const AgentContext *turn, Fire fire) {
    const WildfireState *state = wildfire_state(turn->state);
    double tick = wildfire_rules(turn->setup)->tick;
    int age = state->game.tick - fire.lit_tick;
    return (Call){fire.cell,
                  grid_centre(&turn->setup->world->grid, fire.cell),
                  truck_distance_to(turn->setup, &state->truck, fire.cell),
                  (state->ticks.spread - age) * tick,
                  (state->ticks.burn - age) * tick,
                  .blaze = 1};
}

static void insert_by_distance(Calls *calls, Call call) {
    int place = calls->count;
    if (calls->count < MOST_FIRES) calls->count++;
    for (; place > 0 && calls->items[place - 1].distance > call.distance; place--)
        if (place < MOST_FIRES) calls->items[place] = calls->items[place - 1];
    if (place < MOST_FIRES) calls->items[place] = call;
}

static double seconds_worked_on(const AgentContext *turn, Cell cell) {
    const Truck *truck = &wildfire_state(turn->state)->truck;
    bool is_at_work = truck->working && cell_equals(truck->work_cell, cell);
    return is_at_work ? (turn->state->tick - truck->work_tick) * wildfire_rules(turn->setup)->tick : 0;
}

// `claimed` is scratch, with an entry for each cell.
static Calls list_calls(const AgentContext *turn, bool *claimed) {
    const Survey *survey = turn->prepared;
    const WildfireRules *rules = wildfire_rules(turn->setup);
    const WildfireState *state = wildfire_state(turn->state);
    Calls calls = {.count = 0};
    for (int i = 0; i < state->cell_counts[CELL_BURNING]; i++) {
        Fire fire = wildfire_fires(state)[i];
        Call call = call_of(turn, fire);
        double drive = max_of(call.distance - rules->douse_radius, 0) / rules->truck_speed;
        double soonest = drive + rules->douse_time - seconds_worked_on(turn, fire.cell);
        if (!survey->in_range[grid_index(&turn->setup->world->grid, fire.cell)] ||
            soonest > call.burns_out_in)
            continue;
        if (fire.lit_by_wumpus && soonest <= call.spreads_in)
            call.blaze = blaze_size(turn->setup, state, fire, claimed);
        insert_by_distance(&calls, call);
    }
    return calls;
}

// Plays out a stop: the truck has no say in the order, and works on the nearest fire first. It may leave
// after any of them, so the best rate along the way counts.
static Choice weigh_stop(const AgentContext *turn, const Calls *calls, Vec place, double metres) {
    const WildfireRules *rules = wildfire_rules(turn->setup);
    Calls in_reach;
    in_reach.count = 0;
    for (int i = 0; i < calls->count; i++) {
        Call call = calls->items[i];
        call.distance = vec_distance(place, call.centre);
        if (call.distance <= rules->douse_radius - REACH_MARGIN) insert_by_distance(&in_reach, call);
    }
    Choice choice = {0};
    double arrival = metres / rules->truck_speed, time = arrival, saved = 0;
    for (const Call *call = in_reach.items; call < in_reach.items + in_reach.count; call++) {
        double out_in = (rules->douse_all ? arrival : time) + rules->douse_time;
        if (metres == 0) out_in -= seconds_worked_on(turn, call->cell);
        time = max_of(time, min_of(out_in, call->burns_out_in));
        if (out_in > call->burns_out_in) continue;
        saved += out_in <= call->spreads_in ? call->blaze : 1;
        if (choice.rate == 0) choice.target = call->cell;
        choice.rate = max_of(choice.rate, saved / time);
    }
    return choice;
}

// Somewhere in reach of the fire, facing as if it had come along one arc, forward or in reverse.
static Pose draw_stop(AgentContext *turn, const Call *call) {
    Pose from = wildfire_state(turn->state)->truck.pose;
    double radius = wildfire_rules(turn->setup)->douse_radius * sqrt(random_between(&turn->random, 0, 1));
    Vec place =
        vec_add(call->centre, vec_scale(angle_direction(random_between(&turn->random, -PI, PI)), radius));
    double bearing = angle_of(vec_sub(place, pose_position(from)));
    return (Pose){place.x, place.y, angle_wrap(2 * bearing - from.heading)};
}

static void try_direct_stop(AgentContext *turn, PlannerContext *query, const Calls *calls, Pose stop,
                            Choice *best) {
    const Survey *survey = turn->prepared;
    Pose from = wildfire_state(turn->state)->truck.pose;
    Vec place = pose_position(stop);
    if (weigh_stop(turn, calls, place, vec_distance(pose_position(from), place)).rate <= best->rate) return;
    Curve curve;
    if (!validator_state_is_valid(&query->validator, (VehicleState){.pose = stop}, NULL) ||
        !roadmap_connect(query, survey->roadmap, from, stop, &curve))
        return;
    Choice choice = weigh_stop(turn, calls, place, path_length(curve_path(&curve)));
    if (choice.rate > best->rate) *best = (Choice){choice.rate, choice.target, true, curve};
}

static Choice choose(AgentContext *turn, const Calls *calls) {
    const Survey *survey = turn->prepared;
    const WildfireRules *rules = wildfire_rules(turn->setup);
    PlannerContext query = context_for_vehicle(&survey->vehicle, survey->map, 0, turn->arena, turn->stop);
    Choice best = weigh_stop(turn, calls, pose_position(wildfire_state(turn->state)->truck.pose), 0);
    best.is_direct = true;
    for (const Call *call = calls->items; call < calls->items + calls->count; call++) {
        for (int i = 0; i < STOPS_PER_FIRE; i++)
            try_direct_stop(turn, &query, calls, draw_stop(turn, call), &best);
        if (call->distance <= rules->douse_radius) continue;
        Choice detour =
            weigh_stop(turn, calls, call->centre, DETOUR * call->distance + rules->truck_turning_radius);
        if (detour.rate > best.rate) best = detour;
    }
    return best;
}

static PlayStatus decide(AgentContext *turn, Order *order) {
    bool *claimed = ARENA_ALLOC_ZEROED(turn->arena, bool, grid_cell_count(&turn->setup->world->grid));
    Choice *choice = ARENA_ALLOC(turn->arena, Choice, 1); // the order borrows its curve
    if (!claimed || !choice) return PLAY_OUT_OF_MEMORY;
    Calls calls = list_calls(turn, claimed);
    *choice = choose(turn, &calls);
    if (choice->rate == 0) return classic_truck.decide(turn, order);

    *order = (Order){curve_path(&choice->curve), .has_target = true, .target = choice->target,
                     .wake_on = WAKE_ON(CELL_BURNING)};
    if (choice->is_direct || survey_plan_way_to(turn, choice->target, &order->path) == PLAN_SOLVED)
        return PLAY_OK;
    return classic_truck.decide(turn, order); // which tries other fires, and reports a stop or a full arena
}

const Agent expert_truck = {
    .name = "expert",
    .seat = SEAT_TRUCK,
    .prepare = survey_prepare,
    .prepared_bytes = survey_bytes,
    .release = survey_release,
    .roadmap = survey_roadmap,
    .decide = decide,
};
