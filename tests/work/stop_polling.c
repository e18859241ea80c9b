// However large the world, no phase of a plan or a check works for long without asking its stop.
#include "tests/support/suite.h"

#include "engine/planner/grid/jump_map.h"
#include "engine/planner/hybrid/hybrid.h"
#include "engine/planner/sampling/prm.h"
#include "engine/referee/referee.h"
#include "engine/world/raster.h"
#include "tests/support/grid_plans.h"

// In basic blocks, of which a processor runs about a million in a millisecond or two.
enum { MOST_BETWEEN_QUESTIONS = 5000000, LONG_ENOUGH = 12 * MOST_BETWEEN_QUESTIONS };

static int64_t blocks, blocks_at_last_question, longest_silence;

// The compiler calls this in each basic block of the engine.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
void __sanitizer_cov_trace_pc(void) {
    blocks++;
}

static bool is_time_up(void *context) {
    (void)context;
    if (blocks - blocks_at_last_question > longest_silence)
        longest_silence = blocks - blocks_at_last_question;
    blocks_at_last_question = blocks;
    return blocks > LONG_ENOUGH;
}

static Stop start_counting(void) {
    blocks = blocks_at_last_question = longest_silence = 0;
    return (Stop){is_time_up, NULL};
}

// The work after a stop was requested counts as one silence, whether it asks again or not.
static void expect_steady_questions(void) {
    is_time_up(NULL);
    ck_assert_int_gt(blocks, MOST_BETWEEN_QUESTIONS); // or the case is too small to tell
    ck_assert_int_le(longest_silence, MOST_BETWEEN_QUESTIONS);
    ck_assert_int_le(blocks, LONG_ENOUGH + MOST_BETWEEN_QUESTIONS);
}

// The largest grid, with a row of posts along the top. A wall shuts off the right-hand end.
static World *largest_grid(void) {
    World *world = world_create_grid(8192, 8192, 0.25);
    Grid *grid = &world->grid;
    for (int i = 0; i < 8192; i++) {
        grid->cells[grid_index(grid, (Cell){i, 1})] = i % 4 == 3 ? CELL_BLOCKED : CELL_FREE;
        grid->cells[grid_index(grid, (Cell){8000, i})] = CELL_BLOCKED;
        grid->cells[grid_index(grid, (Cell){7999, i})] = CELL_BLOCKED;
    }
    return world;
}

// One polygon with all the vertices that a world may have: a disc with spikes, in a field of 60 m.
static World *spiked_disc(double spike_length) {
    enum { COUNT = WORLD_MAX_VERTICES - 1 };
    World *world = world_create_polygons((Vec){60, 60}, 1, COUNT);
    world->polygons[0] = (Polygon){world->vertices, COUNT};
    for (int i = 0; i < COUNT; i++) {
        Vec outwards = vec_scale(angle_direction(2 * PI * i / COUNT), 10 + i % 2 * spike_length);
        world->vertices[i] = vec_add((Vec){30, 30}, outwards);
    }
    return world;
}

static CollisionMap *map_of(World *world, const Vehicle *vehicle, Stop stop) {
    CollisionMap *map;
    collision_map_create(world, collision_map_spacing(world, vehicle->body), test_arena(), stop, &map);
    world_release(world);
    return map;
}

START_TEST(making_a_collision_map) {
    World *world = _i == 0 ? largest_grid() : spiked_disc(_i == 1 ? 0.1 : 8);
    collision_map_destroy(map_of(world, vehicle_preset("diff_drive"), start_counting()));
    expect_steady_questions();
}

START_TEST(cutting_polygons_into_cells) {
    World *world = spiked_disc(8);
    World *raster;
    world_rasterise(world, _i ? 0.01 : 20, test_arena(), start_counting(), &raster);
    world_release(raster);
    expect_steady_questions();
    world_release(world);
}

START_TEST(searching_a_grid) {
    World *world = largest_grid();
    PlannerContext context = context_for_cells(world, &world->grid, NULL, start_counting());
    jump_map_precomputation.destroy(jump_map_precomputation.create(&context));
    expect_steady_questions();

    for (const Planner *const *row = planners; *row; row++) {
        if (!planner_serves(*row, &context.space)) continue;
        GridPlanner planner = grid_planner_create((*row)->name, world);
        planner.stop = start_counting();
        ck_assert_int_eq(grid_planner_run(&planner, (Cell){0, 0}, (Cell){8191, 8191}, test_arena()).status,
                         PLAN_STOPPED);
        expect_steady_questions();
        grid_planner_destroy(&planner);
    }
    world_release(world);
}

static Problem problem_between(Pose start, Pose goal) {
    return vehicle_problem((VehicleState){.pose = start}, (VehicleState){.pose = goal}, DEFAULT_TOLERANCE);
}

static void expect_plan_to_stop(const Vehicle *vehicle, const CollisionMap *map, Problem problem,
                                PlanOptions options) {
    PlannerContext query = context_for_vehicle(vehicle, map, 1, test_arena(), start_counting());
    ck_assert_int_eq(plan_path(&query, &problem, &options).status, PLAN_STOPPED);
    expect_steady_questions();
}

START_TEST(spreading_the_obstacle_heuristic) {
    const Vehicle *car = vehicle_preset("car");
    CollisionMap *map = map_of(largest_grid(), car, (Stop){0});
    StateSpace space = vehicle_space(car, map->world);
    PlanOptions options = plan_default_options(&space);
    options.max_expansions = 1; // so that it starts with the finest obstacle heuristic
    expect_plan_to_stop(car, map, problem_between((Pose){2030, 50, 0}, (Pose){50, 50, 0}), options);
    collision_map_destroy(map);
}

