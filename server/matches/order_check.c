#include "server/matches/order_check.h"

#include "engine/referee/arc_fitting.h"
#include "server/jobs/deadline.h"
#include "server/motion/path_json.h"
#include "server/motion/verdict_json.h"

enum { MAX_TRACED_SEGMENTS = 2048 };

static bool accept_verdict(QueryContext *query_context, const Verdict *verdict, bool of_poses,
                           const View *view) {
    if (verdict->stopped || verdict->fault.kind == FAULT_NONE) return !verdict->stopped;
    fault_describe(verdict, of_poses, query_context->error.detail);
    verdict_write_fault(verdict, of_poses, view, &query_context->answer);
    return false;
}

static bool trace(QueryContext *query_context, const PathRequirements *requirements, ParsedOrder *form) {
    const World *world = requirements->map->world;
    Frame frame = PLAIN_FRAME;
    if (form->frame && !fields_read(frame_fields, form->frame, &frame, &query_context->error))
        return error_in_field(&query_context->error, "frame");
    View view = view_of(frame, world, requirements->vehicle);
    PoseList poses;
    if (!poses_read(form->poses, &view, world, query_context->arena, &poses, &query_context->error))
        return error_in_field(&query_context->error, "path");
    Verdict verdict = referee_judge_poses(requirements, poses, query_context->arena);
    if (!accept_verdict(query_context, &verdict, true, &view))
        return error_in_field(&query_context->error, "path");

    ArcFit tracing = fit_arcs(requirements, poses, MAX_TRACED_SEGMENTS, query_context->arena);
    form->entry.order.path = tracing.path;
    if (tracing.reached == poses.count - 1) return true;
    if (!tracing.path.segments || stop_requested(requirements->stop)) return false;
    error_set(
        &query_context->error,
        "No exact arcs follow the path past pose %d: it leaves too little room to an obstacle or to the "
        "tightest turn. Keep a few centimetres clear, or send \"segments\".",
        tracing.reached);
    return error_in_field(&query_context->error, "path");
}

static bool judge_drive(QueryContext *query_context, const World *world, const SeatRobot *robot,
                        ParsedOrder *form, Stop stop) {
    const CollisionMap *map;
    lease_collision_map(query_context->lease, world, vehicle_body(&robot->vehicle), query_context->arena,
                        stop, &map);
    PathRequirements requirements = requirements_without_goal(&robot->vehicle, map, robot->state, stop);
    if (!map || (form->poses && !trace(query_context, &requirements, form))) return false;
    Verdict verdict = referee_judge_briefly(&requirements, form->entry.order.path);
    View view = view_of(PLAIN_FRAME, world, &robot->vehicle);
    return accept_verdict(query_context, &verdict, false, &view) ||
           error_in_field(&query_context->error, "segments");
}

bool order_judge(QueryContext *query_context, const MatchSetup *setup, const GameState *state, int seat,
                 ParsedOrder *form) {
    Order *order = &form->entry.order;
    SeatRobot robot = setup->game->robot(setup, state, seat);
    if (!robot.vehicle.kind && form->poses) {
        error_set(&query_context->error,
                  "This seat walks. Give its way as \"steps\", a list of cells [column, row].");
        return error_in_field(&query_context->error, "path");
    }
    // A path from a grid planner begins with the current cell, which is not a step unless it means to wait.
    if (!robot.vehicle.kind && !robot.can_wait && order->step_count > 0 &&
        cell_equals(order->steps[0], robot.cell))
        order->steps++, order->step_count--;
    if (!robot.vehicle.kind || (!form->poses && order->path.count == 0)) return true;

    Deadline deadline = deadline_after(ORDER_MAX_JUDGING_MS, query_context->stop);
    if (judge_drive(query_context, setup->world, &robot, form, deadline_stop(&deadline))) return true;
    return !error_is_set(&query_context->error) && deadline_has_come(&deadline) &&
           error_set(&query_context->error, "The path could not be judged within %d s. Send a shorter one.",
                     ORDER_MAX_JUDGING_MS / 1000);
}
