// Scores an arm's path, and the tree in which it was found.
#pragma once

#include "server/grading/problem.h"

enum { ARM_CRITERION_COUNT = 4 };

// For an array of weights, one for each criterion.
extern const Field arm_weight_fields[];

typedef struct ArmTask {
    bool needs_tree;
    const double *weights;
    double allowance; // as an Assignment's
} ArmTask;

// As an AssignmentKind's `mark_answer`.
bool arm_score(QueryContext *query, ArmTask task, const json_t *reference, Marks *marks);

// How the straight line in joint space would do.
Difficulty arm_difficulty(const ArmChecker *checker, const State *start, const State *goal, double tolerance,
                          StopPoller *poller);

// The checker that both need, in the arena. NULL if memory runs out or it is stopped.
const ArmChecker *arm_checker_for_scores(const Arm *arm, const World *world, CacheLease *lease, Arena *arena,
                                         StopPoller *poller);
