#include "server/grading/assignment_file.h"

#include <stdio.h>
#include <string.h>

#include "server/grading/assignment.h"
#include "server/grading/assignment_routes.h"
#include "server/json/checksum.h"
#include "server/json/indent.h"
#include "server/maps/input_file.h"
#include "server/worlds/scene_json.h"

// These are lists of lines in the file, so that people can edit them.
static const char *const TEXTS[] = {"handout", "starter"};

enum { TEXT_COUNT = sizeof TEXTS / sizeof *TEXTS };

// ---- Writing ----

// clang-format off
#define ITS_WORLDS "json_each(settings, '$.worlds') AS used CROSS JOIN worlds ON worlds.id = used.value"

static const char REFUSE_LARGE_WORLDS[] = SQL_REFUSE(422,
    "format('The worlds of this assignment do not fit in a file, which has up to %d MB.', ?2 >> 20)",
    "(SELECT sum(length(scene)) FROM assignments, " ITS_WORLDS " WHERE assignments.id = ?1) > ?2");

// A student may have uploaded the same world. Their name for it and their files' warnings are left out.
static const char SELECT_CONTENT[] =
    "SELECT json_patch(json_object('title', title), json_remove(" SQL_ALL_SETTINGS ", '$.game', '$.worlds')) AS settings, "
    "  json_object(" SQL_TERMS ", 'starter_name', starter_name) AS terms, handout, starter, "
    "  (SELECT json_group_array(json_object("
    "    'name', (SELECT max(name) FROM holdings WHERE world = worlds.id AND owner IN ('', 'assignment ' || ?1)), "
    "    'world', scene -> 'world', 'problems', scene -> 'problems')) FROM " ITS_WORLDS ") AS worlds "
    "FROM assignments WHERE id = ?1";
// clang-format on

void assignment_file_select(const char *id, Transaction *transaction) {
    transaction_add(transaction, REFUSE_LARGE_WORLDS, "si", id, ASSIGNMENT_FILE_MAX_BYTES);
    transaction_add(transaction, SELECT_CONTENT, "s", id);
}

static void write_lines(const char *key, const char *text, Buffer *out) {
    char *copy = strdup(text), *rest = *text ? copy : NULL;
    out->failed |= !copy;
    json_begin_array(key, out);
    while (rest) json_write_text(NULL, strsep(&rest, "\n"), out);
    json_end_array(out);
    free(copy);
}

// With a NULL checksum, that member is left out.
static void write_content(const json_t *row, const char *checksum, Buffer *out) {
    json_begin_object(NULL, out);
    json_write_text("format", ASSIGNMENT_FILE_FORMAT, out);
    json_write_integer("version", ASSIGNMENT_FILE_VERSION, out);
    if (checksum) json_write_text("checksum", checksum, out);
    json_write_members_of(row_text(row, "settings"), row_length(row, "settings"), out);
    json_write_members_of(row_text(row, "terms"), row_length(row, "terms"), out);
    for (int i = 0; i < TEXT_COUNT; i++) write_lines(TEXTS[i], row_text(row, TEXTS[i]), out);
    row_write_json("worlds", row, "worlds", out);
    json_end_object(out);
}

// A file that could not be loaded is not written.
bool assignment_file_write(const json_t *rows, Buffer *out, ValidationError *error) {
    enum { INDENTED_LEVELS = 2 }; // so each world is one line
    const json_t *row = json_array_get(rows, 0);
    Buffer text = {0};
    char checksum[JSON_CHECKSUM_BYTES];
    write_content(row, NULL, &text);
    json_t *content = text.failed ? NULL : fields_parse(text.data, text.length, error);
    bool is_summed = content && json_checksum(content, checksum);
    json_decref(content);
    buffer_clear(&text);
    if (is_summed) write_content(row, checksum, &text);
    size_t start = out->length;
    json_indent(&text, INDENTED_LEVELS, out);
    buffer_free(&text);
    if (!error_is_set(error) && out->length - start <= ASSIGNMENT_FILE_MAX_BYTES)
        return is_summed && !out->failed;
    buffer_free(out);
    return error_set(
        error,
        "The worlds of this assignment do not fit in a file, which has up to %d MB and %d values, and "
        "about a million objects.",
        ASSIGNMENT_FILE_MAX_BYTES >> 20, JSON_MAX_VALUES);
}

// ---- Reading ----

static void explain_bad_json(const InputFile *file, const char *cause) {
    const char *first = file->bytes.begin;
    while (first < file->bytes.end && *first && strchr(" \t\r\n", *first)) first++;
    bool is_object = first < file->bytes.end && *first == '{';
    if (!is_object && !memmem(file->bytes.begin, slice_length(file->bytes), ASSIGNMENT_FILE_FORMAT,
                              strlen(ASSIGNMENT_FILE_FORMAT)))
        file_error(file, NO_LINE, "this is not an assignment's file, which is JSON and begins with {.");
    else if (strstr(cause, "end of file") || strstr(cause, "premature end"))
        file_error(file, NO_LINE, "it is cut short. %s", cause);
    else
        file_error(file, NO_LINE, "it is damaged, or was edited wrongly. %s", cause);
}

json_t *assignment_file_parse(MapFile raw, ValidationError *error) {
    InputFile file;
    ReadContext context = {.error = error};
    ValidationError cause = {0};
    json_t *document = input_file_open_text(&file, &context, raw)
                           ? fields_parse(file.bytes.begin, slice_length(file.bytes), &cause)
                           : NULL;
    if (cause.malformed)
        explain_bad_json(&file, cause.detail);
    else if (error_is_set(&cause))
        file_error(&file, NO_LINE, "%s", cause.detail);
    input_file_close(&file);
    return document;
}

