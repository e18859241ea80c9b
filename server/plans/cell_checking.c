#include "server/plans/cell_checking.h"

#include <limits.h>

#include "engine/planner/route/route.h"
#include "server/json/writer.h"
#include "server/motion/geometry_json.h"
#include "server/plans/search_checking.h"
#include "server/plans/waypoints.h"

// [column, row] or {"cell": [column, row]}. A cell outside the grid is for the referee to find.
static bool read_cell(const json_t *item, Cell *cell) {
    double numbers[2];
    if (!numbers_read(json_is_object(item) ? json_object_get(item, "cell") : item, 2, 2, numbers))
        return false;
    for (int i = 0; i < 2; i++) {
        if (numbers[i] != floor(numbers[i]) || fabs(numbers[i]) > INT_MAX / 2.0) return false;
    }
    *cell = (Cell){(int)numbers[0], (int)numbers[1]};
    return true;
}

// Plans give their cells as [column, row] in every frame, so only "path_frame" changes the order.
static bool row_is_first(const PlanRequest *request) {
    return request->has_path_frame && request->path_frame.y_is_first;
}

static Cell transposed(Cell cell) {
    return (Cell){cell.row, cell.column};
}

// An end that the request leaves out is where the way has it.
static CellWay way_of(const PlanRequest *request, const Grid *grid, const Goal *waypoints, const Cell *cells,
                      int count) {
    return (CellWay){grid,
                     request->space.moves,
                     request->start.is_given ? place_cell(&request->start, grid) : cells[0],
                     request->goal.is_given ? place_cell(&request->goal, grid) : cells[count - 1],
                     cells,
                     count,
                     {waypoints, waypoint_count(request)}};
}

Cell *cells_read(const PlanRequest *request, const char *name, const json_t *list, Arena *arena,
                 ValidationError *error) {
    Cell *cells = ARENA_ALLOC(arena, Cell, json_array_size(list));
    for (size_t i = 0; cells && i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        if (!read_cell(item, &cells[i])) {
            error_set_wrong_value(error, name, "made of cells [column, row], in whole numbers", item);
            error_in_item(error, i);
            error_in_field(error, name);
            return NULL;
        }
        if (row_is_first(request)) cells[i] = transposed(cells[i]);
    }
    return cells;
}

bool cell_way_read(const PlanRequest *request, const Grid *grid, Arena *arena, CellWay *way,
                   ValidationError *error) {
    const Cell *cells = cells_read(request, "cells", request->cells, arena, error);
    const Goal *waypoints = goals_on_grid(request, grid, arena);
    if (!cells || !waypoints) return false;
    *way = way_of(request, grid, waypoints, cells, (int)json_array_size(request->cells));
    return true;
}

// Tries the two usual mistakes on a way that has a fault: the wrong order in each cell, and in the list.
static void write_hint(const PlanRequest *request, const CellWay *way, Arena *arena, Buffer *out) {
    Cell *cells = ARENA_ALLOC(arena, Cell, way->count);
    if (!cells) return;
    for (int i = 0; i < way->count; i++) cells[i] = way->cells[way->count - 1 - i];
    CellWay other = way_of(request, way->grid, way->waypoints.items, cells, way->count);
    if (referee_judge_cells(&other).fault == CELL_FAULT_NONE) {
        json_write_text(
            "hint", "The way leads from the goal to the start. It is valid if you reverse the list.", out);
        return;
    }
    for (int i = 0; i < way->count; i++) cells[i] = transposed(way->cells[i]);
    other = way_of(request, way->grid, way->waypoints.items, cells, way->count);
    if (referee_judge_cells(&other).fault != CELL_FAULT_NONE) return;
    Frame frame = PLAIN_FRAME;
    frame.y_is_first = !row_is_first(request);
    json_write_format("hint", out, "The way is valid if its cells are read as %s.",
                      frame.y_is_first ? "[row, column]" : "[column, row]");
    json_begin_object("fix", out);
    frame_write("path_frame", frame, out);
    json_end_object(out);
}

