#include "engine/planner/grid/grid_astar.h"

#include "engine/support/random.h"
#include "engine/world/world.h"
#include "tests/engine/planner/grid_oracle.h"

enum { MAX_SIDE = 24 };

START_TEST(finds_what_dijkstra_finds) {
    int solved = 0;
    for (uint64_t seed = 0; seed < 1000; seed++) {
        Random random = random_from_seed(seed);
        int columns = 1 + random_below(&random, MAX_SIDE), percent = random_below(&random, 45);
        World *world = world_create_grid(columns, 1 + random_below(&random, MAX_SIDE), 2.5);
        Grid *grid = &world->grid;
        for (int i = 0; i < grid_cell_count(grid); i++) grid->cells[i] = random_below(&random, 100) < percent;
        GridQuery query = {.ends_beside_goal = seed % 2};
        query.start = grid_cell(grid, random_below(&random, grid_cell_count(grid)));
        query.goal = grid_cell(grid, random_below(&random, grid_cell_count(grid)));
        grid->cells[grid_index(grid, query.goal)] = query.ends_beside_goal && seed % 4 == 1;
        grid->cells[grid_index(grid, query.start)] = CELL_FREE;

        GridPlan plan = grid_astar(grid, query, test_arena());
        double shortest = dijkstra(grid, query);
        ck_assert_int_eq(plan.status, isinf(shortest) ? PLAN_NO_PATH : PLAN_SOLVED);
        if (plan.status == PLAN_SOLVED) check_way(grid, query, plan, shortest);
        solved += plan.status == PLAN_SOLVED;
        world_release(world);
    }
    ck_assert(solved > 500 && solved < 950);
}

START_TEST(crosses_a_huge_open_map_in_one_line) {
    World *world = world_create_grid(8192, 8192, 1);
    Cell ends[] = {{0, 0}, {8191, 3000}, {0, 8191}, {5000, 0}};
    for (int i = 0; i < 4; i++) {
        Arena *arena = test_arena();
        GridPlan plan = grid_astar(&world->grid, (GridQuery){.start = ends[i], .goal = ends[i ^ 1]}, arena);
        ck_assert_int_eq(plan.cell_count, 8192);
        ck_assert_int_eq(plan.expansions, 8191);
        ck_assert_uint_lt(arena->used, 8 << 20);
    }
    world_release(world);
}

static bool always(void *context) {
    (void)context;
    return true;
}

START_TEST(says_why_it_failed) {
    World *world = world_create_grid(100, 100, 1);
    const Grid *grid = &world->grid;
    for (int row = 0; row < 100; row++) grid->cells[grid_index(grid, (Cell){50, row})] = CELL_UNKNOWN;
    ck_assert_int_eq(grid_astar(grid, (GridQuery){.start = {50, 0}}, test_arena()).status,
                     PLAN_INVALID_START);
    ck_assert_int_eq(grid_astar(grid, (GridQuery){.goal = {50, 0}}, test_arena()).status, PLAN_INVALID_GOAL);
    ck_assert_int_eq(grid_astar(grid, (GridQuery){.goal = {0, -1}}, test_arena()).status, PLAN_INVALID_GOAL);

    GridQuery query = {.start = {3, 4}, .goal = {99, 4}, .max_trace = 2};
    GridPlan plan = grid_astar(grid, query, test_arena());
    ck_assert(plan.status == PLAN_NO_PATH && plan.expansions == 5000 && plan.trace_count == 2);
    ck_assert(cell_equals(plan.trace[0], query.start) && cell_equals(plan.trace[1], (Cell){4, 4}));
    for (size_t bytes = 0; bytes < 40000; bytes += 1600) {
        Arena small = arena_from_memory(arena_alloc(test_arena(), bytes, 1), bytes);
        ck_assert_int_eq(grid_astar(grid, query, &small).status, PLAN_OUT_OF_MEMORY);
    }
    query.max_expansions = 77;
    plan = grid_astar(grid, query, test_arena());
    ck_assert(plan.status == PLAN_OUT_OF_EXPANSIONS && plan.expansions == 77);
    query.stop.requested = always;
    ck_assert_int_eq(grid_astar(grid, query, test_arena()).status, PLAN_STOPPED);
    world_release(world);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, finds_what_dijkstra_finds);
    tcase_add_test(tests, crosses_a_huge_open_map_in_one_line);
    tcase_add_test(tests, says_why_it_failed);
}
