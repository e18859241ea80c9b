#include "server/cli/grade_gradescope.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "server/cli/console.h"
#include "server/cli/embedded.h"
#include "server/cli/grade_problems.h"
#include "server/cli/grade_report.h"
#include "server/cli/program_files.h"
#include "server/gradescope/export.h"
#include "server/gradescope/results.h"
#include "server/jobs/deadline.h"
#include "server/jobs/scratch.h"
#include "server/programs/grader.h"
#include "server/programs/run_output.h"

static const char NO_ROOM[] = "The machine ran out of memory or of processes.";

typedef struct Autograder {
    Stop interrupt;
    uint64_t began_ns;

    json_t *settings;
    GradescopeOptions options;
    const char *secret;
    char student[32];
    LocalAssignment assignment;

    GradescopeResults results;
    ValidationError error; // of a failure of our own
} Autograder;

// ---- What Gradescope and the zip provide ----

static json_t *load_json(const char *path, ValidationError *error) {
    json_error_t cause;
    json_t *document = json_load_file(path, JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, &cause);
    if (!document) error_set(error, "%s cannot be read: %s.", path, cause.text);
    return document;
}

// A group has the problems of its member with the lowest id. The staff's own tests may have no user.
static bool read_student(Autograder *autograder) {
    json_t *metadata = load_json("submission_metadata.json", &autograder->error);
    if (!metadata) return false;
    const json_t *users = json_object_get(metadata, "users");
    double lowest = INFINITY;
    for (size_t i = 0; i < json_array_size(users); i++) {
        const json_t *id = json_object_get(json_array_get(users, i), "id");
        if (json_is_number(id)) lowest = fmin(lowest, json_number_value(id));
    }
    bool has_users = json_array_size(users) > 0;
    json_decref(metadata);
    (void)snprintf(autograder->student, sizeof autograder->student, "%.17g", has_users ? lowest : 0);
    return !has_users || isfinite(lowest) ||
           error_set(&autograder->error, "No user in submission_metadata.json has a number as its id.");
}

static bool read_inputs(Autograder *autograder) {
    ValidationError *error = &autograder->error;
    autograder->settings = load_json("source/" GRADESCOPE_SETTINGS_FILE, error);
    return autograder->settings &&
           gradescope_read_settings(autograder->settings, &autograder->options, &autograder->secret, error) &&
           local_assignment_read("source/" GRADESCOPE_ASSIGNMENT_FILE, &autograder->assignment, error) &&
           read_student(autograder);
}

// ---- Grading ----

static Deadline deadline_of(const Autograder *autograder, bool is_graded) {
    double seconds = gradescope_deadline(&autograder->assignment.settings, autograder->options, is_graded);
    return deadline_from(autograder->began_ns, 1000 * seconds, autograder->interrupt);
}

// Returns false after a failure of our own. Its cause could tell of a graded problem, so it goes into that
// problem's test.
static bool grade_problem(Autograder *autograder, const Grader *grader, bool is_graded, int number) {
    Random random = drawn_problem_random(autograder->secret, is_graded ? autograder->student : NULL, number);
    DrawnProblem drawn = {0};
    JobProblem problem;
    ProblemResult result = {0};
    ValidationError error = {0};
    Buffer line = {0}, svg = {0};
    GradescopeRun run = {&result, is_graded, .problem = &line, .svg = &svg};
    bool is_run = !stop_requested(grader->stop) &&
                  local_assignment_draw(&autograder->assignment, random, number, grader->arena, grader->stop,
                                        &drawn, &problem, &error) &&
                  grader_run(grader, &problem, &result, &error),
         is_late = !is_run && stop_requested(grader->stop) && !stop_requested(autograder->interrupt);
    if (is_run) {
        grade_draw_result(grader->assignment, &problem, &result, grader->arena, &line, &svg);
    } else {
        run.trouble = is_late ? "out of time" : "autograder failed";
        result.score = 0;
        if (is_late)
            error_set(&error,
                      "Gradescope allows %d minutes for the whole submission, and no time was left for this "
                      "problem.",
                      autograder->options.minutes);
        (void)snprintf(result.detail, sizeof result.detail, "%s",
                       error_is_set(&error) ? error.detail : NO_ROOM);
    }
    (void)snprintf(result.name, sizeof result.name, "%s-%d", is_graded ? "graded" : "practice", number);
    gradescope_add_run(&autograder->results, &run, autograder->interrupt);
    if (!is_run && !is_late) error_set(&autograder->error, "It stopped at %s.", result.name);
    buffer_free(&line);
    buffer_free(&svg);
    problem_result_free(&result);
    drawn_problem_free(&drawn);
    return is_run || is_late;
}

