// One problem of an assignment. It is drawn from a secret, shown to be solvable, and then stored, so that it
// stays the same when the planners change.
#pragma once

#include "server/grading/assignment.h"
#include "server/plans/query.h"

enum { PROBLEM_MAX_TRIAL_TRIES = 40, PROBLEM_MAX_DRAWING_MS = 60000 };

// Each member is the text of a JSON object. A zeroed struct is empty.
struct DrawnProblem {
    Buffer request;   // for a plan or a match, without its world
    Buffer world;     // empty if the problem uses one of the assignment's worlds
    Buffer reference; // the result of our own planner or agent
};

struct ProblemDraw {
    const Assignment *assignment;
    int number;         // from 1; it selects the variant
    const Scene *scene; // NULL to generate one
    Random random;
    Arena *arena;
    Stop stop;
    ValidationError *error;
    int tries; // that the last draw needed

    // See problem_is_hard_enough.
    int too_easy; // how many problems have been dropped
    int patience; // after so many, an easier one will do
    int too_hard; // how many have been dropped because only our own planner solves them

    const char *warning; // for the instructor, if a problem was kept that is too easy or too hard; or NULL

    // In a draw for one attempt: the problem that the student can download, with its world. Otherwise NULL.
    const json_t *example;
};

// `student` is NULL for a practice problem, which is the same for all.
Random drawn_problem_random(const char *secret, const char *student, int number);

// Runs on a worker. On failure the error is set, unless memory ran out or `stop` was requested.
bool drawn_problem_draw(ProblemDraw *draw, DrawnProblem *drawn);
void drawn_problem_free(DrawnProblem *drawn);

// For a new assignment: whether problems like this one can be found so easily that every student will get
// one. It sets the draw's `random` itself.
bool drawn_problem_try_out(ProblemDraw *draw);

// Parses the two texts of a drawn problem, and returns the request with its world inside, or NULL.
json_t *drawn_problem_document(const char *request, size_t request_length, const char *world,
                               size_t world_length);

// The same for a problem that was just drawn, with the draw's `scene`. For a kind with answers, this is what
// a student's program is sent: the plan request, with its world written out and no seed.
json_t *drawn_problem_request(const DrawnProblem *drawn, const Scene *scene);

// ---- For a kind's `try_draw` ----

// How well the answers that ignore obstacles would do.
typedef enum Difficulty {
    NEEDS_NO_PLANNING,
    BLOCKS_DIRECT_WAY, // the most direct one earns nothing
    NEEDS_PLANNING,    // all of them earn at most 10, wherever they stop
} Difficulty;

// Whether to keep a problem. If not, the try is not counted. An empty world has no problem that needs
// planning, so after many tries an easier one is kept.
bool problem_is_hard_enough(ProblemDraw *draw, Difficulty difficulty);

// The index of one of the instructor's scenarios. They are dealt out to the problem numbers like cards, so a
// student meets none twice while there are enough. Late tries take any, in case these cannot be solved.
int problem_pick_scenario(ProblemDraw *draw, int count, int tries);

// Plans for a problem whose request and world are written. `changes` are more members of the plan request,
// and are released. Returns the answer, or NULL if there is no path.
json_t *problem_solve(ProblemDraw *draw, const DrawnProblem *drawn, json_t *changes);
bool problem_can_be_solved(ProblemDraw *draw, const DrawnProblem *drawn, json_t *changes);

// The points that earn full marks in a match in which the reference agent scores `points`.
static inline int problem_allowed_points(const ProblemDraw *draw, int points) {
    return (int)ceil(points / draw->assignment->allowance);
}

// A seed has 53 bits, so that JavaScript can hold it exactly.
static inline json_int_t problem_draw_next_seed(ProblemDraw *draw) {
    return (json_int_t)(random_next(&draw->random) >> 11);
}
