// The guarantees of the basic grid searches, with costs and each rule for moves.
#include "engine/referee/cell_referee.h"
#include "tests/support/grid_plans.h"
#include "tests/support/suite.h"

enum { MAX_SIDE = 14, MAX_CELLS = MAX_SIDE * MAX_SIDE };

static const Moves rules[] = {
    {4, false, false}, {8, false, false}, {8, true, false}, {8, false, true}, {4, true, true}};

typedef struct Case {
    World *world;
    Moves moves;
    Cell start, goal;
} Case;

static Case random_case(uint64_t seed) {
    Random random = random_from_seed(seed);
    int columns = 1 + random_below(&random, MAX_SIDE), percent = random_below(&random, 50);
    World *world = world_create_grid(columns, 1 + random_below(&random, MAX_SIDE), 0.3);
    Grid *grid = &world->grid;
    for (int i = 0; i < grid_cell_count(grid); i++) {
        grid->cells[i] = random_below(&random, 100) < percent;
        // The last kind mixes costs that are too far apart for the open list's floats.
        int draw = random_below(&random, 1000);
        double costs[] = {1, 1 + draw % 9, 1 + draw / 700.0, draw < 400 ? WORLD_MAX_COST : 1 + draw / 1e5};
        ck_assert(world_set_cost(world, grid_cell(grid, i), costs[seed % 4]));
    }
    int start = random_below(&random, grid_cell_count(grid)),
        goal = random_below(&random, grid_cell_count(grid));
    grid->cells[start] = grid->cells[goal] = CELL_FREE;
    return (Case){world, rules[seed % 5], grid_cell(grid, start), grid_cell(grid, goal)};
}

// Infinite unless the step is allowed. It shares no code with cell_moves.h.
static double price_of(const Case *c, Cell a, Cell b) {
    const Grid *grid = &c->world->grid;
    int across = abs(a.column - b.column), down = abs(a.row - b.row);
    if (across > 1 || down > 1 || !grid_is_free(grid, a) || !grid_is_free(grid, b)) return INFINITY;
    if (across + down == 2) {
        bool one = grid_is_free(grid, (Cell){a.column, b.row}),
             other = grid_is_free(grid, (Cell){b.column, a.row});
        bool passes = (one && other) || (c->moves.cut_corners && (one || other)) || c->moves.squeeze;
        if (c->moves.neighbours == 4 || !passes) return INFINITY;
    }
    return hypot(across, down) * grid->cell_size * (grid_cost(grid, a) + grid_cost(grid, b)) / 2;
}

// Bellman and Ford's algorithm.
static double least(const Case *c, bool counts_steps) {
    const Grid *grid = &c->world->grid;
    double best[MAX_CELLS];
    for (int i = 0; i < MAX_CELLS; i++) best[i] = i == grid_index(grid, c->start) ? 0 : INFINITY;
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (int i = 0; i < 9 * grid_cell_count(grid); i++) {
            Cell from = grid_cell(grid, i / 9), to = {from.column + i % 3 - 1, from.row + i % 9 / 3 - 1};
            double price = price_of(c, from, to), sum = best[i / 9] + (counts_steps ? 1 : price);
            if (isinf(price) || sum >= best[grid_index(grid, to)]) continue;
            best[grid_index(grid, to)] = sum;
            has_changed = true;
        }
    }
    return best[grid_index(grid, c->goal)];
}

static double price_of_way(const Case *c, const Cell *cells, int count) {
    if (!cell_equals(cells[0], c->start) || !cell_equals(cells[count - 1], c->goal)) return INFINITY;
    double sum = 0;
    for (int i = 1; i < count; i++) sum += price_of(c, cells[i - 1], cells[i]);
    return sum;
}

static PlannerContext context_of(const Case *c) {
    PlannerContext context = context_for_cells(c->world, &c->world->grid, test_arena(), (Stop){0});
    context.space.moves = c->moves;
    return context;
}

// Checks what holds for every planner: a legal way with its true cost, if there is a way.
static Plan solve(const Case *c, const char *name, Heuristic heuristic, double weight, double least_cost) {
    PlannerContext context = context_of(c);
    PlanOptions options = planner_default_options(planner_named(name), PRESET_DEFAULT, &context.space);
    options.heuristic = (int)heuristic;
    options.heuristic_weight = weight;
    Plan plan = plan_search(&context, &(Problem){.start.cell = c->start, .goal.cell = c->goal}, &options);
    ck_assert_int_eq(plan.status, isinf(least_cost) ? PLAN_NO_PATH : PLAN_SOLVED);
    if (plan.status == PLAN_SOLVED)
        ck_assert_double_eq_tol(plan.cost, price_of_way(c, plan.cells, plan.cell_count),
                                1e-12 * (1 + plan.cost));
    if (weight > 1) ck_assert_int_le(context.expansions, grid_cell_count(&c->world->grid));
    return plan;
}

