// The statistics of each entry of an experiment, from which all tables and plots are made.
#pragma once

#include "server/experiments/experiment.h"
#include "server/experiments/statistics.h"

// The median over the runs of the best cost so far. A run that has no path yet counts as infinite.
typedef struct CurvePoint {
    int64_t expansions;
    double median;
    Interval interval; // its upper end may be infinite
} CurvePoint;

typedef struct EntrySummary {
    int solved;
    int out_of_time; // runs that a time limit ended; these can differ from one experiment to the next
    bool improves;
    Interval success;
    Distribution metrics[METRIC_COUNT];
    double *sorted[METRIC_COUNT];
    Buffer curve; // an array of CurvePoint, from where the median is finite; empty if no entry improves
} EntrySummary;

typedef struct Summary {
    const Experiment *experiment;
    int rounds; // the number of runs of each entry
    EntrySummary entries[EXPERIMENT_MAX_ENTRIES];
} Summary;

// False when memory runs out. Free the summary in either case.
bool summary_create(const Experiment *experiment, Summary *summary);
void summary_free(Summary *summary);

bool summary_has_metric(const Summary *summary, Metric metric);
bool summary_has_curves(const Summary *summary);

static inline bool summary_is_complete(const Summary *summary) {
    return summary->rounds * summary->experiment->entry_count == experiment_run_count(summary->experiment);
}

static inline const CurvePoint *curve_points(const EntrySummary *entry) {
    return (const void *)entry->curve.data;
}

static inline int curve_point_count(const EntrySummary *entry) {
    return (int)(entry->curve.length / sizeof(CurvePoint));
}
