#include "engine/game/wildfire/truck.h"

#include "engine/game/wildfire/fire.h"

bool truck_accepts(const MatchSetup *setup, const Order *order, RuleViolation *violation) {
    return order_is_drivable(order, wildfire_rules(setup)->truck_turning_radius, WILDFIRE_MAX_SEGMENTS,
                             violation);
}

void truck_take_path(Truck *truck, const Order *order) {
    truck->from = truck->segment_start = truck->pose;
    truck->segment_count = order->path.count;
    truck->segments_driven = 0;
    truck->segment_metres = 0;
    for (int i = 0; i < order->path.count; i++) truck->segments[i] = order->path.segments[i];
}

double truck_distance_to(const MatchSetup *setup, const Truck *truck, Cell cell) {
    return vec_distance(pose_position(truck->pose), grid_centre(&setup->world->grid, cell));
}

bool truck_reaches(const MatchSetup *setup, const Truck *truck, Cell cell) {
    return truck_distance_to(setup, truck, cell) <= wildfire_rules(setup)->douse_radius + DISTANCE_SLACK;
}

// Each pose is worked out from its segment's start, so errors do not add up. Returns whether it moved.
static bool drive(Truck *truck, double metres) {
    bool moved = false;
    while (truck->segments_driven < truck->segment_count) {
        Segment segment = truck->segments[truck->segments_driven];
        double length = fabs(segment.length), left = length - truck->segment_metres;
        moved |= length > 0;
        if (metres + DISTANCE_SLACK < left) {
            truck->segment_metres += metres;
            truck->pose =
                segment_end(truck->segment_start, segment_part(segment, truck->segment_metres / length));
            break;
        }
        metres = max_of(metres - left, 0);
        truck->pose = truck->segment_start = segment_end(truck->segment_start, segment);
        truck->segment_metres = 0;
        truck->segments_driven++;
    }
    return moved;
}

// The nearest fire in reach, and the oldest of those equally near. With douse_all, work goes on at all of
// them and the oldest is the next to go out.
static const Fire *fire_to_work_on(const MatchSetup *setup, const WildfireState *state) {
    const Fire *fires = wildfire_fires(state), *nearest = NULL;
    double least = INFINITY;
    for (int i = 0; i < state->cell_counts[CELL_BURNING]; i++) {
        if (!truck_reaches(setup, &state->truck, fires[i].cell)) continue;
        if (wildfire_rules(setup)->douse_all) return &fires[i];
        double distance = truck_distance_to(setup, &state->truck, fires[i].cell);
        if (distance >= least - DISTANCE_SLACK) continue;
        least = distance;
        nearest = &fires[i];
    }
    return nearest;
}

static void choose_work(const MatchSetup *setup, WildfireState *state) {
    Truck *truck = &state->truck;
    const Fire *fire = fire_to_work_on(setup, state);
    bool goes_on = fire && truck->working && cell_equals(fire->cell, truck->work_cell);
    state->work_stale = false;
    truck->working = fire != NULL;
    if (!fire || goes_on) return;

    truck->work_cell = fire->cell;
    truck->work_tick = state->game.tick - 1;
    if (wildfire_rules(setup)->douse_all) {
        int missed_until = fire->lit_tick - fire->lit_by_wumpus; // the Wumpus acts before the truck does
        truck->work_tick = missed_until > truck->moved_tick ? missed_until : truck->moved_tick;
    }
}

static void work(const MatchSetup *setup, WildfireState *state) {
    const Truck *truck = &state->truck;
    do {
        if (state->work_stale) choose_work(setup, state);
        if (!truck->working || state->game.tick - truck->work_tick < state->ticks.douse) return;
        fire_extinguish(setup, state, truck->work_cell);
        // With relight and douse_all together, nothing else bounds the score.
        int *score = &state->game.scores[SEAT_TRUCK];
        *score = (int)min_of((double)*score + wildfire_rules(setup)->extinguished_points, INT32_MAX);
    } while (wildfire_rules(setup)->douse_all);
}

void truck_move_or_work(const MatchSetup *setup, WildfireState *state) {
    const WildfireRules *rules = wildfire_rules(setup);
    if (!drive(&state->truck, rules->truck_speed * rules->tick)) {
        work(setup, state);
        return;
    }
    state->truck.moved_tick = state->game.tick;
    state->truck.working = false;
    state->work_stale = true;
    state_digest_pose(&state->game, state->truck.pose);
}

bool truck_is_done(const MatchSetup *setup, const WildfireState *state) {
    const Truck *truck = &state->truck;
    bool arrived = truck->segments_driven == truck->segment_count;
    if (!truck->active_order.has_target) return arrived && truck->segment_count > 0;
    Cell target = truck->active_order.target;
    return wildfire_cell_state(state, target) != CELL_BURNING ||
           (arrived && !truck_reaches(setup, truck, target));
}
