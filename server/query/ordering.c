#include "server/query/ordering.h"

#include "engine/referee/arc_fitting.h"
#include "server/codec/path_json.h"
#include "server/codec/verdict_json.h"
#include "server/query/deadline.h"

enum { MOST_TRACED_SEGMENTS = 2048 };

static bool accept_verdict(Asking *asking, const Verdict *verdict, bool of_poses, const View *view) {
    if (verdict->stopped || verdict->fault.kind == FAULT_NONE) return !verdict->stopped;
    fault_describe(verdict, of_poses, asking->complaint.detail);
    verdict_write_fault(verdict, of_poses, view, &asking->answer);
    return false;
}

static bool trace(Asking *asking, const PathRequirements *requirements, OrderForm *form) {
    const World *world = requirements->map->world;
    Frame frame = PLAIN_FRAME;
    if (form->frame && !fields_read(frame_fields, form->frame, &frame, &asking->complaint))
        return complaint_within(&asking->complaint, "frame");
    View view = view_of(frame, world, requirements->vehicle);
    PoseList poses;
    if (!poses_read(form->poses, &view, world, asking->arena, &poses, &asking->complaint))
        return complaint_within(&asking->complaint, "path");
    Verdict verdict = referee_judge_poses(requirements, poses, asking->arena);
    if (!accept_verdict(asking, &verdict, true, &view)) return complaint_within(&asking->complaint, "path");

    ArcFit tracing = fit_arcs(requirements, poses, MOST_TRACED_SEGMENTS, asking->arena);
    form->entry.order.path = tracing.path;
    if (tracing.reached == poses.count - 1) return true;
    if (!tracing.path.segments || stop_requested(requirements->stop)) return false;
    complain(&asking->complaint,
             "No exact arcs follow the path past pose %d: it leaves too little room to an obstacle or to the "
             "tightest turn. Keep a few centimetres clear, or send \"segments\".",
             tracing.reached);
    return complaint_within(&asking->complaint, "path");
}

static bool judge_drive(Asking *asking, const World *world, const SeatRobot *robot, OrderForm *form,
                        Stop stop) {
    const CollisionMap *map =
        shelf_collision_map(asking->shelf, world, robot->vehicle.body, asking->arena, stop);
    PathRequirements requirements = requirements_without_goal(&robot->vehicle, map, robot->state, stop);
    if (!map || (form->poses && !trace(asking, &requirements, form))) return false;
    Verdict verdict = referee_judge_briefly(&requirements, form->entry.order.path);
    View view = view_of(PLAIN_FRAME, world, &robot->vehicle);
    return accept_verdict(asking, &verdict, false, &view) || complaint_within(&asking->complaint, "segments");
}

bool order_judge(Asking *asking, const MatchSetup *setup, const GameState *state, int seat, OrderForm *form) {
    Order *order = &form->entry.order;
    SeatRobot robot = setup->game->robot(setup, state, seat);
    if (!robot.vehicle.kind && form->poses) {
        complain(&asking->complaint,
                 "This seat walks. Give its way as \"steps\", a list of cells [column, row].");
        return complaint_within(&asking->complaint, "path");
    }
    // A grid plan's cells begin with the one where the walker stands.
    if (!robot.vehicle.kind && order->step_count > 0 && cell_equals(order->steps[0], robot.cell))
        order->steps++, order->step_count--;
    if (!robot.vehicle.kind || (!form->poses && order->path.count == 0)) return true;

    Deadline deadline = deadline_after(ORDER_MAX_JUDGING_MS, asking->stop);
    if (judge_drive(asking, setup->world, &robot, form, deadline_stop(&deadline))) return true;
    return !complaint_is_made(&asking->complaint) && deadline_has_come(&deadline) &&
           complain(&asking->complaint, "The path could not be judged within %d s. Send a shorter one.",
                    ORDER_MAX_JUDGING_MS / 1000);
}
