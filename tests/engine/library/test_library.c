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

static bool passes_near(const PaddockPath *path, double x, double y) {
    for (int step = 0; step <= 2000; step++) {
        PaddockPose pose = paddock_path_pose_at(path, paddock_path_length(path) * step / 2000);
        if (hypot(pose.x - x, pose.y - y) < 0.3) return true;
    }
    return false;
}

START_TEST(each_algorithm_passes_a_waypoint_and_keeps_its_margin) {
    PaddockPlanner *planner = planner_in(yard(true), PRESETS[_i]);
    const PaddockGoal goals[] = {{{21, 18, NAN, NAN}, true}, {{35, 6, NAN, NAN}, true}};
    ck_assert(paddock_set_margin(planner, 0.5, NULL));
    size_t index = 0;
    for (const char *name; (name = paddock_algorithm_name(planner, index)); index++) {
        ck_assert(paddock_set_algorithm(planner, name, NULL));
        if (strstr(name, "rrt_star")) ck_assert(paddock_set_option(planner, "max_expansions", 500, NULL));
        PaddockPath *path = paddock_plan_route(planner, START, goals, 2, 1, &error);
        ck_assert_msg(path && passes_near(path, 21, 18) && passes_near(path, 35, 6), "%s: %s", name,
                      error.message);
        for (int step = 0; step < 200; step++) {
            PaddockPose pose = paddock_path_pose_at(path, paddock_path_length(path) * step / 200);
            ck_assert(hypot(fmax(fabs(pose.x - 21) - 3, 0), fmax(pose.y - 12, 0)) > 0.5 + 0.28);
        }
        size_t count;
        const PaddockSegment *segments = paddock_path_segments(path, &count);
        ck_assert(paddock_check_route(planner, START, goals, 2, segments, count, NULL));
        const PaddockGoal elsewhere[] = {{{21, 5, 0, 0}, true}, goals[1]};
        ASSERT_FAILS(paddock_check_route(planner, START, elsewhere, 2, segments, count, &error),
                     PADDOCK_INVALID_PATH, "waypoint 0");
        ASSERT_FAILS(paddock_plan_route(planner, START, elsewhere, 2, 1, &error), PADDOCK_INVALID_GOAL,
                     "waypoint 0");
        paddock_path_free(path);
    }
    ck_assert_uint_ge(index, 2);
    paddock_planner_free(planner);
}

static bool always(void *data) {
    (void)data;
    return true;
}

START_TEST(settings_change_plans_and_checks) {
    PaddockPlanner *robot = planner_in(yard(true), "diff_drive");
    const PaddockSegment ahead = {6, 0, 0}, back = {-6, 0, 0};
    const PaddockPose near_wall = {15, 6, 0, 0};
    ck_assert(paddock_set_disc(robot, 2, 0.9, NULL) &&
              paddock_check(robot, START, near_wall, &ahead, 1, NULL));
    ck_assert(paddock_set_margin(robot, 0.2, NULL));
    ASSERT_FAILS(paddock_check(robot, START, near_wall, &ahead, 1, &error), PADDOCK_INVALID_PATH, "margin");
    ck_assert(paddock_set_margin(robot, 0, NULL) &&
              paddock_set_footprint(robot, (double[]){-1, -1, 3.1, 0, -1, 1}, 3, NULL));
    ASSERT_FAILS(paddock_plan(robot, START, near_wall, 1, &error), PADDOCK_INVALID_GOAL, "polygon 0");

    ck_assert(paddock_set_tolerance(robot, 1, 0.1, 0, NULL) &&
              paddock_set_choice(robot, "arrive", "within_tolerance", NULL));
    PaddockPath *path = paddock_plan(robot, START, near_wall, 1, NULL);
    ck_assert_double_eq_tol(paddock_path_length(path), 5, 0.01);
    paddock_path_free(path);

    const PaddockPose behind = {3, 6, 0, 0};
    ck_assert(paddock_check(robot, START, behind, &back, 1, NULL) && paddock_set_reverse(robot, false, NULL));
    ASSERT_FAILS(paddock_check(robot, START, behind, &back, 1, &error), PADDOCK_INVALID_PATH,
                 "cannot reverse");
    ck_assert(paddock_set_option(robot, "max_expansions", 1, NULL) &&
              paddock_set_choice(robot, "preset", "textbook", NULL));
    ASSERT_FAILS(paddock_plan(robot, START, GOAL, 1, &error), PADDOCK_GAVE_UP, "in 1 expansion");
    ck_assert(paddock_set_algorithm(robot, "hybrid_astar", NULL) &&
              paddock_set_stop(robot, always, NULL, NULL));
    ASSERT_FAILS(paddock_plan(robot, START, GOAL, 1, &error), PADDOCK_GAVE_UP, "time");
    paddock_planner_free(robot);
}

START_TEST(refuses_bad_settings) {
    PaddockPlanner *rig = planner_in(yard(false), "trailer");
    ASSERT_REFUSED(paddock_set_algorithm(rig, "prm", &error), "these do: hybrid_astar,");
    ASSERT_REFUSED(paddock_set_option(rig, "range", 1, &error), "no option");
    ASSERT_REFUSED(paddock_set_option(rig, "timeout_ms", 1, &error), "paddock_set_stop");
    ASSERT_REFUSED(paddock_set_option(rig, "shortcuts", 1.5, &error), "whole");
    ASSERT_REFUSED(paddock_set_option(rig, "steering_angles", 4, &error), "odd");
    ASSERT_REFUSED(paddock_set_option(rig, "both_ends", 2, &error), "from 0 to 1");
    ASSERT_REFUSED(paddock_set_option(rig, "reverse_cost", NAN, &error), "reverse_cost");
    ASSERT_REFUSED(paddock_set_option(rig, "arrive", 1, &error), "paddock_set_choice");
    ASSERT_REFUSED(paddock_set_choice(rig, "arrive", "nearly", &error), "exactly, within_tolerance");
    ASSERT_REFUSED(paddock_set_margin(rig, -1, &error), "margin");
    ASSERT_REFUSED(paddock_set_footprint(rig, (double[]){0, 0, 2, 2, 2, 0, 0, 1}, 4, &error), "cross");
    ASSERT_REFUSED(paddock_plan_route(rig, START, &(PaddockGoal){GOAL, false}, 0, 1, &error), "goal_count");
    ck_assert(!paddock_set_algorithm(rig, "none", NULL) &&
              !paddock_set_choice(NULL, "arrive", "exactly", NULL));
    paddock_planner_free(rig);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, each_algorithm_passes_a_waypoint_and_keeps_its_margin, 0, 4);
    tcase_add_test(tests, settings_change_plans_and_checks);
    tcase_add_test(tests, refuses_bad_settings);
    tcase_add_loop_test(tests, each_vehicle_goes_round_the_wall, 0, 8);
    tcase_add_test(tests, steers_a_quarter_circle);
    tcase_add_test(tests, the_referee_knows_a_car_by_its_dimensions);
    tcase_add_test(tests, says_why_there_is_no_path);
    tcase_add_test(tests, refuses_bad_worlds);
    tcase_add_test(tests, refuses_bad_vehicles_poses_and_segments);
}
