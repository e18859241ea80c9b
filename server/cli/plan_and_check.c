// paddock plan and paddock check: the answers of POST /v1/plans and POST /v1/checks, without a daemon.
#include <stdlib.h>

#include "server/cli/console.h"
#include "server/cli/rows.h"
#include "server/plans/picture.h"

// What differs between the two commands.
typedef struct QueryCommand {
    const Command *command;
    const char *help;
    QueryHandler *handler;
    bool (*draw)(const QueryContext *, Buffer *svg);
    const Column *columns;
    const char *success_word; // for the count at the end, as in "3 of 4 solved"
} QueryCommand;

typedef struct OutputOptions {
    const char *svg;
    int problem; // 0 for all
    bool csv, json;
} OutputOptions;

static int save_picture(const QueryCommand *query, const Solution *solution, const char *path) {
    if (!path || solution->exit_code > EXIT_ANSWER_NO) return EXIT_SUCCESS;
    Buffer svg = {0};
    if (!query->draw(&solution->query_context, &svg)) svg.failed = true;
    return console_save(&svg, path) ? EXIT_SUCCESS : EXIT_SYSTEM_ERROR;
}

static int print_answer(const QueryCommand *query, Solver *solver, int number, const char *svg) {
    Solution solution;
    solver_solve(solver, number, &solution);
    int exit_code = worse_exit_code(solution.exit_code, save_picture(query, &solution, svg));
    if (solution.exit_code > EXIT_ANSWER_NO) {
        console_report_error(&solution.query_context.error);
    } else {
        buffer_char(&solution.query_context.answer, '\n');
        if (!console_print(&solution.query_context.answer)) exit_code = EXIT_SYSTEM_ERROR;
    }
    solution_free(&solution);
    return exit_code;
}

static int print_rows(const QueryCommand *query, Solver *solver, int first, int count,
                      const OutputOptions *options) {
    RowFormat format = options->csv ? ROWS_CSV : options->json ? ROWS_JSON : ROWS_TABLE;
    int exit_code = EXIT_SUCCESS, successes = 0;
    Buffer out = {0};
    rows_write_header(query->columns, format, &out);
    for (int done = 0; done < count; done++) {
        console_show_progress(done, count);
        Solution solution;
        solver_solve(solver, first + done, &solution);
        rows_write(query->columns, format, &solution, &out);
        successes += solution.exit_code == EXIT_SUCCESS;
        exit_code = worse_exit_code(
            exit_code, worse_exit_code(solution.exit_code, save_picture(query, &solution, options->svg)));
        solution_free(&solution);
        if (!console_print(&out)) return EXIT_SYSTEM_ERROR;
    }
    return console_report(exit_code, "%d of %d %s", successes, count, query->success_word);
}

static int answer_all(const QueryCommand *query, const Input *input, const OutputOptions *options) {
    int total = problem_count(input);
    int first = options->problem ? options->problem : 1, count = options->problem ? 1 : total;
    if (first > total)
        return console_report(EXIT_USAGE, "--problem must be from 1 to %d, not %d", total, first);
    if (options->csv && options->json) return console_report(EXIT_USAGE, "choose either --csv or --json");
    if (options->svg && count > 1)
        return console_report(EXIT_USAGE, "--svg draws one problem; choose among the %d with --problem",
                              total);

    Solver solver;
    if (!solver_open(&solver, input, query->handler))
        return console_report(EXIT_SYSTEM_ERROR, "out of memory");
    bool as_rows = options->csv || (problems_are_listed(input) && !options->problem);
    int exit_code = as_rows ? print_rows(query, &solver, first, count, options)
                            : print_answer(query, &solver, first, options->svg);
    solver_close(&solver);
    return exit_code;
}

static int run(const QueryCommand *query, int argc, char **argv) {
    Input input = {.takes_path = query->command == &CHECK_COMMAND};
    OutputOptions options = {0};
    const Flag flags[] = {
        {"svg", "FILE", "also draw the answer, and save the picture", .text = &options.svg},
        {"problem", "N", "of many problems, answer only this one, in full", .number = &options.problem,
         .minimum = 1, .maximum = SCENE_MAX_PROBLEMS},
        {"csv", .help = "print a row for each problem, as CSV", .on = &options.csv},
        {"json", .help = "for many problems, print each whole answer on a line", .on = &options.json},
        INPUT_FLAGS(input),
        {0},
    };
    Operands operands = {.help = query->help};
    int exit_code;
    if (!command_read_arguments(query->command, flags, &operands, argc, argv, &exit_code)) return exit_code;
    ValidationError error = {0};
    exit_code = input_read(&input, &operands, &error) ? answer_all(query, &input, &options)
                                                      : console_report_error(&error);
    input_free(&input);
    return exit_code;
}

#define MANY_HELP "Scenario files, arrays of requests and JSON Lines give a row for each problem.\n\n"

static const char PLAN_HELP[] = INPUT_HELP MANY_HELP
    "  paddock plan '{\"world\": {\"generator\": \"valet\"}, \"vehicle\": \"car\"}' --svg lot.svg\n"
    "  paddock plan depot.yaml depot.pgm request.json\n"
    "  paddock plan arena.map arena.map.scen '{\"planner\": \"jps\"}' --csv\n\n"
    "Exit status: 0 all solved, 1 not all solved, 2 bad input, 3 no memory or failed output.\n";

static const char CHECK_HELP[] =
    INPUT_HELP "One FILE may be the path: columns, a printed array, .npy, JSON or a ROS message.\n" MANY_HELP
               "  paddock check request.json my_path.csv --svg verdict.svg\n"
               "  paddock check Case1.csv '{\"segments\": [{\"length\": 2}]}'\n\n"
               "Exit status: 0 all valid, 1 not all valid, 2 bad input, 3 no memory or failed output.\n";

static int plan(int argc, char **argv) {
    return run(
        &(QueryCommand){&PLAN_COMMAND, PLAN_HELP, answer_plan, picture_of_plan, plan_columns, "solved"}, argc,
        argv);
}

static int check(int argc, char **argv) {
    return run(
        &(QueryCommand){&CHECK_COMMAND, CHECK_HELP, answer_check, picture_of_check, check_columns, "valid"},
        argc, argv);
}

const Command PLAN_COMMAND = {"plan", "Plan a path, or one for each of many problems.", plan};
const Command CHECK_COMMAND = {"check", "Have the referee judge a path.", check};
