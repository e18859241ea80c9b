#include "server/experiments/statistics.h"

#include <math.h>
#include <stdlib.h>

#define TAIL 0.025               // the probability on each side of an interval
#define NORMAL_Z 1.9599639845400 // the normal distribution leaves TAIL above this

Interval wilson_interval(int successes, int trials) {
    if (trials == 0) return (Interval){NAN, NAN};
    double n = trials, k = successes, z = NORMAL_Z;
    double centre = (k + z * z / 2) / (n + z * z);
    double radius = z * sqrt(k * (n - k) / n + z * z / 4) / (n + z * z);
    return (Interval){successes == 0 ? 0 : centre - radius, successes == trials ? 1 : centre + radius};
}

static int compare(const void *first, const void *second) {
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

void sort_values(double *values, int count) {
    qsort(values, (size_t)count, sizeof *values, compare);
}

double quantile(const double *sorted, int count, double fraction) {
    if (count == 0) return NAN;
    double position = fraction * (count - 1), weight = position - floor(position);
    double below = sorted[(int)floor(position)], above = sorted[(int)ceil(position)];
    return below == above ? below : below + weight * (above - below); // both may be infinite
}

// The number of values below the true median is binomial, with n = count and p = 1/2. So the k-th smallest
// value lies above the median with the probability P(X < k). Take the largest k that keeps this within TAIL.
Interval median_interval(const double *sorted, int count) {
    int k = 0;
    double log_term = -count * log(2); // log P(X = k); the probability itself can be too small for a double
    double sum = exp(log_term);
    while (sum <= TAIL) {
        k++;
        log_term += log((double)(count - k + 1) / k);
        sum += exp(log_term);
    }
    return k > 0 ? (Interval){sorted[k - 1], sorted[count - k]} : (Interval){NAN, NAN};
}

Distribution distribution_of(const double *sorted, int count) {
    Distribution result = {count,
                           .min = quantile(sorted, count, 0),
                           .lower_quartile = quantile(sorted, count, 0.25),
                           .median = quantile(sorted, count, 0.5),
                           .upper_quartile = quantile(sorted, count, 0.75),
                           .max = quantile(sorted, count, 1),
                           .interval = median_interval(sorted, count)};
    double sum = 0, squares = 0;
    for (int i = 0; i < count; i++) sum += sorted[i];
    result.mean = count > 0 ? sum / count : NAN;
    for (int i = 0; i < count; i++) squares += pow(sorted[i] - result.mean, 2);
    result.deviation = count > 1 ? sqrt(squares / (count - 1)) : NAN;

    double reach = 1.5 * (result.upper_quartile - result.lower_quartile);
    result.whiskers = (Interval){result.lower_quartile, result.upper_quartile};
    for (int i = 0; i < count; i++) {
        if (sorted[i] < result.lower_quartile - reach || sorted[i] > result.upper_quartile + reach) continue;
        result.whiskers =
            (Interval){fmin(result.whiskers.low, sorted[i]), fmax(result.whiskers.high, sorted[i])};
    }
    return result;
}
