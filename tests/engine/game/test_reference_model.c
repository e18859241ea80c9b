// Plays random orders under random rules, and compares the engine with a simple model. The model follows
// docs/rules.md literally, and looks at every cell in every tick.
#include "tests/engine/game/fixture.h"

enum { SIDE = 14, CELLS = SIDE * SIDE };

typedef struct Model {
    const WildfireRules *rules;
    const Grid *grid;
    int tick, dousings;
    CellState cells[CELLS];
    int lit_tick[CELLS], ticks_doused[CELLS];
    bool by_wumpus[CELLS];
    Cell wumpus;
    Order wumpus_order;
    Cell step;
    Pose pose, from;
    Segment segment;
    int ticks_driven;
} Model;

static int ticks(const Model *model, double seconds) {
    return (int)lround(seconds / model->rules->tick);
}

static bool touches(Cell a, Cell b) {
    return abs(a.column - b.column) <= 1 && abs(a.row - b.row) <= 1;
}

static bool can_light(const Model *model, int i) {
    return model->cells[i] == CELL_INTACT || (model->rules->relight && model->cells[i] == CELL_EXTINGUISHED);
}

static void light(Model *model, int i, bool by_wumpus) {
    if (!can_light(model, i)) return;
    model->cells[i] = CELL_BURNING;
    model->lit_tick[i] = model->tick;
    model->by_wumpus[i] = by_wumpus;
    model->ticks_doused[i] = 0;
}

static void model_wumpus(Model *model) {
    Order *order = &model->wumpus_order;
    if (model->tick % ticks(model, model->rules->wumpus_action_time) != 0) return;
    if (order->step_count > 0) {
        model->wumpus = model->step;
        order->step_count = 0;
    } else if (order->has_target && touches(model->wumpus, order->target)) {
        light(model, grid_index(model->grid, order->target), true);
    }
}

static double fire_distance(const Model *model, int i) {
    Vec centre = grid_centre(model->grid, grid_cell(model->grid, i));
    return model->cells[i] == CELL_BURNING ? hypot(centre.x - model->pose.x, centre.y - model->pose.y)
                                           : INFINITY;
}

static void model_truck(Model *model) {
    double metres_per_tick = model->rules->truck_speed * model->rules->tick,
           length = fabs(model->segment.length);
    bool moves = model->ticks_driven * metres_per_tick < length;
    if (moves) {
        double s = copysign(fmin(++model->ticks_driven * metres_per_tick, length), model->segment.length);
        double k = model->segment.curvature, before = model->from.heading, after = before + s * k;
        model->pose = (Pose){model->from.x + (sin(after) - sin(before)) / k,
                             model->from.y - (cos(after) - cos(before)) / k, after};
    }
    int nearest = 0;
    for (int i = 0; i < CELLS; i++)
        nearest = fire_distance(model, i) < fire_distance(model, nearest) ? i : nearest;
    for (int i = 0; i < CELLS; i++) {
        bool is_doused = !moves && (model->rules->douse_all || i == nearest) &&
                         fire_distance(model, i) <= model->rules->douse_radius;
        model->ticks_doused[i] = is_doused ? model->ticks_doused[i] + 1 : 0;
        if (model->ticks_doused[i] < ticks(model, model->rules->douse_time)) continue;
        model->cells[i] = CELL_EXTINGUISHED;
        model->dousings++;
    }
}

static bool has_burned_for(const Model *model, int i, double seconds) {
    return model->cells[i] == CELL_BURNING && model->tick - model->lit_tick[i] == ticks(model, seconds);
}

static void model_fire(Model *model) {
    for (int i = 0; i < CELLS; i++) {
        if (!has_burned_for(model, i, model->rules->spread_delay)) continue;
        for (int j = 0; j < CELLS; j++) {
            Cell a = grid_cell(model->grid, i), b = grid_cell(model->grid, j);
            bool within = 5 * hypot(a.column - b.column, a.row - b.row) <= model->rules->spread_radius;
            if (model->by_wumpus[i] || model->rules->chain_spread ? within : touches(a, b))
                light(model, j, false);
        }
    }
    for (int i = 0; i < CELLS; i++) {
        if (has_burned_for(model, i, model->rules->burn_time)) model->cells[i] = CELL_BURNED;
    }
}

