#include "server/programs/run_output.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/paths/tree.h"

enum { MS_TO_END_BY_ITSELF = 50 };

bool run_output_start(RunOutput *output, const Program *program, Limits limits, Stop stop) {
    *output = (RunOutput){.deadline = {stop, UINT64_MAX}};
    output->process = process_start(program, limits, deadline_stop(&output->deadline));
    return output->process != NULL;
}

bool run_output_send(RunOutput *output, Buffer *text) {
    for (size_t i = 0; i < text->length; i++)
        if (text->data[i] == '\n') text->data[i] = ' ';
    buffer_char(text, '\n');
    bool is_whole = !text->failed;
    if (is_whole) process_send(output->process, text->data, text->length);
    buffer_free(text);
    return is_whole;
}

// ---- Finding values ----

static Slice trimmed(Slice line) {
    if (slice_length(line) >= 3 && memcmp(line.begin, "\xEF\xBB\xBF", 3) == 0) line.begin += 3;
    while (line.begin < line.end && isspace((unsigned char)*line.begin)) line.begin++;
    while (line.begin < line.end && isspace((unsigned char)line.end[-1])) line.end--;
    return line;
}

static Slice text_so_far(const RunOutput *output) {
    return trimmed(slice_of_buffer(&output->text));
}

// Counts the brackets outside strings. Returns false if more follows the bracket that closes the first.
static bool count_brackets(Slice line, int *depth) {
    char quote = 0;
    for (const char *at = line.begin; at < line.end; at++) {
        if (quote && *at == '\\')
            at += at + 1 < line.end;
        else if (quote || *at == '"' || *at == '\'')
            quote = (char)(!quote ? *at : *at == quote ? 0 : quote);
        else if (*at == '{' || *at == '[' || *at == '(')
            ++*depth;
        else if ((*at == '}' || *at == ']' || *at == ')') && --*depth == 0)
            return at + 1 == line.end;
    }
    return true;
}

// Whether one of the members that hold a motion stands in it, in either kind of quotes.
static bool names_a_motion(Slice text) {
    for (const char *const *name =
             CHOICES("path\"", "path'", "cells\"", "cells'", "segments\"", "segments'", "steps\"", "steps'");
         *name; name++)
        if (memmem(text.begin, slice_length(text), *name, strlen(*name))) return true;
    return false;
}

static void log_text(RunOutput *output, Slice text, const char *cause) {
    if (slice_length(text) > 0 && memchr(text.begin, '{', slice_length(text)) && names_a_motion(text)) {
        output->near_miss = (ValidationError){0};
        error_set(&output->near_miss, "The output \"%.*s\" was taken for the log: %s.", SLICE_ARGS(text),
                  cause);
    }
    process_log_line(output->process, text);
}

static void drop_unfinished(RunOutput *output) {
    if (output->depth > 0) log_text(output, text_so_far(output), "a bracket is never closed");
    output->depth = 0;
}

// A line such as "[step 1: planning" does not, but "[Pose(x=1, y=2)," does.
static bool starts_value(Slice line) {
    if (slice_length(line) == 0 || (*line.begin != '{' && *line.begin != '[')) return false;
    const char *at = line.begin + 1;
    while (at < line.end &&
           (isalpha((unsigned char)*at) || (at > line.begin + 1 && strchr("._0123456789", *at))))
        at++;
    return *line.begin == '{' || at == line.begin + 1 || (at < line.end && *at == '(');
}

// So that a line of the log with an open bracket cannot swallow the answer that follows it.
static bool starts_new_object(const RunOutput *output, Slice line) {
    if (slice_length(line) == 0 || *line.begin != '{') return false;
    int depth = 0;
    bool is_whole = count_brackets(trimmed(line), &depth) && depth == 0;
    return (is_whole && names_a_motion(line)) || !strchr("[,:", text_so_far(output).end[-1]);
}

// A program that waits for ever may have left out the end of its last line.
static bool next_line(RunOutput *output, Slice *line) {
    if (output->is_at_end) return false;
    if (process_read_line(output->process, line)) {
        if (!process_was_ended(output->process)) return true;
        do process_log_line(output->process, *line);
        while (process_read_line(output->process, line));
    }
    output->is_at_end = true;
    *line = process_read_all(output->process);
    return slice_length(*line) > 0;
}

bool run_output_next(RunOutput *output, Slice *text) {
    for (Slice line; !output->text.failed && next_line(output, &line);) {
        if (output->depth > 0 && starts_new_object(output, line)) drop_unfinished(output);
        Slice content = trimmed(line);
        if (output->depth == 0) {
            buffer_clear(&output->text);
            if (!starts_value(content)) {
                log_text(output, line, "an answer must have its line to itself");
                continue;
            }
        }
        buffer_append(&output->text, line.begin, slice_length(line));
        buffer_char(&output->text, '\n');
        bool is_alone = count_brackets(content, &output->depth);
        if (output->depth > 0 || output->text.failed) continue;
        *text = text_so_far(output);
        if (is_alone) return true;
        log_text(output, *text, "more text follows its last bracket");
    }
    if (!output->text.failed) drop_unfinished(output);
    return false;
}

// ---- Reading values ----

static json_t *json_of_word(const char *word) {
    Slice slice = slice_of(word);
    return slice_equals_nocase(slice, "true")                                         ? json_true()
           : slice_equals_nocase(slice, "false")                                      ? json_false()
           : slice_equals_nocase(slice, "null") || slice_equals_nocase(slice, "None") ? json_null()
                                                                                      : json_string(word);
}

