// The answer of grid A* or jump point search.
#include "server/query/planning.h"

#include <stdio.h>

#include "server/codec/path_json.h"
#include "server/codec/values.h"

// Each takes some 40 bytes of the answer.
enum { MOST_CELLS_IN_A_WAY = 2000000 };

static Cell cell_of(const Grid *grid, const Place *place) {
    return place->is_cell ? place->cell : grid_cell_at(grid, pose_position(place->state.pose));
}

static VehicleState state_in(const Grid *grid, Cell cell, double heading) {
    Vec centre = grid_centre(grid, cell);
    return (VehicleState){.pose = {centre.x, centre.y, heading}};
}

static double bearing(Cell from, Cell to) {
    return angle_of((Vec){to.column - from.column, from.row - to.row});
}

static GridPlan search(const Planning *planning, const Grid *grid, GridQuery query) {
    Asking *asking = planning->asking;
    if (planning->question->settings.planner == CHOICE_GRID_ASTAR)
        return grid_astar(grid, query, asking->arena);
    const JumpMap *map = shelf_jump_map(asking->shelf, grid, planning->stop);
    return map ? jps(map, grid, query, asking->arena) : (GridPlan){.status = planning_failure(planning)};
}

static void explain(const Grid *grid, const GridQuery *query, const GridPlan *plan,
                    char reason[PLAN_REASON_BYTES]) {
    const char *end = plan->status == PLAN_INVALID_START ? "start" : "goal";
    Cell cell = plan->status == PLAN_INVALID_START ? query->start : query->goal;
    if (plan->status == PLAN_NO_PATH) {
        (void)snprintf(
            reason, PLAN_REASON_BYTES,
            "the goal is walled off from the start: no chain of free cells joins them side to side");
    } else if (plan->status == PLAN_OUT_OF_EXPANSIONS) {
        (void)snprintf(reason, PLAN_REASON_BYTES, "no path was found in %lld expansions",
                       (long long)plan->expansions);
    } else if (grid_contains(grid, cell)) {
        (void)snprintf(reason, PLAN_REASON_BYTES, "the %s lies in cell [%d, %d], which is %s", end,
                       cell.column, cell.row,
                       grid->cells[grid_index(grid, cell)] == CELL_UNKNOWN ? "unknown" : "blocked");
    } else {
        (void)snprintf(reason, PLAN_REASON_BYTES, "the %s lies outside the grid of %d by %d cells", end,
                       grid->columns, grid->rows);
    }
}

// As a point would drive it: a turn in place at each corner.
static bool segments_along(const Grid *grid, const GridPlan *plan, double heading, Arena *arena, Path *path) {
    if (!path_reserve(path, 2 * plan->cell_count, arena)) return false;
    for (const Cell *cell = plan->cells + 1; cell < plan->cells + plan->cell_count; cell++) {
        double next = bearing(cell[-1], *cell);
        bool is_diagonal = cell->column != cell[-1].column && cell->row != cell[-1].row;
        path_append(path, (Segment){.turn = angle_wrap(next - heading)});
        path_append(path, (Segment){.length = grid->cell_size * (is_diagonal ? sqrt(2) : 1)});
        heading = next;
    }
    return true;
}

static void write_way(const View *view, const Grid *grid, const GridPlan *plan, double heading, Buffer *out) {
    buffer_text(out, ",\"path\":[");
    for (int i = 0; i < plan->cell_count; i++) {
        value_separate(out);
        view_write_state(
            view, state_in(grid, plan->cells[i], i ? bearing(plan->cells[i - 1], plan->cells[i]) : heading),
            out);
    }
    buffer_text(out, "],\"cells\":[");
    for (int i = 0; i < plan->cell_count; i++) {
        value_separate(out);
        value_write_cell(plan->cells[i], out);
    }
    buffer_char(out, ']');
}

static void write_trace(const Planning *planning, const Grid *grid, const GridPlan *plan) {
    Buffer *out = &planning->asking->answer;
    planning_begin_trace(planning);
    buffer_text(out, ",\"expanded\":[");
    for (int i = 0; i < plan->trace_count; i++) {
        Pose centre = view_from_engine(&planning->question->view, state_in(grid, plan->trace[i], 0)).pose;
        value_separate(out);
        value_write_point(pose_position(centre), out);
    }
    buffer_text(out, "]}");
}

void plan_on_grid(const Planning *planning) {
    const Question *question = planning->question;
    const PlanSettings *settings = &question->settings;
    Asking *asking = planning->asking;
    const Grid *grid =
        shelf_grid(asking->shelf, question->scene.world, settings->cell_size, asking->arena, planning->stop);
    if (!grid) {
        planning_write_outcome(planning, (Outcome){planning_failure(planning), .start = question->start.state,
                                                   .goal = question->goal.state});
        return;
    }
    GridQuery query = {cell_of(grid, &question->start), cell_of(grid, &question->goal),
                       .max_expansions = settings->max_cell_expansions,
                       .max_trace = settings->trace ? settings->max_trace : 0, .stop = planning->stop};
    GridPlan plan = search(planning, grid, query);
    double heading = question->start.state.pose.heading;
    Path path = {0};
    if (plan.status == PLAN_SOLVED && (plan.cell_count > MOST_CELLS_IN_A_WAY ||
                                       !segments_along(grid, &plan, heading, asking->arena, &path)))
        plan.status = PLAN_OUT_OF_MEMORY;

    char reason[PLAN_REASON_BYTES] = "";
    if (plan.status != PLAN_SOLVED) explain(grid, &query, &plan, reason);
    planning_write_outcome(planning, (Outcome){plan.status, reason, state_in(grid, query.start, heading),
                                               state_in(grid, query.goal, 0), plan.expansions, NULL});
    member_write_exact("cell_size", grid->cell_size, &asking->answer);
    if (plan.status == PLAN_SOLVED) {
        member_write_exact("length", plan.length, &asking->answer);
        value_write_key("segments", &asking->answer);
        segments_write(path, &asking->answer);
        write_way(&question->view, grid, &plan, heading, &asking->answer);
    }
    if (settings->trace) write_trace(planning, grid, &plan);
}
