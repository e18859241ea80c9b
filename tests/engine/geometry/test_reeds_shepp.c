#include "tests/support/suite.h"

#include <stdlib.h>

#include "engine/geometry/reeds_shepp.h"
#include "tests/engine/geometry/plain_reeds_shepp.h"
#include "tests/engine/oracle.h"

static void expect_drivable(Curve curve, Pose from, Pose to, double radius) {
    for (int i = 0; i < curve.count; i++) {
        ck_assert(curve.segments[i].turn == 0 && fabs(curve.segments[i].curvature) <= 1 / radius);
        from = oracle_segment_end(from, curve.segments[i]);
    }
    ck_assert_double_le(pose_difference(from, to), 1e-9 * max_of(radius, 1));
}

static void expect_shortest(Pose from, Pose to, double radius, double length) {
    Curve curve = reeds_shepp_shortest(from, to, radius);
    double found = reeds_shepp_length(from, to, radius);
    ck_assert_msg(fabs(found - length) < 1e-6 && fabs(path_length(curve_path(&curve)) - length) < 1e-6,
                  "(%.17g, %.17g, %.17g) to (%.17g, %.17g, %.17g) at radius %g: %.9f, not %.9f", from.x,
                  from.y, from.heading, to.x, to.y, to.heading, radius, found, length);
    expect_drivable(curve, from, to, radius);
}

START_TEST(lengths_match_those_of_ompl) {
    FILE *file = test_open_shared("problems/reeds_shepp.csv");
    if (!file) return;
    char line[256];
    int rows = 0;
    ck_assert_ptr_nonnull(fgets(line, sizeof line, file));
    for (; fgets(line, sizeof line, file); rows++) {
        double n[8];
        char *next = line;
        for (int i = 0; i < 8; i++) n[i] = strtod(next + (i > 0), &next);
        expect_shortest((Pose){n[0], n[1], n[2]}, (Pose){n[3], n[4], n[5]}, n[6], n[7]);
    }
    fclose(file);
    ck_assert_int_gt(rows, 2000);
}
END_TEST

static Pose pose_within(Random *random, double reach) {
    double x = random_between(random, -reach, reach), y = random_between(random, -reach, reach);
    return (Pose){x, y, random_between(random, -10, 10)};
}

START_TEST(random_poses_match_the_plain_solver) {
    Random random = random_from_seed(1);
    for (int i = 0; i < 2000; i++) {
        double radius = random_between(&random, 0.2, 15), reach = radius * 0.01 * pow(3, i % 8);
        Pose from = pose_within(&random, reach), to = pose_within(&random, reach);
        if (i % 3 == 0) to.heading = from.heading + to.heading * 0.01;
        expect_shortest(from, to, radius, plain_reeds_shepp_length(from, to, radius));
    }
}
END_TEST

// Here circles touch or coincide, and words tie.
START_TEST(whole_number_poses_match_the_plain_solver) {
    for (int i = 0; i < 11 * 11 * 8 * 2; i++) {
        int x = i % 11 - 5, y = i / 11 % 11 - 5, eighths = i / 121 % 8, radius = 1 + i / 968;
        Pose from = {0, 0, i % 4 * PI / 2}, to = {x, y, eighths * PI / 4};
        expect_shortest(from, to, radius, plain_reeds_shepp_length(from, to, radius));
    }
}
END_TEST

// Shortcuts ask for goals that lie exactly one or two pieces away.
START_TEST(no_drive_is_shorter) {
    Random random = random_from_seed(2);
    for (int i = 0; i < 20000; i++) {
        double radius = random_between(&random, 0.2, 15), driven = 0;
        Pose from = pose_within(&random, 100), to = from;
        for (int piece = 0; piece < i % 4; piece++) {
            double length = radius * random_between(&random, -2, 2) * (i % 5 ? 1 : 0.01);
            to = oracle_segment_end(to, (Segment){length, (random_below(&random, 3) - 1) / radius, 0});
            driven += fabs(length);
        }
        ck_assert_double_le(reeds_shepp_length(from, to, radius), driven + 1e-5 * radius);
        expect_drivable(reeds_shepp_shortest(from, to, radius), from, to, radius);
    }
}
END_TEST

START_TEST(further_curves_arrive_too_and_come_in_order) {
    Random random = random_from_seed(3);
    for (int i = 0; i < 300; i++) {
        Pose from = pose_within(&random, 6), to = pose_within(&random, 6);
        Curve curves[40];
        double previous = reeds_shepp_length(from, to, 2), longest = previous + 8;
        int count = reeds_shepp_curves(from, to, 2, longest, curves, 40);
        ck_assert_int_gt(count, 1);
        ck_assert_int_eq(reeds_shepp_curves(from, to, 2, previous * 0.999, curves, 40), 0);
        for (int n = 0; n < count; n++) {
            double length = path_length(curve_path(&curves[n]));
            ck_assert(length >= previous - 1e-9 && length <= longest + 1e-9);
            expect_drivable(curves[n], from, to, 2);
            previous = length;
        }
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, lengths_match_those_of_ompl);
    tcase_add_test(tests, random_poses_match_the_plain_solver);
    tcase_add_test(tests, whole_number_poses_match_the_plain_solver);
    tcase_add_test(tests, no_drive_is_shorter);
    tcase_add_test(tests, further_curves_arrive_too_and_come_in_order);
}
