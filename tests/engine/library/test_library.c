// Uses paddock.h alone, as a user's program does.
#include "engine/library/paddock.h"

#include <math.h>
#include <string.h>

#include "tests/support/suite.h"

// A wall from the bottom edge, x from 18 to 24 and y up to 12, in a yard of 42 by 24.
static const char *const ROWS[] = {".......", ".......", "...#...", "...#..."};
static const double WALL[] = {18, 0, 24, 0, 24, 12, 18, 12};
static const char *const PRESETS[] = {"point", "diff_drive", "car", "trailer"};
static const PaddockPose START = {9, 6, 0, 0}, GOAL = {35, 6, 0, 0};

static PaddockError error;

#define ASSERT_FAILS(call, wanted, words)                                                                    \
    do {                                                                                                     \
        error = (PaddockError){0};                                                                           \
        ck_assert(!(call));                                                                                  \
        ck_assert_msg(error.cause == (wanted) && strstr(error.message, words), "%d: %s", error.cause,        \
                      error.message);                                                                        \
    } while (0)
#define ASSERT_REFUSED(call, words) ASSERT_FAILS(call, PADDOCK_BAD_ARGUMENT, words)

static PaddockWorld *yard(bool of_polygons) {
    return of_polygons ? paddock_world_of_polygons(42, 24, WALL, (size_t[]){4}, 1, NULL)
                       : paddock_world_of_grid(ROWS, 4, 6, NULL);
}

static PaddockPlanner *planner_in(PaddockWorld *world, const char *preset) {
    PaddockPlanner *planner = paddock_planner_for_preset(world, preset, NULL);
    paddock_world_free(world);
    return planner;
}

START_TEST(each_vehicle_goes_round_the_wall) {
    PaddockPlanner *planner = planner_in(yard(_i % 2), PRESETS[_i / 2]);
    PaddockPath *path = paddock_plan(planner, START, GOAL, 1, &error);
    ck_assert_msg(path, "%s", error.message);
    PaddockPath *again = paddock_plan(planner, START, GOAL, 1, NULL);
    size_t count;
    const PaddockSegment *segments = paddock_path_segments(path, &count);
    ck_assert(paddock_check(planner, START, GOAL, segments, count, NULL));
    paddock_planner_free(planner);

    double length = paddock_path_length(path), taut_string = hypot(9, 6) + 6 + hypot(11, 6);
    ck_assert(length > taut_string && length == paddock_path_length(again));
    for (int step = 0; step < 200; step++) {
        PaddockPose pose = paddock_path_pose_at(path, length * step / 200);
        ck_assert(pose.x < 18 || pose.x > 24 || pose.y > 12);
    }
    PaddockPose end = paddock_path_pose_at(path, length);
    ck_assert(hypot(end.x - GOAL.x, end.y - GOAL.y) < 1e-6 && (_i < 2 || fabs(end.heading) < 1e-6));
    paddock_path_free(path);
    paddock_path_free(again);
}

START_TEST(steers_a_quarter_circle) {
    PaddockPath *path = paddock_steer((PaddockPose){1, 1, 0, 0}, (PaddockPose){3, 3, M_PI / 2, 0}, 2, NULL);
    ck_assert_double_eq_tol(paddock_path_length(path), M_PI, 1e-9);
    PaddockPose middle = paddock_path_pose_at(path, M_PI / 2);
    ck_assert(hypot(middle.x - 1 - sqrt(2), middle.y - 3 + sqrt(2)) < 1e-9);
    ck_assert(paddock_path_pose_at(path, -1).x == 1 && fabs(paddock_path_pose_at(path, 99).x - 3) < 1e-9);
    paddock_path_free(path);
}

START_TEST(the_referee_knows_a_car_by_its_dimensions) {
    PaddockWorld *world = yard(false);
    PaddockPlanner *car = paddock_planner_for_car(world, 4, 2, 1, 5, NULL);
    ASSERT_FAILS(paddock_check(car, START, GOAL, &(PaddockSegment){26, 0, 0}, 1, &error),
                 PADDOCK_INVALID_PATH, "After 6.00 m");
    ASSERT_FAILS(paddock_check(car, START, GOAL, &(PaddockSegment){1, 0.21, 0}, 1, &error),
                 PADDOCK_INVALID_PATH, "radius is 5 m");
    ASSERT_FAILS(paddock_check(car, START, GOAL, NULL, 0, &error), PADDOCK_INVALID_PATH,
                 "26 m from the goal");
    paddock_planner_free(car);
    paddock_world_free(world);
}

