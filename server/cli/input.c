// Decides for each operand whether it is a request or another file. Requests are read at once. The other
// files are read together at the end, because one map may consist of several files, and one may be a path.
#include "server/cli/input.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "server/cli/console.h"
#include "server/maps/input_file.h"
#include "server/maps/upload.h"
#include "server/paths/detection.h"
#include "server/worlds/world_request.h"

// The same limit as for an upload.
enum { MAX_FILE_BYTES = 144 << 20 };

typedef struct Maps {
    MapFile files[MAP_MAX_FILES];
    Buffer contents[MAP_MAX_FILES];
    int count;
} Maps;

bool input_load_file(const char *path, Buffer *content, ValidationError *error) {
    FILE *raw = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    if (!raw) return error_set(error, "%s: %s", path, strerror(errno));
    char chunk[BUFSIZ];
    while (!feof(raw) && !ferror(raw) && !content->failed && content->length <= MAX_FILE_BYTES)
        buffer_append(content, chunk, fread(chunk, 1, sizeof chunk, raw));
    if (ferror(raw)) error_set(error, "%s: %s", path, strerror(errno));
    if (raw != stdin) (void)fclose(raw);
    if (content->length > MAX_FILE_BYTES)
        return error_set(error, "%s: the file is larger than the limit of %d MB", path, MAX_FILE_BYTES >> 20);
    return !content->failed && !error_is_set(error);
}

static bool is_json_lines(const InputFile *file) {
    return input_file_has_extension(file, ".jsonl") || input_file_has_extension(file, ".ndjson");
}

// The first character is not enough: a plain grid may start with a bracket, and YAML with a brace.
static bool is_json(const InputFile *file) {
    if (input_file_has_extension(file, ".json") || is_json_lines(file)) return true;
    if (input_file_has_extension(file, ".yaml") || input_file_has_extension(file, ".yml")) return false;
    const char *first = file->bytes.begin;
    while (first < file->bytes.end && *first && strchr("[ \t\r\n", *first)) first++;
    return first < file->bytes.end && *first == '{';
}

static bool is_world(const json_t *document) {
    bool is_experiment = field_is_given(document, "planners") || field_is_given(document, "seeds");
    return (field_is_given(document, "problems") && !is_experiment) ||
           field_is_given(document, "generator") || field_is_given(document, "rows") ||
           field_is_given(document, "bounds");
}

static bool add_world(Input *input, const InputFile *file, const json_t *document) {
    if (input->scene.world) return file_error(file, NO_LINE, "this is a second world");
    ValidationError inner = {0};
    if (scene_read(document, NULL, &input->scene, &inner)) return true;
    return error_is_set(&inner) &&
           file_error(file, NO_LINE, "%s%s%s", inner.pointer, inner.pointer[0] ? ": " : "", inner.detail);
}

static bool add_request(Input *input, const InputFile *file, int line, json_t *item) {
    if (!json_is_object(item)) return file_error(file, line, "each request must be a JSON object, in braces");
    if (json_array_size(input->list) == SCENE_MAX_PROBLEMS)
        return file_error(file, line, "there are more than %d problems", SCENE_MAX_PROBLEMS);
    if (!input->list) input->list = json_array();
    return json_array_append(input->list, item) == 0;
}

static bool add_document(Input *input, const InputFile *file, json_t *document) {
    if (is_world(document)) return add_world(input, file, document);
    if (json_is_object(document)) return json_object_update_recursive(input->common, document) == 0;
    if (json_array_size(document) == 0) return file_error(file, NO_LINE, "it holds no request");
    for (size_t i = 0; i < json_array_size(document); i++)
        if (!add_request(input, file, NO_LINE, json_array_get(document, i))) return false;
    return true;
}

static bool read_lines(Input *input, const InputFile *file) {
    Lines lines = {.rest = file->bytes};
    size_t count_before = json_array_size(input->list);
    for (Slice line; lines_next(&lines, &line);) {
        ValidationError inner = {0};
        json_t *item = fields_parse(line.begin, slice_length(line), &inner);
        const char *column =
            strstr(inner.detail, "column"); // drop the parser's line number, which is always 1
        if (!item)
            return file_error(file, lines.number, "%s%s", column ? "bad JSON at " : "",
                              column ? column : inner.detail);
        bool is_added = add_request(input, file, lines.number, item);
        json_decref(item);
        if (!is_added) return false;
    }
    return json_array_size(input->list) > count_before || file_error(file, NO_LINE, "it holds no request");
}

// A text that is not one JSON document is JSON Lines if its first line alone is an object.
static bool first_line_is_object(const InputFile *file) {
    Slice line;
    if (!lines_next(&(Lines){.rest = file->bytes}, &line)) return false;
    json_t *first = fields_parse(line.begin, slice_length(line), &(ValidationError){0});
    bool is_object = json_is_object(first);
    json_decref(first);
    return is_object;
}

