// The arithmetic of grades and of the leaderboard. docs/class.md explains it.
#pragma once

#include "server/grading/assignment.h"

// To two decimals. Halves go up.
double round_score(double score);

// The rounded mean of the problems' scores.
double grade_of(const double *scores, int problems);

typedef struct GradeRules {
    int problems;
    double late_penalty;  // percent for each day, or part of a day
    double report_weight; // percent
} GradeRules;

// How one student stands on one assignment. Set the overrides before you count any work.
typedef struct Standing {
    GradeRules rules;
    double problem_overrides[ASSIGNMENT_MAX_PROBLEMS], grade_override, report; // each is NAN if there is none
    double earned[ASSIGNMENT_MAX_PROBLEMS];                                    // after the late penalty
    bool has_upload;
} Standing;

Standing standing_begin(GradeRules rules);

// Of answers and matches, the best at each problem counts. Problems are numbered from 0 here.
void standing_count_attempt(Standing *standing, int problem, double score, int64_t late_seconds);

// Of programs, the upload that is best as a whole counts. Returns whether this is the best so far.
bool standing_count_upload(Standing *standing, const double *scores, int64_t late_seconds);

double standing_problem_score(const Standing *standing, int problem);
double standing_problems_score(const Standing *standing); // their mean
double standing_grade(const Standing *standing);

// The term's total: the weighted mean of the grades. NAN if all weights are 0.
double total_of(const double *grades, const double *weights, int count);

// The 97.5th percentile of Student's t distribution.
double critical_t(int freedom);

typedef struct Interval {
    double mean, low, high; // `low` and `high` are NAN for a single value
} Interval;

// The mean, with its 95% confidence interval by Student's t distribution. The values are never negative.
Interval interval_of(const double *values, int count);
