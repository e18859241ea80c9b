// Verdicts on paths of arcs, against figures worked out by hand and against GEOS.
#include "tests/support/suite.h"

#include "engine/referee/referee.h"
#include "engine/robot/trajectory.h"
#include "tests/engine/oracle.h"

// 60 m by 40, with one block from (30, 20) to (32, 22).
static Scene yard_for(const Vehicle *vehicle) {
    World *world = world_create_grid(30, 20, 2);
    world->grid.cells[9 * 30 + 15] = CELL_BLOCKED;
    return scene_create(world, vehicle->body);
}

static PathRequirements course_from(const Vehicle *vehicle, const Scene *scene, VehicleState start) {
    return (PathRequirements){vehicle, scene->map, start, .ends_anywhere = true,
                              .tolerance = DEFAULT_TOLERANCE};
}

static Verdict judge_in_yard(const char *name, VehicleState start, Segment *segments, int count) {
    Scene scene = yard_for(vehicle_preset(name));
    PathRequirements requirements = course_from(vehicle_preset(name), &scene, start);
    Verdict verdict = referee_judge_segments(&requirements, (Path){segments, count});
    ck_assert_int_eq(referee_judge_briefly(&requirements, (Path){segments, count}).fault.kind,
                     verdict.fault.kind);
    scene_destroy(scene);
    return verdict;
}

static void expect_fault(Fault fault, FaultKind kind, int step, double distance) {
    ck_assert_str_eq(fault_kind_name(fault.kind), fault_kind_name(kind));
    ck_assert_int_eq(fault.step, step);
    ck_assert_double_eq_tol(fault.distance, distance, 1e-5);
}

START_TEST(a_clean_path_is_summed_up) {
    Segment segments[] = {{.length = 30}, {.curvature = 9}, {.length = -5}, {1, -0.25, 0}};
    Verdict verdict = judge_in_yard("car", (VehicleState){.pose = {15, 18.6, 0}}, segments, 4);
    ck_assert_int_eq(verdict.fault.kind, FAULT_NONE);
    ck_assert(verdict.length == 36 && verdict.direction_changes == 2);
    ck_assert(verdict.curvature.worst == 0.25 && verdict.overlap.worst == 0);
    ck_assert_double_eq_tol(verdict.least_clearance, 0.5, 1e-9);
}
END_TEST

START_TEST(the_first_fault_is_named_and_later_ones_are_measured) {
    Segment segments[] = {{.length = -2}, {.length = 32}, {1, 0.5, 0}};
    Verdict verdict = judge_in_yard("car", (VehicleState){.pose = {15, 19.3, 0}}, segments, 3);
    expect_fault(verdict.fault, FAULT_COLLISION, 1, 2 + 17 - 2.8);
    ck_assert_double_eq_tol(verdict.fault.state.pose.x, 30 - 2.8, 1e-5);
    ck_assert_str_eq(verdict.fault.part, "body");
    ck_assert(verdict.fault.obstacle.id == OBSTACLE_CELLS &&
              cell_equals(verdict.fault.obstacle.cell, (Cell){15, 9}));
    ck_assert_double_eq_tol(verdict.overlap.worst, 0.2, 1e-9);
    ck_assert(verdict.curvature.worst == 0.5 && verdict.least_clearance == 0 && verdict.length == 35);
}
END_TEST

START_TEST(a_car_can_neither_turn_too_tightly_nor_in_place) {
    Segment segments[] = {{3, 1 / 2.8, 0}, _i ? (Segment){.turn = 0.01} : (Segment){1, -1.00001 / 2.8, 0}};
    Verdict verdict = judge_in_yard("car", (VehicleState){.pose = {10, 10, 0}}, segments, 2);
    expect_fault(verdict.fault, FAULT_CURVATURE, 1, 3);
}
END_TEST

START_TEST(the_trailer_backs_into_the_wall) {
    Verdict verdict =
        judge_in_yard("trailer", (VehicleState){.pose = {10, 10, 0}}, &(Segment){.length = -4}, 1);
    expect_fault(verdict.fault, FAULT_COLLISION, 0, 10 - 5 - 2.25);
    ck_assert_str_eq(verdict.fault.part, "trailer");
    ck_assert_int_eq(verdict.fault.obstacle.id, OBSTACLE_WALL);
}
END_TEST

// Straight back, tan(fold / 2) grows by a factor of e for each drawbar's length.
START_TEST(reversing_folds_the_rig) {
    Verdict verdict =
        judge_in_yard("trailer", (VehicleState){{40, 8, 0}, -0.2}, &(Segment){.length = -15}, 1);
    expect_fault(verdict.fault, FAULT_JACKKNIFE, 0, -5 * log(tan(0.1)));
    ck_assert_double_eq_tol(verdict.hitch_angle.worst, 2 * atan(tan(0.1) * exp(3)), 1e-9);
}
END_TEST

