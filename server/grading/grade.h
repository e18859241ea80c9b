// The arithmetic of grades and of the leaderboard. docs/class.md explains it.
#pragma once

// To two decimals. Halves go up.
double round_score(double score);

// The grade for an assignment: the mean of the best scores on its graded problems, with 0 for a problem that
// has no attempt.
double grade_of(const double *best_scores, int problems);

typedef struct Interval {
    double mean, low, high; // `low` and `high` are NAN for a single value
} Interval;

// The mean, with its 95% confidence interval by Student's t distribution. The values are never negative.
Interval interval_of(const double *values, int count);
