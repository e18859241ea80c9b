// The public samples: their cells and frames, and the planners on them.
#include <string.h>

#include "engine/referee/referee.h"
#include "tests/support/grid_plans.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"

// Counted with Pillow and NumPy. The checksum adds up each cell's index times its Occupancy.
static const struct {
    const char *map, *image;
    int columns, rows, blocked, unknown;
    int64_t checksum;
    double cell_size;
    Pose origin;
    const char *warning;
} grids[] = {
    {"ros/depot/depot.yaml", "ros/depot/depot.pgm", 604, 307, 5947, 0, 588426446, 0.05,
     .warning = "8894 cells"},
    {"ros/depot_speed/depot_speed.yaml", "ros/depot_speed/depot_speed.pgm", 604, 307, 3735, 181693,
     34072722991, 0.05, .warning = "scale mode"},
    {"ros/izs-carpark-top/map.yaml", "ros/izs-carpark-top/map.png", 2420, 3347, 179982, 407859, 3684630586366,
     .cell_size = 0.02},
    {"ros/kurzer_demo/map.yaml", "ros/kurzer_demo/map_demo.png", 80, 80, 123, 0, 444493, .cell_size = 1},
    {"ros/stata_basement/stata_basement.yaml",
     "ros/stata_basement/stata_basement.png",
     1730,
     1300,
     18384,
     1920338,
     4427862353380,
     0.0504,
     {25.9, 48.5, 3.14},
     "yaw of 3.14"},
    {"ros/tb3_sandbox/tb3_sandbox.yaml", "ros/tb3_sandbox/tb3_sandbox.pgm", 384, 384, 870, 138683,
     20564369066, 0.05, .origin = {-10, -10, 0}},
    {"ros/testmap/testmap.yaml", "ros/testmap/testmap.png", 10, 10, 29, 0, 1566, 0.1, {2, 3, 1}, "yaw of 1"},
    {"ros/testmap/testmap.pgm", NULL, 10, 10, 29, 0, 1566, 1, .warning = "without a YAML"},
    {"ros/testmap/testmap.bmp", NULL, 10, 10, 29, 0, 1566, 1, .warning = "without a YAML"},
    {"movingai/Berlin_1_256.map", NULL, 256, 256, 17996, 0, 546333425, .cell_size = 1},
    {"movingai/Boston_2_256.map", NULL, 256, 256, 16919, 0, 522101968, .cell_size = 1},
    {"movingai/arena.map", NULL, 49, 49, 347, 0, 407695, .cell_size = 1},
    {"movingai/maze512-32-9.map", NULL, 512, 512, 8352, 0, 1054133480, .cell_size = 1},
    {"movingai/random-64-64-20.map", NULL, 64, 64, 826, 0, 1764957, .cell_size = 1},
    {"movingai/warehouse-10-20-10-2-1.map", NULL, 161, 63, 4444, 0, 22535524, .cell_size = 1},
};

START_TEST(a_grid_has_the_right_cells_and_frame) {
    Scene scene = sample_read(grids[_i].map, grids[_i].image);
    const Grid *grid = &scene.world->grid;
    int counts[3] = {0};
    int64_t checksum = 0;
    for (int i = 0; i < grid_cell_count(grid); i++) {
        counts[grid->cells[i]]++;
        checksum += (int64_t)i * grid->cells[i];
    }
    ck_assert(grid->columns == grids[_i].columns && grid->rows == grids[_i].rows &&
              grid->cell_size == grids[_i].cell_size);
    ck_assert(counts[CELL_BLOCKED] == grids[_i].blocked && counts[CELL_UNKNOWN] == grids[_i].unknown);
    ck_assert_int_eq(checksum, grids[_i].checksum);
    ck_assert_mem_eq(&scene.world->origin, &grids[_i].origin, sizeof(Pose));
    ck_assert(grids[_i].warning ? strstr(scene.warnings.data, grids[_i].warning) != NULL
                                : scene.warnings.length == 0);
    scene_free(&scene);
}

