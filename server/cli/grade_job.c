#include "server/cli/grade_job.h"

#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "server/cli/console.h"
#include "server/cli/embedded.h"
#include "server/jobs/scratch.h"
#include "server/programs/grader.h"
#include "server/programs/job_parts.h"
#include "server/tournaments/match_job.h"

// Nobody reads the results once the daemon has gone. This also works behind a launcher.
static bool is_abandoned(void *interrupt) {
    struct pollfd output = {.fd = STDOUT_FILENO};
    return stop_requested(*(const Stop *)interrupt) || poll(&output, 1, 0) > 0;
}

static bool read_input(Buffer *text, ValidationError *error) {
    char chunk[1 << 16];
    for (size_t length; text->length <= JOB_MAX_BYTES && (length = fread(chunk, 1, sizeof chunk, stdin)) > 0;)
        buffer_append(text, chunk, length);
    if (text->length == 0)
        return error_set(error, "--job is for the daemon, which sends a job on standard input.");
    return !text->failed;
}

// A sandbox that does not work would make every program look as if it had crashed. So it is tested first.
static bool open_sandbox(Slice shown_folders, Slice hidden_folders, Sandbox *sandbox,
                         ValidationError *error) {
    char *shown = strndup(shown_folders.begin, slice_length(shown_folders)),
         *hidden = strndup(hidden_folders.begin, slice_length(hidden_folders));
    bool is_open = shown && hidden &&
                   sandbox_open(sandbox, (SandboxOptions){shown, hidden, .client = embedded_wheel()}, error);
    free(shown);
    free(hidden);
    if (!is_open || sandbox_works(sandbox, error)) return is_open;
    sandbox_close(sandbox);
    return false;
}

static bool run_problems(const GradingJob *job, const Program *program, Stop stop, JobResults *results,
                         ValidationError *error) {
    json_t *settings = fields_parse_own(job->settings.begin, slice_length(job->settings), error);
    Assignment assignment;
    Arena arena = scratch_open(COMMAND_ARENA_BYTES);
    Grader grader = {&assignment, program, &arena, stop};
    bool is_done = settings && arena.memory && assignment_read(settings, &assignment, NULL, error);
    size_t kept = 0;
    for (int i = 0; is_done && i < job->problem_count; i++) {
        ProblemResult *result = &results->problems[results->problem_count++];
        is_done = grader_run(&grader, &job->problems[i], result, error);
        problem_result_trim(result, &kept);
    }
    if (arena.memory) scratch_close(&arena);
    json_decref(settings);
    return is_done;
}

static bool build_and_run(const GradingJob *job, const Sandbox *sandbox, Stop stop, JobResults *results,
                          ValidationError *error) {
    SourceFiles sources = {0};
    BuiltProgram built = {.program.archive = -1};
    bool is_done = source_files_add_archive(&sources, job->archive, error) &&
                   grader_build(&sources, sandbox, stop, &built, &results->build) &&
                   (!results->build.is_built || run_problems(job, &built.program, stop, results, error));
    built_program_free(&built);
    source_files_free(&sources);
    return is_done;
}

static bool grade_upload(Slice input, Stop stop, Buffer *out, ValidationError *error) {
    static GradingJob job;
    static JobResults results;
    Sandbox sandbox;
    if (!grading_job_read(input, &job, error) || !open_sandbox(job.shown, job.hidden, &sandbox, error))
        return false;
    bool is_probe = slice_length(job.settings) == 0;
    results.build.is_built = is_probe;
    bool is_done = is_probe || build_and_run(&job, &sandbox, stop, &results, error);
    if (is_done) job_results_write(&results, out);
    job_results_free(&results);
    sandbox_close(&sandbox);
    return is_done;
}

static bool play_match(Slice input, Stop stop, Buffer *out, ValidationError *error) {
    MatchJob job = {0};
    Sandbox sandbox;
    if (!match_job_read(input, &job, error) || !open_sandbox(job.shown, job.hidden, &sandbox, error))
        return false;
    MatchResult result = {0};
    Arena arena = scratch_open(COMMAND_ARENA_BYTES);
    bool is_done = arena.memory && match_job_play(&job, &sandbox, &arena, stop, &result, error);
    if (is_done) match_result_write(&result, out);
    match_result_free(&result);
    if (arena.memory) scratch_close(&arena);
    sandbox_close(&sandbox);
    return is_done;
}

int grade_job(Stop interrupt) {
    Stop stop = {is_abandoned, &interrupt};
    Buffer input = {0}, out = {0};
    ValidationError error = {0};
    bool is_done = read_input(&input, &error);
    Slice job = slice_of_buffer(&input);
    is_done = is_done && (text_is_match_job(job) ? play_match : grade_upload)(job, stop, &out, &error);
    buffer_free(&input);
    if (is_done) return console_print(&out) ? EXIT_SUCCESS : EXIT_SYSTEM_ERROR;
    if (stop_requested(stop)) return console_report(EXIT_SYSTEM_ERROR, "the job was stopped");
    return error_is_set(&error) ? console_report_error(&error)
                                : console_report(EXIT_SYSTEM_ERROR, "out of memory or of processes");
}
