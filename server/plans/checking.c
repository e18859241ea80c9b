// The referee's answer about a path that was sent in.
#include "server/plans/query.h"

#include <errno.h>

#include "server/jobs/deadline.h"
#include "server/json/writer.h"
#include "server/motion/path_json.h"
#include "server/motion/vehicle_json.h"
#include "server/motion/verdict_json.h"
#include "server/plans/planning.h"
#include "server/plans/submission.h"

// A path without a vehicle is a line. This much width lets it touch no corner and slip through no seam.
#define DOT_RADIUS_IN_CELLS 0.01

static void write_trace(const PlanRequest *plan_request, const Submission *submission, Buffer *out) {
    json_begin_object("trace", out);
    json_write_key("path", out);
    const Vehicle *vehicle = submission->requirements.vehicle;
    if (submission->poses.states) {
        view_write_states(&plan_request->view, submission->poses.states, submission->poses.count, out);
    } else {
        path_write_samples(&plan_request->view, vehicle, submission->requirements.start, submission->path,
                           (Sampling){plan_request->settings.step, PLAN_MOST_SAMPLES}, out);
    }
    json_end_object(out);
}

static void write_answer(QueryContext *query_context, const PlanRequest *plan_request,
                         const Submission *submission, const Verdict *verdict) {
    Buffer *out = &query_context->answer;
    query_context->is_success = verdict->fault.kind == FAULT_NONE;
    json_begin_object(NULL, out);
    verdict_write(verdict, plan_request->path != NULL, &plan_request->view, out);
    if (!query_context->is_success)
        submission_write_hint(plan_request, submission, verdict, query_context->arena, out);
    json_write_key("vehicle", out);
    vehicle_write(submission->requirements.vehicle, out);
    if (plan_request->settings.trace) write_trace(plan_request, submission, out);
    json_end_object(out);
}

static bool check(QueryContext *query_context, CheckResult *result, Stop stop) {
    const PlanRequest *plan_request = &result->plan_request;
    Submission *submission = &result->submission;
    Vehicle dot = vehicle_named("point");
    dot.body = body_disc(max_of(DOT_RADIUS_IN_CELLS * plan_request->settings.cell_size, 0.001));
    result->vehicle = plan_request_vehicle(plan_request) ? plan_request->vehicle : dot;
    if (!submission_read(plan_request, reading_as_given(plan_request),
                         (PathRequirements){&result->vehicle, .stop = stop}, query_context->arena, submission,
                         &query_context->error))
        return false;

    Body scale = plan_request_vehicle(plan_request) ? plan_request->vehicle.body
                                                    : body_disc(plan_request->settings.cell_size);
    errno = 0; // a refused allocation sets it, and is no fault of the world
    submission->requirements.map = lease_collision_map(query_context->lease, plan_request->scene.world, scale,
                                                       query_context->arena, stop);
    if (!submission->requirements.map) {
        return errno != ENOMEM && !stop_requested(stop) &&
               error_set(&query_context->error,
                         "The world's outlines are too long to check against: they make more than %d edges.",
                         EDGES_MAX);
    }
    result->verdict = submission_judge(submission, query_context->arena);
    if (!result->verdict.stopped) write_answer(query_context, plan_request, submission, &result->verdict);
    submission->requirements.stop = (Stop){0};
    return !result->verdict.stopped;
}

bool judge_check(QueryContext *query_context, CheckResult *result) {
    uint64_t began_ns = uv_hrtime();
    PlanRequest *plan_request = &result->plan_request;
    if (!check_request_read(query_context->document, query_context->stored, plan_request,
                            &query_context->error))
        return false;
    Deadline deadline = deadline_from(began_ns, plan_request->settings.timeout_ms, query_context->stop);
    if (check(query_context, result, deadline_stop(&deadline))) return true;
    if (error_is_set(&query_context->error) || !deadline_has_come(&deadline)) return false;
    error_set(&query_context->error,
              "The path could not be judged within %g ms. Send a shorter one, or raise \"timeout_ms\".",
              plan_request->settings.timeout_ms);
    return error_in_field(&query_context->error, plan_request->path ? "path" : "segments");
}

bool answer_check(QueryContext *query_context) {
    CheckResult result;
    bool is_answered = judge_check(query_context, &result);
    plan_request_free(&result.plan_request);
    return is_answered;
}
