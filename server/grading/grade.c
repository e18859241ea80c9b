#include "server/grading/grade.h"

#include <math.h>

// A double cannot hold 0.005 exactly. The small extra amount makes sure that such a half goes up.
double round_score(double score) {
    return floor(score * 100 + 0.5 + 1e-9) / 100;
}

static double mean_of(const double *values, int count) {
    double sum = 0;
    for (int i = 0; i < count; i++) sum += values[i];
    return count > 0 ? sum / count : 0;
}

double grade_of(const double *best_scores, int problems) {
    return round_score(mean_of(best_scores, problems));
}

// The 97.5th percentile of Student's t. From 5 degrees of freedom on, Fisher's series in 1 / freedom is
// within 0.003 of the true value.
static double critical_t(int freedom) {
    static const double few[] = {NAN, 12.7062, 4.3027, 3.1824, 2.7764};
    if (freedom < 5) return few[freedom];
    double inverse = 1.0 / freedom;
    return 1.959964 + inverse * (2.372272 + inverse * (2.822499 + inverse * 2.555850));
}

Interval interval_of(const double *values, int count) {
    double mean = mean_of(values, count), squares = 0;
    if (count < 2) return (Interval){mean, NAN, NAN};
    for (int i = 0; i < count; i++) squares += (values[i] - mean) * (values[i] - mean);
    double half_width = critical_t(count - 1) * sqrt(squares / (count - 1) / count);
    return (Interval){mean, fmax(mean - half_width, 0), mean + half_width};
}
