// paddock bench: the answer of POST /v1/experiments, without a daemon.
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "server/cli/bench_program.h"
#include "server/cli/bench_table.h"
#include "server/cli/console.h"
#include "server/cli/input.h"
#include "server/experiments/report.h"
#include "server/experiments/runner.h"

enum { MAX_RUNS = 200000, MAX_WORKERS = 256, CACHE_BYTES = 128 << 20, PROGRESS_INTERVAL_MS = 100 };

typedef struct BenchOptions {
    const char *planners, *folder;
    int seeds, workers;
    bool csv, json;
} BenchOptions;

// The request

// Reads "rrt:range=2:goal_bias=0.1", and changes the text. NULL on failure.
static json_t *parse_entry(char *text, ValidationError *error) {
    json_t *entry = json_pack("{ss s{}}", "planner", strsep(&text, ":"), "options");
    if (!entry) error_set(error, "--planners is not valid UTF-8");
    while (entry && text) {
        char *value = strsep(&text, ":");
        const char *name = strsep(&value, "=");
        json_t *parsed = value ? json_loads(value, JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, NULL) : NULL;
        if (json_object_set_new(json_object_get(entry, "options"), name,
                                parsed ? parsed : json_string(value)) == 0)
            continue;
        error_set(error, "in --planners, write an option as PLANNER:NAME=VALUE; '%.40s' has no value", name);
        json_decref(entry);
        return NULL;
    }
    return entry;
}

static bool add_planners(const char *flag, json_t *request, ValidationError *error) {
    json_t *entries = json_array();
    char *copy = strdup(flag), *rest = copy;
    bool is_read = json_object_set_new(request, "planners", entries) == 0 && copy;
    while (is_read && rest) {
        char *text = strsep(&rest, ", ");
        if (*text >= '0' && *text <= '9')
            is_read =
                error_set(error,
                          "in --planners, '%.40s' is no planner. Write a decimal with a point, as in "
                          "rrt:range=1.5, and each value as a planner of its own: rrt:range=1,rrt:range=5",
                          text);
        else
            is_read = !*text || json_array_append_new(entries, parse_entry(text, error)) == 0;
    }
    free(copy);
    return is_read;
}

static bool build_request(const Input *input, const BenchOptions *options, json_t *request,
                          ValidationError *error) {
    if (!input_complete(input, request, error)) return false;
    if (input->list && field_is_given(request, "problems"))
        return error_set(error, "give the problems either as a list or as \"problems\", and not as both");
    return (!input->list || json_object_set(request, "problems", input->list) == 0) &&
           (!options->seeds || json_object_set_new(request, "seeds", json_real(options->seeds)) == 0) &&
           (!options->planners || add_planners(options->planners, request, error));
}

// The runs

typedef struct Bench {
    uv_loop_t loop;
    uv_signal_t interrupt;
    Runner runner;
    uint64_t shown_ms;
} Bench;

static void show_progress(void *context, double cpu_ms) {
    (void)cpu_ms;
    Bench *bench = context;
    if (uv_now(&bench->loop) < bench->shown_ms + PROGRESS_INTERVAL_MS) return;
    bench->shown_ms = uv_now(&bench->loop);
    console_show_progress(bench->runner.done, experiment_run_count(bench->runner.experiment));
}

static void stop_loop(void *context) {
    uv_stop(&((Bench *)context)->loop);
}

static void stop_runs(uv_signal_t *interrupt, int number) {
    (void)number;
    runner_stop(interrupt->data);
}

// Ctrl-C stops the runs, and keeps those that are done.
static int run_all(Experiment *experiment, int workers) {
    Bench bench = {0};
    if (uv_loop_init(&bench.loop) != 0) return console_report(EXIT_SYSTEM_ERROR, "out of file descriptors");
    Cache cache;
    cache_init(&cache, CACHE_BYTES);
    Pool *pool = pool_open(&bench.loop,
                           (PoolOptions){(unsigned)workers, UINT_MAX, .has_one_lane = true, .niceness = 1});
    bench.runner = (Runner){experiment,
                            pool,
                            .cache = &cache,
                            .world_serial = 1,
                            .on_run = show_progress,
                            .on_end = stop_loop,
                            .context = &bench};
    uv_signal_init(&bench.loop, &bench.interrupt);
    bench.interrupt.data = &bench.runner;
    uv_signal_start(&bench.interrupt, stop_runs, SIGINT);
    show_progress(&bench, 0);
    bool is_started = pool && runner_start(&bench.runner);
    if (is_started) uv_run(&bench.loop, UV_RUN_DEFAULT);
    console_erase_progress();

    uv_close((uv_handle_t *)&bench.interrupt, NULL);
    if (pool) pool_close(pool);
    uv_run(&bench.loop, UV_RUN_DEFAULT);
    uv_loop_close(&bench.loop);
    cache_clear(&cache);
    if (!is_started) return console_report(EXIT_SYSTEM_ERROR, POOL_REFUSED);
    return bench.runner.is_out_of_memory ? console_report(EXIT_SYSTEM_ERROR, "out of memory") : EXIT_SUCCESS;
}

// The results

static bool save_file(const char *name, Buffer *content, void *context) {
    char *path;
    if (asprintf(&path, "%s/%s", ((const BenchOptions *)context)->folder, name) < 0) return false;
    bool is_saved = console_save(content, path);
    free(path);
    return is_saved;
}

// A plot of an earlier experiment could be taken for one of this.
static void warn_of_old_plot(const char *folder, const char *name) {
    char path[PATH_MAX];
    (void)snprintf(path, sizeof path, "%s/%s.svg", folder, name);
    if (access(path, F_OK) == 0) console_message("%s is from an earlier experiment", path);
}