static void order_wumpus(Match *match, Model *model, Random *random) {
    Cell from = model->wumpus, near = from;
    while (cell_equals(near, from) || !grid_contains(model->grid, near)) {
        near.column = from.column + random_below(random, 3) - 1;
        near.row = from.row + random_below(random, 3) - 1;
    }
    bool can_step = grid_is_free(model->grid, near) &&
                    grid_is_free(model->grid, (Cell){near.column, from.row}) &&
                    grid_is_free(model->grid, (Cell){from.column, near.row});
    model->step = near;
    model->wumpus_order =
        (Order){.steps = &model->step, .step_count = can_step, .has_target = true, .target = near};
    give(match, SEAT_WUMPUS, model->wumpus_order);
}

// The game's step does not check collisions, so the truck may drive over obstacles here.
static void order_truck(Match *match, Model *model, Random *random) {
    model->segment.length = random_below(random, 2) ? random_between(random, -8, 8) : 0;
    model->segment.curvature = random_between(random, 0.01, 1.0 / 13);
    model->from = model->pose;
    model->ticks_driven = 0;
    give(match, SEAT_TRUCK, (Order){.path = {&model->segment, 1}});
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

// `from_changes` is the grid that a viewer would build from the reported changes alone.
static void compare(const Match *match, const Model *model, CellState *from_changes) {
    const WildfireState *state = state_of(match);
    for (int i = 0; i < state->change_count; i++) {
        from_changes[grid_index(model->grid, wildfire_changes(state)[i].cell)] =
            wildfire_changes(state)[i].state;
    }
    int counts[CELL_STATE_COUNT] = {0};
    bool same = cell_equals(state->wumpus.cell, model->wumpus) &&
                hypot(state->truck.pose.x - model->pose.x, state->truck.pose.y - model->pose.y) < 1e-8;
    for (int i = 0; i < CELLS; i++) {
        counts[model->cells[i]]++;
        same &= wildfire_cell_state(state, grid_cell(model->grid, i)) == model->cells[i] &&
                from_changes[i] == model->cells[i];
    }
    same &= memcmp(counts, state->cell_counts, sizeof counts) == 0 &&
            state->game.scores[SEAT_WUMPUS] == 3 * counts[CELL_BURNING] + 5 * counts[CELL_BURNED] &&
            state->game.scores[SEAT_TRUCK] == 7 * model->dousings;
    if (!same) ck_abort_msg("seed %d differs at tick %d", (int)match->setup->seed, model->tick);
}

// Returns how many fires were put out.
static int play_both(uint64_t seed) {
    Random random = random_from_seed(seed);
    World *world = generate_wildfire_field((GeneratorOptions){seed, SIDE, SIDE, 5, 0.3});
    Match *match = match_on(world, random_rules(world, &random, (int)(seed % 8)), seed);
    const WildfireRules *rules = wildfire_rules(match->setup);
    Model model = {rules, &match->setup->world->grid, .wumpus = rules->wumpus_start,
                   .pose = rules->truck_start};
    CellState from_changes[CELLS];
    for (int i = 0; i < CELLS; i++)
        from_changes[i] = model.cells[i] = model.grid->cells[i] ? CELL_INTACT : CELL_OPEN;

    while (!match->state->finished) {
        const bool *asked = match->state->must_decide;
        if (asked[SEAT_WUMPUS] || random_below(&random, 9) == 0) order_wumpus(match, &model, &random);
        if (asked[SEAT_TRUCK] || random_below(&random, 20) == 0) order_truck(match, &model, &random);
        match_step(match);
        model.tick++;
        model_wumpus(&model);
        model_truck(&model);
        model_fire(&model);
        compare(match, &model, from_changes);
    }
    match_destroy(match);
    return model.dousings;
}

START_TEST(the_engine_agrees_with_the_reference_model) {
    int dousings = 0;
    for (uint64_t seed = 0; seed < 160; seed++) dousings += play_both(seed);
    ck_assert_int_gt(dousings, 500);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_engine_agrees_with_the_reference_model);
}
