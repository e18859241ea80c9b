#include "server/plans/cell_checking.h"

#include "engine/referee/cell_referee.h"
#include "server/json/writer.h"
#include "server/motion/geometry_json.h"

// The caller frees nothing: the cells live in the arena. NULL on failure.
static Cell *read_cells(const PlanRequest *request, Arena *arena, ValidationError *error) {
    size_t count = json_array_size(request->cells);
    Cell *cells = ARENA_ALLOC(arena, Cell, count);
    const Field field = {"cells", &field_cell, .offset = 0};
    // Plans give their cells as [column, row] in every frame, so only "path_frame" changes the order.
    bool row_is_first = request->has_path_frame && request->path_frame.y_is_first;
    for (size_t i = 0; cells && i < count; i++) {
        const json_t *item = json_array_get(request->cells, i);
        if (!field_cell.read(&field, item, &cells[i], error)) {
            error_set_wrong_value(error, "cells", "made of cells [column, row], in whole numbers", item);
            error_in_item(error, i);
            error_in_field(error, "cells");
            return NULL;
        }
        if (row_is_first) cells[i] = (Cell){cells[i].row, cells[i].column};
    }
    return cells;
}

// An end that the request leaves out is where the way has it.
static CellWay way_of(const PlanRequest *request, const Grid *grid, const Cell *cells) {
    int count = (int)json_array_size(request->cells);
    return (CellWay){grid,
                     request->space.moves,
                     request->start.is_given ? place_cell(&request->start, grid) : cells[0],
                     request->goal.is_given ? place_cell(&request->goal, grid) : cells[count - 1],
                     cells,
                     count};
}

static Plan cheapest_way(const PlanRequest *request, const CellWay *way, Arena *arena, Stop stop) {
    PlannerContext context = context_for_cells(request->scene.world, way->grid, arena, stop);
    context.space.moves = way->moves;
    PlanOptions options = plan_default_options(&context.space);
    return plan_search(&context, &(Problem){.start.cell = way->start, .goal.cell = way->goal}, &options);
}

static VehicleState state_in(const Grid *grid, Cell cell) {
    Vec centre = grid_centre(grid, cell);
    return (VehicleState){.pose = {centre.x, centre.y, 0}};
}

static void write_fault(const View *view, const CellWay *way, CellVerdict verdict, Buffer *out) {
    char detail[CELL_FAULT_DETAIL_BYTES];
    cell_fault_describe(way, verdict, detail);
    json_begin_object("fault", out);
    json_write_text("kind", cell_fault_name(verdict.fault), out);
    cell_write("cell", way->cells[verdict.index], out);
    json_write_key("pose", out);
    view_write_state(view, state_in(way->grid, way->cells[verdict.index]), out);
    json_write_decimal("distance", verdict.length, 6, out);
    json_write_integer("step", verdict.index, out);
    json_write_text("detail", detail, out);
    json_end_object(out);
}

static void write_trace(const View *view, const CellWay *way, Buffer *out) {
    json_begin_object("trace", out);
    json_begin_array("path", out);
    for (int i = 0; i < way->count; i++) view_write_state(view, state_in(way->grid, way->cells[i]), out);
    json_end_array(out);
    json_end_object(out);
}

bool check_cells(QueryContext *query, const PlanRequest *request, Stop stop) {
    const Cell *cells = read_cells(request, query->arena, &query->error);
    if (!cells) return false;
    const Grid *grid =
        lease_grid(query->lease, request->scene.world, request->options.cell_size, query->arena, stop);
    if (!grid) return false;
    CellWay way = way_of(request, grid, cells);
    CellVerdict verdict = referee_judge_cells(&way);
    Plan cheapest = cheapest_way(request, &way, query->arena, stop);
    if (cheapest.status == PLAN_STOPPED || cheapest.status == PLAN_OUT_OF_MEMORY) return false;

    Buffer *out = &query->answer;
    query->is_success = verdict.fault == CELL_FAULT_NONE;
    json_begin_object(NULL, out);
    json_write_flag("valid", query->is_success, out);
    if (query->is_success)
        json_write_text("fault", NULL, out);
    else
        write_fault(&request->view, &way, verdict, out);
    json_write_exact("length", verdict.length, out);
    json_write_exact("cost", verdict.cost, out);
    json_write_exact("optimal_cost", cheapest.status == PLAN_SOLVED ? cheapest.cost : NAN, out);
    if (query->path_reading) json_write_tree("read", query->path_reading, out);
    if (request->options.trace) write_trace(&request->view, &way, out);
    json_end_object(out);
    return true;
}