static bool read_json(Input *input, const InputFile *file) {
    if (is_json_lines(file)) return read_lines(input, file);
    ValidationError inner = {0};
    json_t *document = fields_parse(file->bytes.begin, slice_length(file->bytes), &inner);
    if (!document)
        return first_line_is_object(file) ? read_lines(input, file)
                                          : file_error(file, NO_LINE, "%s", inner.detail);
    bool is_added = add_document(input, file, document);
    json_decref(document);
    return is_added;
}

// A program may save {"path": [...], "cost": 3}. With a member that changes the verdict it is a request, in
// which an unknown member is a mistake.
static bool is_path_with_notes(const json_t *document) {
    if (!json_object_get(document, "path") && !json_object_get(document, "cells")) return false;
    for (const char *const *key =
             CHOICES("world", "request", "vehicle", "options", "tolerance", "slot", "moves");
         *key; key++)
        if (json_object_get(document, *key)) return false;
    size_t known = 0;
    for (const char *const *key = CHOICES("path", "segments", "cells", "path_text", "frame", "path_frame",
                                          "start", "goal", "waypoints", "planner", "optimal_length", "name");
         *key; key++)
        known += json_object_get(document, *key) != NULL;
    return known < json_object_size(document);
}

// JSON may also be a path file. So may text that only starts like JSON, such as a Python dict.
static bool is_json_path(const InputFile *file, MapFile raw) {
    Slice text = file->bytes, line;
    json_t *document = fields_parse(text.begin, slice_length(text), &(ValidationError){0});
    if (!document && lines_next(&(Lines){.rest = text}, &line))
        document = fields_parse(line.begin, slice_length(line), &(ValidationError){0});
    if (document) {
        bool is_request = path_json_is_request(document) && !is_path_with_notes(document);
        json_decref(document);
        return !is_request;
    }
    // A request with a mistake in it must get the message about its JSON.
    if (text_holds(text, "\"world\"")) return false;
    bool is_unlike_json = !text_starts_with(text, "{") && !text_holds(text, "\"");
    PathFile path = {0};
    bool is_path = is_unlike_json || text_holds(text, "':") ||
                   path_file_read(raw, 0, (Stop){0}, &path, &(ValidationError){0});
    path_file_free(&path);
    return is_path;
}

// Takes ownership of the content.
static bool collect_map_file(Maps *maps, MapFile raw, Buffer *content, ValidationError *error) {
    if (maps->count == MAP_MAX_FILES)
        return error_set(error, "there are more than %d map files", MAP_MAX_FILES);
    maps->files[maps->count] = raw;
    maps->contents[maps->count++] = *content;
    *content = (Buffer){0};
    return true;
}

static bool read_operand(Input *input, const char *operand, Maps *maps, ValidationError *error) {
    bool is_inline = operand[0] == '{';
    const char *name = is_inline                   ? "the JSON argument"
                       : strcmp(operand, "-") == 0 ? "standard input"
                                                   : operand;
    Buffer content = {0};
    InputFile file = {0};
    ReadContext context = {.error = error};
    bool is_read = is_inline || input_load_file(operand, &content, error);
    MapFile raw =
        is_inline ? (MapFile){name, operand, strlen(operand)} : (MapFile){name, content.data, content.length};
    is_read = is_read && input_file_open_text(&file, &context, raw);
    bool is_request = is_read && is_json(&file) && !(input->takes_path && is_json_path(&file, raw));
    is_read =
        is_read && (is_request ? read_json(input, &file) : collect_map_file(maps, raw, &content, error));
    input_file_close(&file);
    buffer_free(&content);
    return is_read;
}

// Whether the JSON arguments have it. The first of a list of requests stands for all.
static bool has_member(const Input *input, const char *key) {
    const json_t *first = json_array_get(input->list, 0);
    return field_is_given(input->common, key) || field_is_given(first, key) ||
           field_is_given(json_object_get(first, "request"), key);
}

static bool has_path(const Input *input) {
    return has_member(input, "path") || has_member(input, "segments") || has_member(input, "cells") ||
           has_member(input, "path_text");
}

// How much a file is like a path, from least to most.
typedef enum Likeness { LIKE_A_MAP, LIKE_NOTHING, LIKE_PATH_OR_GRID, LIKE_A_PATH } Likeness;

static Likeness try_as_path(const Input *input, MapFile file, PathFile *path, ValidationError *error) {
    if (map_file_is_surely_map(file)) return LIKE_A_MAP;
    int joints = path_joints_of(input->common);
    if (path_file_read(file, joints, (Stop){0}, path, error))
        return path->may_be_grid ? LIKE_PATH_OR_GRID : LIKE_A_PATH;
    return path->is_map ? LIKE_A_MAP : LIKE_NOTHING;
}