static Plan cheapest_way(const PlanRequest *request, const CellWay *way, Arena *arena, Stop stop) {
    PlannerContext context = context_for_cells(request->scene.world, way->grid, arena, stop);
    context.space.moves = way->moves;
    PlanOptions options = plan_default_options(&context.space);
    Goal *goals = goals_on_grid(request, way->grid, arena);
    if (!goals) return (Plan){.status = PLAN_OUT_OF_MEMORY};
    goals[way->waypoints.count].state.cell = way->goal;
    Route route = {{.cell = way->start}, goals, .goal_count = way->waypoints.count + 1};
    Arrivals arrivals;
    return plan_route(&context, &route, &options, &arrivals);
}

static void write_fault(const View *view, const CellWay *way, CellVerdict verdict, Buffer *out) {
    char detail[CELL_FAULT_DETAIL_BYTES];
    cell_fault_describe(way, verdict, detail);
    json_begin_object("fault", out);
    json_write_text("kind", cell_fault_name(verdict.fault), out);
    cell_write("cell", way->cells[verdict.index], out);
    json_write_key("pose", out);
    view_write_state(view, state_in_cell(way->grid, way->cells[verdict.index]), out);
    json_write_decimal("distance", cell_way_measure(way, verdict).length, 6, out);
    json_write_integer("step", verdict.index, out);
    if (verdict.fault == CELL_FAULT_WAYPOINT_MISSED) json_write_integer("waypoint", verdict.waypoint, out);
    json_write_text("detail", detail, out);
    json_end_object(out);
}

// `search` may be NULL. False if memory ran out or the stop came.
static bool write_trace(QueryContext *query, const PlanRequest *request, const CellWay *way,
                        const SearchCheck *search, Stop stop) {
    Buffer *out = &query->answer;
    json_begin_object("trace", out);
    json_begin_array("path", out);
    for (int i = 0; i < way->count; i++)
        view_write_state(&request->view, state_in_cell(way->grid, way->cells[i]), out);
    json_end_array(out);
    bool is_written = !search || search_write_events(search, request, query->arena, stop, out);
    json_end_object(out);
    return is_written;
}

bool check_cells(QueryContext *query, const PlanRequest *request, Stop stop) {
    const Grid *grid =
        lease_grid(query->lease, request->scene.world, request->options.cell_size, query->arena, stop);
    CellWay way;
    if (!grid || !cell_way_read(request, grid, query->arena, &way, &query->error)) return false;
    // Only the search can show whether it is right to return no way.
    CellVerdict verdict = way.count > 0 ? referee_judge_cells(&way) : (CellVerdict){0};
    bool is_way_valid = verdict.fault == CELL_FAULT_NONE;
    SearchCheck search = {0};
    if (request->search && !search_check(query, request, &way, is_way_valid, stop, &search)) return false;
    WayMeasures measures = cell_way_measure(&way, verdict);
    size_t mark = query->arena->used;
    Plan cheapest = cheapest_way(request, &way, query->arena, stop);
    if (cheapest.status == PLAN_STOPPED || cheapest.status == PLAN_OUT_OF_MEMORY) return false;
    arena_rewind(query->arena, mark);

    Buffer *out = &query->answer;
    query->is_success = is_way_valid && search.verdict.fault == SEARCH_FAULT_NONE;
    json_begin_object(NULL, out);
    json_write_flag("valid", query->is_success, out);
    if (query->is_success)
        json_write_text("fault", NULL, out);
    else if (is_way_valid)
        search_write_fault(&search, &request->view, out);
    else
        write_fault(&request->view, &way, verdict, out);
    json_write_exact("length", measures.length, out);
    json_write_exact("cost", way.count > 0 ? measures.cost : NAN, out);
    if (!query->omits_optimal_cost)
        json_write_exact("optimal_cost", cheapest.status == PLAN_SOLVED ? cheapest.cost : NAN, out);
    if (!is_way_valid) write_hint(request, &way, query->arena, out);
    if (request->search) {
        search_write(&search, out);
        json_write_exact("cell_size", grid->cell_size, out);
    }
    if (query->path_reading) json_write_tree("read", query->path_reading, out);
    bool is_written =
        !request->options.trace || write_trace(query, request, &way, request->search ? &search : NULL, stop);
    json_end_object(out);
    return is_written;
}
