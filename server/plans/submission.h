// A path that was sent to be checked.
#pragma once

#include "server/plans/plan_request.h"
#include "server/plans/query.h"

// One way to interpret the request's numbers. hints.c tries others than the one that was asked for.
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

static inline Reading reading_as_given(const PlanRequest *request) {
    return (Reading){request->view.frame, request->path_frame, false};
}

// `requirements` gives the vehicle, the map and the stop. On failure the error is set, or else the arena is
// full.
bool submission_read(const PlanRequest *request, Reading reading, PathRequirements requirements, Arena *arena,
                     Submission *submission, ValidationError *error);

Verdict submission_judge(const Submission *submission, Arena *arena);

typedef struct CheckResult {
    PlanRequest plan_request;
    Vehicle vehicle;
    Submission submission;
    Verdict verdict;
} CheckResult;

// answer_check, for a caller who also needs the verdict itself. Free the result's request whatever happens.
bool judge_check(QueryContext *query, CheckResult *result);

// If the path fails as given and another reading does better, adds the members "hint" and "fix".
void submission_write_hint(const PlanRequest *request, const Submission *given, const Verdict *verdict,
                           Arena *arena, Buffer *out);
