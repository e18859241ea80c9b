#include "server/experiments/summary.h"

#include <stdlib.h>
#include <string.h>

#include "server/experiments/run.h"

static double *allocate_values(const Summary *summary) {
    return calloc((size_t)summary->rounds + 1, sizeof(double));
}

static bool summarise_entry(Summary *summary, int index) {
    EntrySummary *entry = &summary->entries[index];
    for (int round = 0; round < summary->rounds; round++) {
        const Run *run = experiment_run(summary->experiment, round, index);
        entry->solved += run->is_solved;
        entry->out_of_time += strcmp(run->limit, "time") == 0;
        entry->improves |= run->improves;
    }
    entry->success = wilson_interval(entry->solved, summary->rounds);
    for (int metric = 0; metric < METRIC_COUNT; metric++) {
        double *values = entry->sorted[metric] = allocate_values(summary);
        if (!values) return false;
        int count = 0;
        for (int round = 0; round < summary->rounds; round++) {
            double value = experiment_run(summary->experiment, round, index)->values[metric];
            if (!isnan(value)) values[count++] = value;
        }
        sort_values(values, count);
        entry->metrics[metric] = distribution_of(values, count);
    }
    return true;
}

static bool add_curve(Summary *summary, int index, int64_t end) {
    Buffer *curve = &summary->entries[index].curve;
    double *costs = allocate_values(summary);
    if (!costs) return false;
    for (int64_t expansions = 0; expansions < end;) {
        expansions = checkpoint_from(expansions + 1);
        if (expansions > end) expansions = end;
        for (int round = 0; round < summary->rounds; round++)
            costs[round] = run_cost_after(experiment_run(summary->experiment, round, index), expansions);
        sort_values(costs, summary->rounds);
        CurvePoint point = {expansions, quantile(costs, summary->rounds, 0.5),
                            median_interval(costs, summary->rounds)};
        if (isfinite(point.median)) buffer_append(curve, &point, sizeof point);
    }
    free(costs);
    return !curve->failed;
}

bool summary_create(const Experiment *experiment, Summary *summary) {
    *summary = (Summary){experiment, .rounds = experiment_finished_rounds(experiment)};
    bool improves = false;
    double most_expansions = 1;
    for (int i = 0; i < experiment->entry_count; i++) {
        if (!summarise_entry(summary, i)) return false;
        improves |= summary->entries[i].improves;
        most_expansions = fmax(most_expansions, summary->entries[i].metrics[METRIC_EXPANSIONS].max);
    }
    for (int i = 0; improves && i < experiment->entry_count; i++)
        if (!add_curve(summary, i, (int64_t)most_expansions)) return false;
    return true;
}

void summary_free(Summary *summary) {
    for (EntrySummary *entry = summary->entries; entry < summary->entries + EXPERIMENT_MAX_ENTRIES; entry++) {
        for (int metric = 0; metric < METRIC_COUNT; metric++) free(entry->sorted[metric]);
        buffer_free(&entry->curve);
    }
}

bool summary_has_metric(const Summary *summary, Metric metric) {
    for (int i = 0; i < summary->experiment->entry_count; i++)
        if (summary->entries[i].metrics[metric].count > 0) return true;
    return false;
}

bool summary_has_curves(const Summary *summary) {
    for (int i = 0; i < summary->experiment->entry_count; i++)
        if (curve_point_count(&summary->entries[i]) > 0) return true;
    return false;
}