// No run whose log is shown at once follows a graded one.
static bool grade_problems(Autograder *autograder, const Program *program) {
    const Assignment *assignment = &autograder->assignment.settings;
    Arena arena = scratch_open(COMMAND_ARENA_BYTES);
    if (!arena.memory) return false;
    bool is_done = true;
    for (int i = 0; is_done && i < assignment->practice_problems + assignment->problems; i++) {
        bool is_graded = i >= assignment->practice_problems;
        Deadline deadline = deadline_of(autograder, is_graded);
        is_done = grade_problem(autograder, &(Grader){assignment, program, &arena, deadline_stop(&deadline)},
                                is_graded, i + 1 - is_graded * assignment->practice_problems);
    }
    scratch_close(&arena);
    return is_done;
}

static bool build_and_grade(Autograder *autograder, const Sandbox *sandbox) {
    SourceFiles sources = {0};
    BuiltProgram built = {.program.archive = -1};
    BuildResult build = {0};
    ValidationError refusal = {0};
    Deadline deadline = deadline_of(autograder, true);
    bool is_done;
    if (program_files_add_submission(&sources, "submission", &refusal)) {
        is_done = grader_build(&sources, sandbox, deadline_stop(&deadline), &built, &build) ||
                  (deadline_has_come(&deadline) && !stop_requested(autograder->interrupt));
        if (!build.is_built && deadline_has_come(&deadline))
            (void)snprintf(build.detail, sizeof build.detail,
                           "The build used all the time that Gradescope allows.");
    } else {
        detail_from_error(&refusal, build.detail);
        is_done = error_is_set(&refusal);
    }
    if (is_done) gradescope_add_build(&autograder->results, &build);
    is_done = is_done && (!build.is_built || grade_problems(autograder, &built.program));
    buffer_free(&build.log);
    built_program_free(&built);
    source_files_free(&sources);
    return is_done;
}

static bool isolate_and_grade(Autograder *autograder) {
    autograder->results.assignment = &autograder->assignment.settings;
    autograder->results.points = autograder->options.points;
    SandboxOptions options = {.hidden = ".:source:results:submission_metadata.json",
                              .client = embedded_wheel(),
                              .uses_spare_user = true};
    Sandbox sandbox;
    if (!sandbox_open(&sandbox, options, &autograder->error)) return false;
    bool is_done = sandbox_works(&sandbox, &autograder->error) && build_and_grade(autograder, &sandbox);
    sandbox_close(&sandbox);
    return is_done;
}

// The file is replaced in one step, so it is always whole.
static bool save_results(Autograder *autograder, const char *failure) {
    static const char path[] = "results/results.json", draft[] = "results/results.json.new";
    Buffer out = {0};
    gradescope_write_results(&autograder->results, failure,
                             1e-9 * (double)(uv_hrtime() - autograder->began_ns), &out);
    if (!console_save(&out, draft)) return false;
    return rename(draft, path) == 0 || console_report(false, "cannot write %s: %s", path, strerror(errno));
}

int grade_gradescope(const char *folder, Stop interrupt) {
    if (chdir(folder) != 0) return console_report(EXIT_USAGE, "%s: %s", folder, strerror(errno));
    static Autograder autograder;
    autograder.interrupt = interrupt;
    autograder.began_ns = uv_hrtime();
    const char *failure = NULL;
    if (!read_inputs(&autograder) || !isolate_and_grade(&autograder)) {
        failure = stop_requested(interrupt)         ? "It was stopped by a signal."
                  : error_is_set(&autograder.error) ? autograder.error.detail
                                                    : NO_ROOM;
        console_message("%s", failure);
    }
    bool is_saved = save_results(&autograder, failure);
    local_assignment_free(&autograder.assignment);
    json_decref(autograder.settings);
    return is_saved ? EXIT_SUCCESS : EXIT_SYSTEM_ERROR;
}
