// paddock grade: marks one program on an assignment's problems, without a daemon.
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/cli/console.h"
#include "server/cli/grade_gradescope.h"
#include "server/cli/grade_job.h"
#include "server/cli/grade_problems.h"
#include "server/cli/grade_report.h"
#include "server/cli/local_program.h"
#include "server/grading/catalogue.h"
#include "server/jobs/scratch.h"

typedef struct Grading {
    const char *folder;
    int64_t seed;
    bool json, is_upload;

    LocalAssignment assignment;
    LocalProgram program;
    JobResults results;
} Grading;

static volatile sig_atomic_t was_interrupted;

static void on_signal(int number) {
    (void)number;
    was_interrupted = true;
}

static bool is_interrupted(void *unused) {
    (void)unused;
    return was_interrupted;
}

static const Stop INTERRUPT = {.requested = is_interrupted};

// A program has a process group of its own, so Ctrl-C does not reach it. We must live on to end it.
static void catch_signals(void) {
    struct sigaction action = {.sa_handler = on_signal};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

static int report_failure(const ValidationError *error) {
    if (was_interrupted) return console_report(EXIT_ANSWER_NO, "stopped");
    return error_is_set(error) ? console_report_error(error)
                               : console_report(EXIT_SYSTEM_ERROR, "out of memory or of processes");
}

static bool print_row(const ProblemResult *result, bool is_first) {
    Buffer out = {0};
    if (is_first) grade_write_table_header(&out);
    grade_write_row(result, &out);
    return console_print(&out);
}

static int grade_problem(Grading *grading, int number, Arena *arena) {
    const Assignment *settings = &grading->assignment.settings;
    Grader grader = {settings, grading->program.program, arena, INTERRUPT};
    ProblemResult *result = &grading->results.problems[grading->results.problem_count++];
    DrawnProblem drawn = {0};
    JobProblem problem;
    ValidationError error = {0};
    int exit_code = EXIT_SUCCESS;
    char secret[32];
    (void)snprintf(secret, sizeof secret, "%" PRId64, grading->seed);
    if (!local_assignment_draw(&grading->assignment, drawn_problem_random(secret, NULL, number), number,
                               arena, INTERRUPT, &drawn, &problem, &error) ||
        !grader_run(&grader, &problem, result, &error))
        exit_code = report_failure(&error);
    else if ((grading->folder && !grade_save_files(grading->folder, settings, &problem, result, arena)) ||
             (!grading->json && !print_row(result, number == 1)))
        exit_code = EXIT_SYSTEM_ERROR;
    buffer_free(&result->answer);
    buffer_free(&result->replay);
    drawn_problem_free(&drawn);
    return exit_code;
}

static int grade_problems(Grading *grading) {
    Arena arena = scratch_open(COMMAND_ARENA_BYTES);
    if (!arena.memory) return console_report(EXIT_SYSTEM_ERROR, "out of memory");
    int exit_code = EXIT_SUCCESS,
        count = grading->program.program ? local_assignment_count(&grading->assignment) : 0;
    for (int number = 1; exit_code == EXIT_SUCCESS && number <= count; number++)
        exit_code = grade_problem(grading, number, &arena);
    scratch_close(&arena);
    if (exit_code != EXIT_SUCCESS) return exit_code;
    Buffer out = {0};
    if (grading->json)
        grade_write_json(&grading->results, grading->seed, &out);
    else
        grade_write_table_end(&grading->results, &out);
    return console_print(&out) ? EXIT_SUCCESS : EXIT_SYSTEM_ERROR;
}

static int grade_operands(Grading *grading, const Operands *operands) {
    bool has_files = operands->count > 1;
    if (grading->is_upload ? !has_files || operands->program : has_files || !operands->program)
        return console_report(
            EXIT_USAGE,
            "after the assignment, give either -- and your program's command, or --upload and its files");
    ValidationError error = {0};
    LocalProgram *program = &grading->program;
    // A student's program may have the name of the entry.
    program->secret = catalogue_find(operands->items[0]) ? NULL : operands->items[0];
    if (!local_assignment_read(operands->items[0], &grading->assignment, &error))
        return report_failure(&error);
    if (grading->folder && !console_make_folder(grading->folder)) return EXIT_USAGE;
    if (!(grading->is_upload ? local_program_open_upload(program, operands->items + 1, operands->count - 1,
                                                         INTERRUPT, &error)
                             : local_program_open_command(program, operands->program, &error)))
        return report_failure(&error);
    grading->results.build = program->build;
    program->build.log = (Buffer){0};
    return grade_problems(grading);
}

static const char HELP[] =
    "ASSIGNMENT is the name of an entry in the catalogue, or a file that an assignment's page has saved.\n"
    "It may also be JSON as POST /v1/assignments takes it, whose \"worlds\" are names of map files.\n"
    "The program is started once for each problem or match. It reads JSON lines, and prints its answer.\n\n"
    "  paddock grade '{\"kind\": \"grid\"}' -- python3 planner.py\n"
    "  paddock grade homework.json --seed 2 --out results --sandbox -- ./planner\n"
    "  paddock grade homework.json --upload planner.cpp heap.h\n\n"
    "Exit status: 0 graded, whatever the score, 1 stopped early, 2 bad input, 3 no memory or failed "
    "output.\n";

static int grade(int argc, char **argv) {
    catch_signals();
    if (argc == 2 && strcmp(argv[1], "--job") == 0) return grade_job(INTERRUPT);
    if (argc == 3 && strcmp(argv[1], "--gradescope") == 0) return grade_gradescope(argv[2], INTERRUPT);

    static Grading grading = {.seed = 1};
    const char *seed = NULL;
    const Flag flags[] = {
        {"seed", "N", "the same seed gives the same problems (default: 1)", .text = &seed},
        {"json", .help = "print the results as JSON, with all verdicts and logs", .on = &grading.json},
        {"out", "DIR", "also save each problem, its picture and its log in this folder",
         .text = &grading.folder},
        {"upload", .help = "build and run these files, folders or archives as the daemon does",
         .on = &grading.is_upload},
        SANDBOX_FLAGS(grading.program),
        INPUT_FLAGS(grading.assignment.maps),
        {0},
    };
    Operands operands = {HELP, .usage = "ASSIGNMENT -- COMMAND...", .takes_program = true};
    int exit_code;
    if (!command_read_arguments(&GRADE_COMMAND, flags, &operands, argc, argv, &exit_code)) return exit_code;
    ValidationError error = {0};
    if (seed && !field_read_text(&(Field){"--seed", &field_int64, .max = FIELD_MAX_WHOLE}, seed,
                                 &grading.seed, &error))
        return console_report(EXIT_USAGE, "%s", error.detail);
    exit_code = grade_operands(&grading, &operands);
    job_results_free(&grading.results);
    local_program_free(&grading.program);
    local_assignment_free(&grading.assignment);
    return exit_code;
}

const Command GRADE_COMMAND = {"grade", "Mark a student's program on an assignment's problems.", grade};
