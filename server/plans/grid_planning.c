// The answer of grid A* or jump point search.
#include "server/plans/planning.h"

#include <stdio.h>

#include "server/json/writer.h"
#include "server/motion/geometry_json.h"
#include "server/motion/path_json.h"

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
    QueryContext *query_context = planning->query_context;
    if (planning->plan_request->settings.planner == CHOICE_GRID_ASTAR)
        return grid_astar(grid, query, query_context->arena);
    const JumpMap *map = lease_jump_map(query_context->lease, grid, planning->stop);
    return map ? jps(map, grid, query, query_context->arena)
               : (GridPlan){.status = planning_failure(planning)};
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
    json_begin_array("path", out);
    for (int i = 0; i < plan->cell_count; i++) {
        view_write_state(
            view, state_in(grid, plan->cells[i], i ? bearing(plan->cells[i - 1], plan->cells[i]) : heading),
            out);
    }
    json_end_array(out);
    json_begin_array("cells", out);
    for (int i = 0; i < plan->cell_count; i++) cell_write(NULL, plan->cells[i], out);
    json_end_array(out);
}

static void write_trace(const Planning *planning, const Grid *grid, const GridPlan *plan) {
    Buffer *out = &planning->query_context->answer;
    planning_begin_trace(planning);
    json_begin_array("expanded", out);
    for (int i = 0; i < plan->trace_count; i++) {
        Pose centre = view_from_engine(&planning->plan_request->view, state_in(grid, plan->trace[i], 0)).pose;
        point_write(NULL, pose_position(centre), out);
    }
    json_end_array(out);
    json_end_object(out);
}

void plan_on_grid(const Planning *planning) {
    const PlanRequest *plan_request = planning->plan_request;
    const PlanSettings *settings = &plan_request->settings;
    QueryContext *query_context = planning->query_context;
    const Grid *grid = lease_grid(query_context->lease, plan_request->scene.world, settings->cell_size,
                                  query_context->arena, planning->stop);
    if (!grid) {
        planning_write_outcome(planning,
                               (Outcome){planning_failure(planning), .start = plan_request->start.state,
                                         .goal = plan_request->goal.state});
        return;
    }
    GridQuery query = {cell_of(grid, &plan_request->start), cell_of(grid, &plan_request->goal),
                       .max_expansions = settings->max_cell_expansions,
                       .max_trace = settings->trace ? settings->max_trace : 0, .stop = planning->stop};
    GridPlan plan = search(planning, grid, query);
    double heading = plan_request->start.state.pose.heading;
    Path path = {0};
    if (plan.status == PLAN_SOLVED && (plan.cell_count > MOST_CELLS_IN_A_WAY ||
                                       !segments_along(grid, &plan, heading, query_context->arena, &path)))
        plan.status = PLAN_OUT_OF_MEMORY;

    char reason[PLAN_REASON_BYTES] = "";
    if (plan.status != PLAN_SOLVED) explain(grid, &query, &plan, reason);
    planning_write_outcome(planning, (Outcome){plan.status, reason, state_in(grid, query.start, heading),
                                               state_in(grid, query.goal, 0), plan.expansions, NULL});
    json_write_exact("cell_size", grid->cell_size, &query_context->answer);
    if (plan.status == PLAN_SOLVED) {
        json_write_exact("length", plan.length, &query_context->answer);
        json_write_key("segments", &query_context->answer);
        segments_write(path, &query_context->answer);
        write_way(&plan_request->view, grid, &plan, heading, &query_context->answer);
    }
    if (settings->trace) write_trace(planning, grid, &plan);
}
