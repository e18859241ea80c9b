// An experiment runs each of its entries on each of its problems, once for each seed. An entry is a planner
// with its options.
//
// The runs are numbered by problem, then by seed, then by entry. A round is one run of every entry, on the
// same problem with the same seed. Each round has a new seed.
#pragma once

#include <time.h>

#include "server/plans/query.h"

enum { EXPERIMENT_MAX_ENTRIES = 16, EXPERIMENT_MAX_SEEDS = 10000 };

// A user's name for something, without control characters, and cut short if it is long.
typedef struct Label {
    char text[96];
} Label;

// A planner that is not ours. Only the command line can add one.
typedef struct OutsidePlanner {
    // Answers the query's plan request with "status", "stats" and perhaps "limit", "length" and "cost", and
    // sets `is_success`. Threads call it at the same time. Returns NULL if it was stopped or memory ran out.
    json_t *(*solve)(void *context, QueryContext *query);
    void *context;
} OutsidePlanner;

typedef struct Entry {
    Label name;
    const Planner *planner;
    json_t *options; // its own, which override those of the request
    bool takes_seed;
    const OutsidePlanner *outside; // or NULL; with one, `planner` only serves to read the request's options
} Entry;

static inline const char *entry_planner_name(const Entry *entry) {
    return entry->outside ? "program" : entry->planner->name;
}

// What is measured in a run. Each row: its constant, its name in the API, its name in a file's name, its
// title.
#define METRICS(X)                                                                                           \
    X(METRIC_TIME, "cpu_ms", "time", "Time (ms)")                                                            \
    X(METRIC_COST, "cost", "cost", "Cost")                                                                   \
    X(METRIC_LENGTH, "length", "length", "Length")                                                           \
    X(METRIC_EXPANSIONS, "expansions", "expansions", "Expansions")                                           \
    X(METRIC_RATIO, "length_ratio", "length_ratio", "Length / optimal length")

#define METRIC_CONSTANT(constant, name, file, title) constant,
typedef enum Metric { METRICS(METRIC_CONSTANT) METRIC_COUNT } Metric;

typedef struct MetricNames {
    const char *name, *file, *title;
} MetricNames;

extern const MetricNames metric_names[METRIC_COUNT];

typedef struct Run {
    bool is_done, is_solved;
    bool improves;              // the planner reported its progress
    char status[24], limit[16]; // as in a plan; the limit may be empty
    int64_t seed;
    double values[METRIC_COUNT]; // NAN where it has none
    Buffer progress;             // an array of Progress: the best cost at each checkpoint where it changed
} Run;

typedef struct Experiment {
    Label name;
    json_t *common;      // the members that every request has
    json_t *list;        // the problems as requests, or NULL
    const Scene *stored; // the world that the request names, or NULL
    Entry entries[EXPERIMENT_MAX_ENTRIES];
    int entry_count, problem_count, seed_count;
    double timeout_ms; // the longest that a run may take

    Run *runs;
    time_t started_at;
    double seconds; // that all runs took, by the clock
} Experiment;

// Reads the query's document, and checks that every entry accepts every problem. The query's stored world
// must outlive the experiment. Free the experiment even after a failure.
bool experiment_read(QueryContext *query, int max_runs, Experiment *experiment);
void experiment_free(Experiment *experiment);

// Adds one more entry to an experiment that has been read, and not yet run.
bool experiment_add_outside(Experiment *experiment, const char *name, const OutsidePlanner *outside,
                            int max_runs, ValidationError *error);

static inline int experiment_run_count(const Experiment *experiment) {
    return experiment->problem_count * experiment->seed_count * experiment->entry_count;
}

// The rounds before the first run that is not done. Only these are reported, so that stopping early does not
// favour a fast planner.
int experiment_finished_rounds(const Experiment *experiment);

static inline const Run *experiment_run(const Experiment *experiment, int round, int entry) {
    return &experiment->runs[round * experiment->entry_count + entry];
}

// Empty if the problem has no name.
Label experiment_problem_name(const Experiment *experiment, int problem);

// A plan request for one run.
typedef struct RunRequest {
    json_t *document;
    Scene scene; // without a world if the document holds its own
    int64_t seed;
    double optimal_length; // NAN where it is not known
} RunRequest;

// `repeat` counts the seeds from 0. False when memory runs out. Free the request in either case.
bool run_request_build(const Experiment *experiment, const Entry *entry, int problem, int repeat,
                       RunRequest *request);
void run_request_free(RunRequest *request);

static inline const Scene *run_request_world(const RunRequest *request) {
    return request->scene.world ? &request->scene : NULL;
}
