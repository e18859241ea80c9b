// Plans for an arm.
#include "server/json/writer.h"
#include "server/plans/planning.h"

// Less than half a turn, so there is no doubt which way round a joint goes.
#define LONGEST_STEP 3.0

static bool prepare(Planning *planning) {
    const PlanRequest *request = planning->request;
    QueryContext *query = planning->query;
    const World *world = request->scene.world;
    planning->route.start = request->arm.start;
    planning->route.goals = goals_of_arm(request, query->arena);
    const CollisionMap *map;
    if (lease_map_of_spacing(query->lease, world, arm_map_spacing(world), query->arena, planning->stop,
                             &map) != BUILD_OK)
        return false;
    planning->context = context_for_arm(request->space.arm, map, (uint64_t)request->options.seed,
                                        query->arena, planning->stop);
    return !context_is_interrupted(&planning->context);
}

// Cuts each motion into equal parts, none longer than the option "step".
static void write_path(const char *key, const PlanRequest *request, const State *states, int count,
                       double length, Buffer *out) {
    const ArmView *view = &request->arm.view;
    Sampling sampling = plan_request_sampling(request);
    double step = min_of(max_of(sampling.step, length / sampling.max_count), LONGEST_STEP);
    json_begin_array(key, out);
    joints_write(NULL, view, &states[0], out);
    for (int i = 1; i < count; i++) {
        const double *from = states[i - 1].values, *to = states[i].values;
        int parts = (int)ceil(arm_distance(view->arm, from, to) / step);
        for (int part = 1; part < parts; part++) {
            State between = {0};
            arm_interpolate(view->arm, from, to, (double)part / parts, between.values);
            joints_write(NULL, view, &between, out);
        }
        joints_write(NULL, view, &states[i], out);
    }
    json_end_array(out);
}

static void write_goal(const Planning *planning, int index, Buffer *out) {
    joints_write(NULL, &planning->request->arm.view, &planning->route.goals[index].state, out);
}

static void write_plan(const Planning *planning, Buffer *out) {
    const PlanRequest *request = planning->request;
    const Plan *plan = &planning->plan;
    joints_write("start", &request->arm.view, &request->arm.start, out);
    write_goals(planning, write_goal, out);
    json_write_key("vehicle", out);
    arm_write(&request->arm.given, out);
    if (plan->status == PLAN_SOLVED)
        write_path("path", request, plan->states, plan->state_count, plan->length, out);
}

static void write_raw_path(const Planning *planning, Buffer *out) {
    const Plan *plan = &planning->plan;
    write_path("raw_path", planning->request, plan->raw_states, plan->raw_state_count, plan->raw_length, out);
    json_write_exact("raw_length", plan->raw_length, out);
}

static void write_state(const Planning *planning, const State *state, Buffer *out) {
    joints_write(NULL, &planning->request->arm.view, state, out);
}

static void write_polyline(const Planning *planning, const TraceEvent *event, Buffer *out) {
    json_begin_array(NULL, out);
    for (int i = 0; i < event->state_count; i++) {
        State state = trace_event_state(planning->context.trace, event, i);
        write_state(planning, &state, out);
    }
    json_end_array(out);
}

const RobotCodec arm_codec = {.prepare = prepare,
                              .write_plan = write_plan,
                              .write_raw_path = write_raw_path,
                              .write_state = write_state,
                              .write_polyline = write_polyline};
