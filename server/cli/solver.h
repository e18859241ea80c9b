// Answers the problems of a command's input, one at a time, with the same handler that the daemon uses. The
// problems are the input's list of requests, or else those in its map files, or else its one request.
#pragma once

#include "server/cli/input.h"
#include "server/plans/query.h"

typedef struct Solver {
    const Input *input;
    QueryHandler *handler;
    Arena arena;
    Cache cache; // for data derived from the world, such as its collision map, which all problems share
} Solver;

// One problem, and its answer or error. It points into itself, so it must not be copied or moved.
typedef struct Solution {
    int number;            // from 1
    const char *name;      // NULL if it has none
    double optimal_length; // NAN where it is not known
    QueryContext query_context;
    int exit_code;

    json_t *request;
    Scene scene;
    PathFile path; // of the request's "path_text"
} Solution;

// Whether the input is a list of problems, even a list of one, rather than a single request.
bool problems_are_listed(const Input *input);
int problem_count(const Input *input);

// False when memory runs out.
bool solver_open(Solver *solver, const Input *input, QueryHandler *handler);
void solver_close(Solver *solver);

void solver_solve(Solver *solver, int number, Solution *solution);
void solution_free(Solution *solution);
