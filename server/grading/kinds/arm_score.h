// Scores an arm's path, and the tree in which it was found.
#pragma once

#include "server/grading/problem.h"

// As an AssignmentKind's `mark_answer`.
bool arm_score(QueryContext *query, bool needs_tree, const json_t *reference, Marks *marks);

// How the straight line in joint space would do.
Difficulty arm_difficulty(const ArmChecker *checker, const State *start, const State *goal, double tolerance,
                          StopPoller *poller);

// The checker that both need, in the arena. NULL if memory runs out or it is stopped.
const ArmChecker *arm_checker_for_scores(const Arm *arm, const World *world, CacheLease *lease, Arena *arena,
                                         StopPoller *poller);
