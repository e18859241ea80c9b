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

        GridPlanner astar = grid_planner_create("grid_astar", world);
        PlannerContext context = context_for_cells(world, grid, test_arena(), (Stop){0});
        Plan plan = query.ends_beside_goal ? grid_astar_to_neighbour(&context, query.start, query.goal)
                                           : grid_planner_run(&astar, query.start, query.goal, context.arena);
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
        GridPlanner astar = grid_planner_create("grid_astar", world);
        ck_assert_int_eq(grid_planner_run(&astar, ends[i], ends[i ^ 1], arena).cell_count, 8192);
        ck_assert_int_eq(astar.expansions, 8191);
        ck_assert_uint_lt(arena->used, 8 << 20);
    }
    world_release(world);
}

START_TEST(says_why_it_failed) {
    World *world = world_create_grid(100, 100, 1);
    const Grid *grid = &world->grid;
    for (int row = 0; row < 100; row++) grid->cells[grid_index(grid, (Cell){50, row})] = CELL_UNKNOWN;
    GridPlanner astar = grid_planner_create("grid_astar", world);
    ck_assert_int_eq(grid_planner_run(&astar, (Cell){50, 0}, (Cell){0}, test_arena()).status,
                     PLAN_INVALID_START);
    ck_assert_int_eq(grid_planner_run(&astar, (Cell){0}, (Cell){50, 0}, test_arena()).status,
                     PLAN_INVALID_GOAL);
    ck_assert_int_eq(grid_planner_run(&astar, (Cell){0}, (Cell){0, -1}, test_arena()).status,
                     PLAN_INVALID_GOAL);
    check_failures(&astar, (GridQuery){{3, 4}, .goal = {99, 4}}, 5000, (Cell){4, 4});
    world_release(world);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, finds_what_dijkstra_finds);
    tcase_add_test(tests, crosses_a_huge_open_map_in_one_line);
    tcase_add_test(tests, says_why_it_failed);
}