START_TEST(says_why_there_is_no_path) {
    PaddockPlanner *car = planner_in(paddock_world_of_grid(ROWS + 2, 2, 6, NULL), "car");
    ASSERT_FAILS(paddock_plan(car, START, GOAL, 1, &error), PADDOCK_NO_PATH, "walled off");
    ASSERT_FAILS(paddock_plan(car, (PaddockPose){21, 3, 0, 0}, GOAL, 1, &error), PADDOCK_INVALID_START,
                 "cell [3, 1]");
    ASSERT_FAILS(paddock_plan(car, START, (PaddockPose){1e11, 3, 1e300, NAN}, 1, &error),
                 PADDOCK_INVALID_GOAL, "the wall");
    paddock_planner_free(car);
}

START_TEST(refuses_bad_worlds) {
    ASSERT_REFUSED(paddock_world_of_grid(ROWS, 0, 1, &error), "row_count");
    ASSERT_REFUSED(paddock_world_of_grid(ROWS, 4, NAN, &error), "cell_size");
    ASSERT_REFUSED(paddock_world_of_grid((const char *[]){"..", "."}, 2, 1, &error), "row 1 has 1 cells");
    ASSERT_REFUSED(paddock_world_of_grid((const char *[]){".x"}, 1, 1, &error), "row 0, column 1");
    ASSERT_REFUSED(paddock_world_of_grid((const char *[]){""}, 1, 1, &error), "a row's length");
    ASSERT_REFUSED(paddock_world_of_grid((const char *[]){NULL}, 1, 1, &error), "NULL");
    ASSERT_REFUSED(paddock_world_of_polygons(0, 1, NULL, NULL, 0, &error), "width");
    ASSERT_REFUSED(paddock_world_of_polygons(1, 1, WALL, (size_t[]){2}, 1, &error), "vertex count");
    ASSERT_REFUSED(paddock_world_of_polygons(1, 1, (double[6]){[5] = INFINITY}, (size_t[]){3}, 1, &error),
                   "coordinate");
}

START_TEST(refuses_bad_vehicles_poses_and_segments) {
    PaddockWorld *world = paddock_world_of_polygons(42, 24, NULL, NULL, 0, NULL);
    ASSERT_REFUSED(paddock_planner_for_preset(NULL, "car", &error), "world");
    ASSERT_REFUSED(paddock_planner_for_preset(world, "bus", &error), "bus");
    ASSERT_REFUSED(paddock_planner_for_car(world, 4, 2, 5, 5, &error), "rear_overhang");
    PaddockPlanner *rig = planner_in(world, "trailer");
    ASSERT_REFUSED(paddock_plan(NULL, START, GOAL, 1, &error), "planner");
    ASSERT_REFUSED(paddock_plan(rig, START, (PaddockPose){35, 6, 0, NAN}, 1, &error), "goal");
    ASSERT_REFUSED(paddock_steer(START, GOAL, 0, &error), "turning_radius");
    ASSERT_REFUSED(paddock_check(rig, START, GOAL, &(PaddockSegment){1, 0, 1}, 1, &error), "segment 0");
    ASSERT_REFUSED(paddock_check(rig, START, GOAL, &(PaddockSegment){NAN, 0, 0}, 1, &error), "metres driven");
    ck_assert_ptr_null(paddock_steer(START, GOAL, 0, NULL));
    paddock_planner_free(rig);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, each_vehicle_goes_round_the_wall, 0, 8);
    tcase_add_test(tests, steers_a_quarter_circle);
    tcase_add_test(tests, the_referee_knows_a_car_by_its_dimensions);
    tcase_add_test(tests, says_why_there_is_no_path);
    tcase_add_test(tests, refuses_bad_worlds);
    tcase_add_test(tests, refuses_bad_vehicles_poses_and_segments);
}
