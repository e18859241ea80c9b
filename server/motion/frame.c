#include "server/motion/frame.h"

#include <stdlib.h>

#include "engine/world/raster.h"
#include "server/json/writer.h"
#include "server/motion/geometry_json.h"

// Returns NAN if the text is neither a number nor two with a slash between them.
static double parse_fraction(const char *text) {
    char *end;
    double value = strtod(text, &end);
    while (*end == ' ') end++;
    if (*end == '/') value /= strtod(end + 1, &end);
    while (*end == ' ') end++;
    return *end ? NAN : value;
}

// Its slot is the whole frame.
static bool read_scale(const Field *field, const json_t *value, void *slot, ValidationError *error) {
    double scale =
        json_is_string(value) ? parse_fraction(json_string_value(value)) : json_number_value(value);
    if (!(scale >= field->min && scale <= field->max)) return field_refuse(field, value, error);
    Frame *frame = slot;
    frame->scale = scale;
    frame->has_scale = true;
    return true;
}

static void write_scale(const Field *field, const void *slot, Buffer *out) {
    (void)field;
    json_write_exact(NULL, ((const Frame *)slot)->scale, out);
}

static void describe_scale(const Field *field, ValidationError *error) {
    field_number.describe(field, error);
    error_append(error, ", or a fraction such as \"1/30\"");
}

static const FieldType field_scale = {read_scale, write_scale, describe_scale};

enum { FIELDS_ALWAYS_WRITTEN = 5 };

const Field frame_fields[] = {
    {"y", &field_choice, offsetof(Frame, y_is_down), .choices = CHOICES("up", "down")},
    {"angles", &field_choice, offsetof(Frame, in_degrees), .choices = CHOICES("radians", "degrees")},
    {"reference", &field_choice, offsetof(Frame, from_centre),
     .choices = CHOICES("rear_axle", "centre", "center")},
    {"origin", &field_choice, offsetof(Frame, from_corner), .choices = CHOICES("map", "corner")},
    {"scale", &field_scale, 0, .min = FRAME_MIN_SCALE, .max = FRAME_MAX_SCALE, .unit = "metres per unit"},
    {"headings", &field_choice, offsetof(Frame, headings),
     .choices = CHOICES("towards_y", "anticlockwise", "clockwise")},
    {"order", &field_choice, offsetof(Frame, y_is_first), .choices = CHOICES("xy", "yx")},
    {"units", &field_choice, offsetof(Frame, in_cells), .choices = CHOICES("lengths", "cells")},
    {0},
};

void frame_write(const char *key, Frame frame, Buffer *out) {
    json_begin_object(key, out);
    for (const Field *field = frame_fields; field->name; field++) {
        const void *slot = (const char *)&frame + field->offset;
        if (field - frame_fields >= FIELDS_ALWAYS_WRITTEN && *(const int *)slot == 0) continue;
        json_write_key(field->name, out);
        field->type->write(field, slot, out);
    }
    json_end_object(out);
}

View view_of(Frame frame, const World *world, const Vehicle *vehicle) {
    Pose origin = frame.from_corner || frame.in_cells ? (Pose){0} : world->origin;
    if (frame.in_cells && !frame.has_scale && world_is_grid(world)) frame.scale = world->grid.cell_size;
    return (View){frame, origin, angle_direction(origin.heading),
                  // The top row of cells may reach beyond the world.
                  frame.in_cells ? raster_side(world->size.y, frame.scale) * frame.scale : world->size.y,
                  .reference_ahead = vehicle && frame.from_centre ? body_centre_offset(vehicle->body) : 0,
                  .dimension = vehicle ? vehicle->kind->dimension : DIMENSION_OF_POSE,
                  .ignores_heading = !vehicle || vehicle->kind->ignores_heading};
}

// Whether headings grow from the x axis away from the y axis.
static bool negates_headings(Frame frame) {
    return frame_is_clockwise(frame) != (frame.y_is_down != 0);
}

static double heading_to_engine(const View *view, double given) {
    if (negates_headings(view->frame)) given = -given;
    double radians = view->frame.in_degrees ? remainder(given, 360) * (PI / 180) : angle_wrap(given);
    double heading = angle_wrap(radians - view->origin.heading);
    return view->frame.y_is_down ? -heading : heading;
}