// Plain A* needs minutes for the maze, so it takes every 200th of those here, and `grid_bench 1` all.
START_TEST(the_grid_planners_find_the_published_lengths) {
    Scene scene = sample_read(movingai_samples[_i].scenarios, movingai_samples[_i].map);
    int count = scene_problem_count(&scene);
    ck_assert(count == movingai_samples[_i].count && scene.warnings.length == 0);
    GridPlanner astar = grid_planner_create("grid_astar", scene.world),
                jps = grid_planner_create("jps", scene.world);
    Arena *arena = test_arena();
    for (int i = 0; i < count; i++) {
        SceneProblem problem = scene_problem(&scene, i);
        Cell start = problem.start_cell, goal = problem.goal_cell;
        ck_assert_double_eq_tol(grid_planner_run(&jps, start, goal, arena).length, problem.optimal_length,
                                1e-3);
        if (count <= 1000 || i % 200 == 0)
            ck_assert_double_eq_tol(grid_planner_run(&astar, start, goal, arena).length,
                                    problem.optimal_length, 1e-3);
        arena_rewind(arena, 0);
    }
    grid_planner_destroy(&jps);
    scene_free(&scene);
}

// Returns the length of the path.
static double check_solved(const Scene *scene) {
    ck_assert(scene_problem_count(scene) == 1 && scene->warnings.length == 0);
    SceneProblem given = scene_problem(scene, 0);
    const World *world = scene->world;
    Arena *arena = test_arena();
    CollisionMap *map;
    collision_map_create(world, collision_map_spacing(world, given.vehicle.body), arena, (Stop){0}, &map);
    PathRequirements requirements = {&given.vehicle, map, state_within(world, given.start),
                                     state_within(world, given.goal), .tolerance = DEFAULT_TOLERANCE};
    PlannerContext query = context_for_vehicle(requirements.vehicle, map, 0, arena, (Stop){0});
    PlanOptions options = plan_default_options(&query.space);
    Problem problem = vehicle_problem(requirements.start, requirements.goal, requirements.tolerance);
    Plan plan = plan_path(&query, &problem, &options);
    ck_assert_msg(plan.status == PLAN_SOLVED, "%s", plan.reason);
    Verdict verdict = referee_judge_segments(&requirements, plan.path);
    ck_assert_int_eq(verdict.fault.kind, FAULT_NONE);
    collision_map_destroy(map);
    return path_length(plan.path);
}

START_TEST(a_tpcap_case_is_solved) {
    Scene scene = sample_read(tpcap_samples[_i].file, NULL);
    ck_assert_int_eq(scene.world->polygon_count, tpcap_samples[_i].polygons);
    ck_assert_int_eq(scene.world->vertex_count, tpcap_samples[_i].vertices);
    check_solved(&scene);
    scene_free(&scene);
}

START_TEST(a_dynobench_path_is_about_as_short_as_published) {
    Scene scene = sample_read(dynobench_samples[_i].file, NULL);
    ck_assert_int_eq(scene.world->polygon_count, dynobench_samples[_i].polygons);
    ck_assert_double_le(check_solved(&scene), 1.1 * dynobench_samples[_i].published_length);
    scene_free(&scene);
}

void add_tests(TCase *tests) {
    if (!samples_are_present()) return;
    tcase_add_loop_test(tests, a_grid_has_the_right_cells_and_frame, 0, sizeof grids / sizeof *grids);
    tcase_add_loop_test(tests, the_grid_planners_find_the_published_lengths, 0, MOVINGAI_SAMPLES);
    tcase_add_loop_test(tests, a_tpcap_case_is_solved, 0, TPCAP_SAMPLES);
    tcase_add_loop_test(tests, a_dynobench_path_is_about_as_short_as_published, 0, DYNOBENCH_SAMPLES);
}
