// POST /v1/plans: read the request, prepare the world, run the planner, and write the answer.
#include "server/plans/planning.h"

#include "engine/planner/sampling/prm.h"
#include "server/jobs/deadline.h"
#include "server/jobs/pool.h"
#include "server/json/writer.h"

// False if that is stopped or memory runs out.
static bool prepare(Planning *planning, Trace *trace) {
    const PlanOptions *options = &planning->request->options;
    PlannerContext *context = &planning->context;
    planning->route.goal_count = waypoint_count(planning->request) + 1;
    planning->route.tolerance = planning->request->tolerance;
    if (!planning->codec->prepare(planning) || !planning->route.goals) return false;

    const Precomputation *precomputation = options->planner->precomputation;
    if (precomputation) {
        context->precomputed =
            lease_precomputed(planning->query->lease, precomputation, options->cell_size, context);
        if (!context->precomputed) return false;
    }
    if (!options->trace) return true;
    context->trace = trace;
    bool is_created = trace_create(trace, &context->space, options->max_trace, context->arena);
    trace->has_frontier = options->frontier;
    return is_created;
}

static void run_planner(Planning *planning, Trace *trace) {
    Plan *plan = &planning->plan;
    if (!prepare(planning, trace)) {
        plan->status = stop_requested(planning->stop) ? PLAN_STOPPED : PLAN_OUT_OF_MEMORY;
        return;
    }
    *plan = plan_route(&planning->context, &planning->route, &planning->request->options, planning->arrivals);
    if (plan->status == PLAN_SOLVED && planning->codec->complete_plan &&
        !planning->codec->complete_plan(planning))
        plan->status = PLAN_OUT_OF_MEMORY;
}

static void write_limit(PlanStatus ending, Buffer *out) {
    if (ending == PLAN_STOPPED) json_write_text("limit", "time", out);
    if (ending == PLAN_OUT_OF_MEMORY) json_write_text("limit", "memory", out);
    if (ending == PLAN_OUT_OF_EXPANSIONS) json_write_text("limit", "expansions", out);
}

// A grid planner's proof holds for its cells. Cells that were laid over polygons may have closed a gap.
static const char *conclusion_of(const Planning *planning, bool *is_proved) {
    const PlanRequest *request = planning->request;
    *is_proved = planning->plan.is_proved;
    if (*is_proved && space_has(&request->space, ROBOT_ON_CELLS) && !world_is_grid(request->space.world)) {
        *is_proved = false;
        return "this is proved only for cells of this size";
    }
    return *is_proved ? "this proves that no path exists" : "the planner gave up, so a path may still exist";
}

static void write_refusal(const Planning *planning, Buffer *out) {
    const Plan *plan = &planning->plan;
    bool is_proved;
    const char *conclusion = conclusion_of(planning, &is_proved);
    if (plan->status == PLAN_STOPPED) {
        json_write_format("reason", out, "no path was found within %g ms; %s",
                          planning->request->options.timeout_ms, conclusion);
    } else {
        const char *cause = plan->status == PLAN_OUT_OF_MEMORY
                                ? "the world or the search needs more memory than a query may have"
                                : plan->reason;
        json_write_format("reason", out, "%s; %s", cause, conclusion);
    }
    json_write_flag("proved", is_proved, out);
}

static void write_progress(const PlannerContext *context, Buffer *out) {
    json_begin_array("progress", out);
    for (int i = 0; i < context->progress_count; i++) {
        json_begin_object(NULL, out);
        json_write_integer("expansions", context->progress[i].expansions, out);
        json_write_exact("cost", context->progress[i].cost, out);
        json_end_object(out);
    }
    json_end_array(out);
}

static void write_stats(const Planning *planning, double cpu_ms, Buffer *out) {
    json_begin_object("stats", out);
    json_write_decimal("cpu_ms", cpu_ms, 4, out);
    json_write_integer("expansions", planning->context.expansions, out);
    if (planning->context.counts_replans) json_write_integer("replans", planning->context.replans, out);
    if (!space_has(&planning->request->space, ROBOT_ON_CELLS)) {
        CollisionCounts counts = planning->context.validator.checker.counts;
        json_begin_object("collision_tests", out);
        json_write_integer("surely_free", counts.surely_free, out);
        json_write_integer("surely_blocked", counts.surely_blocked, out);
        json_write_integer("exact", counts.exact, out);
        json_end_object(out);
    }
    json_end_object(out);
}

void write_goals(const Planning *planning, void (*write_goal)(const Planning *, int index, Buffer *),
                 Buffer *out) {
    const PlanRequest *request = planning->request;
    if (!planning->route.goals) {
        json_write_key("goal", out);
        if (request->space.arm) {
            joints_write(NULL, &request->arm.view, &request->arm.goal, out);
        } else {
            view_write_exact_state(&request->view, request->goal.state, out);
        }
        return;
    }
    int count = waypoint_count(request);
    if (count > 0) {
        json_begin_array("waypoints", out);
        for (int i = 0; i < count; i++) write_goal(planning, i, out);
        json_end_array(out);
    }
    json_write_key("goal", out);
    write_goal(planning, count, out);
}

static void write_answer(const Planning *planning, const Trace *trace, double cpu_ms, Buffer *out) {
    const Plan *plan = &planning->plan;
    const PlanOptions *options = &planning->request->options;
    json_begin_object(NULL, out);
    json_write_text("status", plan_status_name(plan->status), out);
    write_limit(plan->status == PLAN_SOLVED ? plan->limit : plan->status, out);
    if (plan->status != PLAN_SOLVED) write_refusal(planning, out);
    if (planning->arrivals->failed_waypoint != NO_WAYPOINT)
        json_write_integer("waypoint", planning->arrivals->failed_waypoint, out);
    json_write_text("planner", options->planner->name, out);
    write_stats(planning, cpu_ms, out);
    if (plan->status == PLAN_SOLVED) {
        json_write_exact("length", plan->length, out);
        json_write_exact("cost", plan->cost, out);
        if (planning->context.progress_count > 0) write_progress(&planning->context, out);
    }
    planning->codec->write_plan(planning, out);
    if (options->trace) trace_write(planning, trace, out);
    json_end_object(out);
}

bool answer_plan(QueryContext *query) {
    double began_cpu_ms = pool_thread_cpu_ms();
    uint64_t began_ns = uv_hrtime();
    PlanRequest request;
    bool is_read = plan_request_read(query->document, query->stored, &request, &query->error);
    if (is_read) {
        Deadline deadline = deadline_from(began_ns, request.options.timeout_ms, query->stop);
        const RobotCodec *codec = space_has(&request.space, ROBOT_ON_CELLS)     ? &cell_codec
                                  : space_has(&request.space, ROBOT_HAS_JOINTS) ? &arm_codec
                                                                                : &vehicle_codec;
        Arrivals arrivals; // large, and plan_route sets what is read
        arrivals.failed_waypoint = NO_WAYPOINT;
        Planning planning = {query, &request, codec, .stop = deadline_stop(&deadline), .arrivals = &arrivals};
        Trace trace = {0};
        run_planner(&planning, &trace);
        query->is_success = planning.plan.status == PLAN_SOLVED;
        write_answer(&planning, &trace, pool_thread_cpu_ms() - began_cpu_ms, &query->answer);
        roadmap_destroy(trace.roadmap);
    }
    plan_request_free(&request);
    return is_read;
}
