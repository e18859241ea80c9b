// Plans for a robot on wheels.
#include "engine/robot/trajectory.h"
#include "server/json/writer.h"
#include "server/motion/path_json.h"
#include "server/motion/vehicle_json.h"
#include "server/plans/planning.h"

static bool prepare(Planning *planning) {
    const PlanRequest *request = planning->request;
    QueryContext *query = planning->query;
    planning->route.start.vehicle = request->start.state;
    planning->route.goals = goals_of_vehicle(request, &request->view, query->arena);
    const CollisionMap *map;
    if (lease_collision_map(query->lease, request->scene.world, vehicle_padded_body(&request->vehicle),
                            query->arena, planning->stop, &map) != BUILD_OK)
        return false;
    planning->context = context_for_vehicle(&request->vehicle, map, (uint64_t)request->options.seed,
                                            query->arena, planning->stop);
    return true;
}

// A goal of any heading is written with the heading that the path has there.
static void write_goal(const Planning *planning, int index, Buffer *out) {
    const Goal *goal = &planning->route.goals[index];
    VehicleState headings = {0};
    if (planning->plan.status == PLAN_SOLVED) headings = planning->arrivals->states[index].vehicle;
    view_write_exact_state(&planning->request->view, goal_state_for(goal, headings), out);
}

static void write_plan(const Planning *planning, Buffer *out) {
    const PlanRequest *request = planning->request;
    json_write_key("start", out);
    view_write_exact_state(&request->view, request->start.state, out);
    write_goals(planning, write_goal, out);
    json_write_key("vehicle", out);
    vehicle_write(&request->vehicle, out);
    if (planning->plan.status != PLAN_SOLVED) return;

    Path path = planning->plan.path;
    json_write_integer("direction_changes", path_direction_changes(path), out);
    json_write_decimal("duration", trajectory_seconds(&request->vehicle, path), 6, out);
    json_write_key("segments", out);
    segments_write(path, out);
    json_write_key("path", out);
    path_write_samples(&request->view, &request->vehicle, request->start.state, path,
                       plan_request_sampling(request), out);
}

static void write_raw_path(const Planning *planning, Buffer *out) {
    const PlanRequest *request = planning->request;
    json_write_key("raw_path", out);
    path_write_samples(&request->view, &request->vehicle, request->start.state, planning->plan.raw_path,
                       plan_request_sampling(request), out);
    json_write_exact("raw_length", path_length(planning->plan.raw_path), out);
}

static void write_state(const Planning *planning, const State *state, Buffer *out) {
    view_write_state(&planning->request->view, state->vehicle, out);
}

static void write_polyline(const Planning *planning, const TraceEvent *event, Buffer *out) {
    State from = trace_event_state(planning->context.trace, event, 0);
    path_write_polyline(&planning->request->view, from.vehicle.pose, event->arcs, out);
}

const RobotCodec vehicle_codec = {.prepare = prepare,
                                  .write_plan = write_plan,
                                  .write_raw_path = write_raw_path,
                                  .write_state = write_state,
                                  .write_polyline = write_polyline};
