// The formula that turns the faults of an answer into its score, for every kind with answers.
// docs/assignments.md explains it. The score never rises when a fault grows.
#pragma once

#include "server/grading/assignment.h"

enum { RUBRIC_MAX_CRITERIA = 5, RUBRIC_MAX_FLAWS = 16 };

// One way in which an answer can be wrong, and by how much it is.
typedef struct Flaw {
    const char *description; // begins a sentence, such as "The path misses the goal"
    unsigned criteria;       // those that it lowers; see CRITERION
    const char *unit;        // NULL if the size means nothing to a student
    double size;             // 0 if the answer does not have this flaw
    double slight;           // up to this size it is a near miss or a graze
    // From `slight` to `severe`, the share of all credit that is kept falls from 1 to `least_share`.
    double severe, least_share;
} Flaw;

#define CRITERION(index) (1U << (index))

// A member of the setting "weights", which is an array with a number for each criterion.
#define WEIGHT_FIELD(name, criterion)                                                                        \
    { name, &field_number, (criterion) * sizeof(double), .max = 1000 }

bool rubric_check_weights(const double *weights, int count, ValidationError *error);

typedef struct Rubric {
    // The last criterion is the path's length or cost, which only a valid path earns.
    int criterion_count;
    const char *names[RUBRIC_MAX_CRITERIA];
    double weights[RUBRIC_MAX_CRITERIA];

    bool is_valid;     // the path itself
    double efficiency; // the share of the last criterion; above 1 if the path is better than ours

    Flaw flaws[RUBRIC_MAX_FLAWS];
    int flaw_count;
} Rubric;

void rubric_add_flaw(Rubric *rubric, Flaw flaw);

// A flaw that leaves only this share of all credit, such as a search that was not handed in.
void rubric_add_penalty(Rubric *rubric, const char *description, double share);

// For an answer that ignores the obstacles. An instructor's scenario may let one get off lightly, so it keeps
// little credit if any flaw so far is more than slight.
void rubric_add_no_planning(Rubric *rubric);

// A path's end, `left` from the goal. `whole` is the distance from the start to the goal.
typedef struct GoalMiss {
    double left, tolerance, slight, whole;
    const char *unit;
} GoalMiss;

// A path that ends farther than this from the goal earns at most 10.
double goal_miss_severe(GoalMiss miss);
void rubric_add_goal_miss(Rubric *rubric, unsigned criteria, GoalMiss miss);

// Sets the score and the rating, and adds "valid", "fault", "progress", "credit" and "explanation" to the
// details. `verdict` is the answer of the check.
void rubric_score(const Rubric *rubric, const json_t *verdict, Marks *marks);
