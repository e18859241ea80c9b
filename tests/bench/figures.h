// A list of measurements, and its median.
#pragma once

#include "engine/geometry/vec.h"
#include "tests/bench/measure.h"

enum { MAX_FIGURES = 1000 };

typedef struct Figures {
    double values[MAX_FIGURES];
    int count;
} Figures;

static inline void figures_add(Figures *figures, double value) {
    require(figures->count < MAX_FIGURES, "too many measurements");
    figures->values[figures->count++] = value;
}

// Leaves them sorted.
static inline double median(double *values, int count) {
    require(count > 0, "nothing was measured");
    qsort(values, (size_t)count, sizeof *values, compare_doubles);
    return (values[count / 2] + values[(count - 1) / 2]) / 2;
}

static inline double figures_median(Figures *figures) {
    return median(figures->values, figures->count);
}
