// Whatever is within the referee's limits gets a verdict after a bounded amount of work.
#include "tests/support/suite.h"

#include "engine/referee/referee.h"
#include "tests/engine/oracle.h"

// The referee asks its stop at a steady rate of work, so the number of questions measures that work.
enum { MOST_QUESTIONS = 10000, STEPS = 1000 };

static bool counts_down(void *questions_left) {
    return --*(int *)questions_left < 0;
}

static Vehicle vehicle_number(int index) {
    Vehicle vehicle = vehicle_presets[index].vehicle;
    vehicle.trailer.hitch_offset = 0.5;
    return vehicle;
}

static PathRequirements course_of(const Vehicle *vehicle, const Scene *scene, int *questions_left) {
    return (PathRequirements){vehicle,
                              scene->map,
                              {.pose = {20, 20, 0}},
                              .ends_anywhere = true,
                              .tolerance = DEFAULT_TOLERANCE,
                              .stop = {counts_down, questions_left}};
}

static void expect_sound(Verdict verdict) {
    ck_assert(!verdict.stopped);
    Pose at = verdict.fault.state.pose;
    ck_assert(isfinite(verdict.length + verdict.least_clearance + verdict.overlap.worst +
                       verdict.hitch_angle.worst + verdict.slip.worst + verdict.fault.distance + at.x + at.y +
                       at.heading));
}

START_TEST(extreme_segments_get_a_verdict) {
    const Segment extremes[] = {
        {.length = 1},      {.turn = 1},    {1e-9, -1e9, 0},  {-1, 1, 0},           {1e-300, 1e300, 0},
        {5e-324, 1e308, 0}, {1, 5e-324, 0}, {.turn = 5e-324}, {.curvature = 1e308},
    };
    Vehicle vehicle = vehicle_number(_i);
    Scene scene = scene_create(world_create_grid(4, 4, 10), vehicle.body);
    static Segment segments[STEPS];
    for (size_t i = 0; i < sizeof extremes / sizeof *extremes; i++) {
        // The first three go as far as the limit allows.
        int count = i % 2 ? STEPS : 1, questions = MOST_QUESTIONS;
        for (int n = 0; n < count; n++)
            segments[n] = segment_part(extremes[i], i < 3 ? REFEREE_MAX_TRAVEL / 2 / count : 1);
        PathRequirements requirements = course_of(&vehicle, &scene, &questions);
        expect_sound(referee_judge_segments(&requirements, (Path){segments, count}));
    }
    scene_destroy(scene);
}
END_TEST

START_TEST(extreme_poses_get_a_verdict) {
    const struct {
        double centre, spread, turn;
    } rows[] = {{20, 0, 3},   {20, 1e-9, 3}, {20, 0.002, 0.01},  {20, 1, 1.7e308},
                {20, 100, 3}, {1e11, 1, 3},  {0, 1e-320, 1e-320}};
    Vehicle vehicle = vehicle_number(_i);
    Scene scene = scene_create(world_create_grid(4, 4, 10), vehicle.body);
    Random random = random_from_seed(1);
    static VehicleState states[STEPS];
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        for (int n = 0; n < STEPS; n++) {
            double x = random_between(&random, -1, 1), y = random_between(&random, -1, 1);
            double heading = rows[i].turn * random_between(&random, -1, 1);
            states[n] = (VehicleState){
                {rows[i].centre + rows[i].spread * x, rows[i].centre + rows[i].spread * y, heading}, heading};
        }
        int questions = MOST_QUESTIONS;
        PathRequirements requirements = course_of(&vehicle, &scene, &questions);
        requirements.start = states[0];
        expect_sound(referee_judge_poses(
            &requirements, (PoseList){states, STEPS, i % 2, .rounding = THREE_DECIMALS}, test_arena()));
    }
    scene_destroy(scene);
}
END_TEST

// A round clearing in a chequerboard: each look at the clearance takes in thousands of edges.
START_TEST(an_intricate_world_makes_the_survey_coarser) {
    World *world = world_create_grid(400, 400, 0.1);
    for (int i = 0; i < 400 * 400; i++) {
        Cell cell = grid_cell(&world->grid, i);
        bool is_far = vec_distance(grid_centre(&world->grid, cell), (Vec){20, 20}) > 19;
        world->grid.cells[i] = is_far && (cell.column + cell.row) % 2 ? CELL_BLOCKED : CELL_FREE;
    }
    Scene scene = {0};
    collision_map_create(world, 0.2, test_arena(), (Stop){0}, &scene.map);
    world_release(world);
    static Segment segments[STEPS];
    for (int i = 0; i < STEPS; i++) segments[i] = (Segment){.turn = 1};
    int questions = 2 * STEPS; // at the finest step it would be a hundred times as many
    PathRequirements requirements = course_of(vehicle_preset("diff_drive"), &scene, &questions);
    Verdict verdict = referee_judge_segments(&requirements, (Path){segments, STEPS});
    expect_sound(verdict);
    ck_assert_double_eq_tol(verdict.least_clearance, 19 - hypot(0.35, 0.285), 0.1);
    collision_map_destroy(scene.map);
}
END_TEST

START_TEST(a_stop_is_heeded_within_one_segment_and_one_step) {
    Vehicle vehicle = vehicle_number(_i);
    Scene scene = scene_create(world_create_grid(4, 4, 10), vehicle.body);
    int questions = 2;
    PathRequirements requirements = course_of(&vehicle, &scene, &questions);
    ck_assert(referee_judge_segments(&requirements, (Path){&(Segment){8e5, 0.15, 0}, 1}).stopped);
    ck_assert_int_eq(questions, -1);

    questions = 0;
    VehicleState ends[] = {requirements.start, {.pose = {30, 20, 0}}};
    ck_assert(referee_judge_poses(&requirements, (PoseList){ends, 2, false, .rounding = THREE_DECIMALS},
                                  test_arena())
                  .stopped);
    ck_assert_int_eq(questions, -1);
    scene_destroy(scene);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, extreme_segments_get_a_verdict, 0, 4);
    tcase_add_loop_test(tests, extreme_poses_get_a_verdict, 0, 4);
    tcase_add_test(tests, an_intricate_world_makes_the_survey_coarser);
    tcase_add_loop_test(tests, a_stop_is_heeded_within_one_segment_and_one_step, 0, 4);
}
