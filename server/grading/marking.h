// Marks a path that was handed in. docs/class.md gives the formula.
#pragma once

#include "server/grading/assignment.h"
#include "server/matches/contest.h"
#include "server/plans/query.h"

typedef struct Marks {
    double score, rating;
    bool matches_ours;
    Buffer details; // members: validity, fault, progress and credit
} Marks;

// The asking's document is a check, and its answer gets the verdict. `reference` is the exercise's. On
// failure there is a complaint, or else memory ran out.
bool mark_path(QueryContext *query_context, const Assignment *assignment, const json_t *reference,
               Marks *marks);
