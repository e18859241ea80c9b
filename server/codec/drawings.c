#include "server/codec/drawings.h"

#include "server/codec/scene.h"
#include "server/codec/values.h"

typedef struct Form {
    const json_t *points, *line, *lines, *at;
    const char *label;
    int color;
} Form;

typedef struct Copier {
    Buffer *out;
    Complaint *complaint;
    int points;
} Copier;

static const char *const COLORS[] = {"blue", "red", "green", "orange", "purple", "grey", NULL};

#define LIST_FIELD(name, items)                                                                              \
    { #name, &field_array, offsetof(Form, name), .max = DRAWINGS_MAX_POINTS, .unit = (items) }

static const Field drawing_fields[] = {
    LIST_FIELD(points, "points [x, y]"),
    LIST_FIELD(line, "points [x, y]"),
    LIST_FIELD(lines, "lines, each a list of points [x, y]"),
    {"label", &field_text, offsetof(Form, label), .max = DRAWING_MAX_LABEL_BYTES},
    {"at", &field_any, offsetof(Form, at), .unit = "a point [x, y]"},
    {"color", &field_choice, offsetof(Form, color), .choices = COLORS},
    {0},
};

// A pose will do for a point.
static bool copy_point(Copier *copier, const json_t *value) {
    double numbers[4];
    if (!numbers_read(value, 2, 4, numbers) ||
        max_of(fabs(numbers[0]), fabs(numbers[1])) > WORLD_MAX_COORDINATE)
        return complain_of_value(copier->complaint, "drawings", "made of points [x, y], each within ±1e11",
                                 value);
    if (++copier->points > DRAWINGS_MAX_POINTS)
        return complain(copier->complaint, "An order's drawings hold up to %d points.", DRAWINGS_MAX_POINTS);
    value_write_decimals(numbers, 2, 3, copier->out);
    return true;
}

static bool copy_list(Copier *copier, const json_t *list, bool (*copy_item)(Copier *, const json_t *)) {
    buffer_char(copier->out, '[');
    for (size_t i = 0; i < json_array_size(list); i++) {
        value_separate(copier->out);
        if (!copy_item(copier, json_array_get(list, i))) return complaint_within_item(copier->complaint, i);
    }
    buffer_char(copier->out, ']');
    return true;
}

static bool copy_line(Copier *copier, const json_t *line) {
    if (json_array_size(line) > 0) return copy_list(copier, line, copy_point);
    return complain_of_value(copier->complaint, "lines", "made of lists of points [x, y]", line);
}

static bool copy_member(Copier *copier, const char *name, const json_t *list,
                        bool (*copy_item)(Copier *, const json_t *)) {
    if (!list) return true;
    value_write_key(name, copier->out);
    return copy_list(copier, list, copy_item) || complaint_within(copier->complaint, name);
}

static bool copy_label(Copier *copier, const Form *form) {
    if (!form->label && !form->at) return true;
    if (!form->label || !form->at)
        return complain(copier->complaint,
                        "A label needs both, as in {\"label\": \"goal\", \"at\": [3, 4]}.");
    member_write_text("label", form->label, copier->out);
    value_write_key("at", copier->out);
    return copy_point(copier, form->at) || complaint_within(copier->complaint, "at");
}

static bool copy_drawing(Copier *copier, const json_t *object) {
    Form form = {0};
    if (!fields_read(drawing_fields, object, &form, copier->complaint)) return false;
    buffer_char(copier->out, '{');
    member_write_text("color", COLORS[form.color], copier->out);
    bool is_copied = copy_member(copier, "points", form.points, copy_point) &&
                     copy_member(copier, "line", form.line, copy_point) &&
                     copy_member(copier, "lines", form.lines, copy_line) && copy_label(copier, &form);
    buffer_char(copier->out, '}');
    return is_copied;
}

bool drawings_copy(const json_t *array, Buffer *out, Complaint *complaint) {
    return copy_list(&(Copier){out, complaint, 0}, array, copy_drawing) && !out->failed;
}
