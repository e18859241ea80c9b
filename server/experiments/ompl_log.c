// A log in the format of OMPL's Benchmark class, for ompl_benchmark_statistics and Planner Arena. That reader
// finds each line by its fixed words. Properties have OMPL's names, so both can share one database.
#include <ctype.h>
#include <string.h>
#include <uv.h>

#include "server/experiments/report.h"
#include "server/experiments/run.h"
#include "server/json/writer.h"
#include "server/support/version.h"

enum { PROGRESS_SAMPLES = 25, MEMORY_LIMIT_MB = 1024 };

// ompl::base::PlannerStatus
enum { OMPL_UNKNOWN, OMPL_INVALID_START, OMPL_INVALID_GOAL, OMPL_TIMEOUT = 4, OMPL_EXACT_SOLUTION = 6 };
static const char STATUS_ENUM[] =
    "status|Unknown status|Invalid start|Invalid goal|Unrecognized goal type|Timeout|"
    "Approximate solution|Exact solution|Crash";

static int ompl_status(const Run *run) {
    if (run->is_solved) return OMPL_EXACT_SOLUTION;
    if (strcmp(run->status, plan_status_name(PLAN_INVALID_START)) == 0) return OMPL_INVALID_START;
    if (strcmp(run->status, plan_status_name(PLAN_INVALID_GOAL)) == 0) return OMPL_INVALID_GOAL;
    return run->limit[0] ? OMPL_TIMEOUT : OMPL_UNKNOWN;
}

static void write_header(const Summary *summary, Buffer *out) {
    const Experiment *experiment = summary->experiment;
    char host[UV_MAXHOSTNAMESIZE] = "unknown", date[32] = "";
    (void)uv_os_gethostname(host, &(size_t){sizeof host});
    (void)strftime(date, sizeof date, "%Y-%m-%d %H:%M:%S",
                   gmtime_r(&experiment->started_at, &(struct tm){0}));
    buffer_text(out, "Paddock version " PADDOCK_VERSION "\nExperiment ");
    // The reader takes only the last word.
    for (const char *letter = experiment->name.text; *letter; letter++)
        buffer_char(out, (char)(isalnum((unsigned char)*letter) ? *letter : '_'));
    buffer_format(out, "\n0 experiment properties\nRunning on %s\nStarting at %s\n", host, date);
    buffer_format(out,
                  "<<<|\nProblems: %d\nSeeds: %d\nTimes are CPU times. The times of progress are estimated "
                  "from iterations.\n|>>>\n",
                  experiment->problem_count, experiment->seed_count);
    buffer_format(out, "%lld is the random seed\n",
                  summary->rounds ? (long long)experiment->runs[0].seed : 0);
    buffer_format(out, "%g seconds per run\n%d MB per run\n", experiment->timeout_ms / 1e3, MEMORY_LIMIT_MB);
    buffer_format(out, "%d runs per planner\n%g seconds spent to collect the data\n", summary->rounds,
                  experiment->seconds);
    buffer_format(out, "1 enum type\n%s\n%d planners\n", STATUS_ENUM, experiment->entry_count);
}

// A missing value is empty.
static void write_value(double value, const char *separator, Buffer *out) {
    if (isfinite(value)) buffer_format(out, "%.12g", value);
    buffer_text(out, separator);
}

static void write_settings(const Entry *entry, Buffer *out) {
    buffer_format(out, "%zu common properties\nplanner = %s\n", 1 + json_object_size(entry->options),
                  entry_planner_name(entry));
    const char *key;
    json_t *value;
    json_object_foreach(entry->options, key, value) {
        buffer_format(out, "%s = ", key);
        json_write_rounded_tree(NULL, value, 15, out);
        buffer_char(out, '\n');
    }
}

static void write_runs(const Summary *summary, int entry, Buffer *out) {
    buffer_format(out,
                  "8 properties for each run\ntime REAL\nbest cost REAL\nsolution length REAL\n"
                  "iterations INTEGER\nsolved BOOLEAN\nstatus ENUM\nproblem INTEGER\nseed INTEGER\n%d runs\n",
                  summary->rounds);
    for (int round = 0; round < summary->rounds; round++) {
        const Run *run = experiment_run(summary->experiment, round, entry);
        write_value(run->values[METRIC_TIME] / 1e3, "; ", out);
        write_value(run->values[METRIC_COST], "; ", out);
        write_value(run->values[METRIC_LENGTH], "; ", out);
        write_value(run->values[METRIC_EXPANSIONS], "; ", out);
        buffer_format(out, "%d; %d; %d; %lld; \n", run->is_solved, ompl_status(run),
                      round / summary->experiment->seed_count + 1, (long long)run->seed);
    }
}

// OMPL's plots average the runs sample by sample, so all runs are sampled at the same times. A planner has no
// clock, so its expansions are taken to be spread evenly over its time.
static void write_progress(const Summary *summary, int entry, Buffer *out) {
    double longest_ms = summary->entries[entry].metrics[METRIC_TIME].max;
    buffer_format(
        out, "3 progress properties for each run\ntime REAL\nbest cost REAL\niterations INTEGER\n%d runs\n",
        summary->rounds);
    for (int round = 0; round < summary->rounds; round++) {
        const Run *run = experiment_run(summary->experiment, round, entry);
        for (int sample = 1; sample <= PROGRESS_SAMPLES && !isnan(run->values[METRIC_TIME]); sample++) {
            double ms = longest_ms * ((double)sample / PROGRESS_SAMPLES);
            double expansions =
                floor(run->values[METRIC_EXPANSIONS] * fmin(1, ms / run->values[METRIC_TIME]));
            buffer_format(out, "%.6g,", ms / 1e3);
            write_value(run_cost_after(run, (int64_t)expansions), ",", out);
            write_value(expansions, ",;", out);
        }
        buffer_char(out, '\n');
    }
}

void ompl_log_write(const Summary *summary, Buffer *out) {
    write_header(summary, out);
    for (int i = 0; i < summary->experiment->entry_count; i++) {
        buffer_format(out, "%s\n", summary->experiment->entries[i].name.text);
        write_settings(&summary->experiment->entries[i], out);
        write_runs(summary, i, out);
        if (summary->entries[i].improves) write_progress(summary, i, out);
        buffer_text(out, ".\n");
    }
}
