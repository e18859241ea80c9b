#include "server/cli/bench_program.h"

#include <stdio.h>
#include <string.h>

#include "server/cli/grade_report.h"
#include "server/json/writer.h"
#include "server/motion/geometry_json.h"
#include "server/motion/vehicle_json.h"
#include "server/plans/plan_request.h"
#include "server/programs/run_output.h"
#include "server/programs/run_problem.h"
#include "server/worlds/world_json.h"

// ---- What the program reads ----

// Requests are parsed with all numbers as reals. A program needs the cell [3, 4], and not [3.0, 4.0].
// NOLINTNEXTLINE(misc-no-recursion): the request has been read, so it is shallow
static void write_value(const char *key, json_t *value, Buffer *out) {
    if (json_is_number(value)) {
        json_write_exact(key, json_number_value(value), out);
    } else if (json_is_array(value)) {
        json_begin_array(key, out);
        for (size_t i = 0; i < json_array_size(value); i++) write_value(NULL, json_array_get(value, i), out);
        json_end_array(out);
    } else if (json_is_object(value)) {
        json_begin_object(key, out);
        for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
            json_write_user_key(json_object_iter_key(at), out);
            write_value(NULL, json_object_iter_value(at), out);
        }
        json_end_object(out);
    } else {
        json_write_tree(key, value, out);
    }
}

// The start or the goal may come with the world.
static void write_place(const char *key, const json_t *given, const Place *place, const PlanRequest *request,
                        Buffer *out) {
    if (given) {
        write_value(key, (json_t *)given, out);
    } else if (place->is_cell && !plan_request_vehicle(request)) {
        json_begin_object(key, out);
        cell_write("cell", place->cell, out);
        json_end_object(out);
    } else {
        json_write_key(key, out);
        view_write_exact_state(&request->view, place->state, out);
    }
}

static void write_robot(const json_t *document, const PlanRequest *request, Buffer *out) {
    if (plan_request_vehicle(request)) {
        json_write_key("vehicle", out);
        vehicle_write(&request->vehicle, out);
    } else if (request->space.arm) {
        write_value("vehicle", json_object_get(document, "vehicle"), out);
    } else {
        json_begin_object("moves", out);
        json_write_integer("neighbours", request->space.moves.neighbours, out);
        json_write_flag("cut_corners", request->space.moves.cut_corners, out);
        json_write_flag("squeeze", request->space.moves.squeeze, out);
        json_end_object(out);
    }
}

static bool write_problem(const QueryContext *query, Buffer *out) {
    PlanRequest request;
    bool is_read = plan_request_read(query->document, query->stored, &request, &(ValidationError){0});
    if (is_read) {
        json_begin_object(NULL, out);
        json_write_key("world", out);
        world_write(request.scene.world, true, out);
        write_place("start", request.given_start, &request.start, &request, out);
        write_place("goal", request.given_goal, &request.goal, &request, out);
        write_robot(query->document, &request, out);
        json_write_key("tolerance", out);
        fields_write(tolerance_fields, &request.tolerance, out);
        for (const char *const *key = CHOICES("waypoints", "frame", "options"); *key; key++)
            if (field_is_given(query->document, *key))
                write_value(*key, json_object_get(query->document, *key), out);
        json_end_object(out);
    }
    plan_request_free(&request);
    return is_read && !out->failed;
}

// ---- Its answer ----

typedef struct Checking {
    QueryContext *query;
    json_t *verdict;
} Checking;

// A frame in the answer is for the path alone. It cannot move the problem's start and goal.
static bool check_answer(void *context, const json_t *answer, bool *is_valid, ValidationError *error) {
    Checking *checking = context;
    QueryContext *plan = checking->query;
    json_t *document = json_copy((json_t *)plan->document);
    const char *form = object_find_list(answer, CHOICES("segments", "cells", "path"));
    json_t *frame = json_object_get(answer, field_is_given(answer, "path_frame") ? "path_frame" : "frame");
    QueryContext check = {document, plan->stored, plan->lease, plan->arena, .stop = plan->stop};
    if (json_object_set(document, form, json_object_get(answer, form)) == 0 &&
        (!frame || json_object_set(document, "path_frame", frame) == 0) && answer_check(&check) &&
        !check.answer.failed)
        checking->verdict = fields_parse_own(check.answer.data, check.answer.length, &check.error);
    *is_valid = check.is_success;
    *error = check.error;
    buffer_free(&check.answer);
    json_decref(document);
    return checking->verdict != NULL;
}

// The table only counts failures, so the cause of one is printed.
static void tell_first_failure(BenchProgram *program, ProblemResult *result, const json_t *verdict) {
    if (atomic_exchange(&program->has_told_failure, true)) return;
    const char *fault = json_string_value(json_object_get(json_object_get(verdict, "fault"), "detail"));
    if (result->status == RUN_ANSWERED && fault)
        (void)snprintf(result->detail, sizeof result->detail, "%s", fault);
    Buffer out = {0};
    buffer_text(&out, "paddock: the program's first failure: ");
    grade_write_cause(result, &out);
    if (!out.failed) fwrite(out.data, 1, out.length, stderr);
    buffer_free(&out);
}

static json_t *answer_as_plan(const ProblemResult *result, const json_t *verdict, bool is_solved) {
    const char *status = is_solved                        ? "solved"
                         : result->status == RUN_ANSWERED ? "invalid"
                                                          : RUN_STATUS_NAMES[result->status];
    const json_t *measured = is_solved ? verdict : NULL;
    return json_pack("{s:s, s:s*, s:{s:f}, s:O*, s:O*}", "status", status, "limit",
                     result->status == RUN_TIMEOUT ? "time" : NULL, "stats", "cpu_ms", result->cpu_ms,
                     "length", json_object_get(measured, "length"), "cost",
                     json_object_get(measured, "cost"));
}

static json_t *solve(void *context, QueryContext *query) {
    BenchProgram *program = context;
    Buffer text = {0};
    json_t *problem =
        write_problem(query, &text) ? fields_parse_own(text.data, text.length, &query->error) : NULL;
    Checking checking = {.query = query};
    ProblemRun run = {program->local.program,
                      limits_for(program->cpu_seconds, program->memory_mb),
                      query->stop,
                      &text,
                      problem,
                      check_answer,
                      &checking};
    ProblemResult result = {0};
    bool is_done = problem && run_problem(&run, &result);
    query->is_success =
        result.status == RUN_ANSWERED && json_is_true(json_object_get(checking.verdict, "valid"));
    if (is_done && !query->is_success) tell_first_failure(program, &result, checking.verdict);
    json_t *answer = is_done ? answer_as_plan(&result, checking.verdict, query->is_success) : NULL;
    problem_result_free(&result);
    json_decref(checking.verdict);
    json_decref(problem);
    buffer_free(&text);
    return answer;
}

bool bench_program_add(BenchProgram *program, char *const *command, Experiment *experiment, int max_runs,
                       ValidationError *error) {
    program->planner = (OutsidePlanner){solve, program};
    return local_program_open_command(&program->local, command, error) &&
           experiment_add_outside(experiment, "program", &program->planner, max_runs, error);
}
