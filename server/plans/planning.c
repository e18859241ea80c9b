#include "server/plans/planning.h"

#include "server/jobs/deadline.h"
#include "server/jobs/pool.h"
#include "server/json/writer.h"

static void write_stats(double cpu_ms, const Outcome *outcome, Buffer *out) {
    json_begin_object("stats", out);
    json_write_decimal("cpu_ms", cpu_ms, 4, out);
    json_write_integer("expansions", outcome->expansions, out);
    if (outcome->counts) {
        json_begin_object("collision_tests", out);
        json_write_integer("surely_free", outcome->counts->surely_free, out);
        json_write_integer("surely_blocked", outcome->counts->surely_blocked, out);
        json_write_integer("exact", outcome->counts->exact, out);
        json_end_object(out);
    }
    json_end_object(out);
}

static void write_reason(const Outcome *outcome, const PlanSettings *settings, Buffer *out) {
    if (outcome->status == PLAN_STOPPED) {
        json_write_text("limit", "time", out);
        json_write_format("reason", out, "no path was found within %g ms", settings->timeout_ms);
    } else if (outcome->status == PLAN_OUT_OF_MEMORY) {
        json_write_text("limit", "memory", out);
        json_write_text("reason", "the world or the search needs more memory than a query may have", out);
    } else {
        if (outcome->status == PLAN_OUT_OF_EXPANSIONS) json_write_text("limit", "expansions", out);
        json_write_text("reason", outcome->reason, out);
    }
}

void planning_write_outcome(const Planning *planning, Outcome outcome) {
    double cpu_ms = pool_thread_cpu_ms() - planning->began_cpu_ms;
    const PlanRequest *plan_request = planning->plan_request;
    Buffer *out = &planning->query_context->answer;
    planning->query_context->is_success = outcome.status == PLAN_SOLVED;
    json_write_text("status", plan_status_name(outcome.status), out);
    if (outcome.status != PLAN_SOLVED) write_reason(&outcome, &plan_request->settings, out);
    json_write_text("planner", planner_names[plan_request->settings.planner], out);
    write_stats(cpu_ms, &outcome, out);
    json_write_key("start", out);
    view_write_exact_state(&plan_request->view, outcome.start, out);
    json_write_key("goal", out);
    view_write_exact_state(&plan_request->view, outcome.goal, out);
}

void planning_begin_trace(const Planning *planning) {
    json_begin_object("trace", &planning->query_context->answer);
    json_write_key("options", &planning->query_context->answer);
    plan_settings_write(&planning->plan_request->settings, &planning->query_context->answer);
}

bool answer_plan(QueryContext *query_context) {
    double began_cpu_ms = pool_thread_cpu_ms();
    uint64_t began_ns = uv_hrtime();
    PlanRequest plan_request;
    bool understood = plan_request_read(query_context->document, query_context->stored, &plan_request,
                                        &query_context->error);
    if (understood) {
        Deadline deadline = deadline_from(began_ns, plan_request.settings.timeout_ms, query_context->stop);
        Planning planning = {query_context, &plan_request, deadline_stop(&deadline), began_cpu_ms};
        json_begin_object(NULL, &query_context->answer);
        (plan_request_vehicle(&plan_request) ? plan_for_vehicle : plan_on_grid)(&planning);
        json_end_object(&query_context->answer);
    }
    plan_request_free(&plan_request);
    return understood;
}
