#include "server/json/indent.h"

static void start_line(int depth, Buffer *out) {
    buffer_format(out, "\n%*s", 2 * depth, "");
}

static bool opens(char character) {
    return character == '{' || character == '[';
}

static bool closes(char character) {
    return character == '}' || character == ']';
}

// The index after the text that starts at `quote`.
static size_t end_of_text(const Buffer *json, size_t quote) {
    size_t at = quote + 1;
    while (json->data[at] != '"') at += json->data[at] == '\\' ? 2 : 1;
    return at + 1;
}

void json_indent(const Buffer *json, int levels, Buffer *out) {
    out->failed |= json->failed;
    int depth = 0;
    char previous = 0;
    for (size_t at = 0, end = 0; at < json->length && !out->failed; at = end) {
        char first = json->data[at];
        end = first == '"' ? end_of_text(json, at) : at + 1;
        // An empty object or array stays on one line.
        if (depth <= levels && (previous == ',' || opens(previous) != closes(first)))
            start_line(depth - closes(first), out);
        if (depth <= levels && previous == ':') buffer_char(out, ' ');
        buffer_append(out, json->data + at, end - at);
        depth += opens(first) - closes(first);
        previous = first;
    }
}
