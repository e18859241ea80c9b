// Finds the path in a tree: a list of poses, cells or segments, or a list for each coordinate.
#include <stdio.h>
#include <string.h>

#include "server/paths/tree.h"

static const char *const list_keys[] = {"path",       "poses",  "states",  "waypoints",
                                        "trajectory", "points", "segments"};
static const char *const world_keys[] = {"rows", "bounds", "generator", "world", "occupied_thresh"};

typedef struct Records {
    PathReader *reader;
    const Tree *tree;
} Records;

// The values of a record, with names such as pose.position.x.
typedef struct Leaves {
    ColumnNames header;
    const Node *nodes[PATH_FILE_MAX_COLUMNS];
} Leaves;

static bool refuse(const Records *records, const Node *node, const char *cause) {
    return file_error(&records->reader->file, node->line, "%s", cause);
}

static bool refuse_number(const Records *records, const Node *node, const char *name) {
    const InputFile *file = &records->reader->file;
    size_t pose = json_array_size(records->reader->steps) + 1;
    const char *text = tree_text(records->tree, node);
    if (strcmp(text, "...") == 0)
        return refuse(
            records, node,
            "\"...\" stands for poses that were left out. Print all, as ros2 topic echo --full-length does");
    if (*text) return file_error(file, node->line, "pose %zu has \"%s\" in place of %s", pose, text, name);
    return file_error(file, node->line, "pose %zu has no number for %s", pose, name);
}

static void add_leaf(Leaves *leaves, const char *prefix, const char *key, const Node *node) {
    char *name = leaves->header.names[leaves->header.count];
    *name = '\0';
    strncat(name, prefix, COLUMN_NAME_BYTES - 2);
    if (*prefix) strncat(name, ".", 2);
    strncat(name, key, COLUMN_NAME_BYTES - 1 - strlen(name));
    leaves->nodes[leaves->header.count++] = node;
}

// The names of the numbers in a member such as "position": [1, 2], or NULL.
static const char *const *parts_of(const char *key, const Node *list) {
    static const char *const position[] = {"x", "y", "z"}, *const cell[] = {"column", "row"},
                             *const pose[] = {"x", "y", "heading", "trailer_heading"};
    if (list->kind != NODE_LIST || list->count < 2 || list->size != list->count + 1) return NULL;
    if (strcmp(key, "cell") == 0) return list->count == 2 ? cell : NULL;
    if (strcmp(key, "position") == 0 || strcmp(key, "pos") == 0) return list->count <= 3 ? position : NULL;
    return list->count <= 4 && (strcmp(key, "pose") == 0 || strcmp(key, "state") == 0) ? pose : NULL;
}

// NOLINTNEXTLINE(misc-no-recursion): a tree's depth is limited
static bool flatten(const Records *records, const Node *record, const char *prefix, Leaves *leaves) {
    FOR_EACH_CHILD(child, record) {
        const char *key = tree_key(records->tree, child), *const *parts = parts_of(key, child);
        if (leaves->header.count + (parts ? child->count : 1) > PATH_FILE_MAX_COLUMNS)
            return file_error(&records->reader->file, child->line, "a pose may have at most %d values",
                              PATH_FILE_MAX_COLUMNS);
        add_leaf(leaves, prefix, key, child);
        if (child->kind != NODE_RECORD && !parts) continue;
        char name[COLUMN_NAME_BYTES];
        memcpy(name, leaves->header.names[--leaves->header.count], sizeof name);
        if (!parts && !flatten(records, child, name, leaves)) return false;
        for (int i = 0; parts && i < child->count; i++) add_leaf(leaves, name, parts[i], child + 1 + i);
    }
    return true;
}

static int find_name(const ColumnNames *header, const char *name, int likely) {
    if (likely < header->count && strcmp(header->names[likely], name) == 0) return likely;
    for (int i = 0; i < header->count; i++)
        if (strcmp(header->names[i], name) == 0) return i;
    return NO_COLUMN;
}

// The first pose decides the names. A later one may lack a value that is not used, but may not add one.
static bool add_record(const Records *records, const Node *record, const ColumnNames *header,
                       const Layout *layout) {
    if (record->kind != NODE_RECORD) return refuse_number(records, record, "x and y");
    Leaves leaves;
    leaves.header.count = 0;
    if (!flatten(records, record, "", &leaves)) return false;
    const Node *nodes[PATH_FILE_MAX_COLUMNS] = {0};
    for (int i = 0; i < leaves.header.count; i++) {
        const char *name = leaves.header.names[i];
        int column = find_name(header, name, i);
        if (column == NO_COLUMN || nodes[column])
            return file_error(&records->reader->file, leaves.nodes[i]->line, "pose %zu has \"%s\"%s",
                              json_array_size(records->reader->steps) + 1, name,
                              column == NO_COLUMN ? ", which the first pose lacks" : " twice");
        nodes[column] = leaves.nodes[i];
    }
    double values[MEANING_COUNT] = {0};
    for (int meaning = 0; meaning < MEANING_COUNT; meaning++) {
        int column = layout->columns[meaning];
        if (column == NO_COLUMN) continue;
        if (!nodes[column] || nodes[column]->kind != NODE_NUMBER)
            return refuse_number(records, nodes[column] ? nodes[column] : record, header->names[column]);
        values[meaning] = nodes[column]->number;
    }
    return reader_add_pose(records->reader, layout, values, record->line);
}

