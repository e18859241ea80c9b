// Scores a way from cell to cell, and the search that found it.
#pragma once

#include "server/grading/problem.h"

// What the instructor asks for.
typedef struct GridTask {
    bool judges_search;
    bool counts_steps; // a way is better if it has fewer steps, whatever they cost
    double bound;      // a right way may be this many times as costly as the best
} GridTask;

// As an AssignmentKind's `mark_answer`.
bool grid_score(QueryContext *query, GridTask task, const json_t *reference, Marks *marks);

// How the ways that ignore obstacles would do.
Difficulty grid_difficulty(const Grid *grid, Cell start, Cell goal);
