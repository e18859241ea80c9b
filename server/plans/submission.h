// A path that was sent to be checked, as one way of reading the request makes it out.
#pragma once

#include "server/plans/plan_request.h"
#include "server/plans/query.h"

typedef struct Reading {
    Frame frame; // of the start and the goal
    Frame path_frame;
    bool mirrors_segments;
} Reading;

// Either `poses` or `path` is filled in. They live in the arena.
typedef struct Submission {
    PathRequirements requirements;
    PoseList poses;
    Path path;
} Submission;

static inline Reading reading_as_given(const PlanRequest *plan_request) {
    return (Reading){plan_request->view.frame, plan_request->path_frame, false};
}

// `course` gives the vehicle, the map and the stop. On failure there is a complaint, or else the arena is
// full.
bool submission_read(const PlanRequest *plan_request, Reading reading, PathRequirements requirements,
                     Arena *arena, Submission *submission, ValidationError *error);

Verdict submission_judge(const Submission *submission, Arena *arena);

typedef struct CheckResult {
    PlanRequest plan_request;
    Vehicle vehicle;
    Submission submission;
    Verdict verdict;
} CheckResult;

// answer_check, for a caller who wants more than its words. Free the question whatever happens.
bool judge_check(QueryContext *query_context, CheckResult *result);

// If the path fails as given and another reading does better, adds the members "hint" and "fix".
void submission_write_hint(const PlanRequest *plan_request, const Submission *given, const Verdict *verdict,
                           Arena *arena, Buffer *out);
