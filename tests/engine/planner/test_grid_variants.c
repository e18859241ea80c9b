// ARA*, Theta*, D* Lite and the option "sight", against a brute-force search with its own rules for moves.
#include "tests/support/suite.h"

#include "engine/planner/grid/dstar_lite.h"

extern const Planner ara_star_planner, theta_star_planner, dstar_lite_planner, grid_astar_planner;

enum { MAX_SIDE = 20, TRACE_CAPACITY = 50000 };

typedef struct Trip {
    World *world;
    Grid grid;
    Moves moves;
    Cell start, goal;
    Random random;
} Trip;

static Cell any_cell(Trip *trip) {
    return grid_cell(&trip->grid, random_below(&trip->random, grid_cell_count(&trip->grid)));
}

// Every rule for moves, without costs, with small whole costs that often tie, and with costs of all sizes.
static Trip random_trip(int seed, Arena *arena) {
    const Moves rules[] = {{8, false, false}, {8, true, false}, {8, false, true}, {4, false, false}};
    Trip trip = {.moves = rules[seed % 4], .random = random_from_seed((uint64_t)seed)};
    int columns = 1 + random_below(&trip.random, MAX_SIDE), percent = random_below(&trip.random, 40);
    trip.world = world_create_grid(columns, 1 + random_below(&trip.random, MAX_SIDE), 2.5);
    trip.grid = trip.world->grid;
    if (seed % 3) trip.grid.costs = ARENA_ALLOC(arena, double, grid_cell_count(&trip.grid));
    for (int i = 0; i < grid_cell_count(&trip.grid); i++) {
        trip.grid.cells[i] = random_below(&trip.random, 100) < percent;
        if (seed % 3 == 1) trip.grid.costs[i] = 1 + random_below(&trip.random, 3);
        if (seed % 3 == 2) trip.grid.costs[i] = pow(10, 6 * pow(random_between(&trip.random, 0, 1), 8));
    }
    trip.start = any_cell(&trip);
    trip.goal = any_cell(&trip);
    trip.grid.cells[grid_index(&trip.grid, trip.start)] = CELL_FREE;
    trip.grid.cells[grid_index(&trip.grid, trip.goal)] = CELL_FREE;
    return trip;
}

// Infinite unless the step is allowed.
static double price(const Grid *grid, Moves moves, Cell a, Cell b) {
    int across = abs(a.column - b.column), down = abs(a.row - b.row);
    if (across > 1 || down > 1 || !grid_is_free(grid, a) || !grid_is_free(grid, b)) return INFINITY;
    int walls = !grid_is_free(grid, (Cell){a.column, b.row}) + !grid_is_free(grid, (Cell){b.column, a.row});
    if (across && down && (moves.neighbours == 4 || walls > (moves.squeeze ? 2 : moves.cut_corners)))
        return INFINITY;
    return sqrt(across + down) * grid->cell_size * (grid_cost(grid, a) + grid_cost(grid, b)) / 2;
}

// Dijkstra's algorithm, without a heap.
static double least_cost(const Grid *grid, Moves moves, Cell from, Cell to) {
    double g[MAX_SIDE * MAX_SIDE];
    bool done[MAX_SIDE * MAX_SIDE] = {false};
    int count = grid_cell_count(grid), goal = grid_index(grid, to);
    for (int i = 0; i < MAX_SIDE * MAX_SIDE; i++) g[i] = i == grid_index(grid, from) ? 0 : INFINITY;
    for (;;) {
        int best = goal;
        for (int i = 0; i < count; i++) best = !done[i] && g[i] < g[best] ? i : best;
        if (best == goal) return g[goal];
        done[best] = true;
        Cell cell = grid_cell(grid, best);
        for (int i = 0; i < 9; i++) {
            Cell next = {cell.column + i % 3 - 1, cell.row + i / 3 - 1};
            if (!grid_contains(grid, next)) continue;
            g[grid_index(grid, next)] =
                fmin(g[grid_index(grid, next)], g[best] + price(grid, moves, cell, next));
        }
    }
}

static bool is_near(double a, double b) {
    return a == b || fabs(a - b) < 1e-9 * b;
}

// The cost of the plan's cells, which must lead from `from` to the goal. Infinite if there is no path.
static double cost_of_cells(const Trip *trip, Cell from, Plan plan) {
    if (plan.status == PLAN_NO_PATH) return INFINITY;
    ck_assert(plan.status == PLAN_SOLVED && cell_equals(plan.cells[0], from) &&
              cell_equals(plan.cells[plan.cell_count - 1], trip->goal));
    double cost = 0;
    for (int i = 1; i < plan.cell_count; i++)
        cost += price(&trip->grid, trip->moves, plan.cells[i - 1], plan.cells[i]);
    ck_assert(isfinite(cost));
    return cost;
}

static PlannerContext context_of(const Trip *trip, Arena *arena) {
    PlannerContext context = context_for_cells(trip->world, &trip->grid, arena, (Stop){0});
    context.space.moves = trip->moves;
    return context;
}

