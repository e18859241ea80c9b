// A path that was sent to be checked.
#pragma once

#include "server/plans/plan_request.h"
#include "server/plans/query.h"

// The members of a request that a fix may replace. hints.c tries others than those that were sent.
typedef struct Reading {
    Frame frame; // of the start and the goal
    Frame path_frame;
    const json_t *segments;
} Reading;

// Either `poses` or `path` is filled in. They live in the arena.
typedef struct Submission {
    PathRequirements requirements;
    PoseList poses;
    Path path;
    const Goal *waypoint_centres; // without a vehicle, the centres of their cells count as the waypoints too
    bool lacks_headings;          // it gives only x and y, for a vehicle that has a heading

    // What was assumed in reading it.
    bool is_read_as_cells, has_inferred_headings, ends_in_cell_centres;
} Submission;

static inline Reading reading_as_given(const PlanRequest *request) {
    return (Reading){request->view.frame, request->path_frame, request->segments};
}

// A grid planner goes between the centres of the cells that hold the start and the goal. So in a check
// without a vehicle, such a centre counts as the end itself.
VehicleState centre_of_its_cell(const PlanRequest *request, VehicleState state);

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

// Adds the member "notes" if anything was assumed in reading the path.
void submission_write_notes(const PlanRequest *request, const Submission *submission, Buffer *out);

// Adds the notes. If the path fails as given and another reading does better, also adds "hint" and "fix".
void submission_write_hint(const PlanRequest *request, const Submission *given, const Verdict *verdict,
                           Arena *arena, Buffer *out);
