#include "server/cli/bench_table.h"

#include <stdio.h>

enum { FIXED_COLUMNS = 3, COLUMNS = FIXED_COLUMNS + METRIC_COUNT, CELL_BYTES = 128 };

typedef struct Row {
    char cells[COLUMNS][CELL_BYTES];
} Row;

#define SET_CELL(cell, ...) (void)snprintf(cell, CELL_BYTES, __VA_ARGS__)

// The median has three or four digits, and its interval has as many decimals.
static void format_distribution(Metric metric, const Distribution *values, char *cell) {
    int digits = metric == METRIC_TIME ? 3 : 4;
    int decimals = metric == METRIC_EXPANSIONS || !(values->median > 0)
                       ? 0
                       : (int)clamp(digits - 1 - floor(log10(values->median)), 0, 6);
    if (values->count == 0)
        SET_CELL(cell, "-");
    else if (isnan(values->interval.low))
        SET_CELL(cell, "%.*f", decimals, values->median);
    else
        SET_CELL(cell, "%.*f [%.*f, %.*f]", decimals, values->median, decimals, values->interval.low,
                 decimals, values->interval.high);
}

static void format_row(const Summary *summary, int index, Row *row) {
    const EntrySummary *entry = &summary->entries[index];
    SET_CELL(row->cells[0], "%s", summary->experiment->entries[index].name.text);
    SET_CELL(row->cells[1], "%d/%d", entry->solved, summary->rounds);
    SET_CELL(row->cells[2], "%.1f [%.1f, %.1f]", 100.0 * entry->solved / summary->rounds,
             100 * entry->success.low, 100 * entry->success.high);
    for (Metric metric = 0; metric < METRIC_COUNT; metric++)
        format_distribution(metric, &entry->metrics[metric], row->cells[FIXED_COLUMNS + metric]);
}

static int count_characters(const char *text) {
    int count = 0;
    for (; *text; text++) count += (*text & 0xc0) != 0x80;
    return count;
}

void bench_table_write(const Summary *summary, Buffer *out) {
    Row rows[1 + EXPERIMENT_MAX_ENTRIES] = {{{"planner", "solved", "success_%"}}};
    int row_count = 1 + summary->experiment->entry_count, widths[COLUMNS] = {0};
    for (Metric metric = 0; metric < METRIC_COUNT; metric++)
        SET_CELL(rows[0].cells[FIXED_COLUMNS + metric], "%s", metric_names[metric].name);
    for (int row = 1; row < row_count; row++) format_row(summary, row - 1, &rows[row]);
    for (int row = 0; row < row_count; row++)
        for (int i = 0; i < COLUMNS; i++)
            widths[i] = (int)fmax(widths[i], count_characters(rows[row].cells[i]));

    for (const Row *row = rows; row < rows + row_count; row++) {
        buffer_format(out, "%s%*s", row->cells[0], widths[0] - count_characters(row->cells[0]), "");
        for (int i = 1; i < COLUMNS; i++)
            if (i < FIXED_COLUMNS || summary_has_metric(summary, (Metric)(i - FIXED_COLUMNS)))
                buffer_format(out, "  %*s", widths[i], row->cells[i]);
        buffer_char(out, '\n');
    }
    buffer_text(
        out,
        "\nMedians, with 95% confidence intervals in brackets. Cost and length are of the solved runs.\n");
}