static Plan run(const Trip *trip, PlannerContext *context, const PlanOptions *options) {
    return plan_path(context, &(Problem){.start.cell = trip->start, .goal.cell = trip->goal}, options);
}

START_TEST(ara_star_starts_within_its_weight_and_ends_with_the_least) {
    Arena *arena = test_arena();
    int improved = 0;
    for (int seed = 0; seed < 900; seed++, arena_rewind(arena, 0)) {
        Trip trip = random_trip(seed, arena);
        PlannerContext context = context_of(&trip, arena);
        PlanOptions options = planner_default_options(&ara_star_planner, PRESET_DEFAULT, &context.space);
        options.heuristic_weight = (double[]){1, 1.2, 2, 5, 100}[seed % 5];
        if (seed % 7 == 0) options.heuristic = HEURISTIC_EUCLIDEAN;
        Plan plan = run(&trip, &context, &options);
        double least = least_cost(&trip.grid, trip.moves, trip.start, trip.goal);
        ck_assert(is_near(cost_of_cells(&trip, trip.start, plan), least));
        const Progress *progress = context.progress;
        if (isfinite(least)) {
            ck_assert(is_near(plan.cost, least) && progress[context.progress_count - 1].cost == plan.cost);
            ck_assert(progress[0].cost <= options.heuristic_weight * least * (1 + 1e-9));
        }
        if (context.progress_count > 1) {
            improved++;
            options.max_expansions = progress[0].expansions;
            PlannerContext hurried = context_of(&trip, arena);
            plan = run(&trip, &hurried, &options);
            ck_assert(plan.limit == PLAN_OUT_OF_EXPANSIONS && progress[1].cost < progress[0].cost);
            ck_assert(is_near(cost_of_cells(&trip, trip.start, plan), progress[0].cost));
        }
        world_release(trip.world);
    }
    ck_assert_int_gt(improved, 100);
}

// Clips the line to each cell's square. Infinite if it enters a blocked one.
static double price_of_line(const Grid *grid, Cell a, Cell b) {
    double cost = 0, dx = b.column - a.column, dy = b.row - a.row;
    for (int i = 0; i < grid_cell_count(grid); i++) {
        double x = grid_cell(grid, i).column - a.column, y = grid_cell(grid, i).row - a.row;
        if ((dx == 0 && x != 0) || (dy == 0 && y != 0)) continue;
        double enters = fmax(dx != 0 ? x / dx - 0.5 / fabs(dx) : 0, dy != 0 ? y / dy - 0.5 / fabs(dy) : 0);
        double leaves = fmin(dx != 0 ? x / dx + 0.5 / fabs(dx) : 1, dy != 0 ? y / dy + 0.5 / fabs(dy) : 1);
        double share = fmin(leaves, 1) - fmax(enters, 0);
        if (share > 1e-9) cost += grid->cells[i] ? INFINITY : share * grid_cost(grid, grid_cell(grid, i));
    }
    return cost * hypot(dx, dy) * grid->cell_size;
}

START_TEST(theta_star_has_free_lines_that_cost_no_more_than_steps) {
    Arena *arena = test_arena();
    int cheaper = 0;
    for (int seed = 0; seed < 900; seed++, arena_rewind(arena, 0)) {
        if (seed % 4 == 3) continue;
        Trip trip = random_trip(seed, arena);
        PlannerContext context = context_of(&trip, arena);
        PlanOptions options = planner_default_options(&theta_star_planner, PRESET_DEFAULT, &context.space);
        options.heuristic_weight = seed % 5 ? 1 : 1.5;
        Plan plan = run(&trip, &context, &options);
        double least = least_cost(&trip.grid, trip.moves, trip.start, trip.goal), cost = 0;
        ck_assert(isfinite(cost_of_cells(&trip, trip.start, plan)) == isfinite(least));
        for (int i = 1; i < plan.state_count; i++)
            cost += price_of_line(&trip.grid, plan.states[i - 1].cell, plan.states[i].cell);
        ck_assert(is_near(plan.cost, cost) && cost <= options.heuristic_weight * least * (1 + 1e-9));
        cheaper += isfinite(least) && cost < 0.99 * least;
        world_release(trip.world);
    }
    ck_assert_int_gt(cheaper, 200);
}

// The robot jumps about, and cells close, open and change their cost.
START_TEST(dstar_lite_repairs_its_search_after_any_change) {
    Arena *arena = test_arena();
    for (int seed = 0; seed < 150; seed++, arena_rewind(arena, 0)) {
        Trip trip = random_trip(seed, arena);
        PlannerContext context = context_of(&trip, arena);
        DStarLite search;
        Heuristic heuristic = seed % 5 ? default_heuristic(trip.moves) : HEURISTIC_EUCLIDEAN;
        ck_assert(dstar_lite_create(&search, &context, &trip.grid, heuristic, trip.start, trip.goal));
        for (int round = 0; round < 25; round++) {
            Cell robot = any_cell(&trip);
            for (int i = 0; i < 4; i++) {
                Cell cell = i < 3 ? any_cell(&trip) : robot;
                int index = grid_index(&trip.grid, cell);
                trip.grid.cells[index] = i == 0;
                if (trip.grid.costs) trip.grid.costs[index] = 1 + random_below(&trip.random, 9);
                dstar_lite_cell_changed(&search, cell);
            }
            Plan plan = dstar_lite_plan(&search, robot, INT64_MAX);
            ck_assert(is_near(cost_of_cells(&trip, robot, plan),
                              least_cost(&trip.grid, trip.moves, robot, trip.goal)));
        }
        world_release(trip.world);
    }
}

