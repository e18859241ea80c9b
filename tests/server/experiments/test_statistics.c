// The statistics of experiments, against known values.
#include <math.h>

#include "server/experiments/run.h"
#include "server/experiments/statistics.h"
#include "tests/support/suite.h"

// As SciPy gives them: binomtest(k, n).proportion_ci(method="wilson").
static const struct {
    int successes, trials;
    double low, high;
} WILSON[] = {
    {81, 263, 0.2553, 0.3662}, {15, 148, 0.0624, 0.1605}, {0, 20, 0, 0.1611}, {1, 29, 0.0061, 0.1718}};

START_TEST(wilson_intervals_are_those_of_the_table) {
    Interval interval = wilson_interval(WILSON[_i].successes, WILSON[_i].trials);
    ck_assert_double_eq_tol(interval.low, WILSON[_i].low, 5e-5);
    ck_assert_double_eq_tol(interval.high, WILSON[_i].high, 5e-5);
    Interval failures = wilson_interval(WILSON[_i].trials - WILSON[_i].successes, WILSON[_i].trials);
    ck_assert_double_eq_tol(failures.high, 1 - WILSON[_i].low, 5e-5);
}

// The number of values, and the lower rank: one more than the sign test's critical value at 5%.
static const int RANKS[][2] = {{6, 1},   {8, 1},   {9, 2},    {10, 2},     {17, 5},      {20, 6},
                               {30, 10}, {50, 18}, {100, 40}, {1000, 469}, {10000, 4902}};

START_TEST(the_interval_of_a_median_has_the_ranks_of_the_sign_test) {
    static double ranks[10000];
    int count = RANKS[_i][0];
    for (int i = 0; i < count; i++) ranks[i] = i + 1;
    ck_assert_double_eq(median_interval(ranks, count).low, RANKS[_i][1]);
    ck_assert_double_eq(median_interval(ranks, count).high, count + 1 - RANKS[_i][1]);
    for (int few = 0; few < 6; few++) ck_assert_double_nan(median_interval(ranks, few).low);
}

START_TEST(a_box_has_its_quartiles_and_leaves_outliers_outside) {
    double values[] = {100, 2, 3, 4, 5, 6, 7, 8, 9, 1};
    sort_values(values, 10);
    Distribution box = distribution_of(values, 10);
    ck_assert(box.lower_quartile == 3.25 && box.median == 5.5 && box.upper_quartile == 7.75);
    ck_assert(box.min == 1 && box.max == 100 && box.whiskers.low == 1 && box.whiskers.high == 9);
    ck_assert_double_eq(box.mean, 14.5);
    ck_assert_double_eq_tol(box.deviation, 30.152391, 1e-6);
    ck_assert_double_nan(distribution_of(values, 0).median);
    ck_assert_double_nan(distribution_of(values, 1).deviation);
}

START_TEST(a_median_is_finite_once_more_than_half_are) {
    ck_assert_double_eq(quantile((double[]){1, 2, INFINITY}, 3, 0.5), 2);
    ck_assert_double_infinite(quantile((double[]){1, 2, INFINITY, INFINITY}, 4, 0.5));
    ck_assert_double_infinite(quantile((double[]){INFINITY, INFINITY}, 2, 0.5));
}

START_TEST(every_number_gets_the_first_checkpoint_that_is_not_below_it) {
    int64_t checkpoint = 1;
    for (int64_t expansions = 0; expansions <= 20000; expansions++) {
        if (expansions > checkpoint) checkpoint = checkpoint_from(expansions);
        ck_assert(checkpoint_from(expansions) == checkpoint && checkpoint >= expansions);
    }
    ck_assert_int_eq(checkpoint_from(1000), 1000);
    ck_assert_int_eq(checkpoint_from(1001), 1122);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, wilson_intervals_are_those_of_the_table, 0, sizeof WILSON / sizeof *WILSON);
    tcase_add_loop_test(tests, the_interval_of_a_median_has_the_ranks_of_the_sign_test, 0,
                        sizeof RANKS / sizeof *RANKS);
    tcase_add_test(tests, a_box_has_its_quartiles_and_leaves_outliers_outside);
    tcase_add_test(tests, a_median_is_finite_once_more_than_half_are);
    tcase_add_test(tests, every_number_gets_the_first_checkpoint_that_is_not_below_it);
}
