// An experiment's results as CSV. A value that is missing is an empty cell.
#include "server/experiments/report.h"
#include "server/support/csv.h"

static void add_number(double value, Buffer *out) {
    buffer_char(out, ',');
    if (isfinite(value)) buffer_decimal(out, value, 6);
}

void runs_write_csv(const Summary *summary, Buffer *out) {
    const Experiment *experiment = summary->experiment;
    buffer_text(out, "planner,problem,problem_name,seed,status,limit");
    for (Metric metric = 0; metric < METRIC_COUNT; metric++)
        buffer_format(out, ",%s", metric_names[metric].name);
    buffer_text(out, "\r\n");
    for (int round = 0; round < summary->rounds; round++) {
        int problem = round / experiment->seed_count;
        Label name = experiment_problem_name(experiment, problem);
        for (int entry = 0; entry < experiment->entry_count; entry++) {
            const Run *run = experiment_run(experiment, round, entry);
            csv_write_text(experiment->entries[entry].name.text, out);
            buffer_format(out, ",%d,", problem + 1);
            csv_write_text(name.text, out);
            buffer_format(out, ",%lld,%s,%s", (long long)run->seed, run->status, run->limit);
            for (Metric metric = 0; metric < METRIC_COUNT; metric++) add_number(run->values[metric], out);
            buffer_text(out, "\r\n");
        }
    }
}

void summary_write_csv(const Summary *summary, Buffer *out) {
    buffer_text(out, "planner,runs,solved,out_of_time,success,success_low,success_high");
    for (Metric metric = 0; metric < METRIC_COUNT; metric++)
        for (const char *const *part = CHOICES("median", "low", "high", "mean", "deviation"); *part; part++)
            buffer_format(out, ",%s_%s", metric_names[metric].name, *part);
    buffer_text(out, "\r\n");
    for (int i = 0; i < summary->experiment->entry_count; i++) {
        const EntrySummary *entry = &summary->entries[i];
        csv_write_text(summary->experiment->entries[i].name.text, out);
        buffer_format(out, ",%d,%d,%d", summary->rounds, entry->solved, entry->out_of_time);
        add_number(summary->rounds ? (double)entry->solved / summary->rounds : NAN, out);
        add_number(entry->success.low, out);
        add_number(entry->success.high, out);
        for (const Distribution *values = entry->metrics; values < entry->metrics + METRIC_COUNT; values++) {
            add_number(values->median, out);
            add_number(values->interval.low, out);
            add_number(values->interval.high, out);
            add_number(values->mean, out);
            add_number(values->deviation, out);
        }
        buffer_text(out, "\r\n");
    }
}
