// The model is Bradley and Terry's (1952): entrant i does better than entrant j with the probability
// p[i] / (p[i] + p[j]). The strengths p are those under which the comparisons are most likely. A tie counts
// as half a win for each. Each pair also starts with one tie, so that no strength is zero or infinite.
//
// The comparisons of one round share a seed, so they are not independent. The interval therefore comes from
// the jackknife over rounds: the model is fitted again without each round in turn.
#include "server/tournaments/ratings.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "server/grading/grade.h"

#define ELO_PER_LOG (400 / M_LN10)

typedef struct Model {
    size_t n;
    float *wins; // [i * n + j]: how often i did better than j; a float holds these halves exactly
    Stop stop;
} Model;

static int compare_outcomes(const void *first, const void *second) {
    const Outcome *a = first, *b = second;
    return a->round != b->round ? a->round - b->round : a->opponent - b->opponent;
}

// Adds the comparisons among sorted outcomes. A weight of -1 takes them out again.
static void add_comparisons(Model *model, const Outcome *begin, const Outcome *end, float weight) {
    for (const Outcome *a = begin; a < end; a++) {
        for (const Outcome *b = a + 1; b < end && compare_outcomes(a, b) == 0; b++) {
            float share = a->value > b->value ? 1 : a->value < b->value ? 0 : 0.5F;
            model->wins[(size_t)a->entrant * model->n + (size_t)b->entrant] += weight * share;
            model->wins[(size_t)b->entrant * model->n + (size_t)a->entrant] += weight * (1 - share);
        }
    }
}

// Improves the strengths in place, by Newman's iteration (2023, "Efficient computation of rankings from
// pairwise comparisons"). Each pair starts with `ties` ties. The strengths' geometric mean is kept at 1.
static bool fit(const Model *model, double ties, double *p) {
    enum { MAX_SWEEPS = 1000 };
    const double tolerance = 1e-9;
    size_t n = model->n;
    double change = INFINITY;
    for (int sweep = 0; n > 1 && change > tolerance && sweep < MAX_SWEEPS; sweep++) {
        if (stop_requested(model->stop)) return false;
        double sum_of_logs = 0;
        change = 0;
        for (size_t i = 0; i < n; i++) {
            double above = 0, below = 0;
            for (size_t j = 0; j < n; j++) {
                if (j == i) continue;
                double inverse = 1 / (p[i] + p[j]);
                above += (model->wins[i * n + j] + ties / 2) * p[j] * inverse;
                below += (model->wins[j * n + i] + ties / 2) * inverse;
            }
            change = fmax(change, fabs(above / below / p[i] - 1));
            p[i] = above / below;
            sum_of_logs += log(p[i]);
        }
        double mean = exp(sum_of_logs / (double)n);
        for (size_t i = 0; i < n; i++) p[i] /= mean;
    }
    return true;
}

// Fits from the strengths `p`, and gives how far the logarithm of each has moved.
static bool fit_shifts(const Model *model, double ties, const double *p, double *shifts) {
    memcpy(shifts, p, model->n * sizeof *p);
    if (!fit(model, ties, shifts)) return false;
    for (size_t i = 0; i < model->n; i++) shifts[i] = log(shifts[i] / p[i]);
    return true;
}

// About how far half a win more would move the logarithm of entrant i's strength: one step of Newton's
// method.
static double shift_of_half_win(const Model *model, const double *p, size_t i) {
    size_t n = model->n;
    double information = 0;
    for (size_t j = 0; j < n; j++) {
        double comparisons = model->wins[i * n + j] + model->wins[j * n + i] + 1.0;
        double chance = p[i] / (p[i] + p[j]);
        if (j != i) information += comparisons * chance * (1 - chance);
    }
    return n > 1 ? 0.5 / information : 0;
}

static bool add_intervals(Model *model, const Outcome *outcomes, size_t count, int rounds, const double *p,
                          Arena *arena, Rating *ratings) {
    size_t n = model->n;
    double *shifts = ARENA_ALLOC(arena, double, n), *sums = ARENA_ALLOC_ZEROED(arena, double, n),
           *squares = ARENA_ALLOC_ZEROED(arena, double, n);
    if (!shifts || !sums || !squares) return false;
    const Outcome *end = outcomes;
    for (int round = 0; round < rounds; round++) {
        const Outcome *begin = end;
        while (end < outcomes + count && end->round == round) end++;
        add_comparisons(model, begin, end, -1);
        if (!fit_shifts(model, 1, p, shifts)) return false;
        add_comparisons(model, begin, end, 1);
        for (size_t i = 0; i < n; i++) {
            sums[i] += shifts[i];
            squares[i] += shifts[i] * shifts[i];
        }
    }
    // If all rounds agree, the jackknife gives an error of 0. So the effect of one more tie is added. In
    // the middle of the table that effect cancels out, so it counts as at least that of half a win.
    if (!fit_shifts(model, 2, p, shifts)) return false;
    for (size_t i = 0; i < n; i++) {
        double jackknife = fmax(squares[i] - sums[i] * sums[i] / rounds, 0) * (rounds - 1) / rounds;
        double least_error = fmax(fabs(shifts[i]), shift_of_half_win(model, p, i));
        double half_width =
            ELO_PER_LOG * critical_t(rounds - 1) * sqrt(jackknife + least_error * least_error);
        ratings[i].low = ratings[i].value - half_width;
        ratings[i].high = ratings[i].value + half_width;
    }
    return true;
}

bool ratings_compute(Outcome *outcomes, size_t count, int entrants, int rounds, Arena *arena, Stop stop,
                     Rating *ratings) {
    size_t n = (size_t)entrants;
    Model model = {n, ARENA_ALLOC_ZEROED(arena, float, n *n), stop};
    double *p = ARENA_ALLOC(arena, double, n);
    if (!model.wins || !p) return false;
    qsort(outcomes, count, sizeof *outcomes, compare_outcomes);
    add_comparisons(&model, outcomes, outcomes + count, 1);
    for (size_t i = 0; i < n; i++) p[i] = 1;
    if (!fit(&model, 1, p)) return false;
    for (size_t i = 0; i < n; i++) ratings[i] = (Rating){RATING_MEAN + ELO_PER_LOG * log(p[i]), NAN, NAN};
    return rounds < RATING_MIN_ROUNDS_FOR_INTERVAL ||
           add_intervals(&model, outcomes, count, rounds, p, arena, ratings);
}
