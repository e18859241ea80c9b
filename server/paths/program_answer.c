// Reads a program's answer that has a "search" or a "tree" beside its path, in JSON or as Python prints a
// dict. Its members are those of a check already, so they are only copied. The check says what is wrong with
// them.
#include <ctype.h>
#include <math.h>
#include <string.h>

#include "server/paths/detection.h"
#include "server/paths/tree.h"

// NULL if memory runs out.
// NOLINTNEXTLINE(misc-no-recursion): tree_open limits the depth
static json_t *json_of(const Tree *tree, const Node *node) {
    if (node->kind == NODE_NUMBER) return isfinite(node->number) ? json_real(node->number) : json_null();
    if (node->kind == NODE_TEXT) {
        const char *text = tree_text(tree, node);
        json_t *string = strcmp(text, "null") == 0 || strcmp(text, "None") == 0 ? NULL : json_string(text);
        return string ? string : json_null();
    }
    json_t *json = node->kind == NODE_LIST ? json_array() : json_object();
    FOR_EACH_CHILD(child, node) {
        json_t *value = json_of(tree, child);
        if ((node->kind == NODE_LIST ? json_array_append_new(json, value)
                                     : json_object_set_new(json, tree_key(tree, child), value)) == 0)
            continue;
        json_decref(json);
        return NULL;
    }
    return json;
}

static bool has_list_in(const Tree *tree, const Node *answer, const char *member, const char *list) {
    const Node *record = tree_member(tree, answer, member);
    return record && tree_member(tree, record, list);
}

static bool copy_answer(PathReader *reader, const Tree *tree, const Node *answer) {
    static const char *const keys[] = {"cells", "path", "segments", "search", "tree", "frame", "path_frame"};
    PathFile *result = reader->result;
    result->members = json_object();
    int count = 0;
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        const Node *node = tree_member(tree, answer, keys[i]);
        if (!node || (node->kind != NODE_LIST && node->kind != NODE_RECORD)) continue;
        // An answer may have its path in several forms, as that of a plan does. The first one counts.
        if (node->kind == NODE_LIST && count > 0) continue;
        if (node->kind == NODE_LIST) count = node->count;
        bool is_frame = strstr(keys[i], "frame") != NULL;
        result->states_whole_frame |= is_frame;
        if (json_object_set_new(result->members, is_frame ? "path_frame" : keys[i], json_of(tree, node)) != 0)
            return false;
    }
    result->read = json_pack("{s:s, s:[], s:[], s:i, s:[]}", "form",
                             text_holds(tree->file->bytes, "\":") ? "json" : "python", "columns", "unused",
                             "poses", count, "warnings");
    return result->read != NULL;
}

static bool has_braces_at_its_ends(Slice text) {
    while (text.begin < text.end && isspace((unsigned char)*text.begin)) text.begin++;
    while (text.begin < text.end && isspace((unsigned char)text.end[-1])) text.end--;
    return text_starts_with(text, "{") && text.end[-1] == '}';
}

// The rest of what a program prints is its log. So this is the line that has the key, if that line is an
// object, and otherwise all the text.
static Slice text_of_answer(Slice text, const char *key, int *line_number) {
    Lines lines = {.rest = text};
    for (Slice line; lines_next(&lines, &line);) {
        if (!has_braces_at_its_ends(line) || !text_holds(line, key)) continue;
        *line_number = lines.number;
        return line;
    }
    return text;
}

bool program_answer_read(PathReader *reader, bool *is_answer) {
    Slice text = reader->file.bytes;
    const char *const *key = CHOICES("\"search\"", "'search'", "\"tree\"", "'tree'");
    while (*key && !text_holds(text, *key)) key++;
    *is_answer = false;
    if (!*key) return true;

    InputFile file = reader->file;
    Tree tree = {.file = &file, .first_line = 1};
    file.bytes = text_of_answer(text, *key, &tree.first_line);
    if (!has_braces_at_its_ends(file.bytes)) return true;
    bool is_read = tree_open(&tree, NODE_LIST, 1) && literal_parse(&tree);
    const Node *answer = (const Node *)tree.nodes.data + 1;
    *is_answer = is_read && (has_list_in(&tree, answer, "search", "expanded") ||
                             has_list_in(&tree, answer, "tree", "states"));
    if (*is_answer) is_read = copy_answer(reader, &tree, answer);
    tree_free(&tree);
    return is_read;
}
