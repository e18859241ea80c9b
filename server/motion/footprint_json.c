#include "server/motion/footprint_json.h"

#include "server/motion/geometry_json.h"

// In metres, from the pose.
#define MAX_COORDINATE 1000.0

static bool read_vertex(const json_t *value, Vec *vertex, ValidationError *error) {
    double numbers[2];
    if (!numbers_read(value, 2, 2, numbers))
        return error_set_wrong_value(error, "Each vertex of \"footprint\"", "[x, y], in metres", value);
    *vertex = (Vec){numbers[0], numbers[1]};
    return max_of(fabs(vertex->x), fabs(vertex->y)) <= MAX_COORDINATE ||
           error_set(error,
                     "A footprint is in metres round the vehicle's pose. Its x and y must be from %g to %g.",
                     -MAX_COORDINATE, MAX_COORDINATE);
}

static bool explain_flaw(OutlineFlaw flaw, const Vec *vertices, int count, ValidationError *error) {
    Vec a = vertices[flaw.first], b = vertices[(flaw.first + 1) % count];
    Vec c = vertices[flaw.second], d = vertices[(flaw.second + 1) % count];
    if (flaw.status == OUTLINE_SHORT_SIDE)
        return error_set(error,
                         "The footprint's side from [%g, %g] to [%g, %g] is shorter than %g mm. Leave one "
                         "of the two out.",
                         a.x, a.y, b.x, b.y, OUTLINE_MIN_GAP * 1000);
    if (flaw.status == OUTLINE_CROSSES)
        return error_set(
            error,
            "The footprint crosses or touches itself: the side from [%g, %g] to [%g, %g] meets the "
            "one from [%g, %g] to [%g, %g]. List the vertices in their order round the outline.",
            a.x, a.y, b.x, b.y, c.x, c.y, d.x, d.y);
    return error_set(error, "The footprint has next to no area. It must be at least 1 mm thick somewhere.");
}

// A vertex that repeats the one before is dropped, and so is a last one that repeats the first. Many programs
// write polygons so, some with a rounding error.
static bool is_repeated(Vec a, Vec b) {
    return vec_distance(a, b) < 1e-9;
}

static bool read_footprint(const Field *field, const json_t *value, void *slot, ValidationError *error) {
    if (!json_is_array(value)) {
        field_refuse(field, value, error);
        if (json_is_string(value)) error_append(error, " Leave out the quotes round the list.");
        return false;
    }
    Vec vertices[OUTLINE_MAX_VERTICES + 2] = {0};
    int count = 0;
    for (size_t i = 0; i < json_array_size(value) && count < OUTLINE_MAX_VERTICES + 2; i++) {
        if (!read_vertex(json_array_get(value, i), &vertices[count], error)) return error_in_item(error, i);
        if (count == 0 || !is_repeated(vertices[count], vertices[count - 1])) count++;
    }
    if (count > 1 && is_repeated(vertices[0], vertices[count - 1])) count--;
    if (count > OUTLINE_MAX_VERTICES)
        return error_set(
            error, "A footprint may have at most %d vertices, not %zu. For a round one, give \"radius\".",
            OUTLINE_MAX_VERTICES, json_array_size(value));
    if (count < 3) return error_set(error, "A footprint needs at least 3 different vertices, not %d.", count);
    OutlineFlaw flaw = outline_create(slot, vertices, count);
    return flaw.status == OUTLINE_OK || explain_flaw(flaw, vertices, count, error);
}

static void write_footprint(const Field *field, const void *slot, Buffer *out) {
    (void)field;
    const Outline *outline = slot;
    json_begin_array(NULL, out);
    for (int i = 0; i < outline->count; i++)
        json_write_numbers(NULL, (double[]){outline->vertices[i].x, outline->vertices[i].y}, 2, out);
    json_end_array(out);
}

static void describe_footprint(const Field *field, ValidationError *error) {
    (void)field;
    error_append(error, "a list of 3 to %d vertices [x, y], in metres round the pose", OUTLINE_MAX_VERTICES);
}

const FieldType field_footprint = {read_footprint, write_footprint, describe_footprint};
