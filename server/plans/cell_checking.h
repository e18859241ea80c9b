// A check of a way that was sent as "cells".
#pragma once

#include "engine/referee/cell_referee.h"
#include "server/plans/plan_request.h"
#include "server/plans/query.h"

// Reads a list of [column, row] into the arena. `name` is its field. If it gives NULL the error is set, or
// else the arena is full.
Cell *cells_read(const PlanRequest *request, const char *name, const json_t *list, Arena *arena,
                 ValidationError *error);

// The cells live in the arena. There are none if a search found no way. On failure the error is set, or else
// the arena is full.
bool cell_way_read(const PlanRequest *request, const Grid *grid, Arena *arena, CellWay *way,
                   ValidationError *error);

// Writes the answer. On failure the error is set, or else memory ran out or the stop came.
bool check_cells(QueryContext *query, const PlanRequest *request, Stop stop);
