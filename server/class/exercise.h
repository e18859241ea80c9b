// One problem of an assignment. It is drawn from a secret, shown to be solvable, and then stored, so that it
// stays the same when the planners change.
#pragma once

#include "server/class/assignment.h"
#include "server/query/query.h"

enum { EXERCISE_MAX_TRIAL_TRIES = 40, EXERCISE_MAX_DRAWING_MS = 60000 };

// All zeroes is empty. Each is a JSON object.
typedef struct Exercise {
    Buffer request;   // for a plan or a match, without its world
    Buffer world;     // empty where it is one of the assignment's
    Buffer reference; // what our planner or agent makes of it
} Exercise;

typedef struct Drawing {
    const Assignment *assignment;
    int number;         // from 1; it picks the vehicle
    const Scene *scene; // NULL to generate one
    Random random;
    Arena *arena;
    Stop stop;
    Complaint *complaint;
    int tries; // that the last draw needed
} Drawing;

// `student` is NULL for a practice problem, which is the same for all.
Random exercise_random(const char *secret, const char *student, int number);

// On a worker. On failure there is a complaint, or else memory ran out or `stop` asked.
bool exercise_draw(Drawing *drawing, Exercise *exercise);
void exercise_free(Exercise *exercise);

// For a new assignment: whether problems like this one can be found so easily that every student will get
// one. It sets the drawing's `random` itself.
bool exercise_try_out(Drawing *drawing);

// The request with its world, or NULL. The texts are an exercise's.
json_t *exercise_document(const char *request, size_t request_length, const char *world, size_t world_length);

// One try for each kind of assignment. It fails without a complaint where the next try may do better.
bool exercise_try_path(Drawing *drawing, int attempt, Exercise *exercise);
bool exercise_try_seat(Drawing *drawing, Exercise *exercise);

// Seeds stay whole numbers that JavaScript can hold.
static inline json_int_t drawing_next_seed(Drawing *drawing) {
    return (json_int_t)(random_next(&drawing->random) >> 11);
}
