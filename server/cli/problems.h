// The problems that an input poses: its list of requests, or else those of its map files, or else just one.
#pragma once

#include "server/cli/input.h"
#include "server/plans/query.h"

typedef struct Solver {
    const Input *input;
    QueryHandler *handler;
    Arena arena;
    Cache cache; // what is derived from the map files' world serves all problems
} Solver;

// One problem, and its answer or complaint. It must not be moved.
typedef struct Solution {
    int number;            // from 1
    const char *name;      // NULL if it has none
    double optimal_length; // NAN where it is not known
    QueryContext query_context;
    int exit_code;

    json_t *request;
    Scene scene;
} Solution;

// Whether the input is a list, however short, and not a lone request.
bool problems_are_listed(const Input *input);
int problem_count(const Input *input);

// False when memory runs out.
bool solver_open(Solver *solver, const Input *input, QueryHandler *handler);
void solver_close(Solver *solver);

void solver_solve(Solver *solver, int number, Solution *solution);
void solution_free(Solution *solution);