static double heading_from_engine(const View *view, double heading) {
    double radians = angle_wrap((view->frame.y_is_down ? -heading : heading) + view->origin.heading);
    if (negates_headings(view->frame)) radians = -radians;
    return view->frame.in_degrees ? radians * (180 / PI) : radians;
}

static Vec moved_ahead(Vec position, double heading, double distance) {
    return distance == 0 ? position : vec_add(position, vec_scale(angle_direction(heading), distance));
}

VehicleState view_to_engine(const View *view, VehicleState given) {
    Vec units = view->frame.y_is_first ? (Vec){given.pose.y, given.pose.x} : pose_position(given.pose);
    if (view->frame.in_cells) units = vec_add(units, (Vec){0.5, 0.5});
    Vec metres = vec_scale(units, view->frame.scale);
    Vec position = vec_unrotate(vec_sub(metres, pose_position(view->origin)), view->rotation);
    if (view->frame.y_is_down) position.y = view->height - position.y;
    double heading = heading_to_engine(view, given.pose.heading);
    position = moved_ahead(position, heading, -view->reference_ahead);
    return (VehicleState){{position.x, position.y, heading},
                          view_has_trailer(view) ? heading_to_engine(view, given.trailer_heading) : 0};
}

VehicleState view_from_engine(const View *view, VehicleState state) {
    Vec position = moved_ahead(pose_position(state.pose), state.pose.heading, view->reference_ahead);
    if (view->frame.y_is_down) position.y = view->height - position.y;
    position = vec_add(vec_rotate(position, view->rotation), pose_position(view->origin));
    Vec units = {position.x / view->frame.scale, position.y / view->frame.scale};
    if (view->frame.in_cells) units = vec_sub(units, (Vec){0.5, 0.5});
    if (view->frame.y_is_first) units = (Vec){units.y, units.x};
    return (VehicleState){{units.x, units.y, heading_from_engine(view, state.pose.heading)},
                          view_has_trailer(view) ? heading_from_engine(view, state.trailer_heading) : 0};
}

bool pose_is_in_range(const char *name, Pose given, ValidationError *error) {
    return max_of(fabs(given.x), fabs(given.y)) <= WORLD_MAX_COORDINATE ||
           error_set(error, "The x and y of \"%s\" must lie within ±%g.", name, WORLD_MAX_COORDINATE);
}

bool view_read_numbers(const View *view, const char *name, const json_t *value, VehicleState *given,
                       ValidationError *error) {
    double numbers[4] = {0};
    if (!numbers_read(value, view->ignores_heading ? 2 : 3, (size_t)view->dimension, numbers)) {
        return error_set_wrong_value(error, name,
                                     view_has_trailer(view)  ? "the numbers [x, y, heading, trailer heading]"
                                     : view->ignores_heading ? "the numbers [x, y] or [x, y, heading]"
                                                             : "the numbers [x, y, heading]",
                                     value);
    }
    *given =
        (VehicleState){{numbers[0], numbers[1], numbers[2]}, numbers[json_array_size(value) == 4 ? 3 : 2]};
    return pose_is_in_range(name, given->pose, error);
}

void view_write_state(const View *view, VehicleState state, Buffer *out) {
    state = view_from_engine(view, state);
    json_write_decimals(NULL,
                        (double[]){state.pose.x, state.pose.y, state.pose.heading, state.trailer_heading},
                        view->dimension, POSE_DECIMALS, out);
}

void view_write_states(const View *view, const VehicleState *states, int count, Buffer *out) {
    json_begin_array(NULL, out);
    for (int i = 0; i < count; i++) view_write_state(view, states[i], out);
    json_end_array(out);
}

void view_write_numbers(const View *view, VehicleState given, Buffer *out) {
    json_write_numbers(NULL,
                       (double[]){given.pose.x, given.pose.y, given.pose.heading, given.trailer_heading},
                       view->dimension, out);
}

void view_write_exact_state(const View *view, VehicleState state, Buffer *out) {
    view_write_numbers(view, view_from_engine(view, state), out);
}

double coordinate_from_origin(double origin, double local) {
    double rounded = rint((origin + local) * 1e6) / 1e6;
    return rounded - origin == local ? rounded : origin + local;
}
