#pragma once

typedef struct Interval {
    double mean, low, high; // the ends are NAN for a single value
} Interval;

// Student's 95% confidence interval for the mean of `count` values, from their sum and the sum of their
// squares.
Interval interval_of(double sum, double squares, int count);
