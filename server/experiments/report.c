#include "server/experiments/report.h"

#include <stdio.h>

#include "server/json/writer.h"

static bool hand_over(const char *name, Buffer *content, FileTaker *take, void *context) {
    bool is_taken = take(name, content, context);
    buffer_free(content);
    return is_taken;
}

bool report_each_file(const Summary *summary, FileTaker *take, void *context) {
    static const struct {
        const char *name;
        void (*write)(const Summary *, Buffer *);
    } texts[] = {
        {"summary.csv", summary_write_csv}, {"runs.csv", runs_write_csv}, {"ompl.log", ompl_log_write}};
    Buffer content = {0};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        texts[i].write(summary, &content);
        if (!hand_over(texts[i].name, &content, take, context)) return false;
    }
    for (Metric metric = 0; metric < METRIC_COUNT; metric++) {
        if (!summary_has_metric(summary, metric)) continue;
        char name[32];
        (void)snprintf(name, sizeof name, "%s.svg", metric_names[metric].file);
        box_plot_write(summary, metric, &content);
        if (!hand_over(name, &content, take, context)) return false;
    }
    if (!summary_has_curves(summary)) return true;
    convergence_plot_write(summary, &content);
    return hand_over("convergence.svg", &content, take, context);
}

static void write_interval(Interval interval, Buffer *out) {
    json_write_exact("low", interval.low, out);
    json_write_exact("high", interval.high, out);
}

static void write_distribution(const char *key, const Distribution *values, Buffer *out) {
    json_begin_object(key, out);
    json_write_integer("count", values->count, out);
    json_write_exact("median", values->median, out);
    write_interval(values->interval, out);
    json_write_exact("mean", values->mean, out);
    json_write_exact("deviation", values->deviation, out);
    json_write_exact("min", values->min, out);
    json_write_exact("lower_quartile", values->lower_quartile, out);
    json_write_exact("upper_quartile", values->upper_quartile, out);
    json_write_exact("max", values->max, out);
    json_end_object(out);
}

static void write_entry(const Summary *summary, int index, Buffer *out) {
    const Entry *entry = &summary->experiment->entries[index];
    const EntrySummary *results = &summary->entries[index];
    json_begin_object(NULL, out);
    json_write_text("name", entry->name.text, out);
    json_write_text("planner", entry_planner_name(entry), out);
    json_write_tree_or("options", entry->options, "{}", out);
    json_write_integer("runs", summary->rounds, out);
    json_write_integer("solved", results->solved, out);
    json_write_integer("out_of_time", results->out_of_time, out);
    json_begin_object("success", out);
    json_write_exact("rate", summary->rounds ? (double)results->solved / summary->rounds : NAN, out);
    write_interval(results->success, out);
    json_end_object(out);
    for (Metric metric = 0; metric < METRIC_COUNT; metric++)
        write_distribution(metric_names[metric].name, &results->metrics[metric], out);
    json_begin_array("convergence", out);
    for (int i = 0; i < curve_point_count(results); i++) {
        const CurvePoint *point = &curve_points(results)[i];
        json_begin_object(NULL, out);
        json_write_integer("expansions", point->expansions, out);
        json_write_exact("median", point->median, out);
        write_interval(point->interval, out);
        json_end_object(out);
    }
    json_end_array(out);
    json_end_object(out);
}

static void write_run(const Experiment *experiment, int round, int entry, Buffer *out) {
    const Run *run = experiment_run(experiment, round, entry);
    json_begin_object(NULL, out);
    json_write_text("planner", experiment->entries[entry].name.text, out);
    json_write_integer("problem", round / experiment->seed_count + 1, out);
    json_write_integer("seed", run->seed, out);
    json_write_text("status", run->status, out);
    if (run->limit[0]) json_write_text("limit", run->limit, out);
    for (Metric metric = 0; metric < METRIC_COUNT; metric++)
        if (!isnan(run->values[metric]))
            json_write_exact(metric_names[metric].name, run->values[metric], out);
    json_end_object(out);
}

static bool write_file(const char *name, Buffer *content, void *out) {
    buffer_char(content, '\0');
    if (!content->failed) json_write_text(name, content->data, out);
    return !content->failed;
}

void report_write_json(const Summary *summary, Buffer *out) {
    const Experiment *experiment = summary->experiment;
    json_begin_object(NULL, out);
    json_write_text("name", experiment->name.text, out);
    json_write_text("status", summary_is_complete(summary) ? "finished" : "stopped", out);
    json_write_integer("problem_count", experiment->problem_count, out);
    json_write_integer("seeds", experiment->seed_count, out);
    json_write_decimal("seconds", experiment->seconds, 3, out);
    json_begin_array("planners", out);
    for (int i = 0; i < experiment->entry_count; i++) write_entry(summary, i, out);
    json_end_array(out);
    json_begin_array("runs", out);
    for (int round = 0; round < summary->rounds; round++)
        for (int i = 0; i < experiment->entry_count; i++) write_run(experiment, round, i, out);
    json_end_array(out);
    json_begin_object("files", out);
    if (!report_each_file(summary, write_file, out)) out->failed = true;
    json_end_object(out);
    json_end_object(out);
}
