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
static inline double figures_median(Figures *figures) {
    int count = figures->count;
    require(count > 0, "nothing was measured");
    qsort(figures->values, (size_t)count, sizeof *figures->values, compare_doubles);
    return (figures->values[count / 2] + figures->values[(count - 1) / 2]) / 2;
}
