// Ratings, held against a twin that lists every comparison and climbs the likelihood's gradient.
#include "server/tournaments/ratings.h"

#include <math.h>

#include "engine/support/random.h"
#include "server/grading/grade.h"
#include "tests/support/suite.h"

enum { N = 5, MAX_ROUNDS = 20, OPPONENTS = 3, MAX_OUTCOMES = N * MAX_ROUNDS * OPPONENTS };

static void twin_fit(const Outcome *outcomes, size_t count, int without_round, double ties, double elo[N]) {
    double won[N] = {0}, met[N][N] = {0}, x[N] = {0};
    for (const Outcome *a = outcomes; a < outcomes + count; a++) {
        for (const Outcome *b = outcomes; b < outcomes + count; b++) {
            if (a == b || a->round != b->round || a->opponent != b->opponent || a->round == without_round)
                continue;
            met[a->entrant][b->entrant]++;
            won[a->entrant] += (a->value > b->value) + 0.5 * (a->value == b->value);
        }
    }
    for (double largest = 1; largest > 1e-8;) {
        double gradient[N];
        largest = 0;
        for (int i = 0; i < N; i++) {
            gradient[i] = won[i];
            for (int j = 0; j < N; j++) gradient[i] += ties / 2 - (met[i][j] + ties) / (1 + exp(x[j] - x[i]));
            largest = fmax(largest, fabs(gradient[i]));
        }
        for (int i = 0; i < N; i++) x[i] += gradient[i] * 4 / (double)count;
    }
    for (int i = 0; i < N; i++) elo[i] = 1500 + 400 * x[i] / log(10);
}

// Half a win, divided by the slope of the entrant's expected wins over their rating.
static double twin_half_win(const Outcome *outcomes, size_t count, const double elo[N], int entrant) {
    double slope = 0;
    for (int other = 0; other < N; other++) {
        int met = other != entrant;
        for (const Outcome *a = outcomes; other != entrant && a < outcomes + count; a++)
            for (const Outcome *b = outcomes; b < outcomes + count; b++)
                met += a->entrant == entrant && b->entrant == other && a->round == b->round &&
                       a->opponent == b->opponent;
        double gap = elo[other] - elo[entrant];
        slope += met * (1 / (1 + pow(10, (gap - 0.05) / 400)) - 1 / (1 + pow(10, (gap + 0.05) / 400))) / 0.1;
    }
    return 0.5 / slope;
}

static void rate(Outcome *outcomes, size_t count, int rounds, Arena *arena, Rating ratings[N]) {
    ck_assert(ratings_compute(outcomes, count, N, rounds, arena, (Stop){0}, ratings));
    arena_rewind(arena, 0);
}

START_TEST(ratings_and_intervals_equal_the_twins) {
    Random random = random_from_seed((uint64_t)_i);
    int rounds = 3 + _i;
    Outcome outcomes[MAX_OUTCOMES];
    size_t count = 0;
    // Out of order, and with ties, forfeits and missing matches.
    for (int entrant = 0; entrant < N; entrant++) {
        for (int slot = 0; slot < rounds * OPPONENTS; slot++) {
            int luck = random_below(&random, 8);
            if (luck > 0)
                outcomes[count++] = (Outcome){slot % rounds, slot / rounds, entrant,
                                              luck == 1 ? -INFINITY : (double)(luck + entrant)};
        }
    }
    double whole[N], more_ties[N], without[MAX_ROUNDS][N];
    twin_fit(outcomes, count, -1, 1, whole);
    twin_fit(outcomes, count, -1, 2, more_ties);
    for (int round = 0; round < rounds; round++) twin_fit(outcomes, count, round, 1, without[round]);
    Rating ratings[N];
    rate(outcomes, count, rounds, test_arena(), ratings);
    for (int i = 0; i < N; i++) {
        double doubt = fmax(fabs(more_ties[i] - whole[i]), twin_half_win(outcomes, count, whole, i));
        double mean = 0, variance = doubt * doubt;
        for (int round = 0; round < rounds; round++) mean += without[round][i] / rounds;
        for (int round = 0; round < rounds; round++)
            variance += pow(without[round][i] - mean, 2) * (rounds - 1) / rounds;
        ck_assert_double_eq_tol(ratings[i].value, whole[i], 1e-3);
        ck_assert_double_eq_tol(ratings[i].low, whole[i] - critical_t(rounds - 1) * sqrt(variance), 1e-3);
        ck_assert_double_eq_tol(ratings[i].high, 2 * whole[i] - ratings[i].low, 1e-3);
    }
}
END_TEST

START_TEST(an_order_that_never_changes_gives_finite_ratings_and_intervals_with_width) {
    Outcome outcomes[N * MAX_ROUNDS];
    for (int i = 0; i < N * MAX_ROUNDS; i++) outcomes[i] = (Outcome){i / N, 0, i % N, i % N - 100};
    Rating ratings[N];
    rate(outcomes, (size_t)N * MAX_ROUNDS, MAX_ROUNDS, test_arena(), ratings);
    for (int i = 1; i < N; i++) ck_assert_double_gt(ratings[i].value, ratings[i - 1].value + 100);
    ck_assert_double_lt(ratings[N - 1].high, 3000);
    ck_assert_double_gt(ratings[N - 1].high, ratings[N - 1].value + 100);
    for (int i = 0; i < N; i++) ck_assert_double_gt(ratings[i].high, ratings[i].value + 10);
}
END_TEST

// A strength plus Gumbel noise follows the model exactly. An entrant's luck is the same against all opponents
// of a round, so intervals that took the matches as independent would be far too narrow.
START_TEST(intervals_hold_the_true_rating_95_times_in_100) {
    enum { TOURNAMENTS = 200, ELO_STEP = 80 };
    Random random = random_from_seed(1);
    Arena *arena = test_arena();
    int held = 0;
    for (int tournament = 0; tournament < TOURNAMENTS; tournament++) {
        Outcome outcomes[MAX_OUTCOMES];
        double value = 0;
        for (int i = 0; i < MAX_OUTCOMES; i++) {
            int entrant = i / OPPONENTS % N;
            if (i % OPPONENTS == 0)
                value = entrant * ELO_STEP * log(10) / 400 - log(-log(random_between(&random, 1e-12, 1)));
            outcomes[i] = (Outcome){i / OPPONENTS / N, i % OPPONENTS, entrant, value};
        }
        Rating ratings[N];
        rate(outcomes, MAX_OUTCOMES, MAX_ROUNDS, arena, ratings);
        for (int i = 0; i < N; i++) {
            double truth = 1500 + ELO_STEP * (i - (N - 1) / 2.0);
            held += ratings[i].low <= truth && truth <= ratings[i].high;
        }
    }
    ck_assert_double_eq_tol((double)held / (TOURNAMENTS * N), 0.95, 0.025);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, ratings_and_intervals_equal_the_twins, 0, 6);
    tcase_add_test(tests, an_order_that_never_changes_gives_finite_ratings_and_intervals_with_width);
    tcase_add_test(tests, intervals_hold_the_true_rating_95_times_in_100);
}
