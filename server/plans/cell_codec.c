// Plans from cell to cell. The answer also gives them as a point would drive them, through the cells'
// centres.
#include "server/json/writer.h"
#include "server/motion/geometry_json.h"
#include "server/motion/path_json.h"
#include "server/plans/planning.h"

// Each takes some 40 bytes of the answer.
enum { MAX_CELLS_IN_A_PATH = 2000000 };

static bool prepare(Planning *planning) {
    const PlanRequest *request = planning->request;
    QueryContext *query = planning->query;
    const Grid *grid = lease_grid(query->lease, request->scene.world, request->options.cell_size,
                                  query->arena, planning->stop);
    if (!grid) return false;
    planning->route.start.cell = place_cell(&request->start, grid);
    planning->route.goals = goals_on_grid(request, grid, query->arena);
    planning->context = context_for_cells(request->scene.world, grid, query->arena, planning->stop);
    planning->context.space.moves = request->space.moves;
    return true;
}

static VehicleState state_in(const Planning *planning, Cell cell, double heading) {
    VehicleState state = state_in_cell(planning->context.validator.grid, cell);
    state.pose.heading = heading;
    return state;
}

// The path goes straight from centre to centre: of the states if the plan has any, as that of Theta* does,
// and otherwise of all its cells.
static int stop_count(const Plan *plan) {
    return plan->state_count > 0 ? plan->state_count : plan->cell_count;
}

static Cell stop_at(const Plan *plan, int index) {
    return plan->state_count > 0 ? plan->states[index].cell : plan->cells[index];
}

// In cells, with y up.
static Vec line_to(const Plan *plan, int index) {
    Cell from = stop_at(plan, index - 1), to = stop_at(plan, index);
    return (Vec){to.column - from.column, from.row - to.row};
}

// The heading on arriving at a stop.
static double heading_at(const Planning *planning, int index) {
    return index == 0 ? planning->request->start.state.pose.heading
                      : angle_of(line_to(&planning->plan, index));
}

// Straight lines, with a turn in place at each corner.
static bool add_segments(Planning *planning) {
    Plan *plan = &planning->plan;
    if (plan->cell_count > MAX_CELLS_IN_A_PATH ||
        !path_reserve(&plan->path, 2 * stop_count(plan), planning->query->arena))
        return false;
    double heading = heading_at(planning, 0), cell_size = planning->context.validator.grid->cell_size;
    for (int i = 1; i < stop_count(plan); i++) {
        double next = heading_at(planning, i);
        path_append(&plan->path, (Segment){.turn = angle_wrap(next - heading)});
        path_append(&plan->path, (Segment){.length = cell_size * vec_length(line_to(plan, i))});
        heading = next;
    }
    return true;
}

static void write_goal(const Planning *planning, int index, Buffer *out) {
    view_write_exact_state(&planning->request->view,
                           state_in(planning, planning->route.goals[index].state.cell, 0), out);
}

static void write_plan(const Planning *planning, Buffer *out) {
    const PlanRequest *request = planning->request;
    const Plan *plan = &planning->plan;
    const Grid *grid = planning->context.validator.grid;
    json_write_key("start", out);
    view_write_exact_state(&request->view,
                           grid ? state_in(planning, planning->route.start.cell, heading_at(planning, 0))
                                : request->start.state,
                           out);
    write_goals(planning, write_goal, out);
    if (grid) json_write_exact("cell_size", grid->cell_size, out);
    if (!grid || plan->status != PLAN_SOLVED) return;

    json_write_key("segments", out);
    segments_write(plan->path, out);
    json_begin_array("path", out);
    for (int i = 0; i < stop_count(plan); i++)
        view_write_state(&request->view, state_in(planning, stop_at(plan, i), heading_at(planning, i)), out);
    json_end_array(out);
    json_begin_array("cells", out);
    for (int i = 0; i < plan->cell_count; i++) cell_write(NULL, plan->cells[i], out);
    json_end_array(out);
}

static void write_centre(const Planning *planning, const State *state, Buffer *out) {
    Pose centre = view_from_engine(&planning->request->view, state_in(planning, state->cell, 0)).pose;
    point_write(NULL, pose_position(centre), out);
}

static void write_cell(const State *state, Buffer *out) {
    cell_write("cell", state->cell, out);
}

static void write_polyline(const Planning *planning, const TraceEvent *event, Buffer *out) {
    json_begin_array(NULL, out);
    for (int i = 0; i < event->state_count; i++) {
        State corner = trace_event_state(planning->context.trace, event, i);
        write_centre(planning, &corner, out);
    }
    json_end_array(out);
}

const RobotCodec cell_codec = {prepare,        add_segments,          write_plan, write_centre, write_cell,
                               write_polyline, .write_raw_path = NULL};
