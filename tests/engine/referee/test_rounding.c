// Right paths pass with few digits or with no headings, and wrong ones still fail.
#include "tests/support/suite.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine/geometry/dubins.h"
#include "engine/geometry/reeds_shepp.h"
#include "engine/referee/fault_text.h"
#include "engine/referee/headings.h"
#include "engine/referee/rounding.h"
#include "engine/robot/trajectory.h"
#include "tests/engine/oracle.h"

enum { MOST_POSES = 20000 };

static VehicleState states[MOST_POSES], given[MOST_POSES];

typedef struct Format {
    const char *position, *heading; // for printf
    double metres, radians;         // per unit
} Format;

static const Format TWO = {"%.2f", "%.2f", 1, 1}, THREE = {"%.3f", "%.3f", 1, 1},
                    PIXELS = {"%.0f", "%.0f", 1. / 30, PI / 180}, ONE = {"%.1f", "%.1f", 1, 1};

static double printed(const char *format, double number) {
    char text[64];
    (void)snprintf(text, sizeof text, format, number);
    return strtod(text, NULL);
}

static PoseList written(int count, Format format) {
    for (int i = 0; i < count; i++) {
        Pose pose = states[i].pose;
        pose = (Pose){printed(format.position, pose.x / format.metres),
                      printed(format.position, pose.y / format.metres),
                      printed(format.heading, pose.heading / format.radians)};
        given[i] = (VehicleState){pose, printed(format.heading, states[i].trailer_heading / format.radians)};
        states[i] =
            (VehicleState){{pose.x * format.metres, pose.y * format.metres, pose.heading * format.radians},
                           given[i].trailer_heading * format.radians};
    }
    PoseList poses = {states, .count = count};
    poses_find_rounding(&poses, given, (PoseUnits){format.metres, format.radians, 0});
    return poses;
}

// A pose every `step` metres, and one at each joint if that is asked for.
static int sample(const Vehicle *vehicle, VehicleState state, Path path, double step, bool with_joints) {
    int count = 0;
    double due = 0;
    for (int i = 0; i < path.count; i++) {
        double whole = segment_seconds(vehicle, path.segments[i]) * vehicle->speed;
        while (due < whole) {
            states[count++] = vehicle_advance(vehicle, state, segment_part(path.segments[i], due / whole));
            due += step;
        }
        due = with_joints ? 0 : due - whole;
        state = vehicle_advance(vehicle, state, path.segments[i]);
    }
    states[count++] = state;
    return count;
}

static Scene open_field(const Vehicle *vehicle) {
    return scene_create(world_create_grid(20, 20, 10), vehicle->body);
}

static Curve random_curve(PathRequirements *requirements, Random *random, double radius, bool reverses) {
    Pose *ends[] = {&requirements->start.pose, &requirements->goal.pose};
    for (int i = 0; i < 2; i++)
        *ends[i] = (Pose){random_between(random, 94, 106), random_between(random, 94, 106),
                          random_between(random, -PI, PI)};
    Curve curve;
    (reverses ? reeds_shepp_curves : dubins_curves)(*ends[0], *ends[1], radius, INFINITY, &curve, 1);
    return curve;
}

static Verdict judge(const PathRequirements *requirements, PoseList poses) {
    return referee_judge_poses(requirements, poses, test_arena());
}

// A turn that is hardly longer than a step does not show its radius in the poses.
static bool has_long_turn(Curve curve, double step) {
    for (int i = 0; i < curve.count; i++) {
        if (curve.segments[i].curvature != 0 && fabs(curve.segments[i].length) > 4 * step) return true;
    }
    return false;
}

enum { CURVES = 30 };

static const double STEPS[] = {0.1, 0.25, 0.5};

START_TEST(rounded_curves_pass_and_tighter_ones_fail) {
    const Vehicle *car = vehicle_preset("car");
    Scene scene = open_field(car);
    PathRequirements requirements = {car, scene.map, .tolerance = DEFAULT_TOLERANCE};
    for (uint64_t seed = 0; seed < 2 * CURVES; seed++) {
        Random random = random_from_seed(seed);
        bool is_tight = seed >= CURVES;
        Curve curve =
            random_curve(&requirements, &random, car->turning_radius * (is_tight ? 0.85 : 1), false);
        if (is_tight && !has_long_turn(curve, STEPS[_i])) continue;
        int count = sample(car, requirements.start, curve_path(&curve), STEPS[_i], seed % 2);
        Verdict verdict = judge(&requirements, written(count, TWO));
        ck_assert_int_eq(verdict.fault.kind, is_tight ? FAULT_CURVATURE : FAULT_NONE);
        ck_assert(!verdict.too_coarse);
    }
    scene_destroy(scene);
}

