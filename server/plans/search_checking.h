// The "search" of a check of cells: the order in which a student's program expanded them.
#pragma once

#include "engine/referee/search_referee.h"
#include "server/plans/plan_request.h"
#include "server/plans/query.h"

typedef struct SearchCheck {
    CellSearch search;
    SearchVerdict verdict;
    char detail[SEARCH_DETAIL_BYTES];
    char hint[SEARCH_DETAIL_BYTES]; // or empty
} SearchCheck;

// Reads and judges the request's search. On failure the error is set, or else memory ran out or the stop
// came.
bool search_check(QueryContext *query, const PlanRequest *request, const CellWay *way, bool is_way_valid,
                  Stop stop, SearchCheck *check);

// These add members to an open object: "fault", "search", and those of "trace".
void search_write_fault(const SearchCheck *check, const View *view, Buffer *out);
void search_write(const SearchCheck *check, Buffer *out);
bool search_write_events(const SearchCheck *check, const PlanRequest *request, Arena *arena, Stop stop,
                         Buffer *out);
