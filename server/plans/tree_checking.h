// The "tree" of a check: the states and edges that a student's sampling planner made.
#pragma once

#include "engine/referee/tree_referee.h"
#include "server/plans/plan_request.h"
#include "server/plans/query.h"

typedef struct TreeCheck {
    const PlanRequest *request;
    StateSpace space;
    StateGraph graph;
    const int *parents; // by state, NO_NODE for a root; the graph's first edges are those to the parents
    const bool *is_from_goal; // by state
    int parent_edge_count;
    TreeVerdict verdict;
} TreeCheck;

// Reads and judges the request's tree. `vehicle` is NULL for an arm. The check must not be moved afterwards.
// On failure the error is set, or else memory ran out or the stop came.
bool tree_check(QueryContext *query, const PlanRequest *request, const Vehicle *vehicle,
                const TreeRequirements *requirements, TreeCheck *check);

// These add members to an open object: "valid" and "fault", "tree", and those of "trace".
void tree_write_fault(const TreeCheck *check, Buffer *out);
void tree_write(const TreeCheck *check, Buffer *out);
void tree_write_events(const TreeCheck *check, Buffer *out);