START_TEST(arrival_is_judged_by_the_tolerance) {
    const Vehicle *rig = vehicle_preset("trailer");
    const VehicleState goals[] = {
        {{20.24, 10, 2 * PI + 0.26}, -0.06}, {{20, 10.26, 0}, 0}, {{20, 10, 0.27}, 0}, {{20, 10, 0}, 0.07}};
    Scene scene = yard_for(rig);
    PathRequirements requirements = {
        rig, scene.map, {.pose = {10, 10, 0}}, goals[_i], .tolerance = DEFAULT_TOLERANCE};
    Verdict verdict = referee_judge_segments(&requirements, (Path){&(Segment){.length = 10}, 1});
    expect_fault(verdict.fault, _i ? FAULT_GOAL_MISSED : FAULT_NONE, 0, _i ? 10 : 0);
    ck_assert_double_eq_tol(verdict.goal.trailer_heading.worst, fabs(goals[_i].trailer_heading), 1e-12);
    scene_destroy(scene);
}
END_TEST

START_TEST(least_clearance_matches_geos) {
    const Vehicle *vehicle = &vehicle_presets[_i].vehicle;
    double length = body_length(vehicle->body);
    Random random = random_from_seed(1);
    Scene scene = scene_create(random_world((uint64_t)_i, 15 * length), vehicle->body);
    for (int clean = 0; clean < 8;) {
        Pose pose = random_pose(&random, scene.map->world);
        PathRequirements requirements = course_from(vehicle, &scene, (VehicleState){pose, pose.heading});
        Segment segments[] = {{length, random_between(&random, -0.07, 0.07), 0}, {-length / 2, 0.05, 0}};
        Verdict verdict = referee_judge_segments(&requirements, (Path){segments, 2});
        double room =
            oracle_least_room(&scene, vehicle, requirements.start, (Path){segments, 2}, length / 200);
        ck_assert_int_eq(verdict.fault.kind == FAULT_NONE, room >= 0);
        ck_assert_double_eq_tol(verdict.least_clearance, fmax(room, 0), length / 400 + fabs(room) / 100);
        clean += room >= 0;
    }
    scene_destroy(scene);
}
END_TEST

START_TEST(samples_are_close_together_and_hold_every_joint) {
    const Vehicle *robot = vehicle_preset("diff_drive");
    Segment segments[] = {{.length = 1.2}, {.turn = -PI}, {-2, 0.5, 0}};
    Samples samples =
        trajectory_sample(robot, (VehicleState){0}, (Path){segments, 3}, 0.5, 1000, test_arena());
    const int pieces[] = {3, 20, 4}; // 0.5 m takes 0.1 s, and the turn takes 2 s
    ck_assert_int_eq(samples.count, 28);
    Pose expected = {0};
    for (int i = 0, n = 1; i < 3; i++) {
        for (int piece = 0; piece < pieces[i]; piece++) {
            expected = oracle_segment_end(expected, segment_part(segments[i], 1.0 / pieces[i]));
            ck_assert_double_lt(pose_difference(samples.states[n++].pose, expected), 1e-12);
        }
    }
}
END_TEST

START_TEST(samples_keep_to_their_cap_and_their_arena) {
    const Vehicle *car = vehicle_preset("car");
    Path path = {&(Segment){.length = 1e6}, 1};
    Samples samples = trajectory_sample(car, (VehicleState){0}, path, 1e-9, 100, test_arena());
    ck_assert(samples.count >= 101 && samples.count <= 102);
    ck_assert_double_eq(samples.states[samples.count - 1].pose.x, 1e6);
    ck_assert_int_eq(trajectory_sample(car, (VehicleState){0}, (Path){0}, 1, 100, test_arena()).count, 1);
    Arena small = arena_from_memory(arena_alloc(test_arena(), 256, 1), 256);
    ck_assert_int_eq(trajectory_sample(car, (VehicleState){0}, path, 1, 100, &small).count, 0);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_clean_path_is_summed_up);
    tcase_add_test(tests, the_first_fault_is_named_and_later_ones_are_measured);
    tcase_add_loop_test(tests, a_car_can_neither_turn_too_tightly_nor_in_place, 0, 2);
    tcase_add_test(tests, the_trailer_backs_into_the_wall);
    tcase_add_test(tests, reversing_folds_the_rig);
    tcase_add_loop_test(tests, arrival_is_judged_by_the_tolerance, 0, 4);
    tcase_add_loop_test(tests, least_clearance_matches_geos, 0, 5);
    tcase_add_test(tests, samples_are_close_together_and_hold_every_joint);
    tcase_add_test(tests, samples_keep_to_their_cap_and_their_arena);
}