static bool is_readable_map(MapFile file) {
    Scene scene = {0};
    bool is_map = map_files_read(&file, 1, (MapOptions){0}, &scene, (Stop){0}, &(ValidationError){0});
    scene_free(&scene);
    return is_map;
}

// Takes the file that is most like a path out of the maps, and reads it.
static bool take_path_file(Input *input, Maps *maps, ValidationError *error) {
    int best = 0, rival = 0;
    Likeness most = LIKE_A_MAP;
    for (int i = 0; i < maps->count; i++) {
        PathFile path = {0};
        ValidationError cause = {0};
        Likeness likeness = try_as_path(input, maps->files[i], &path, &cause);
        if (likeness == LIKE_NOTHING && maps->count > 1 && is_readable_map(maps->files[i]))
            likeness = LIKE_A_MAP;
        if (likeness == LIKE_PATH_OR_GRID && maps->count == 1 && !has_member(input, "world"))
            likeness = LIKE_A_MAP;
        if (likeness == most) rival = i;
        if (likeness > most) {
            path_file_free(&input->path);
            input->path = path;
            *error = cause;
            most = likeness;
            best = rival = i;
        } else {
            path_file_free(&path);
        }
    }
    if (most <= LIKE_NOTHING) return most == LIKE_A_MAP;
    if (rival != best)
        return error_set(error, "%s and %s can both be read as a path; give only one path file",
                         maps->files[best].name, maps->files[rival].name);
    buffer_free(&maps->contents[best]);
    maps->count--;
    for (int i = best; i < maps->count; i++) {
        maps->files[i] = maps->files[i + 1];
        maps->contents[i] = maps->contents[i + 1];
    }
    const json_t *warnings = json_object_get(input->path.read, "warnings");
    for (size_t i = 0; i < json_array_size(warnings); i++)
        console_message("warning: %s", json_string_value(json_array_get(warnings, i)));
    return true;
}

static void blame_second_path(const Input *input, const Maps *maps, ValidationError *error) {
    for (int i = 0; i < maps->count; i++) {
        PathFile path = {0};
        if (try_as_path(input, maps->files[i], &path, &(ValidationError){0}) == LIKE_A_PATH &&
            !is_readable_map(maps->files[i]))
            error_set(error, "%s holds a path, and so does the JSON; give only one", maps->files[i].name);
        path_file_free(&path);
    }
}

static bool read_maps(Input *input, const Maps *maps, ValidationError *error) {
    MapOptions options = {0};
    if ((input->cell_size && !upload_read_option("cell_size", input->cell_size, &options, error)) ||
        (input->max_cost && !upload_read_option("max_cost", input->max_cost, &options, error)) ||
        (input->unknown && !upload_read_option("unknown", input->unknown, &options, error))) {
        error->pointer[0] = '\0';
        return false;
    }
    if (maps->count == 0)
        return !(input->cell_size || input->unknown || input->max_cost) ||
               error_set(error, "--max-cost, --cell-size and --unknown need a map file");
    if (input->scene.world) return error_set(error, "%s: this is a second world", maps->files[0].name);
    return map_files_read(maps->files, maps->count, options, &input->scene, (Stop){0}, error);
}

bool input_read(Input *input, const Operands *operands, ValidationError *error) {
    Maps maps = {.count = 0};
    input->common = json_object();
    bool is_read = input->common != NULL;
    for (int i = 0; is_read && i < operands->count; i++)
        is_read = read_operand(input, operands->items[i], &maps, error);
    if (is_read && input->takes_path && !has_path(input)) is_read = take_path_file(input, &maps, error);
    if (is_read && !read_maps(input, &maps, error)) {
        is_read = false;
        if (input->takes_path && has_path(input)) blame_second_path(input, &maps, error);
    }
    for (int i = 0; i < maps.count; i++) buffer_free(&maps.contents[i]);

    const Buffer *warnings = &input->scene.warnings;
    for (size_t at = 0; at < warnings->length; at += strlen(warnings->data + at) + 1)
        console_message("warning: %s", warnings->data + at);
    return is_read;
}

void input_free(Input *input) {
    scene_free(&input->scene);
    json_decref(input->common);
    json_decref(input->list);
    path_file_free(&input->path);
}

bool input_complete(const Input *input, json_t *request, ValidationError *error) {
    if (json_object_update_recursive(request, input->common) != 0) return false;
    if (input->path.members && !path_file_merge(&input->path, request, error)) return false;
    if (input->scene.world && json_is_object(json_object_get(request, "world")))
        error_set(error, "The request has a world of its own, beside that of the map files. Leave one out.");
    else if (input->scene.world)
        return json_object_set_new(request, "world", json_string("")) == 0;
    else if (world_request_id(request))
        error_set(error, "Only a daemon knows a world by its id. Add the world's files as arguments.");
    else
        return true;
    return error_in_field(error, "world");
}
