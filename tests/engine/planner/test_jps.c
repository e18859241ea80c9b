#include "engine/planner/grid/jump_map.h"

#include "engine/support/random.h"
#include "engine/world/world.h"
#include "tests/engine/planner/grid_oracle.h"

// Around the sizes of a byte, of one scan and of a word.
static const int awkward_sides[] = {1, 2, 7, 8, 9, 55, 56, 57, 58, 63, 64, 65, 112, 113, 127, 128, 129};
enum { AWKWARD_COUNT = sizeof awkward_sides / sizeof *awkward_sides };

// From a few specks, between which runs are long, to a maze of them.
static World *random_world(Random *random, int columns, int rows) {
    World *world = world_create_grid(columns, rows, 0.5);
    double density = 0.4 * pow(random_between(random, 0, 1), 3);
    for (int i = 0; i < columns * rows; i++) {
        if (random_between(random, 0, 1) < density)
            world->grid.cells[i] = i % 2 ? CELL_BLOCKED : CELL_UNKNOWN;
    }
    return world;
}

static GridQuery random_query(Random *random, const Grid *grid) {
    GridQuery query = {.start = grid_cell(grid, random_below(random, grid_cell_count(grid)))};
    query.goal = grid_cell(grid, random_below(random, grid_cell_count(grid)));
    return query;
}

// Returns how many of its queries have a way.
static int compare_on(Random *random, int columns, int rows) {
    World *world = random_world(random, columns, rows);
    const Grid *grid = &world->grid;
    GridPlanner astar = grid_planner_create("grid_astar", world), jps = grid_planner_create("jps", world);
    int solved = 0;
    for (int i = 0; i < 12; i++) {
        GridQuery query = random_query(random, grid);
        Arena *arena = test_arena();
        Plan plain = grid_planner_run(&astar, query.start, query.goal, arena);
        Plan plan = grid_planner_run(&jps, query.start, query.goal, arena);
        ck_assert_int_eq(plan.status, plain.status);
        if (plan.status != PLAN_SOLVED) continue;
        ck_assert_double_eq(plan.length, plain.length);
        check_way(grid, query, plan,
                  columns * rows <= ORACLE_MAX_CELLS ? dijkstra(grid, query) : plain.length);
        solved++;
    }
    grid_planner_destroy(&jps);
    world_release(world);
    return solved;
}

START_TEST(finds_what_astar_and_dijkstra_find) {
    Random random = random_from_seed(1);
    int solved = 0, pairs = AWKWARD_COUNT * AWKWARD_COUNT;
    for (int i = 0; i < 2 * pairs; i++)
        solved +=
            compare_on(&random, awkward_sides[i % AWKWARD_COUNT], awkward_sides[i % pairs / AWKWARD_COUNT]);
    ck_assert(solved > 4000 && solved < 6500);
}

START_TEST(crosses_a_huge_open_map_in_one_expansion) {
    World *world = world_create_grid(8192, 8192, 1);
    GridPlanner jps = grid_planner_create("jps", world);
    ck_assert_uint_lt(jump_map_precomputation.bytes(jps.precomputed), 17 << 20);
    Arena *arena = test_arena();
    Plan plan = grid_planner_run(&jps, (Cell){8191, 3000}, (Cell){0}, arena);
    ck_assert(plan.cell_count == 8192 && jps.expansions == 1);
    ck_assert_double_eq_tol(plan.length, 5191 + 3000 * sqrt(2), 1e-9);
    ck_assert_uint_lt(arena->used, 100000);
    grid_planner_destroy(&jps);
    world_release(world);
}

// Pillars, and a wall down column 98.
static World *walled_hall(void) {
    World *world = world_create_grid(100, 100, 1);
    for (int i = 0; i < 100 * 100; i++) world->grid.cells[i] = i % 100 == 98 || (i % 2 && i / 100 % 2);
    return world;
}

START_TEST(says_why_it_failed) {
    World *world = walled_hall();
    GridPlanner jps = grid_planner_create("jps", world);
    check_failures(&jps, (GridQuery){.goal = {99, 0}}, 49 * 50, (Cell){2, 0});
    grid_planner_destroy(&jps);
    world_release(world);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, finds_what_astar_and_dijkstra_find);
    tcase_add_test(tests, crosses_a_huge_open_map_in_one_expansion);
    tcase_add_test(tests, says_why_it_failed);
}
