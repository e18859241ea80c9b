// The referee's answer about a path that was sent in.
#include "server/plans/query.h"

#include "server/jobs/deadline.h"
#include "server/json/writer.h"
#include "server/motion/path_json.h"
#include "server/motion/vehicle_json.h"
#include "server/motion/verdict_json.h"
#include "server/plans/arm_checking.h"
#include "server/plans/cell_checking.h"
#include "server/plans/submission.h"
#include "server/plans/tree_checking.h"

static void write_trace(const PlanRequest *request, const Submission *submission, const TreeCheck *tree,
                        Buffer *out) {
    json_begin_object("trace", out);
    json_write_key("path", out);
    const Vehicle *vehicle = submission->requirements.vehicle;
    if (submission->poses.states) {
        view_write_states(&request->view, submission->poses.states, submission->poses.count, out);
    } else {
        path_write_samples(&request->view, vehicle, submission->requirements.start, submission->path,
                           plan_request_sampling(request), out);
    }
    if (request->tree) tree_write_events(tree, out);
    json_end_object(out);
}

static void write_answer(QueryContext *query, const PlanRequest *request, const Submission *submission,
                         const Verdict *verdict, const TreeCheck *tree) {
    Buffer *out = &query->answer;
    bool is_fault_of_tree = verdict->fault.kind == FAULT_NONE && tree->verdict.invalid_count > 0;
    query->is_success = verdict->fault.kind == FAULT_NONE && !is_fault_of_tree;
    json_begin_object(NULL, out);
    if (is_fault_of_tree) {
        tree_write_fault(tree, out);
        verdict_write_measures(verdict, out);
    } else {
        verdict_write(verdict, request->path != NULL, &request->view, out);
    }
    if (request->tree) tree_write(tree, out);
    submission_write_hint(request, submission, verdict, query->arena, out);
    if (query->path_reading) json_write_tree("read", query->path_reading, out);
    json_write_key("vehicle", out);
    vehicle_write(submission->requirements.vehicle, out);
    if (request->options.trace) write_trace(request, submission, tree, out);
    json_end_object(out);
}

bool map_is_built(BuildStatus status, ValidationError *error) {
    if (status != BUILD_TOO_LARGE) return status == BUILD_OK;
    return error_set(error,
                     "The world's outlines are too long to check against: they make more than %d edges.",
                     EDGES_MAX);
}

// Of segments, the tree is compared with the states at their ends.
static bool check_tree(QueryContext *query, const PlanRequest *request, const Submission *submission,
                       TreeCheck *tree) {
    const PathRequirements *wanted = &submission->requirements;
    const VehicleState *poses = submission->poses.states;
    int count = poses ? submission->poses.count : submission->path.count + 1;
    State *path = ARENA_ALLOC(query->arena, State, count);
    if (!path) return false;
    path[0].vehicle = poses ? poses[0] : wanted->start;
    for (int i = 1; i < count; i++)
        path[i].vehicle =
            poses ? poses[i]
                  : vehicle_advance(wanted->vehicle, path[i - 1].vehicle, submission->path.segments[i - 1]);
    Goal goal = {{.vehicle = wanted->goal}, wanted->any_heading, wanted->goal_ahead};
    TreeRequirements requirements = {.map = wanted->map,
                                     .start.state.vehicle = wanted->start,
                                     .goal = wanted->ends_anywhere ? (Goal){.state = path[count - 1]} : goal,
                                     .tolerance = wanted->tolerance,
                                     .path = path,
                                     .path_count = count,
                                     .stop = wanted->stop};
    return tree_check(query, request, wanted->vehicle, &requirements, tree);
}

static bool check(QueryContext *query, CheckResult *result, Stop stop) {
    const PlanRequest *request = &result->plan_request;
    Submission *submission = &result->submission;
    Vehicle dot = vehicle_named("point");
    dot.body = body_disc(dot_radius(request->options.cell_size));
    result->vehicle = plan_request_vehicle(request) ? request->vehicle : dot;
    if (!submission_read(request, reading_as_given(request),
                         (PathRequirements){&result->vehicle, .stop = stop}, query->arena, submission,
                         &query->error))
        return false;

    Body scale = plan_request_vehicle(request) ? vehicle_padded_body(&request->vehicle)
                                               : body_disc(request->options.cell_size);
    BuildStatus status = lease_collision_map(query->lease, request->scene.world, scale, query->arena, stop,
                                             &submission->requirements.map);
    if (!map_is_built(status, &query->error)) return false;
    TreeCheck tree = {0};
    if (request->tree && !check_tree(query, request, submission, &tree)) return false;
    result->verdict = submission_judge(submission, query->arena);
    if (!result->verdict.stopped) write_answer(query, request, submission, &result->verdict, &tree);
    submission->requirements.stop = (Stop){0};
    return !result->verdict.stopped;
}

bool judge_check(QueryContext *query, CheckResult *result) {
    uint64_t began_ns = uv_hrtime();
    PlanRequest *request = &result->plan_request;
    if (!check_request_read(query->document, query->stored, request, &query->error)) return false;
    Deadline deadline = deadline_from(began_ns, request->options.timeout_ms, query->stop);
    Stop stop = deadline_stop(&deadline);
    bool is_answered = request->cells       ? check_cells(query, request, stop)
                       : request->space.arm ? check_arm(query, request, stop)
                                            : check(query, result, stop);
    if (is_answered) return true;
    if (error_is_set(&query->error) || !deadline_has_come(&deadline)) return false;
    error_set(&query->error,
              "The %s could not be judged within %g ms. Send a shorter one, or raise \"timeout_ms\".",
              request->search ? "way with its search"
              : request->tree ? "path with its tree"
                              : "path",
              request->options.timeout_ms);
    return error_in_field(&query->error, request->cells ? "cells" : request->path ? "path" : "segments");
}

bool answer_check(QueryContext *query) {
    CheckResult result;
    bool is_answered = judge_check(query, &result);
    plan_request_free(&result.plan_request);
    return is_answered;
}