// A wall shuts the goal off, so a planner that cannot prove that goes on until it is stopped.
START_TEST(searching_in_vain) {
    World *world = world_create_grid(100, 100, 1);
    for (int row = 0; row < 100; row++)
        world->grid.cells[grid_index(&world->grid, (Cell){80, row})] = CELL_BLOCKED;
    Vehicle car = *vehicle_preset("car");
    car.forward_only = _i;
    CollisionMap *map = map_of(world, &car, (Stop){0});
    StateSpace space = vehicle_space(&car, map->world);
    for (const Planner *const *planner = planners; *planner; planner++) {
        if (!planner_serves(*planner, &space)) continue;
        PlanOptions options = planner_default_options(*planner, PRESET_DEFAULT, &space);
        PlannerContext context = context_for_vehicle(&car, map, 1, test_arena(), start_counting());
        Problem problem = problem_between((Pose){40, 50, 0}, (Pose){90, 50, 0});
        ck_assert_int_ne(plan_path(&context, &problem, &options).status, PLAN_SOLVED);
        is_time_up(NULL);
        ck_assert_int_le(longest_silence, MOST_BETWEEN_QUESTIONS);
    }
    collision_map_destroy(map);
}

START_TEST(planning_beside_many_edges) {
    const Vehicle *vehicle = vehicle_preset(_i ? "trailer" : "car");
    CollisionMap *map = map_of(spiked_disc(0.1), vehicle, (Stop){0});
    Problem problem = problem_between((Pose){30, 18.8, 0}, (Pose){30, 41.2, 0});
    StateSpace space = vehicle_space(vehicle, map->world);
    expect_plan_to_stop(vehicle, map, problem,
                        planner_default_options(&hybrid_astar_planner, PRESET_TEXTBOOK, &space));

    PlanOptions options = plan_default_options(&space);
    options.shortcuts = 100000;
    expect_plan_to_stop(vehicle, map, problem, options);

    options.planner = planner_named("prm");
    *(RoadmapOptions *)own_options_to_change(&options) =
        (RoadmapOptions){_i ? ROADMAP_MAX_SAMPLES : 300, ROADMAP_MAX_NEIGHBOURS, .max_edge_length = 60};
    expect_plan_to_stop(vehicle_preset("car"), map, problem, options);
    collision_map_destroy(map);
}

// The arm reaches all of the disc's edges. With two joints, the disc and the limits leave it no path.
START_TEST(planning_for_an_arm_beside_many_edges) {
    Arm arm = {{30, 15}, _i ? ARM_MAX_LINKS : 2, .width = 0.1, .limits[0] = {true, 0, PI}};
    for (int i = 0; i < arm.link_count; i++) arm.links[i] = 28.0 / arm.link_count;
    CollisionMap *map = map_of(spiked_disc(0.1), vehicle_preset("car"), (Stop){0});
    StateSpace space = arm_space(&arm, map->world);
    Problem problem = {.start.values = {0.1}, .goal.values = {3}, .tolerance = DEFAULT_TOLERANCE};
    for (const Planner *const *planner = planners; *planner; planner++) {
        if (!planner_serves(*planner, &space)) continue;
        PlanOptions options = planner_default_options(*planner, PRESET_DEFAULT, &space);
        PlannerContext context = context_for_arm(&arm, map, 1, test_arena(), start_counting());
        plan_path(&context, &problem, &options);
        expect_steady_questions();
    }
    collision_map_destroy(map);
}

// Round and round the disc, just clear of its spikes.
START_TEST(judging_a_long_path_beside_many_edges) {
    const double radius = 11.1;
    const Vehicle *car = vehicle_preset("car");
    CollisionMap *map = map_of(spiked_disc(0.1), car, (Stop){0});
    PathRequirements requirements =
        requirements_without_goal(car, map, (VehicleState){.pose = {30, 30 - radius, 0}}, start_counting());
    ck_assert(referee_judge_segments(&requirements, (Path){&(Segment){1e4, 1 / radius, 0}, 1}).stopped);
    expect_steady_questions();

    static VehicleState states[REFEREE_MAX_STEPS];
    for (int i = 0; i < REFEREE_MAX_STEPS; i++)
        states[i].pose = segment_end(requirements.start.pose, (Segment){i, 1 / radius, 0});
    requirements.stop = start_counting();
    ck_assert(referee_judge_poses(&requirements,
                                  (PoseList){states, REFEREE_MAX_STEPS, true, .rounding = THREE_DECIMALS},
                                  test_arena())
                  .stopped);
    expect_steady_questions();
    collision_map_destroy(map);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, making_a_collision_map, 0, 3);
    tcase_add_loop_test(tests, cutting_polygons_into_cells, 0, 2);
    tcase_add_test(tests, searching_a_grid);
    tcase_add_test(tests, spreading_the_obstacle_heuristic);
    tcase_add_loop_test(tests, searching_in_vain, 0, 2);
    tcase_add_loop_test(tests, planning_beside_many_edges, 0, 2);
    tcase_add_loop_test(tests, planning_for_an_arm_beside_many_edges, 0, 2);
    tcase_add_test(tests, judging_a_long_path_beside_many_edges);
}