// A ROS message whose orientation was never set has a quaternion of zeroes in every pose.
static bool has_unset_orientations(const Records *records, const Node *list, const Leaves *first,
                                   const Layout *layout) {
    if (layout->columns[MEANS_QW] == NO_COLUMN) return false;
    FOR_EACH_CHILD(item, list) {
        if (item->size != list[1].size) return false;
        for (int meaning = MEANS_QX; meaning <= MEANS_QW; meaning++) {
            if (layout->columns[meaning] == NO_COLUMN) continue;
            const Node *node = item + (first->nodes[layout->columns[meaning]] - (list + 1));
            if (node->kind != NODE_NUMBER || node->number != 0) return false;
        }
    }
    reader_warn(records->reader, "Every quaternion is 0, 0, 0, 0, so the poses have no headings.");
    return true;
}

static bool read_records(const Records *records, const Node *list) {
    Leaves first = {.header.count = 0};
    Layout layout;
    if (!flatten(records, list + 1, "", &first) ||
        !layout_from_names(records->reader, &first.header, list[1].line, &layout))
        return false;
    if (has_unset_orientations(records, list, &first, &layout))
        layout.columns[MEANS_QW] = layout.columns[MEANS_TRAILER] = NO_COLUMN;
    FOR_EACH_CHILD(item, list) {
        if (!add_record(records, item, &first.header, &layout)) return false;
    }
    return true;
}

static bool read_rows(const Records *records, const Node *list) {
    Buffer values = {0}, lines = {0};
    int width = list[1].count, row = 0;
    bool is_read = true;
    for (const Node *item = list + 1; is_read && row < list->count; item += item->size, row++) {
        if (item->kind != NODE_LIST || item->count != width || width == 0)
            is_read = file_error(&records->reader->file, item->line,
                                 "pose %d has %d numbers, and the first has %d", row + 1, item->count, width);
        buffer_append(&lines, &item->line, sizeof item->line);
        for (const Node *node = item + 1; is_read && node <= item + width; node++) {
            buffer_append(&values, &node->number, sizeof node->number);
            if (node->kind != NODE_NUMBER)
                is_read =
                    file_error(&records->reader->file, node->line, "pose %d has \"%s\" in place of a number",
                               row + 1, node->kind == NODE_TEXT ? tree_text(records->tree, node) : "[");
        }
    }
    is_read =
        is_read && !values.failed && !lines.failed &&
        unnamed_table_read(records->reader, &(Numbers){(const double *)values.data, (const int *)lines.data,
                                                       list->count, width, true});
    buffer_free(&values);
    buffer_free(&lines);
    return is_read;
}

static bool is_ascii(const char *text) {
    while (*text && (unsigned char)*text < 0x80) text++;
    return !*text;
}

// Copies a segment or a frame. The check says what is wrong with its members.
static bool copy_members(const Records *records, const Node *record, json_t *object) {
    if (record->kind != NODE_RECORD) return refuse(records, record, "a segment or a frame must be an object");
    FOR_EACH_CHILD(child, record) {
        const char *key = tree_key(records->tree, child), *text = tree_text(records->tree, child);
        if (child->kind > NODE_TEXT || !is_ascii(key) || !is_ascii(text))
            return file_error(&records->reader->file, child->line, "\"%s\" must be a number or a plain word",
                              key);
        if (json_object_get(object, key))
            return file_error(&records->reader->file, child->line, "\"%s\" is given twice", key);
        if (strcmp(text, "null") == 0 || strcmp(text, "None") == 0) continue;
        if (json_object_set_new(object, key,
                                child->kind == NODE_NUMBER ? json_real(child->number) : json_string(text)))
            return false;
    }
    return true;
}

static bool read_segments(const Records *records, const Node *list) {
    records->reader->has_segments = true;
    FOR_EACH_CHILD(item, list) {
        json_t *segment = json_object();
        if (!reader_add_step(records->reader, segment, item->line) || !copy_members(records, item, segment))
            return false;
    }
    return true;
}

static bool read_list(const Records *records, const Node *list) {
    const Tree *tree = records->tree;
    const Node *first = list + 1;
    if (list->count == 0) return refuse(records, list, "it holds no poses");
    if (first->kind == NODE_LIST) return read_rows(records, list);
    if (first->kind != NODE_RECORD)
        return refuse(records, first,
                      "each pose should be [x, y, heading], or an object with x, y and heading");
    bool is_segment = (tree_member(tree, first, "length") || tree_member(tree, first, "turn")) &&
                      !tree_member(tree, first, "x");
    return is_segment ? read_segments(records, list) : read_records(records, list);
}

