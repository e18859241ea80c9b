// Splits an upload into its files and its options.
#include "server/maps/upload.h"

#include <stdio.h>
#include <string.h>

#include "server/http/multipart.h"

typedef struct FormOptions {
    double cell_size;
    int unknown_is_free;
    double max_cost;
} FormOptions;

static const Field form_fields[] = {
    {"cell_size", &field_number, offsetof(FormOptions, cell_size), .min = WORLD_MIN_CELL_SIZE,
     .max = WORLD_MAX_CELL_SIZE, .unit = "metres"},
    {"unknown", &field_choice, offsetof(FormOptions, unknown_is_free), .choices = CHOICES("blocked", "free")},
    {"max_cost", &field_number, offsetof(FormOptions, max_cost), .min = 1, .max = WORLD_MAX_COST},
    {0},
};

// A world is an object. A list is a grid, as json.dump writes one.
static bool is_json(MapFile file) {
    const char *extension = strrchr(file.name, '.');
    return extension && strcasecmp(extension, ".json") == 0 && !(file.length > 0 && *file.data == '[');
}

static bool read_json_file(MapFile file, Scene *scene, ValidationError *error) {
    ValidationError inner = {0};
    json_t *document = fields_parse(file.data, file.length, &inner);
    bool is_read = document && scene_read(document, NULL, scene, &inner);
    json_decref(document);
    if (is_read || !error_is_set(&inner)) return is_read;
    return error_set(error, "%.100s%s%s: %s", file.name, inner.pointer[0] ? ", at " : "", inner.pointer,
                     inner.detail);
}

bool upload_read_files(const MapFile *files, int count, MapOptions options, Scene *scene, Stop stop,
                       ValidationError *error) {
    if (count == 1 && is_json(files[0])) return read_json_file(files[0], scene, error);
    return map_files_read(files, count, options, scene, stop, error);
}

bool upload_read_option(const char *name, const char *text, MapOptions *options, ValidationError *error) {
    const Field *field = form_fields;
    while (field->name && strcmp(field->name, name) != 0) field++;
    if (!field->name) {
        return error_set(
            error,
            "\"%.40s\" is neither a file nor one of the fields cell_size, unknown and max_cost. With curl, "
            "send a file as -F file=@NAME.",
            name);
    }
    FormOptions form = {options->cell_size, options->unknown_is_free, options->max_cost};
    if (*text && !field_read_text(field, text, &form, error)) return false;
    *options = (MapOptions){form.cell_size, form.unknown_is_free, form.max_cost};
    return true;
}

static bool read_option(const FormPart *part, MapOptions *options, ValidationError *error) {
    char text[64];
    (void)snprintf(text, sizeof text, "%.*s", (int)(part->length < sizeof text ? part->length : sizeof text),
                   part->data);
    return upload_read_option(part->field, text, options, error);
}

bool upload_read_form(const char *content_type, const char *body, size_t length, Scene *scene,
                      char name[SCENE_NAME_BYTES], Stop stop, ValidationError *error) {
    Form form;
    if (!multipart_split(content_type, body, length, &form, error)) return false;
    MapFile files[FORM_MAX_PARTS];
    MapOptions options = {0};
    int count = 0;
    for (const FormPart *part = form.parts; part < form.parts + form.count; part++) {
        if (part->file_name[0])
            files[count++] = (MapFile){part->file_name, part->data, part->length};
        else if (!read_option(part, &options, error))
            return false;
    }
    (void)snprintf(name, SCENE_NAME_BYTES, "%.*s", SCENE_NAME_BYTES - 1, count ? files[0].name : "");
    return upload_read_files(files, count, options, scene, stop, error);
}
