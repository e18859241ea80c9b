// Writes each row from the problem's JSON answer.
#include "server/cli/rows.h"

#include <string.h>

#include "server/cli/console.h"
#include "server/json/writer.h"
#include "server/support/csv.h"

enum { CSV_DECIMALS = 6 };

const Column plan_columns[] = {
    {"problem", NULL, "problem", 7, 0},
    {"status", NULL, "status", -16, 0},
    {"length", NULL, "length", 10, 3},
    {"optimal_length", NULL, "optimal_length", 14, 3},
    {"direction_changes", NULL, "direction_changes", 17, 0},
    {"expansions", "stats", "expansions", 10, 0},
    {"cpu_ms", "stats", "cpu_ms", 9, 3},
    {"name", NULL, "name", -4, 0},
    {"reason", NULL, "reason", -1, 0},
    {0},
};

const Column check_columns[] = {
    {"problem", NULL, "problem", 7, 0},
    {"valid", NULL, "valid", -5, 0},
    {"fault", "fault", "kind", -12, 0},
    {"length", NULL, "length", 10, 3},
    {"least_clearance", NULL, "least_clearance", 15, 3},
    {"name", NULL, "name", -4, 0},
    {"reason", NULL, "reason", -1, 0},
    {0},
};

static void end_cell(const Column *column, RowFormat format, Buffer *out) {
    if (format == ROWS_CSV) {
        buffer_text(out, column[1].title ? "," : "\r\n");
        return;
    }
    while (!column[1].title && out->length > 0 && out->data[out->length - 1] == ' ') out->length--;
    buffer_text(out, column[1].title ? "  " : "\n");
}

void rows_write_header(const Column *columns, RowFormat format, Buffer *out) {
    for (const Column *column = columns; format != ROWS_JSON && column->title; column++) {
        buffer_format(out, "%*s", format == ROWS_TABLE ? column->width : 0, column->title);
        end_cell(column, format, out);
    }
}

static void write_text(const Column *column, RowFormat format, const char *text, Buffer *out) {
    Buffer plain = {0};
    console_sanitise(text, &plain);
    buffer_char(&plain, '\0');
    if (plain.failed)
        out->failed = true;
    else if (format == ROWS_CSV)
        csv_write_text(plain.data, out);
    else
        buffer_format(out, "%*s", column->width, plain.data);
    buffer_free(&plain);
}

static void write_cell(const Column *column, RowFormat format, const json_t *row, Buffer *out) {
    const json_t *value =
        json_object_get(column->parent ? json_object_get(row, column->parent) : row, column->member);
    if (json_is_number(value) && format == ROWS_CSV)
        buffer_decimal(out, json_number_value(value), CSV_DECIMALS);
    else if (json_is_number(value))
        buffer_format(out, "%*.*f", column->width, column->decimals, json_number_value(value));
    else if (json_is_boolean(value))
        write_text(column, format, json_is_true(value) ? "true" : "false", out);
    else
        write_text(column, format, json_is_string(value) ? json_string_value(value) : "", out);
    end_cell(column, format, out);
}

// The answer's members, after those that say which problem it belongs to.
static void write_object(const Solution *solution, size_t answer_length, Buffer *out) {
    const QueryContext *query_context = &solution->query_context;
    json_begin_object(NULL, out);
    json_write_integer("problem", solution->number, out);
    if (solution->name) json_write_text("name", solution->name, out);
    if (!isnan(solution->optimal_length)) json_write_exact("optimal_length", solution->optimal_length, out);
    if (solution->exit_code <= EXIT_ANSWER_NO) {
        json_write_raw(NULL, query_context->answer.data + 1, answer_length - 1, out); // without its braces
    } else {
        json_write_text("status", "refused", out);
        json_write_text(
            "reason", solution->exit_code == EXIT_USAGE ? query_context->error.detail : "out of memory", out);
        json_write_text("pointer", query_context->error.pointer, out);
    }
    json_end_object(out);
}

// The path is the last part of a solved plan's answer. A row does not need it, and parsing it can take much
// longer than planning did.
static size_t length_before_path(const QueryContext *query_context) {
    static const char key[] = ",\"segments\":";
    const Buffer *answer = &query_context->answer;
    const char *path =
        query_context->is_success ? memmem(answer->data, answer->length, key, strlen(key)) : NULL;
    return path ? (size_t)(path - answer->data) : answer->length - 1;
}

void rows_write(const Column *columns, RowFormat format, const Solution *solution, Buffer *out) {
    if (format == ROWS_JSON) {
        write_object(solution, solution->query_context.answer.length - 1, out);
        buffer_char(out, '\n');
        return;
    }
    Buffer text = {0};
    write_object(solution, length_before_path(&solution->query_context), &text);
    json_t *row = text.failed ? NULL : json_loadb(text.data, text.length, JSON_DECODE_INT_AS_REAL, NULL);
    json_t *fault_detail = json_object_get(json_object_get(row, "fault"), "detail");
    if (!row || (fault_detail && json_object_set(row, "reason", fault_detail) != 0)) out->failed = true;
    for (const Column *column = columns; column->title; column++) write_cell(column, format, row, out);
    json_decref(row);
    buffer_free(&text);
}
