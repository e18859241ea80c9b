// The answer of Hybrid A* or the roadmap.
#include "server/plans/planning.h"

#include "engine/robot/trajectory.h"
#include "server/json/writer.h"
#include "server/motion/path_json.h"
#include "server/motion/vehicle_json.h"
#include "server/plans/roadmap_json.h"

static void write_samples(const char *key, const PlanRequest *plan_request, Path path, Buffer *out) {
    json_write_key(key, out);
    path_write_samples(&plan_request->view, &plan_request->vehicle, plan_request->start.state, path,
                       (Sampling){plan_request->settings.step, PLAN_MOST_SAMPLES}, out);
}

static void write_path(const PlanRequest *plan_request, Path path, Buffer *out) {
    json_write_exact("length", path_length(path), out);
    json_write_integer("direction_changes", path_direction_changes(path), out);
    json_write_decimal("duration", trajectory_seconds(&plan_request->vehicle, path), 6, out);
    json_write_key("segments", out);
    segments_write(path, out);
    write_samples("path", plan_request, path, out);
}

static void write_expansions(const View *view, const HybridTrace *trace, Buffer *out) {
    json_begin_array("expanded", out);
    for (int i = 0; i < trace->count; i++) view_write_state(view, trace->expansions[i].state, out);
    json_end_array(out);
    json_begin_array("parents", out);
    for (int i = 0; i < trace->count; i++) json_write_integer(NULL, trace->expansions[i].parent, out);
    json_end_array(out);
    json_begin_array("from_goal", out);
    for (int i = 0; i < trace->count; i++) json_write_flag(NULL, trace->expansions[i].from_goal, out);
    json_end_array(out);
}

static void write_trace(const Planning *planning, const Plan *plan, const HybridTrace *trace,
                        const Roadmap *roadmap) {
    const PlanRequest *plan_request = planning->plan_request;
    Buffer *out = &planning->query_context->answer;
    planning_begin_trace(planning);
    if (plan_request->settings.planner == CHOICE_HYBRID_ASTAR)
        write_expansions(&plan_request->view, trace, out);
    if (roadmap) {
        json_write_key("roadmap", out);
        roadmap_write(roadmap, &plan_request->view, out);
    }
    if (plan->status == PLAN_SOLVED) {
        write_samples("raw_path", plan_request, plan->raw, out);
        json_write_exact("raw_length", path_length(plan->raw), out);
    }
    json_end_object(out);
}

void plan_for_vehicle(const Planning *planning) {
    const PlanRequest *plan_request = planning->plan_request;
    const PlanSettings *settings = &plan_request->settings;
    QueryContext *query_context = planning->query_context;
    Problem problem = {plan_request->start.state, plan_request->goal.state,
                       plan_request->tolerance.trailer_heading};
    const CollisionMap *map =
        lease_collision_map(query_context->lease, plan_request->scene.world, plan_request->vehicle.body,
                            query_context->arena, planning->stop);

    int room = settings->trace ? settings->max_trace : 0;
    HybridTrace trace = {ARENA_ALLOC(query_context->arena, Expansion, room), 0, room};
    Roadmap *roadmap = NULL;
    PlannerContext query = {.expansions = 0};
    Plan plan = {.status = planning_failure(planning)};
    if (map && trace.expansions) {
        query = context_for_vehicle(&plan_request->vehicle, map, (uint64_t)settings->seed,
                                    query_context->arena, planning->stop);
        plan = plan_path(&query, &problem, &settings->options,
                         settings->trace ? (PlanTrace){&trace, &roadmap} : (PlanTrace){0});
    }

    planning_write_outcome(planning, (Outcome){plan.status, plan.reason, problem.start, problem.goal,
                                               query.expansions, &query.validator.checker.counts});
    json_write_key("vehicle", &query_context->answer);
    vehicle_write(&plan_request->vehicle, &query_context->answer);
    if (plan.status == PLAN_SOLVED) write_path(plan_request, plan.path, &query_context->answer);
    if (settings->trace) write_trace(planning, &plan, &trace, roadmap);
    roadmap_destroy(roadmap);
}