static void see_from(const Trip *trip, Cell robot, double sight, Grid *known) {
    for (int i = 0; i < grid_cell_count(known); i++) {
        Cell cell = grid_cell(known, i);
        if (hypot(cell.column - robot.column, cell.row - robot.row) <= fmax(sight, 1.5))
            known->cells[i] = trip->grid.cells[i];
    }
}

// Follows the trace with a belief of its own. Every plan must be a cheapest one for that belief.
static void check_each_plan(const Trip *trip, PlannerContext *context, double sight, Plan plan) {
    const Trace *trace = context->trace;
    uint8_t cells[MAX_SIDE * MAX_SIDE] = {0};
    Grid known = trip->grid;
    known.cells = cells;
    Cell robot = trip->start;
    see_from(trip, robot, sight, &known);
    int moves = 0, searches = 0, obstacles = 0, count = trace->count - (plan.status == PLAN_SOLVED);
    ck_assert_int_eq(trace->count, trace->total);
    for (const TraceEvent *event = trace->events; event < trace->events + count; event++) {
        searches += event->type == TRACE_RESTART;
        obstacles += event->type == TRACE_OBSTACLE;
        if (event->type == TRACE_PATH)
            ck_assert(is_near(event->g, least_cost(&known, trip->moves, robot, trip->goal)));
        if (event->type != TRACE_MOVE) continue;
        robot = trace_event_state(trace, event, 0).cell;
        see_from(trip, robot, sight, &known);
        ck_assert(plan.status != PLAN_SOLVED || cell_equals(robot, plan.cells[++moves]));
    }
    for (int i = 0; i < grid_cell_count(&known); i++) obstacles -= cells[i];
    ck_assert(obstacles == 0 && context->replans == searches - 1);
}

START_TEST(with_sight_every_plan_is_a_cheapest_one) {
    Arena *arena = test_arena();
    int64_t replans = 0;
    for (int seed = 0; seed < 400; seed++, arena_rewind(arena, 0)) {
        Trip trip = random_trip(seed, arena);
        PlannerContext context = context_of(&trip, arena);
        Trace trace;
        ck_assert(trace_create(&trace, &context.space, TRACE_CAPACITY, arena));
        context.trace = &trace;
        PlanOptions options = planner_default_options(_i ? &grid_astar_planner : &dstar_lite_planner,
                                                      PRESET_DEFAULT, &context.space);
        options.sight = (double[]){1, 2, 2.5, 5, 1000}[seed % 5];
        Plan plan = run(&trip, &context, &options);
        double cost = cost_of_cells(&trip, trip.start, plan);
        ck_assert(isfinite(cost) == isfinite(least_cost(&trip.grid, trip.moves, trip.start, trip.goal)));
        ck_assert(isinf(cost) || is_near(plan.cost, cost));
        check_each_plan(&trip, &context, options.sight, plan);
        replans += context.replans;
        world_release(trip.world);
    }
    ck_assert_int_gt(replans, 300);
}

START_TEST(a_full_arena_is_reported) {
    const Planner *tried[] = {&ara_star_planner, &theta_star_planner, &dstar_lite_planner,
                              &grid_astar_planner};
    Arena *arena = test_arena();
    Trip trip = {world_create_grid(40, 40, 1), .moves = DEFAULT_MOVES, .start = {5, 20}, .goal = {35, 20}};
    trip.grid = trip.world->grid;
    for (int row = 1; row < 40; row++) trip.grid.cells[row * 40 + 20] = CELL_BLOCKED;
    Plan plan = {.status = PLAN_OUT_OF_MEMORY};
    for (size_t bytes = 0; plan.status == PLAN_OUT_OF_MEMORY; bytes += 496, arena_rewind(arena, 0)) {
        Arena small = arena_from_memory(arena_alloc(arena, bytes, 1), bytes);
        PlannerContext context = context_of(&trip, &small);
        PlanOptions options = planner_default_options(tried[_i], PRESET_DEFAULT, &context.space);
        options.sight = _i >= 2 ? 3 : 0;
        plan = run(&trip, &context, &options);
        if (plan.status != PLAN_OUT_OF_MEMORY) ck_assert(isfinite(cost_of_cells(&trip, trip.start, plan)));
    }
    world_release(trip.world);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, ara_star_starts_within_its_weight_and_ends_with_the_least);
    tcase_add_test(tests, theta_star_has_free_lines_that_cost_no_more_than_steps);
    tcase_add_test(tests, dstar_lite_repairs_its_search_after_any_change);
    tcase_add_loop_test(tests, with_sight_every_plan_is_a_cheapest_one, 0, 2);
    tcase_add_loop_test(tests, a_full_arena_is_reported, 0, 4);
}
