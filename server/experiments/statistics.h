// The statistics of an experiment. All intervals are 95% confidence intervals.
#pragma once

typedef struct Interval {
    double low, high; // NAN if there are too few values
} Interval;

// Wilson's score interval for a probability (Wilson, 1927). It stays useful when all trials succeed or none.
Interval wilson_interval(int successes, int trials);

void sort_values(double *values, int count);

// Interpolates between the two nearest values, as NumPy and R do by default. NAN if there are no values.
double quantile(const double *sorted, int count, double fraction);

// An interval for the median that assumes no distribution. Its ends are two of the values. It needs 6 values.
Interval median_interval(const double *sorted, int count);

// What a table and a box plot show of some values. Without values, all are NAN.
typedef struct Distribution {
    int count;
    double mean, deviation; // the sample's standard deviation
    double min, lower_quartile, median, upper_quartile, max;
    Interval interval; // of the median
    Interval whiskers; // the furthest values within 1.5 interquartile ranges of the quartiles (Tukey)
} Distribution;

Distribution distribution_of(const double *sorted, int count);