// As in {"x": [1, 2], "y": [3, 4]}.
static bool read_parallel_lists(const Records *records, const Leaves *leaves, int line) {
    Layout layout;
    if (!layout_from_names(records->reader, &leaves->header, line, &layout)) return false;
    int first = layout.columns[layout.columns[MEANS_X] == NO_COLUMN ? MEANS_ROW : MEANS_X];
    int count = leaves->nodes[first]->count;
    if (count == 0) return refuse(records, leaves->nodes[first], "it holds no poses");
    for (int pose = 0; pose < count; pose++) {
        double values[MEANING_COUNT] = {0};
        for (int meaning = 0; meaning < MEANING_COUNT; meaning++) {
            if (layout.columns[meaning] == NO_COLUMN) continue;
            const Node *list = leaves->nodes[layout.columns[meaning]];
            const char *name = leaves->header.names[layout.columns[meaning]];
            if (list->count != count)
                return file_error(&records->reader->file, list->line,
                                  "\"%s\" has %d values, and \"%s\" has %d", name, list->count,
                                  leaves->header.names[first], count);
            if (list[1 + pose].kind != NODE_NUMBER) return refuse_number(records, &list[1 + pose], name);
            values[meaning] = list[1 + pose].number;
        }
        if (!reader_add_pose(records->reader, &layout, values, leaves->nodes[first][1 + pose].line))
            return false;
    }
    return true;
}

static const Node *list_in(const Tree *tree, const Node *document) {
    for (size_t i = 0; i < sizeof list_keys / sizeof *list_keys; i++) {
        const Node *list = tree_member(tree, document, list_keys[i]);
        // Beside a world, waypoints are what a request asks for.
        if (list && strcmp(list_keys[i], "waypoints") == 0 && tree_member(tree, document, "world")) continue;
        if (list && list->kind == NODE_LIST) return list;
    }
    return NULL;
}

static bool read_document(const Records *records, const Node *document, const Node *list) {
    PathReader *reader = records->reader;
    const Node *frame = tree_member(records->tree, document, "path_frame");
    if (!frame) frame = tree_member(records->tree, document, "frame");
    if (frame && frame->kind != NODE_RECORD) frame = NULL;
    if (frame && !copy_members(records, frame, reader->frame)) return false;
    reader->result->states_whole_frame = frame != NULL;
    if (!read_list(records, list)) return false;
    FOR_EACH_CHILD(child, document) {
        if (child != list && child != frame) reader_note_unused(reader, tree_key(records->tree, child));
    }
    return true;
}

// A topic often repeats its path. Which of several different ones is meant, we cannot know.
static bool read_messages(const Records *records, const Node *root) {
    PathReader *reader = records->reader;
    if (!read_document(records, root + 1, list_in(records->tree, root + 1))) return false;
    for (const Node *next = root + 1 + root[1].size; next < root + root->size; next += next->size) {
        const Node *list = list_in(records->tree, next);
        PathReader other = {reader->file, reader->result, .steps = json_array(), .frame = reader->frame};
        bool is_read = list && read_list(&(Records){&other, records->tree}, list);
        bool is_same = is_read && json_equal(other.steps, reader->steps);
        json_decref(other.steps);
        if (!is_same)
            return refuse(records, next,
                          "a second message starts here, with another path. Keep only one, as "
                          "ros2 topic echo --once and rostopic echo -n 1 do");
    }
    if (root->count > 1) reader_warn(reader, "It holds the same path %d times.", root->count);
    return true;
}

bool records_read_path(PathReader *reader, const Tree *tree) {
    const Records records = {reader, tree};
    const Node *root = (const Node *)tree->nodes.data, *first = root + 1;
    if (root->count == 0) return file_error(&reader->file, NO_LINE, "it holds no poses");
    if (list_in(tree, first)) return read_messages(&records, root);
    if (root->count > 1) return read_list(&records, root);
    if (first->kind != NODE_RECORD) return read_list(&records, first);
    for (size_t i = 0; i < sizeof world_keys / sizeof *world_keys; i++)
        if (tree_member(tree, first, world_keys[i]) && !tree_member(tree, first, "cols"))
            return reader_refuse_map(reader);
    const Node *cells = tree_member(tree, first, "cells");
    reader->result->lists_cells = cells && cells->kind == NODE_LIST;
    if (reader->result->lists_cells) return read_document(&records, first, cells);
    Leaves leaves = {.header.count = 0};
    if (!flatten(&records, first, "", &leaves)) return false;
    if (!names_hold_position(&leaves.header) && !tree_member(tree, first, "length"))
        return refuse(
            &records, first,
            "it holds no poses. Give a list of [x, y, heading], or an object with one under \"path\"");
    for (int i = 0; i < leaves.header.count; i++)
        if (leaves.nodes[i]->kind == NODE_LIST) return read_parallel_lists(&records, &leaves, first->line);
    return read_list(&records, root);
}