START_TEST(whole_pixels_pass_and_one_decimal_is_too_coarse_to_tell) {
    const Vehicle *car = vehicle_preset("car");
    Scene scene = open_field(car);
    PathRequirements requirements = {car, scene.map, .tolerance = DEFAULT_TOLERANCE};
    for (uint64_t seed = 0; seed < 10; seed++) {
        Random random = random_from_seed(seed);
        Curve curve = random_curve(&requirements, &random, car->turning_radius, false);
        int count = sample(car, requirements.start, curve_path(&curve), STEPS[_i], false);
        ck_assert_int_eq(judge(&requirements, written(count, PIXELS)).fault.kind, FAULT_NONE);

        sample(car, requirements.start, curve_path(&curve), STEPS[_i], false);
        Verdict verdict = judge(&requirements, written(count, ONE));
        ck_assert(verdict.fault.kind != FAULT_NONE && verdict.too_coarse);
        char detail[FAULT_DETAIL_BYTES];
        fault_describe(&verdict, true, detail);
        ck_assert_msg(
            strstr(detail, "too coarse to tell whether the path is right: give them with 3 decimals."), "%s",
            detail);
    }
    scene_destroy(scene);
}

START_TEST(x_and_y_alone_tell_a_right_curve_from_a_tight_one) {
    const Vehicle *car = vehicle_preset("car");
    Scene scene = open_field(car);
    PathRequirements requirements = {car, scene.map, .tolerance = DEFAULT_TOLERANCE};
    for (uint64_t seed = 0; seed < 2 * CURVES; seed++) {
        Random random = random_from_seed(seed);
        bool is_tight = seed >= CURVES;
        Curve curve =
            random_curve(&requirements, &random, car->turning_radius * (is_tight ? 0.85 : 1), seed % 2);
        if (is_tight && !has_long_turn(curve, STEPS[_i])) continue;
        int count = sample(car, requirements.start, curve_path(&curve), STEPS[_i], true);
        for (int i = 0; i < count; i++) states[i].pose.heading = states[i].trailer_heading = 0;
        PoseList poses = written(count, THREE);
        EndHeadings ends = {requirements.start.pose.heading, requirements.goal.pose.heading};
        ck_assert(!infer_headings(car, &poses, states, ends, 0, test_arena()).refusal);
        ck_assert_msg((judge(&requirements, poses).fault.kind != FAULT_NONE) == is_tight, "seed %d",
                      (int)seed);
    }
    scene_destroy(scene);
}

// Some of the reversals begin and end between two poses.
START_TEST(lists_with_short_reversals_pass) {
    const Vehicle *car = vehicle_preset("car");
    Scene scene = open_field(car);
    PathRequirements requirements = {car, scene.map, {.pose = {100, 100, 1}}, .tolerance = DEFAULT_TOLERANCE};
    for (uint64_t seed = 0; seed < 200; seed++) {
        Random random = random_from_seed(seed);
        Curve curve = {.count = 5};
        for (int i = 0; i < curve.count; i++) {
            double length = i % 2 ? -random_between(&random, 0.02, 0.6) : random_between(&random, 1, 4);
            curve.segments[i] = (Segment){length, (random_below(&random, 3) - 1) / car->turning_radius, 0};
        }
        requirements.goal = vehicle_drive(car, requirements.start, curve_path(&curve));
        int count = sample(car, requirements.start, curve_path(&curve), STEPS[_i], seed % 2);
        ck_assert_msg(judge(&requirements, written(count, THREE)).fault.kind == FAULT_NONE, "seed %d",
                      (int)seed);
    }
    scene_destroy(scene);
}

void add_tests(TCase *tests) {
    int steps = sizeof STEPS / sizeof *STEPS;
    tcase_add_loop_test(tests, rounded_curves_pass_and_tighter_ones_fail, 0, steps);
    tcase_add_loop_test(tests, whole_pixels_pass_and_one_decimal_is_too_coarse_to_tell, 0, steps);
    tcase_add_loop_test(tests, x_and_y_alone_tell_a_right_curve_from_a_tight_one, 0, steps);
    tcase_add_loop_test(tests, lists_with_short_reversals_pass, 0, steps);
}
