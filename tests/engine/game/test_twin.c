// Random orders under random rules, against a twin that follows docs/rules.md word for word and looks at
// every cell in every tick.
#include "tests/engine/game/fixture.h"

enum { SIDE = 14, CELLS = SIDE * SIDE };

typedef struct Twin {
    const WildfireRules *rules;
    const Grid *grid;
    int tick, dousings;
    CellState cells[CELLS];
    int lit_tick[CELLS], worked[CELLS];
    bool by_wumpus[CELLS];
    Cell wumpus;
    Order wumpus_order;
    Cell step;
    Pose pose, from;
    Segment segment;
    int ticks_driven;
} Twin;

static int ticks(const Twin *twin, double seconds) {
    return (int)lround(seconds / twin->rules->tick);
}

static bool touches(Cell a, Cell b) {
    return abs(a.column - b.column) <= 1 && abs(a.row - b.row) <= 1;
}

static bool can_light(const Twin *twin, int i) {
    return twin->cells[i] == CELL_INTACT || (twin->rules->relight && twin->cells[i] == CELL_EXTINGUISHED);
}

static void light(Twin *twin, int i, bool by_wumpus) {
    if (!can_light(twin, i)) return;
    twin->cells[i] = CELL_BURNING;
    twin->lit_tick[i] = twin->tick;
    twin->by_wumpus[i] = by_wumpus;
    twin->worked[i] = 0;
}

static void twin_wumpus(Twin *twin) {
    Order *order = &twin->wumpus_order;
    if (twin->tick % ticks(twin, twin->rules->wumpus_action_time) != 0) return;
    if (order->step_count > 0) {
        twin->wumpus = twin->step;
        order->step_count = 0;
    } else if (order->has_target && touches(twin->wumpus, order->target)) {
        light(twin, grid_index(twin->grid, order->target), true);
    }
}

static double fire_distance(const Twin *twin, int i) {
    Vec centre = grid_centre(twin->grid, grid_cell(twin->grid, i));
    return twin->cells[i] == CELL_BURNING ? hypot(centre.x - twin->pose.x, centre.y - twin->pose.y)
                                          : INFINITY;
}

static void twin_truck(Twin *twin) {
    double stride = twin->rules->truck_speed * twin->rules->tick, length = fabs(twin->segment.length);
    bool moves = twin->ticks_driven * stride < length;
    if (moves) {
        double s = copysign(fmin(++twin->ticks_driven * stride, length), twin->segment.length);
        double k = twin->segment.curvature, before = twin->from.heading, after = before + s * k;
        twin->pose = (Pose){twin->from.x + (sin(after) - sin(before)) / k,
                            twin->from.y - (cos(after) - cos(before)) / k, after};
    }
    int nearest = 0;
    for (int i = 0; i < CELLS; i++)
        nearest = fire_distance(twin, i) < fire_distance(twin, nearest) ? i : nearest;
    for (int i = 0; i < CELLS; i++) {
        bool works = !moves && (twin->rules->douse_all || i == nearest) &&
                     fire_distance(twin, i) <= twin->rules->douse_radius;
        twin->worked[i] = works ? twin->worked[i] + 1 : 0;
        if (twin->worked[i] < ticks(twin, twin->rules->douse_time)) continue;
        twin->cells[i] = CELL_EXTINGUISHED;
        twin->dousings++;
    }
}

static bool has_burned_for(const Twin *twin, int i, double seconds) {
    return twin->cells[i] == CELL_BURNING && twin->tick - twin->lit_tick[i] == ticks(twin, seconds);
}

static void twin_fire(Twin *twin) {
    for (int i = 0; i < CELLS; i++) {
        if (!has_burned_for(twin, i, twin->rules->spread_delay)) continue;
        for (int j = 0; j < CELLS; j++) {
            Cell a = grid_cell(twin->grid, i), b = grid_cell(twin->grid, j);
            bool within = 5 * hypot(a.column - b.column, a.row - b.row) <= twin->rules->spread_radius;
            if (twin->by_wumpus[i] || twin->rules->chain_spread ? within : touches(a, b))
                light(twin, j, false);
        }
    }
    for (int i = 0; i < CELLS; i++) {
        if (has_burned_for(twin, i, twin->rules->burn_time)) twin->cells[i] = CELL_BURNED;
    }
}

