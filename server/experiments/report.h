// The results of an experiment: as JSON, and as the files that a report needs.
#pragma once

#include "server/experiments/summary.h"

// The answer of POST /v1/experiments. It holds every file too.
void report_write_json(const Summary *summary, Buffer *out);

// Calls `take` with each file, until that returns false. The content is freed afterwards.
typedef bool FileTaker(const char *name, Buffer *content, void *context);
bool report_each_file(const Summary *summary, FileTaker *take, void *context);

// csv_tables.c: a row for each run, and a row for each entry.
void runs_write_csv(const Summary *summary, Buffer *out);
void summary_write_csv(const Summary *summary, Buffer *out);

// plots.c: SVG. The summary must have the metric, or curves.
void box_plot_write(const Summary *summary, Metric metric, Buffer *out);
void convergence_plot_write(const Summary *summary, Buffer *out);

// ompl_log.c
void ompl_log_write(const Summary *summary, Buffer *out);
