// Calls the reader for the form of a path file, and puts the result into a check.
#include <ctype.h>
#include <math.h>
#include <string.h>

#include "server/arrays/array.h"
#include "server/motion/geometry_json.h"
#include "server/paths/detection.h"
#include "server/paths/tree.h"

static bool read_tree(PathReader *reader, const char *form, bool (*parse)(Tree *), int first_line) {
    Tree tree = {.file = &reader->file, .first_line = first_line};
    reader->form = form;
    bool is_read = tree_open(&tree, NODE_LIST, 1) && parse(&tree);
    if (is_read) tree_close(&tree);
    is_read = is_read && records_read_path(reader, &tree);
    tree_free(&tree);
    return is_read;
}

static bool read_any_form(PathReader *reader, MapFile raw, int joints) {
    Slice text = reader->file.bytes, line;
    if (slice_length(text) > PATH_FILE_MAX_BYTES)
        return file_error(&reader->file, NO_LINE, "a path file may have at most %d MB",
                          PATH_FILE_MAX_BYTES >> 20);
    if (array_is_binary(text)) return joints ? joint_table_read(reader, joints) : table_read_path(reader);
    if (map_file_is_surely_map(raw)) return reader_refuse_map(reader);
    if (text_starts_with(text, "PK\x03\x04") || text_starts_with(text, "#ROSBAG") ||
        memchr(text.begin, 0, slice_length(text)))
        return file_error(&reader->file, NO_LINE,
                          "this is not text. Save the path as CSV in UTF-8, or as .npy");
    text = reader->file.bytes = without_code_fence(text);
    if (!lines_next(&(Lines){.rest = text}, &line))
        return file_error(&reader->file, NO_LINE, "it holds no poses");
    bool is_answer;
    if (!program_answer_read(reader, &is_answer)) return false;
    if (is_answer) return true;
    if (joints) return joint_table_read(reader, joints);
    if (text_holds(text, "discretization(cells)"))
        return file_error(&reader->file, NO_LINE,
                          "this is an SBPL environment (.cfg), which is not supported");
    if (text_starts_with(line, "%time,field")) return read_tree(reader, "ros_csv", ros_csv_parse, 1);
    if (has_labelled_lines(text)) return read_tree(reader, "python", labelled_lines_parse, 1);
    if (has_labelled_lists(text)) return read_tree(reader, "python", labelled_lists_parse, 1);
    if (starts_as_yaml(text)) return read_tree(reader, "yaml", yaml_parse_messages, 1);
    int line_number;
    bool has_title;
    const char *records = find_records(text, &line_number, &has_title);
    if (!records) return table_read_path(reader);
    if (has_title)
        reader_warn(reader, "The text before the poses, which start in line %d, was taken for a title.",
                    line_number);
    reader->file.bytes.begin = records;
    return read_tree(reader, text_holds(text, "\":") ? "json" : "python", literal_parse, line_number);
}

static bool finish(PathReader *reader) {
    Buffer names = {0};
    for (size_t i = 0; i < json_array_size(reader->unused); i++)
        buffer_format(&names, "%s%s", i ? ", " : "", json_string_value(json_array_get(reader->unused, i)));
    if (names.length) reader_warn(reader, "Not used: %.*s.", (int)names.length, names.data);
    buffer_free(&names);
    PathFile *path = reader->result;
    path->members = json_pack("{s:O, s:O*}", reader->has_segments ? "segments" : "path", reader->steps,
                              "path_frame", json_object_size(reader->frame) ? reader->frame : NULL);
    path->read = json_pack("{s:s, s:O, s:O, s:I, s:O}", "form", reader->form, "columns", reader->columns,
                           "unused", reader->unused, "poses", (json_int_t)json_array_size(reader->steps),
                           "warnings", reader->warnings);
    return path->members && path->read && !reader->failed && !names.failed;
}

int path_joints_of(const json_t *request) {
    return (int)json_array_size(json_object_get(json_object_get(request, "vehicle"), "links"));
}

bool path_file_read(MapFile raw, int joints, Stop stop, PathFile *path, ValidationError *error) {
    *path = (PathFile){0};
    *error = (ValidationError){0};
    ReadContext context = {.stop = stop, .error = error};
    PathReader reader = {.result = path,
                         .steps = json_array(),
                         .frame = json_object(),
                         .columns = json_array(),
                         .unused = json_array(),
                         .warnings = json_array()};
    MapFile named = {raw.name && *raw.name ? raw.name : "the path", raw.data, raw.length};
    bool is_read = input_file_open_text(&reader.file, &context, named) &&
                   read_any_form(&reader, named, joints) && (path->members || finish(&reader));
    input_file_close(&reader.file);
    json_t *parts[] = {reader.steps, reader.frame, reader.columns, reader.unused, reader.warnings};
    for (size_t i = 0; i < sizeof parts / sizeof(json_t *); i++) json_decref(parts[i]);
    // A message quotes the file, and may be printed on a terminal.
    for (char *at = error->detail; *at; at++)
        if (iscntrl((unsigned char)*at)) *at = ' ';
    return is_read;
}

