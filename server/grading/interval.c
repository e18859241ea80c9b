#include "server/grading/interval.h"

#include <math.h>

// The 97.5th percentile of Student's t. From 5 degrees of freedom on, Fisher's series in 1 / freedom around
// the normal distribution's is within 0.003.
static double critical_t(int freedom) {
    static const double few[] = {NAN, 12.7062, 4.3027, 3.1824, 2.7764};
    if (freedom < 5) return few[freedom];
    double inverse = 1.0 / freedom;
    return 1.959964 + inverse * (2.372272 + inverse * (2.822499 + inverse * 2.555850));
}

Interval interval_of(double sum, double squares, int count) {
    double mean = sum / count;
    if (count < 2) return (Interval){mean, NAN, NAN};
    double variance = fmax(squares - sum * mean, 0) / (count - 1),
           reach = critical_t(count - 1) * sqrt(variance / count);
    return (Interval){mean, fmax(mean - reach, 0), mean + reach};
}
