#include "server/query/planning.h"

#include "server/codec/values.h"
#include "server/host/pool.h"
#include "server/query/deadline.h"

static void write_stats(double cpu_ms, const Outcome *outcome, Buffer *out) {
    buffer_text(out, ",\"stats\":{");
    member_write_decimal("cpu_ms", cpu_ms, 4, out);
    member_write_integer("expansions", outcome->expansions, out);
    if (outcome->counts) {
        buffer_text(out, ",\"collision_tests\":{");
        member_write_integer("surely_free", outcome->counts->surely_free, out);
        member_write_integer("surely_blocked", outcome->counts->surely_blocked, out);
        member_write_integer("exact", outcome->counts->exact, out);
        buffer_char(out, '}');
    }
    buffer_char(out, '}');
}

static void write_reason(const Outcome *outcome, const PlanSettings *settings, Buffer *out) {
    if (outcome->status == PLAN_STOPPED) {
        buffer_format(out, ",\"limit\":\"time\",\"reason\":\"no path was found within %g ms\"",
                      settings->timeout_ms);
    } else if (outcome->status == PLAN_OUT_OF_MEMORY) {
        buffer_text(out, ",\"limit\":\"memory\",\"reason\":\"the world or the search needs more memory than "
                         "a query may have\"");
    } else {
        if (outcome->status == PLAN_OUT_OF_EXPANSIONS) member_write_text("limit", "expansions", out);
        member_write_text("reason", outcome->reason, out);
    }
}

void planning_write_outcome(const Planning *planning, Outcome outcome) {
    double cpu_ms = pool_thread_cpu_ms() - planning->began_cpu_ms;
    const Question *question = planning->question;
    Buffer *out = &planning->asking->answer;
    planning->asking->is_yes = outcome.status == PLAN_SOLVED;
    member_write_text("status", plan_status_name(outcome.status), out);
    if (outcome.status != PLAN_SOLVED) write_reason(&outcome, &question->settings, out);
    member_write_text("planner", planner_names[question->settings.planner], out);
    write_stats(cpu_ms, &outcome, out);
    value_write_key("start", out);
    view_write_exact_state(&question->view, outcome.start, out);
    value_write_key("goal", out);
    view_write_exact_state(&question->view, outcome.goal, out);
}

void planning_begin_trace(const Planning *planning) {
    buffer_text(&planning->asking->answer, ",\"trace\":{\"options\":");
    plan_settings_write(&planning->question->settings, &planning->asking->answer);
}

bool answer_plan(Asking *asking) {
    double began_cpu_ms = pool_thread_cpu_ms();
    uint64_t began_ns = uv_hrtime();
    Question question;
    bool understood = question_read_plan(asking->document, asking->stored, &question, &asking->complaint);
    if (understood) {
        Deadline deadline = deadline_from(began_ns, question.settings.timeout_ms, asking->stop);
        Planning planning = {asking, &question, deadline_stop(&deadline), began_cpu_ms};
        buffer_char(&asking->answer, '{');
        (question_vehicle(&question) ? plan_for_vehicle : plan_on_grid)(&planning);
        buffer_char(&asking->answer, '}');
    }
    question_free(&question);
    return understood;
}
