// Parses messages as ROS prints them: the YAML of `ros2 topic echo` and `rostopic echo`, and the CSV of
// `rostopic echo -p`.
#include <ctype.h>
#include <string.h>
#include <yaml.h>

#include "server/paths/tree.h"

static bool add_event(Tree *tree, const yaml_event_t *event, bool *has_key) {
    int line = (int)event->start_mark.line + 1;
    bool wants_key = tree_parent(tree)->kind == NODE_RECORD && !*has_key;
    *has_key = false;
    switch (event->type) {
    case YAML_SCALAR_EVENT: {
        const char *text = (const char *)event->data.scalar.value;
        Slice scalar = {text, text + event->data.scalar.length};
        *has_key = wants_key;
        if (wants_key) tree_set_key(tree, scalar);
        // The "---" after the last message starts an empty document.
        return wants_key || (tree->depth == 1 && !*text) || tree_add_scalar(tree, scalar, line);
    }
    case YAML_SEQUENCE_START_EVENT:
    case YAML_MAPPING_START_EVENT:
        if (wants_key) return file_error(tree->file, line, "a key must be a plain name");
        return tree_open(tree, event->type == YAML_MAPPING_START_EVENT ? NODE_RECORD : NODE_LIST, line);
    case YAML_SEQUENCE_END_EVENT:
    case YAML_MAPPING_END_EVENT:
        tree_close(tree);
        return true;
    case YAML_ALIAS_EVENT:
        return file_error(tree->file, line, "a path cannot use YAML's aliases. Write the value out");
    default:
        return true;
    }
}

// libyaml compares each directive with all before it, and copies the prefix of a %TAG into every node.
static bool has_tag_directive(Slice text) {
    return memmem(text.begin, slice_length(text), "%TAG", strlen("%TAG")) != NULL;
}

bool yaml_parse_messages(Tree *tree) {
    Slice text = tree->file->bytes;
    if (has_tag_directive(text)) return file_error(tree->file, NO_LINE, "a path has no use for %%TAG");
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser)) return false;
    yaml_parser_set_input_string(&parser, (const unsigned char *)text.begin, slice_length(text));
    bool is_read = true, has_key = false;
    for (bool has_ended = false; is_read && !has_ended;) {
        yaml_event_t event;
        is_read = yaml_parser_parse(&parser, &event) && add_event(tree, &event, &has_key);
        has_ended = event.type == YAML_STREAM_END_EVENT;
        yaml_event_delete(&event);
    }
    if (parser.problem)
        file_error(tree->file,
                   parser.error == YAML_READER_ERROR ? NO_LINE : (int)parser.problem_mark.line + 1,
                   "it starts as YAML, but here is a mistake: %s", parser.problem);
    yaml_parser_delete(&parser);
    return is_read;
}

// After the last field, `rest` begins at NULL.
static bool next_field(Slice *rest, Slice *field) {
    if (!rest->begin) return false;
    const char *comma = memchr(rest->begin, ',', slice_length(*rest));
    *field = (Slice){rest->begin, comma ? comma : rest->end};
    rest->begin = comma ? comma + 1 : NULL;
    return true;
}

// Splits field.poses12.pose.position.x after "field.poses12.". The first part is empty for other names.
static Slice take_pose_prefix(Slice *name) {
    const char *list = "field.poses", *at = name->begin;
    if (slice_length(*name) <= strlen(list) || memcmp(at, list, strlen(list)) != 0) return (Slice){at, at};
    for (at += strlen(list); at < name->end && isdigit((unsigned char)*at);) at++;
    Slice prefix = {name->begin, at + (at < name->end)};
    name->begin = prefix.end;
    return prefix;
}

// A row is one message. The fields of a list of poses become records in a list "poses".
static bool add_message(Tree *tree, Slice names, Slice values, int line) {
    if (!tree_open(tree, NODE_RECORD, line)) return false;
    int depth = tree->depth;
    Slice name, value, pose = {0};
    while (names.begin && next_field(&values, &value) && next_field(&names, &name)) {
        Slice prefix = take_pose_prefix(&name);
        size_t length = slice_length(prefix);
        if (length != slice_length(pose) || (length && memcmp(prefix.begin, pose.begin, length) != 0)) {
            while (tree->depth > depth + (length > 0)) tree_close(tree);
            if (length && tree->depth == depth) {
                tree_set_key(tree, slice_of("poses"));
                if (!tree_open(tree, NODE_LIST, line)) return false;
            }
            if (length && !tree_open(tree, NODE_RECORD, line)) return false;
            pose = prefix;
        }
        tree_set_key(tree, name);
        if (!tree_add_scalar(tree, value, line)) return false;
    }
    while (tree->depth >= depth) tree_close(tree);
    return (!names.begin && !values.begin) ||
           file_error(tree->file, line,
                      "it has %s values than the header has names. Save one message, with -n 1",
                      names.begin ? "fewer" : "more");
}

bool ros_csv_parse(Tree *tree) {
    Lines lines = {.rest = tree->file->bytes};
    Slice names, values;
    if (!lines_next(&lines, &names)) return true;
    while (lines_next(&lines, &values))
        if (!add_message(tree, names, values, lines.number)) return false;
    return true;
}