static void order_wumpus(Match *match, Twin *twin, Random *random) {
    Cell from = twin->wumpus, near = from;
    while (cell_equals(near, from) || !grid_contains(twin->grid, near)) {
        near.column = from.column + random_below(random, 3) - 1;
        near.row = from.row + random_below(random, 3) - 1;
    }
    bool can_step = grid_is_free(twin->grid, near) &&
                    grid_is_free(twin->grid, (Cell){near.column, from.row}) &&
                    grid_is_free(twin->grid, (Cell){from.column, near.row});
    twin->step = near;
    twin->wumpus_order =
        (Order){.steps = &twin->step, .step_count = can_step, .has_target = true, .target = near};
    give(match, SEAT_WUMPUS, twin->wumpus_order);
}

// Stepping does not judge collisions, so the truck may roam over anything.
static void order_truck(Match *match, Twin *twin, Random *random) {
    twin->segment.length = random_below(random, 2) ? random_between(random, -8, 8) : 0;
    twin->segment.curvature = random_between(random, 0.01, 1.0 / 13);
    twin->from = twin->pose;
    twin->ticks_driven = 0;
    give(match, SEAT_TRUCK, (Order){.path = {&twin->segment, 1}});
}

static WildfireRules random_rules(const World *world, Random *random, int switches) {
    WildfireRules rules = wildfire_default_rules(world);
    rules.truck_start = (Pose){12.31, 12.77, 0.7}; // no two cells are equally near
    rules.duration = 60;
    rules.wumpus_action_time = 0.1 * (1 + random_below(random, 3));
    rules.spread_delay = 0.1 * (1 + random_below(random, 30));
    rules.burn_time = 0.1 * (1 + random_below(random, 80));
    rules.douse_time = 0.1 * (1 + random_below(random, 12));
    rules.spread_radius = 5 * random_below(random, 7);
    rules.douse_radius = 10 * (1 + random_below(random, 7));
    rules.burning_points = 3;
    rules.burned_points = 5;
    rules.extinguished_points = 7;
    rules.chain_spread = switches & 1;
    rules.douse_all = switches & 2;
    rules.relight = switches & 4;
    return rules;
}

// `told` is what a viewer would hold, from the changes alone.
static void compare(const Match *match, const Twin *twin, CellState *told) {
    const WildfireState *state = state_of(match);
    for (int i = 0; i < state->change_count; i++) {
        told[grid_index(twin->grid, wildfire_changes(state)[i].cell)] = wildfire_changes(state)[i].state;
    }
    int counts[CELL_STATE_COUNT] = {0};
    bool same = cell_equals(state->wumpus.cell, twin->wumpus) &&
                hypot(state->truck.pose.x - twin->pose.x, state->truck.pose.y - twin->pose.y) < 1e-8;
    for (int i = 0; i < CELLS; i++) {
        counts[twin->cells[i]]++;
        same &= wildfire_cell_state(state, grid_cell(twin->grid, i)) == twin->cells[i] &&
                told[i] == twin->cells[i];
    }
    same &= memcmp(counts, state->cell_counts, sizeof counts) == 0 &&
            state->game.scores[SEAT_WUMPUS] == 3 * counts[CELL_BURNING] + 5 * counts[CELL_BURNED] &&
            state->game.scores[SEAT_TRUCK] == 7 * twin->dousings;
    if (!same) ck_abort_msg("seed %d differs at tick %d", (int)match->setup->seed, twin->tick);
}

// Returns how many fires were put out.
static int play_both(uint64_t seed) {
    Random random = random_from_seed(seed);
    World *world = generate_wildfire_field((FieldOptions){seed, SIDE, SIDE, 5, 0.3});
    Match *match = match_on(world, random_rules(world, &random, (int)(seed % 8)), seed);
    const WildfireRules *rules = wildfire_rules(match->setup);
    Twin twin = {rules, &match->setup->world->grid, .wumpus = rules->wumpus_start,
                 .pose = rules->truck_start};
    CellState told[CELLS];
    for (int i = 0; i < CELLS; i++) told[i] = twin.cells[i] = twin.grid->cells[i] ? CELL_INTACT : CELL_OPEN;

    while (!match->state->finished) {
        const bool *asked = match->state->must_decide;
        if (asked[SEAT_WUMPUS] || random_below(&random, 9) == 0) order_wumpus(match, &twin, &random);
        if (asked[SEAT_TRUCK] || random_below(&random, 20) == 0) order_truck(match, &twin, &random);
        match_step(match);
        twin.tick++;
        twin_wumpus(&twin);
        twin_truck(&twin);
        twin_fire(&twin);
        compare(match, &twin, told);
    }
    match_destroy(match);
    return twin.dousings;
}

START_TEST(stepping_agrees_with_the_naive_twin) {
    int dousings = 0;
    for (uint64_t seed = 0; seed < 160; seed++) dousings += play_both(seed);
    ck_assert_int_gt(dousings, 500);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, stepping_agrees_with_the_naive_twin);
}