void path_file_free(PathFile *path) {
    json_decref(path->members);
    json_decref(path->read);
    *path = (PathFile){0};
}

static bool is_whole(const json_t *number) {
    return json_number_value(number) == floor(json_number_value(number));
}

// Each item is {"cell": [c, r]}, or two whole numbers for which the file names no unit.
static bool has_only_cells(const PathFile *path) {
    const json_t *items = json_object_get(path->members, "path");
    for (size_t i = 0; i < json_array_size(items); i++) {
        const json_t *item = json_array_get(items, i);
        bool is_pair = json_array_size(item) == 2 && is_whole(json_array_get(item, 0)) &&
                       is_whole(json_array_get(item, 1));
        if (!json_is_object(item) && (!is_pair || json_object_get(path->members, "path_frame"))) return false;
    }
    return items != NULL;
}

static bool rename_path_to_cells(json_t *request) {
    json_t *path = json_object_get(request, "path");
    return !path || (json_object_set(request, "cells", path) == 0 && json_object_del(request, "path") == 0);
}

bool path_file_merge(const PathFile *path, json_t *request, ValidationError *error) {
    if (field_is_given(request, "path") || field_is_given(request, "segments") ||
        field_is_given(request, "cells") || field_is_given(request, "path_text")) {
        error_set(error, "There are two paths. Give only one of \"path\", \"segments\", \"cells\", "
                         "\"path_text\" and a file.");
        return error_in_field(error, "path");
    }
    json_t *stated = json_object_get(path->members, "path_frame"), *frame = NULL;
    json_t *own = json_object_get(request, "path_frame");
    if (field_is_given(request, "path_frame")) {
        frame = json_deep_copy(own);
        if (!frame || (stated && json_is_object(frame) && json_object_update_missing(frame, stated) != 0)) {
            json_decref(frame);
            return false;
        }
    } else if (stated) {
        json_t *common = json_object_get(request, "frame");
        frame = json_is_object(common) && !path->states_whole_frame ? json_copy(common) : json_object();
        if (json_object_update(frame, stated) != 0) {
            json_decref(frame);
            return false;
        }
    }
    bool is_merged = json_object_update(request, path->members) == 0 &&
                     (!frame || json_object_set(request, "path_frame", frame) == 0);
    json_decref(frame);
    bool is_cells = path->lists_cells || (field_is_given(request, "moves") && has_only_cells(path));
    return is_merged && (!is_cells || rename_path_to_cells(request));
}

bool path_file_merge_text(json_t *request, Stop stop, PathFile *path, ValidationError *error) {
    const json_t *text = json_object_get(request, "path_text");
    if (!field_is_given(request, "path_text")) return true;
    if (!json_is_string(text)) {
        error_set_wrong_value(error, "path_text", "the text of a path file", text);
        return error_in_field(error, "path_text");
    }
    if (!path_file_read((MapFile){NULL, json_string_value(text), json_string_length(text)},
                        path_joints_of(request), stop, path, error))
        return error_in_field(error, "path_text");
    json_object_del(request, "path_text");
    return path_file_merge(path, request, error);
}

static bool has_any(const json_t *object, const char *const *keys) {
    while (*keys && !json_object_get(object, *keys)) keys++;
    return *keys != NULL;
}

// "waypoints" may name a path, or the places that a request wants passed. Only a path begins at its start.
static bool asks_for_waypoints(const json_t *object) {
    double start[4], first[4];
    return json_object_get(object, "goal") && numbers_read(json_object_get(object, "start"), 2, 4, start) &&
           numbers_read(json_array_get(json_object_get(object, "waypoints"), 0), 2, 4, first) &&
           vec_distance((Vec){start[0], start[1]}, (Vec){first[0], first[1]}) > DEFAULT_TOLERANCE.position;
}

bool path_json_is_request(const json_t *document) {
    bool is_list = json_is_array(document);
    const json_t *object = is_list ? json_array_get(document, 0) : document;
    if (!json_is_object(object)) return is_list && !object;
    if (has_any(object, CHOICES("world", "request", "path_text"))) return true;
    if (json_object_get(object, "status")) return false; // the answer of a plan
    const json_t *pose = json_array_get(json_object_get(object, "path"), 0);
    if (json_is_object(pose) && !json_object_get(pose, "cell")) return false;
    if (has_any(object, CHOICES("path", "segments")) || asks_for_waypoints(object)) return true;
    if (has_any(object, CHOICES("poses", "states", "waypoints", "trajectory", "points"))) return false;
    if (has_any(object, CHOICES("length", "turn", "cell", "pose", "position"))) return false;
    ColumnNames header = {.count = 0};
    for (void *at = json_object_iter((json_t *)object); at && header.count < PATH_FILE_MAX_COLUMNS;
         at = json_object_iter_next((json_t *)object, at))
        strncat(header.names[header.count++], json_object_iter_key(at), COLUMN_NAME_BYTES - 1);
    return !names_hold_position(&header);
}