// NOLINTNEXTLINE(misc-no-recursion): a tree's depth is limited
static json_t *json_of_node(const Tree *tree, const Node *node) {
    if (node->kind == NODE_NUMBER) return json_real(node->number);
    if (node->kind == NODE_TEXT) return json_of_word(tree_text(tree, node));
    json_t *whole = node->kind == NODE_LIST ? json_array() : json_object();
    FOR_EACH_CHILD(child, node) {
        json_t *part = json_of_node(tree, child);
        if ((node->kind == NODE_LIST ? json_array_append_new(whole, part)
                                     : json_object_set_new(whole, tree_key(tree, child), part)) == 0)
            continue;
        json_decref(whole);
        return NULL;
    }
    return whole;
}

// NaN and Infinity become texts, so they do harm only in a member that is read.
static json_t *parse_as_python(Slice text) {
    ReadContext context = {.error = &(ValidationError){0}};
    InputFile file = {&context, .bytes = text};
    Tree tree = {.file = &file, .first_line = 1};
    bool is_read = tree_open(&tree, NODE_LIST, 1) && literal_parse(&tree);
    json_t *value = is_read ? json_of_node(&tree, (const Node *)(const void *)tree.nodes.data + 1) : NULL;
    tree_free(&tree);
    return value;
}

json_t *run_output_parse(RunOutput *output, Slice text) {
    ValidationError error = {0};
    json_t *value = fields_parse(text.begin, slice_length(text), &error);
    if (!value && error.malformed) value = parse_as_python(text);
    if (!value && names_a_motion(text)) output->near_miss = error;
    return value;
}

// NOLINTNEXTLINE(misc-no-recursion): a parsed value's depth is limited
static const char *find_non_finite(json_t *value) {
    const char *text = json_string_value(value), *found = NULL;
    if (text) {
        char *end;
        return !isfinite(strtod(text, &end)) && !*end ? text : NULL;
    }
    for (size_t i = 0; !found && i < json_array_size(value); i++)
        found = find_non_finite(json_array_get(value, i));
    for (void *at = json_object_iter(value); !found && at; at = json_object_iter_next(value, at))
        found = find_non_finite(json_object_iter_value(at));
    return found;
}

void error_name_non_finite(json_t *value, ValidationError *error) {
    const char *word = error_is_set(error) ? find_non_finite(value) : NULL;
    if (word) error_append(error, " The program printed %.20s where a finite number must be.", word);
}

const char *object_find_list(const json_t *object, const char *const *names) {
    while (*names && !json_is_array(json_object_get(object, *names))) names++;
    return *names;
}

// ---- The end of a run ----

void text_make_valid(Buffer *text) {
    if (text->length == 0) return;
    Buffer quoted = {0};
    buffer_char(text, '\0');
    if (!text->failed) buffer_json_string(&quoted, text->data);
    json_t *string =
        text->failed || quoted.failed ? NULL : json_loadb(quoted.data, quoted.length, JSON_DECODE_ANY, NULL);
    buffer_clear(text);
    if (string) buffer_text(text, json_string_value(string));
    json_decref(string);
    buffer_free(&quoted);
}

void detail_from_error(const ValidationError *error, char detail[ERROR_DETAIL_BYTES]) {
    Buffer text = {0};
    if (error->pointer[0]) buffer_format(&text, "At %s: ", error->pointer);
    buffer_text(&text, error->detail);
    text_make_valid(&text);
    size_t length = text.length < ERROR_DETAIL_BYTES ? text.length : ERROR_DETAIL_BYTES - 1;
    while (length < text.length && (text.data[length] & 0xc0) == 0x80) length--; // do not cut a character
    (void)snprintf(detail, ERROR_DETAIL_BYTES, "%.*s", (int)length, length ? text.data : "");
    buffer_free(&text);
}

static void describe_failure(const RunOutput *output, const ProcessResult *ended, ProblemResult *result) {
    static const RunStatus statuses[] = {
        [PROCESS_SUCCEEDED] = RUN_BAD_ANSWER, [PROCESS_CRASHED] = RUN_CRASHED,
        [PROCESS_OUT_OF_CPU] = RUN_TIMEOUT,   [PROCESS_OUT_OF_WALL_TIME] = RUN_TIMEOUT,
        [PROCESS_OUT_OF_MEMORY] = RUN_MEMORY, [PROCESS_OUT_OF_OUTPUT] = RUN_BAD_ANSWER,
        [PROCESS_OUT_OF_DISK] = RUN_MEMORY,   [PROCESS_STOPPED] = RUN_CRASHED,
    };
    result->status = statuses[ended->end];
    ValidationError cause = {0};
    error_set(&cause, "%s", ended->end == PROCESS_SUCCEEDED ? "It ended without an answer." : ended->detail);
    if (error_is_set(&output->near_miss)) error_append(&cause, " %s", output->near_miss.detail);
    detail_from_error(&cause, result->detail);
}

bool run_output_finish(RunOutput *output, bool succeeded, ProblemResult *result, ProcessEnd *end) {
    double cpu_ms = process_cpu_ms(output->process);
    process_end_input(output->process);
    output->deadline = deadline_after(MS_TO_END_BY_ITSELF, output->deadline.outer);
    for (Slice line; next_line(output, &line);) process_log_line(output->process, line);
    ProcessResult ended = process_finish(output->process);
    *end = ended.end;
    result->cpu_ms = succeeded ? cpu_ms : ended.cpu_ms;
    result->memory_mb = ended.memory_mb;
    result->log = ended.log;
    text_make_valid(&result->log);
    if (!succeeded) describe_failure(output, &ended, result);
    bool is_our_fault = output->text.failed || stop_requested(output->deadline.outer) ||
                        (!succeeded && ended.end == PROCESS_STOPPED);
    buffer_free(&output->text);
    output->process = NULL;
    return !is_our_fault;
}