START_TEST(each_search_keeps_its_guarantee) {
    int solved = 0, dearer = 0;
    for (uint64_t seed = 0; seed < 400; seed++) {
        Case c = random_case(seed);
        double cheapest = least(&c, false), bound = cheapest * (1 + 1e-10);
        solve(&c, "dfs", HEURISTIC_ZERO, 0, cheapest);
        Plan fewest = solve(&c, "bfs", HEURISTIC_ZERO, 0, cheapest);
        if (!isinf(cheapest)) ck_assert_int_eq(fewest.cell_count - 1, (int)least(&c, true));
        ck_assert(solve(&c, "dijkstra", HEURISTIC_ZERO, 0, cheapest).cost <= bound);
        for (int i = 0; i < 16; i++) {
            Heuristic heuristic = (Heuristic)(i % 4);
            double weight = (double[]){0.5, 1, 1.2, 4}[i / 4];
            double factor = heuristic == HEURISTIC_MANHATTAN && c.moves.neighbours == 8 ? sqrt(2) : 1;
            if (heuristic == HEURISTIC_ZERO) factor = 0;
            double cost = solve(&c, "grid_astar", heuristic, factor != 0 ? weight : 1, cheapest).cost;
            ck_assert(cost <= bound * fmax(1, weight * factor));
            dearer += cost > bound;
        }
        solved += !isinf(cheapest);
        world_release(c.world);
    }
    ck_assert(solved > 250 && solved < 390 && dearer > 50);
}

START_TEST(the_referee_accepts_exactly_the_legal_ways) {
    int seen[CELL_FAULT_GOAL_MISSED + 1] = {0};
    for (uint64_t seed = 0; seed < 4000; seed++) {
        Case c = random_case(seed);
        Random random = random_from_seed(~seed);
        Cell cells[4] = {seed % 17 ? c.start : c.goal};
        for (int i = 1, reach = seed % 7 ? 1 : 2; i < 4; i++)
            cells[i] = (Cell){cells[i - 1].column + random_below(&random, 2 * reach + 1) - reach,
                              cells[i - 1].row + random_below(&random, 3) - 1};
        if (seed % 11) c.goal = cells[3];
        CellWay way = {&c.world->grid, c.moves, c.start, c.goal, cells, .count = 4};
        CellVerdict verdict = referee_judge_cells(&way);
        double price = price_of_way(&c, cells, 4);
        ck_assert((verdict.fault == CELL_FAULT_NONE) == !isinf(price));
        if (!isinf(price))
            ck_assert_double_eq_tol(cell_way_measure(&way, verdict).cost, price, 1e-12 * (1 + price));
        seen[verdict.fault]++;
        world_release(c.world);
    }
    for (int fault = 0; fault <= CELL_FAULT_GOAL_MISSED; fault++) ck_assert_int_gt(seen[fault], 10);
}

static bool always(void *context) {
    (void)context;
    return true;
}

START_TEST(each_search_ends_at_its_limits) {
    World *world = world_create_grid(100, 100, 1);
    for (int row = 0; row < 100; row++) world->grid.cells[row * 100 + 50] = CELL_BLOCKED;
    Cell start = {3, 4}, goal = {99, 4};
    for (int i = 0; i < 3; i++) {
        GridPlanner planner = grid_planner_create((const char *[]){"bfs", "dfs", "dijkstra"}[i], world);
        ck_assert_int_eq(grid_planner_run(&planner, start, goal, test_arena()).status, PLAN_NO_PATH);
        ck_assert_int_eq(planner.expansions, 5000);
        for (size_t bytes = 0; bytes < 50000; bytes += 1600) {
            Arena small = arena_from_memory(arena_alloc(test_arena(), bytes, 1), bytes);
            ck_assert_int_eq(grid_planner_run(&planner, start, goal, &small).status, PLAN_OUT_OF_MEMORY);
        }
        planner.stop.requested = always;
        ck_assert_int_eq(grid_planner_run(&planner, start, goal, test_arena()).status, PLAN_STOPPED);
    }
    world_release(world);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, each_search_keeps_its_guarantee);
    tcase_add_test(tests, the_referee_accepts_exactly_the_legal_ways);
    tcase_add_test(tests, each_search_ends_at_its_limits);
}