static bool check_format(const json_t *document, ValidationError *error) {
    const char *format = json_string_value(json_object_get(document, "format"));
    if (!format || strcmp(format, ASSIGNMENT_FILE_FORMAT) != 0) {
        if (format && strcmp(format, "paddock-replay") == 0)
            error_set(error,
                      "This is the replay of a match, not an assignment's file. Open it in the lobby.");
        else
            error_set(error, "This is not an assignment's file, which has \"format\": \"%s\".",
                      ASSIGNMENT_FILE_FORMAT);
        return error_in_field(error, "format");
    }
    int version = 0;
    if (!field_read(&(Field){"version", &field_int, .min = 1, .max = INT32_MAX, .required = true}, document,
                    &version, error))
        return false;
    if (version <= ASSIGNMENT_FILE_VERSION) return true;
    error_set(
        error,
        "A newer release of Paddock saved this file. It has version %d, and this release reads up to %d.",
        version, ASSIGNMENT_FILE_VERSION);
    return error_in_field(error, "version");
}

static bool check_checksum(const json_t *content, const json_t *stated, ValidationError *error) {
    char checksum[JSON_CHECKSUM_BYTES];
    if (!json_checksum(content, checksum)) return false;
    if (json_is_string(stated) && strcmp(json_string_value(stated), checksum) == 0) return true;
    error_set(error,
              "The file has changed since it was saved: its checksum does not match. If you edited it, "
              "delete the line with \"checksum\". If not, it is damaged.");
    return error_in_field(error, "checksum");
}

static bool check_has_no_dates(const json_t *request, ValidationError *error) {
    for (const char *const *name = CHOICES("release", "deadline"); *name; name++) {
        if (!field_is_given(request, *name)) continue;
        error_set(error, "A file holds no dates. Delete its %s, and give the new one when you load it.",
                  *name);
        return error_in_field(error, *name);
    }
    return true;
}

// Any other value than a list is left for assignment_read.
static bool join_lines(json_t *request, const char *name, ValidationError *error) {
    const json_t *lines = json_object_get(request, name);
    if (!json_is_array(lines)) return true;
    const char *line = NULL;
    if (!field_check_items(&(Field){name, &field_text, .max = ASSIGNMENT_MAX_TEXT_BYTES}, lines,
                           (void *)&line, error))
        return false;
    Buffer text = {0};
    for (size_t i = 0; i < json_array_size(lines); i++) {
        if (i > 0) buffer_char(&text, '\n');
        buffer_text(&text, json_string_value(json_array_get(lines, i)));
    }
    bool is_set =
        !text.failed &&
        json_object_set_new(request, name, json_stringn(text.data ? text.data : "", text.length)) == 0;
    buffer_free(&text);
    return is_set;
}

// The id is computed and never read, so a file cannot put another world under a known id.
static json_t *read_world(const json_t *item, ValidationError *error) {
    if (!json_is_object(item)) {
        error_set_wrong_value(error, "worlds", "a list of whole worlds, as /v1/worlds takes them", item);
        return NULL;
    }
    const char *name = json_string_value(json_object_get(item, "name"));
    char id[SCENE_ID_BYTES];
    Scene scene = {0};
    Buffer text = {0};
    json_t *world = NULL;
    if (scene_read(item, NULL, &scene, error)) {
        scene_identify(&scene, id);
        scene_write_text(&scene, &text);
        if (!text.failed)
            world = json_pack("{s:s, s:s, s:s%}", "id", id, "name", name ? name : "", "scene", text.data,
                              text.length);
    }
    buffer_free(&text);
    scene_free(&scene);
    return world;
}

static bool read_worlds(AssignmentFile *file, ValidationError *error) {
    const json_t *items = NULL;
    if (!field_read(&(Field){"worlds", &field_array, .max = ASSIGNMENT_MAX_WORLDS, .unit = "worlds"},
                    file->request, (void *)&items, error))
        return false;
    json_t *ids = json_array();
    for (size_t i = 0; i < json_array_size(items); i++) {
        json_t *world = read_world(json_array_get(items, i), error);
        if (json_array_append_new(file->worlds, world) == 0 &&
            json_array_append(ids, json_object_get(world, "id")) == 0)
            continue;
        json_decref(ids);
        error_in_item(error, i);
        return error_in_field(error, "worlds");
    }
    return json_object_set_new(file->request, "worlds", ids) == 0;
}

static bool read_content(AssignmentFile *file, ValidationError *error) {
    json_object_del(file->request, "format");
    json_object_del(file->request, "version");
    for (int i = 0; i < TEXT_COUNT; i++)
        if (!join_lines(file->request, TEXTS[i], error)) return false;
    Assignment assignment;
    return check_has_no_dates(file->request, error) && read_worlds(file, error) &&
           assignment_read(file->request, &assignment, &(AssignmentInfo){0}, error);
}

bool assignment_file_read(json_t *document, bool is_edited, AssignmentFile *file, ValidationError *error) {
    if (!check_format(document, error)) return false;
    *file = (AssignmentFile){json_copy(document), json_array()};
    if (!file->request || !file->worlds) return false;
    json_object_del(file->request, "checksum");
    const json_t *checksum = is_edited ? NULL : json_object_get(document, "checksum");
    if (checksum && !check_checksum(file->request, checksum, error)) return false;
    if (read_content(file, error)) return true;
    if (checksum && error_is_set(error))
        error_append(error,
                     " The file is as it was saved, so it probably comes from a newer release of Paddock.");
    return false;
}

void assignment_file_free(AssignmentFile *file) {
    json_decref(file->request);
    json_decref(file->worlds);
    *file = (AssignmentFile){0};
}
