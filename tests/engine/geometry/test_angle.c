// Our own trigonometry, and the arcs that are built on it, against the C library.
#include "tests/support/suite.h"

#include "tests/engine/oracle.h"

START_TEST(directions_match_cos_and_sin) {
    Random random = random_from_seed(1);
    double worst = 0;
    for (int i = 0; i < 200000; i++) {
        double angle = i < 100 ? (i - 50) * PI / 4 : random_between(&random, -1, 1) * pow(10, 3 - i % 8);
        worst = fmax(worst, vec_distance(angle_direction(angle), (Vec){cos(angle), sin(angle)}));
    }
    ck_assert_double_lt(worst, 5e-16);
}
END_TEST

START_TEST(angles_match_atan2) {
    Random random = random_from_seed(2);
    double worst = 0;
    for (int i = 0; i < 200000; i++) {
        Vec direction = {random_between(&random, -1, 1) * pow(10, i % 7 - 3), random_between(&random, -1, 1)};
        if (i < 25) direction = (Vec){i % 5 - 2, floor(i / 5.0) - 2};
        double angle = atan2(direction.y, direction.x);
        worst = fmax(worst, fabs(angle_of(direction) - angle) / fmax(fabs(angle), 1e-300));
    }
    ck_assert_double_lt(worst, 1e-15);
}
END_TEST

START_TEST(any_finite_angle_wraps) {
    const double angles[] = {0, 5e-324, 3, PI, 4, 3 * PI, 999.9, 1000.1, 1e9, 1e18, 1.7e308};
    for (size_t i = 0; i < 2 * sizeof angles / sizeof *angles; i++) {
        double angle = i % 2 ? -angles[i / 2] : angles[i / 2], wrapped = angle_wrap(angle);
        ck_assert_double_le(fabs(wrapped), PI + 1e-12);
        ck_assert_double_eq_tol(cos(wrapped - remainder(angle, 2 * PI)), 1, 1e-15);
        ck_assert_double_le(vec_distance(angle_direction(angle), (Vec){cos(wrapped), sin(wrapped)}), 1e-12);
    }
}
END_TEST

START_TEST(arcs_end_on_their_circles_and_can_be_reversed) {
    Random random = random_from_seed(3);
    for (int i = 0; i < 3000; i++) {
        Pose start = {3, -4, random_between(&random, -7, 7)};
        Segment segments[] = {{random_between(&random, -30, 30), (i % 2 ? 3 : -3) * pow(10, -(i % 17)), 0},
                              {.turn = random_between(&random, -7, 7)},
                              {.length = random_between(&random, -30, 30)}};
        Pose end = start;
        for (int n = 0; n < 3; n++) end = oracle_segment_end(end, segments[n]);
        Path path = {segments, 3};
        ck_assert_double_lt(pose_difference(path_end(start, path), end), 1e-10);
        path_reverse(path);
        ck_assert_double_lt(pose_difference(path_end(end, path), start), 1e-10);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, directions_match_cos_and_sin);
    tcase_add_test(tests, angles_match_atan2);
    tcase_add_test(tests, any_finite_angle_wraps);
    tcase_add_test(tests, arcs_end_on_their_circles_and_can_be_reversed);
}
