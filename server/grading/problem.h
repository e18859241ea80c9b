// One problem of an assignment. It is drawn from a secret, shown to be solvable, and then stored, so that it
// stays the same when the planners change.
#pragma once

#include "server/grading/assignment.h"
#include "server/plans/query.h"

enum { PROBLEM_MAX_TRIAL_TRIES = 40, PROBLEM_MAX_DRAWING_MS = 60000 };

// All zeroes is empty. Each is a JSON object.
struct DrawnProblem {
    Buffer request;   // for a plan or a match, without its world
    Buffer world;     // empty where it is one of the assignment's
    Buffer reference; // what our planner or agent makes of it
};

struct ProblemDraw {
    const Assignment *assignment;
    int number;         // from 1; it picks the vehicle
    const Scene *scene; // NULL to generate one
    Random random;
    Arena *arena;
    Stop stop;
    ValidationError *error;
    int tries; // that the last draw needed
};

// `student` is NULL for a practice problem, which is the same for all.
Random drawn_problem_random(const char *secret, const char *student, int number);

// On a worker. On failure there is a complaint, or else memory ran out or `stop` asked.
bool drawn_problem_draw(ProblemDraw *draw, DrawnProblem *drawn);
void drawn_problem_free(DrawnProblem *drawn);

// For a new assignment: whether problems like this one can be found so easily that every student will get
// one. It sets the draw's `random` itself.
bool drawn_problem_try_out(ProblemDraw *draw);

// The request with its world, or NULL. The texts are an exercise's.
json_t *drawn_problem_document(const char *request, size_t request_length, const char *world,
                               size_t world_length);

// Seeds stay whole numbers that JavaScript can hold.
static inline json_int_t problem_draw_next_seed(ProblemDraw *draw) {
    return (json_int_t)(random_next(&draw->random) >> 11);
}