static bool save_files(const Summary *summary, BenchOptions *options) {
    for (Metric metric = 0; metric < METRIC_COUNT; metric++)
        if (!summary_has_metric(summary, metric))
            warn_of_old_plot(options->folder, metric_names[metric].file);
    if (!summary_has_curves(summary)) warn_of_old_plot(options->folder, "convergence");
    return report_each_file(summary, save_file, options);
}

static int print_results(const Summary *summary, BenchOptions *options) {
    const Experiment *experiment = summary->experiment;
    if (summary->rounds == 0)
        return console_report(EXIT_ANSWER_NO, "stopped before every planner had run once");
    Buffer out = {0};
    (options->json ? report_write_json : options->csv ? runs_write_csv : bench_table_write)(summary, &out);
    if (options->json) buffer_char(&out, '\n');
    bool is_saved = !options->folder || save_files(summary, options);
    if (!console_print(&out) || !is_saved) return EXIT_SYSTEM_ERROR;

    int runs = summary->rounds * experiment->entry_count, out_of_time = 0;
    for (int i = 0; i < experiment->entry_count; i++) out_of_time += summary->entries[i].out_of_time;
    if (out_of_time > 0)
        console_message("the time limit ended %d of the runs, so their results depend on this computer",
                        out_of_time);
    if (!summary_is_complete(summary))
        return console_report(EXIT_ANSWER_NO, "stopped after %d of %d runs", runs,
                              experiment_run_count(experiment));
    return console_report(EXIT_SUCCESS, "%d run%s in %.2f s", runs, runs == 1 ? "" : "s",
                          experiment->seconds);
}

static int run_and_print(Experiment *experiment, BenchOptions *options) {
    if (options->folder && !console_make_folder(options->folder)) return EXIT_USAGE;
    int exit_code = run_all(experiment, options->workers);
    Summary summary;
    int printed = summary_create(experiment, &summary) ? print_results(&summary, options)
                                                       : console_report(EXIT_SYSTEM_ERROR, "out of memory");
    summary_free(&summary);
    return worse_exit_code(exit_code, printed);
}

static const char HELP[] =
    INPUT_HELP "The problems are one request, a list of requests, or a map's scenarios.\n\n"
               "  paddock bench request.json --planners rrt,prm --seeds 50\n"
               "  paddock bench request.json --planners rrt:range=1,rrt:range=4 --out results\n"
               "  paddock bench arena.map arena.map.scen --planners grid_astar,jps --csv\n"
               "  paddock bench request.json --planners rrt -- python3 planner.py\n\n"
               "A COMMAND is one more planner. It reads and answers each problem as for paddock grade.\n"
               "Ctrl-C stops early, and reports the runs so far.\n"
               "Exit status: 0 all runs made, 1 stopped early, 2 bad input, 3 no memory or failed output.\n";

static int bench(int argc, char **argv) {
    Input input = {0};
    BenchOptions options = {0};
    BenchProgram program = {.cpu_seconds = 10, .memory_mb = 1024};
    const Flag flags[] = {
        {"planners", "A,B", "each as NAME or NAME:OPTION=VALUE (default: all that accept the problems)",
         .text = &options.planners},
        {"seeds", "N", "runs of each planner on each problem (default: 20, or 1 for many problems)",
         .number = &options.seeds, .minimum = 1, .maximum = EXPERIMENT_MAX_SEEDS},
        {"out", "DIR", "also save CSV, SVG plots and an OMPL log in this folder", .text = &options.folder},
        {"csv", .help = "print a row for each run, as CSV", .on = &options.csv},
        {"json", .help = "print the whole answer", .on = &options.json},
        {"workers", "N", "threads that plan (default: one per core)", .number = &options.workers,
         .minimum = 1, .maximum = MAX_WORKERS},
        {"cpu-seconds", "N", "of the COMMAND, for each run (default: 10)", .number = &program.cpu_seconds,
         .minimum = 1, .maximum = PROGRAM_MAX_CPU_SECONDS},
        {"memory-mb", "N", "of the COMMAND (default: 1024)", .number = &program.memory_mb,
         .minimum = PROGRAM_MIN_MEMORY_MB, .maximum = PROGRAM_MAX_MEMORY_MB},
        SANDBOX_FLAGS(program.local),
        INPUT_FLAGS(input),
        {0},
    };
    Operands operands = {HELP, .usage = "FILE... [-- COMMAND...]", .takes_program = true};
    int exit_code;
    if (!command_read_arguments(&BENCH_COMMAND, flags, &operands, argc, argv, &exit_code)) return exit_code;
    if (options.csv && options.json) return console_report(EXIT_USAGE, "choose either --csv or --json");

    json_t *request = json_object();
    QueryContext query = {.document = request};
    Experiment experiment = {0};
    bool is_read =
        input_read(&input, &operands, &query.error) && build_request(&input, &options, request, &query.error);
    if (input.scene.world) query.stored = &input.scene;
    exit_code = is_read && experiment_read(&query, MAX_RUNS, &experiment) &&
                        (!operands.program ||
                         bench_program_add(&program, operands.program, &experiment, MAX_RUNS, &query.error))
                    ? run_and_print(&experiment, &options)
                    : console_report_error(&query.error);
    experiment_free(&experiment);
    local_program_free(&program.local);
    json_decref(request);
    input_free(&input);
    return exit_code;
}

const Command BENCH_COMMAND = {"bench", "Compare planners over many seeds or problems.", bench};
