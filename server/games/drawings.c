// Validates drawings while it copies them, so that only known members reach the viewer.
#include "server/games/drawings.h"

#include "server/json/writer.h"
#include "server/motion/geometry_json.h"
#include "server/worlds/scene.h"

typedef struct ParsedDrawing {
    const json_t *points, *line, *lines, *at;
    const char *label;
    int color;
} ParsedDrawing;

typedef struct Copier {
    Buffer *out;
    ValidationError *error;
    int points; // copied so far
} Copier;

static const char *const COLORS[] = {"blue", "red", "green", "orange", "purple", "grey", NULL};

#define LIST_FIELD(name, items)                                                                              \
    { #name, &field_array, offsetof(ParsedDrawing, name), .max = DRAWINGS_MAX_POINTS, .unit = (items) }

static const Field drawing_fields[] = {
    LIST_FIELD(points, "points [x, y]"),
    LIST_FIELD(line, "points [x, y]"),
    LIST_FIELD(lines, "lines, each a list of points [x, y]"),
    {"label", &field_text, offsetof(ParsedDrawing, label), .max = DRAWING_MAX_LABEL_BYTES},
    {"at", &field_any, offsetof(ParsedDrawing, at), .unit = "a point [x, y]"},
    {"color", &field_choice, offsetof(ParsedDrawing, color), .choices = COLORS},
    {0},
};

// Also accepts a pose, and keeps only its x and y.
static bool copy_point(Copier *copier, const json_t *value) {
    double numbers[4];
    if (!numbers_read(value, 2, 4, numbers) ||
        max_of(fabs(numbers[0]), fabs(numbers[1])) > WORLD_MAX_COORDINATE)
        return error_set_wrong_value(copier->error, "drawings", "made of points [x, y], each within ±1e11",
                                     value);
    if (++copier->points > DRAWINGS_MAX_POINTS)
        return error_set(copier->error, "An order's drawings hold up to %d points.", DRAWINGS_MAX_POINTS);
    json_write_decimals(NULL, numbers, 2, 3, copier->out);
    return true;
}

static bool copy_list(Copier *copier, const json_t *list, bool (*copy_item)(Copier *, const json_t *)) {
    json_begin_array(NULL, copier->out);
    for (size_t i = 0; i < json_array_size(list); i++)
        if (!copy_item(copier, json_array_get(list, i))) return error_in_item(copier->error, i);
    json_end_array(copier->out);
    return true;
}

static bool copy_line(Copier *copier, const json_t *line) {
    if (json_array_size(line) > 0) return copy_list(copier, line, copy_point);
    return error_set_wrong_value(copier->error, "lines", "made of lists of points [x, y]", line);
}

static bool copy_member(Copier *copier, const char *name, const json_t *list,
                        bool (*copy_item)(Copier *, const json_t *)) {
    if (!list) return true;
    json_write_key(name, copier->out);
    return copy_list(copier, list, copy_item) || error_in_field(copier->error, name);
}

static bool copy_label(Copier *copier, const ParsedDrawing *parsed) {
    if (!parsed->label && !parsed->at) return true;
    if (!parsed->label || !parsed->at)
        return error_set(copier->error, "A label needs both, as in {\"label\": \"goal\", \"at\": [3, 4]}.");
    json_write_text("label", parsed->label, copier->out);
    json_write_key("at", copier->out);
    return copy_point(copier, parsed->at) || error_in_field(copier->error, "at");
}

static bool copy_drawing(Copier *copier, const json_t *object) {
    ParsedDrawing parsed = {0};
    if (!fields_read(drawing_fields, object, &parsed, copier->error)) return false;
    json_begin_object(NULL, copier->out);
    json_write_text("color", COLORS[parsed.color], copier->out);
    bool is_copied = copy_member(copier, "points", parsed.points, copy_point) &&
                     copy_member(copier, "line", parsed.line, copy_point) &&
                     copy_member(copier, "lines", parsed.lines, copy_line) && copy_label(copier, &parsed);
    json_end_object(copier->out);
    return is_copied;
}

bool drawings_copy(const json_t *array, Buffer *out, ValidationError *error) {
    return copy_list(&(Copier){out, error, 0}, array, copy_drawing) && !out->failed;
}
