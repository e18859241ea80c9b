// Scores a path that was handed in. docs/assignments.md gives the formulas.
#pragma once

#include "engine/referee/referee.h"
#include "server/grading/problem.h"

typedef enum CreditKind {
    CREDIT_COLLISION_FREE,
    CREDIT_DRIVABLE,
    CREDIT_POSITION,
    CREDIT_HEADING,
    CREDIT_LENGTH,
    CREDIT_COUNT
} CreditKind;

// For an array of weights, one for each kind of credit.
extern const Field weight_fields[];

// The query's document is a request for a check, and its answer receives the verdict. `reference` holds our
// own path. On failure the query's error is set, unless memory ran out.
bool path_score(QueryContext *query_context, const Assignment *assignment, const double weights[CREDIT_COUNT],
                const json_t *reference, Marks *marks);

// How the straight line and the vehicle's own curves, which ignore obstacles, would do.
Difficulty path_difficulty(const PathRequirements *wanted);
