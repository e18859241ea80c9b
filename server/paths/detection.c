#include "server/paths/detection.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "server/arrays/array.h"
#include "server/paths/reader.h"

bool text_holds(Slice text, const char *part) {
    return memmem(text.begin, slice_length(text), part, strlen(part)) != NULL;
}

bool text_starts_with(Slice text, const char *part) {
    return slice_length(text) >= strlen(part) && memcmp(text.begin, part, strlen(part)) == 0;
}

static const char *skip_name(const char *at, const char *end) {
    while (at < end && (isalnum((unsigned char)*at) || *at == '_' || *at == '.')) at++;
    return at;
}

static const char *skip_any(const char *at, const char *end, const char *bytes) {
    while (at < end && *at && strchr(bytes, *at)) at++;
    return at;
}

// Whether the first value, after any `name =` and opening brackets, is {...} or Name(key=...), or
// a list of objects such as [Point(1, 2)].
static bool starts_with_record(const char *at, const char *end) {
    const char *after_name = skip_any(skip_name(at, end), end, " ");
    if (after_name < end && *after_name == '=') at = after_name + 1;
    bool is_list = text_starts_with((Slice){skip_any(at, end, " "), end}, "[");
    at = skip_any(at, end, "[( \t\r\n");
    bool is_class = at < end && isupper((unsigned char)*at);
    if (at < end && *at == '{') return true;
    at = skip_name(at, end);
    if (at == end || *at != '(') return false;
    at = skip_name(at + 1, end);
    return (is_list && is_class) || (at < end && *at == '=');
}

// A title such as "Path:" above a table is not YAML, so the line after it must be YAML too.
bool starts_as_yaml(Slice text) {
    Lines lines = {.rest = text};
    Slice line;
    int count = 0;
    bool is_nested = false;
    for (; count < 3 && lines_next(&lines, &line); count++) {
        const char *at = skip_any(line.begin, line.end, " \t"), *after_key = skip_name(at, line.end);
        bool is_key = after_key > at && after_key < line.end && *after_key == ':';
        bool is_marker = text_starts_with((Slice){at, line.end}, "- ") || text_starts_with(line, "---");
        if (!is_key && !is_marker && !(line.end - at == 1 && *at == '-')) return false;
        is_nested |= !is_key || at > line.begin;
    }
    // A program's report, such as "Cost: 2" above "Path: [(1, 2), ...]", has no indented line and no "- ".
    return count > 1 &&
           (is_nested || !(text_holds(text, "[(") || text_holds(text, ": (") || text_holds(text, "[[")));
}

// Takes `name:` or `name=` from the start of the text.
static bool take_label(Slice *text, Slice *name) {
    name->begin = skip_any(text->begin, text->end, " \t,");
    name->end = skip_name(name->begin, text->end);
    const char *sign = skip_any(name->end, text->end, " ");
    if (name->begin == name->end || sign == text->end || (*sign != ':' && *sign != '=')) return false;
    text->begin = skip_any(sign + 1, text->end, " ");
    return true;
}

static void add_label(ColumnNames *labels, Slice name) {
    (void)snprintf(labels->names[labels->count++], COLUMN_NAME_BYTES, "%.*s", SLICE_ARGS(name));
}

bool has_labelled_lines(Slice text) {
    Lines lines = {.rest = text};
    ColumnNames labels = {.count = 0};
    Slice line, name;
    if (!lines_next(&lines, &line)) return false;
    while (labels.count < PATH_FILE_MAX_COLUMNS && take_label(&line, &name)) {
        add_label(&labels, name);
        line.begin = skip_name(skip_any(line.begin, line.end, "+-"), line.end);
        line.begin = skip_any(line.begin, line.end, "+-0123456789"); // an exponent
    }
    // One such line above a table is a title.
    return names_hold_position(&labels) && (!lines_next(&lines, &line) || take_label(&line, &name));
}

bool has_labelled_lists(Slice text) {
    ColumnNames labels = {.count = 0};
    Lines lines = {.rest = text};
    Slice line, name;
    if (!lines_next(&lines, &line)) return false;
    do {
        if (take_label(&line, &name) && text_starts_with(line, "[")) add_label(&labels, name);
    } while (labels.count > 0 && labels.count < PATH_FILE_MAX_COLUMNS && lines_next(&lines, &line));
    return names_hold_position(&labels);
}

// The line break after the fence stays, and so do the line numbers.
Slice without_code_fence(Slice text) {
    Slice inner = {skip_any(text.begin, text.end, " \t\r\n"), text.end};
    while (inner.end > inner.begin && isspace((unsigned char)inner.end[-1])) inner.end--;
    if (inner.begin != text.begin || !text_starts_with(inner, "```")) return text;
    inner.begin = skip_name(inner.begin + strlen("```"), inner.end);
    if (slice_length(inner) < strlen("```") ||
        !text_starts_with((Slice){inner.end - strlen("```"), inner.end}, "```"))
        return text;
    return (Slice){inner.begin, inner.end - strlen("```")};
}

const char *find_records(Slice text, int *line_number, bool *has_title) {
    Lines lines = {.rest = text};
    Slice line;
    for (int i = 0; i < MAX_TITLE_LINES && lines_next(&lines, &line); i++) {
        const char *at = skip_any(line.begin, line.end, " \t"),
                   *colon = memchr(at, ':', (size_t)(line.end - at));
        *line_number = lines.number;
        *has_title = i > 0;
        if (starts_with_record(at, text.end)) return at;
        *has_title = true;
        if (array_has_values(line) || (at < line.end && *at == '[')) return NULL;
        at = colon ? skip_any(colon + 1, line.end, " ") : line.end;
        if (at < line.end && *at == '[' && starts_with_record(at, text.end)) return at;
    }
    return NULL;
}
