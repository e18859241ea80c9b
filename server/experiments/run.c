// A run is answered like POST /v1/plans, and its measurements are taken from that answer.
#include "server/experiments/run.h"

#include <stdio.h>
#include <string.h>

enum { CHECKPOINTS_PER_DECADE = 20 };

int64_t checkpoint_from(int64_t expansions) {
    int step = expansions > 1 ? (int)(CHECKPOINTS_PER_DECADE * log10((double)expansions)) - 1 : 0;
    for (;; step++) {
        int64_t checkpoint = llround(pow(10, (double)step / CHECKPOINTS_PER_DECADE));
        if (checkpoint >= expansions) return checkpoint;
    }
}

double run_cost_after(const Run *run, int64_t expansions) {
    const Progress *points = (const void *)run->progress.data;
    size_t count = run->progress.length / sizeof *points;
    while (count > 0 && points[count - 1].expansions > expansions) count--;
    return count > 0 ? points[count - 1].cost : INFINITY;
}

// Of several points before the same checkpoint, only the last is kept.
static void add_progress(Run *run, Progress point) {
    if (run->progress.length > 0) {
        const Progress *last =
            (const Progress *)(const void *)(run->progress.data + run->progress.length) - 1;
        if (point.expansions <= checkpoint_from(last->expansions)) run->progress.length -= sizeof point;
    }
    buffer_append(&run->progress, &point, sizeof point);
}

static double number_in(const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    return json_is_number(value) ? json_number_value(value) : NAN;
}

static void copy_word(const json_t *answer, const char *key, char *word, size_t size) {
    const char *text = json_string_value(json_object_get(answer, key));
    (void)snprintf(word, size, "%s", text ? text : "");
}

static void measure(const json_t *answer, double optimal_length, Run *run) {
    copy_word(answer, "status", run->status, sizeof run->status);
    copy_word(answer, "limit", run->limit, sizeof run->limit);
    const json_t *stats = json_object_get(answer, "stats"), *progress = json_object_get(answer, "progress");
    double *values = run->values;
    values[METRIC_TIME] = number_in(stats, "cpu_ms");
    values[METRIC_EXPANSIONS] = number_in(stats, "expansions");
    values[METRIC_COST] = number_in(answer, "cost");
    values[METRIC_LENGTH] = number_in(answer, "length");
    double ratio = values[METRIC_LENGTH] / optimal_length;
    values[METRIC_RATIO] = optimal_length > 0 && isfinite(ratio) ? ratio : NAN;

    run->improves = progress != NULL;
    for (size_t i = 0; i < json_array_size(progress); i++) {
        const json_t *point = json_array_get(progress, i);
        add_progress(run, (Progress){(int64_t)number_in(point, "expansions"), number_in(point, "cost")});
    }
    if (run->is_solved && !isnan(values[METRIC_EXPANSIONS]))
        add_progress(run, (Progress){(int64_t)values[METRIC_EXPANSIONS], values[METRIC_COST]});
}

// The path comes after "start". A run does not need it, and parsing it can take longer than planning did.
static json_t *parse_without_path(Buffer *answer) {
    static const char key[] = ",\"start\":";
    const char *start = answer->failed ? NULL : memmem(answer->data, answer->length, key, strlen(key));
    if (start) {
        answer->length = (size_t)(start - answer->data);
        buffer_char(answer, '}');
    }
    return answer->failed ? NULL : fields_parse_own(answer->data, answer->length, &(ValidationError){0});
}

// NULL when memory runs out.
static json_t *plan(const Entry *entry, const RunRequest *request, CacheLease *lease, Arena *arena, Stop stop,
                    bool *is_solved) {
    const Scene *stored = run_request_world(request);
    CacheLease own = {0};
    QueryContext query = {request->document, stored, stored ? lease : &own, arena, .stop = stop};
    json_t *answer = entry->outside               ? entry->outside->solve(entry->outside->context, &query)
                     : answer_plan(&query)        ? parse_without_path(&query.answer)
                     : error_is_set(&query.error) ? json_pack("{ss}", "status", "refused")
                                                  : NULL;
    *is_solved = query.is_success;
    buffer_free(&query.answer);
    cache_lease_close(&own, NULL);
    return answer;
}

void run_entry(const Experiment *experiment, int index, CacheLease *lease, Arena *arena, Stop stop) {
    Run *run = &experiment->runs[index];
    const Entry *entry = &experiment->entries[index % experiment->entry_count];
    int round = index / experiment->entry_count;
    RunRequest request;
    if (run_request_build(experiment, entry, round / experiment->seed_count, round % experiment->seed_count,
                          &request)) {
        json_t *answer = plan(entry, &request, lease, arena, stop, &run->is_solved);
        run->seed = request.seed;
        if (answer) measure(answer, request.optimal_length, run);
        run->is_done = answer && !run->progress.failed && !stop_requested(stop);
        json_decref(answer);
    }
    run_request_free(&request);
}
