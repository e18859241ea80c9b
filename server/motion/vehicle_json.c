#include "server/motion/vehicle_json.h"

#include <string.h>

#include "server/json/writer.h"
#include "server/motion/footprint_json.h"

enum { MAX_PRESETS = 32, MAX_FIELDS = 16, NOT_GIVEN = -1 };

typedef struct BoxDimensions {
    double length, width, rear_overhang;
} BoxDimensions;

typedef struct TrailerDimensions {
    BoxDimensions box;
    double hitch_to_axle, hitch_offset, max_hitch_angle;
} TrailerDimensions;

typedef enum Shape { SHAPE_BOX, SHAPE_DISC, SHAPE_POLYGON } Shape;

typedef struct Dimensions {
    Shape shape;
    BoxDimensions box; // a disc uses its rear_overhang
    double radius, turning_radius, wheelbase, max_steer, speed, turn_rate;
    TrailerDimensions trailer;
    bool reverse;
    Outline footprint;
} Dimensions;

#define METRES(name, offset, least, ...)                                                                     \
    { name, &field_number, offset, .min = (least), .max = 1000, .unit = "metres", __VA_ARGS__ }
#define AT(member) offsetof(Dimensions, member)
#define TRAILER_AT(member) offsetof(TrailerDimensions, member)

typedef struct VehicleFields {
    Field fields[MAX_FIELDS], trailer_fields[MAX_FIELDS];
    int count;
} VehicleFields;

static void add(VehicleFields *table, Field field) {
    table->fields[table->count++] = field;
}

static void add_trailer(VehicleFields *table, bool required) {
    const Field fields[] = {
        METRES("length", TRAILER_AT(box.length), 0.001, .required = required),
        METRES("width", TRAILER_AT(box.width), 0.001, .required = required),
        METRES("rear_overhang", TRAILER_AT(box.rear_overhang), 0, .required = required),
        METRES("hitch_to_axle", TRAILER_AT(hitch_to_axle), 0.001, .required = required),
        METRES("hitch_offset", TRAILER_AT(hitch_offset), -1000, .required = false),
        {"max_fold", &field_number, TRAILER_AT(max_hitch_angle), .min = 0.01, .max = 3.1, .unit = "radians"},
    };
    memcpy(table->trailer_fields, fields, sizeof fields);
    add(table, (Field){"trailer", &field_object, AT(trailer), .fields = table->trailer_fields,
                       .required = required});
}

static const Field reverse_field = {"reverse", &field_flag, .offset = AT(reverse)};

static const Field footprint_field = {"footprint", &field_footprint, .offset = AT(footprint)};

static Shape shape_of(const Vehicle *vehicle) {
    return vehicle->outline.count > 0 ? SHAPE_POLYGON : vehicle->body.is_disc ? SHAPE_DISC : SHAPE_BOX;
}

// The pose of any other box or disc is at its centre, unless "rear_overhang" moves it.
static bool always_has_overhang(const Vehicle *like, Shape shape) {
    return shape == SHAPE_BOX && like->turning_radius > 0;
}

// The dimensions that a vehicle like this one has, if it has this shape.
static void add_dimensions(VehicleFields *table, const Vehicle *like, Shape shape, bool has_overhang,
                           bool required) {
    if (shape == SHAPE_POLYGON) {
        add(table, footprint_field);
    } else if (shape == SHAPE_DISC) {
        add(table, (Field)METRES("radius", AT(radius), 0.001, .required = required));
    } else {
        add(table, (Field)METRES("length", AT(box.length), 0.001, .required = required));
        add(table, (Field)METRES("width", AT(box.width), 0.001, .required = required));
    }
    if (shape != SHAPE_POLYGON && has_overhang)
        add(table, (Field)METRES("rear_overhang", AT(box.rear_overhang), 0,
                                 .required = required && always_has_overhang(like, shape)));
    if (like->turning_radius > 0) {
        add(table, (Field){"turning_radius", &field_number, AT(turning_radius), .min = 0.001, .max = 1e4,
                           .unit = "metres"});
    }
    add(table,
        (Field){"speed", &field_number, AT(speed), .min = 0.01, .max = 1000, .unit = "metres per second"});
    if (like->turn_rate > 0)
        add(table, (Field){"turn_rate", &field_number, AT(turn_rate), .min = 0.01, .max = 1000,
                           .unit = "radians per second"});
    if (vehicle_trailer(like)) add_trailer(table, required);
}

// The length is a sum, so it is rounded: a length that was given as 5.2 is then written as 5.2.
static BoxDimensions box_of(Body body) {
    return (BoxDimensions){rint(body_length(body) * 1e12) / 1e12, 2 * body.half_width, body.rear};
}

static Dimensions dimensions_of(const Vehicle *vehicle) {
    const Trailer *trailer = &vehicle->trailer;
    return (Dimensions){shape_of(vehicle),
                        box_of(vehicle->body),
                        .radius = vehicle->body.half_width,
                        .turning_radius = vehicle->turning_radius,
                        .speed = vehicle->speed,
                        .turn_rate = vehicle->turn_rate,
                        .trailer = {box_of(trailer->body), trailer->hitch_to_axle, trailer->hitch_offset,
                                    trailer->max_hitch_angle},
                        .reverse = !vehicle->forward_only,
                        .footprint = vehicle->outline};
}

static Body body_with(const Dimensions *given) {
    if (given->shape == SHAPE_POLYGON) return body_around(&given->footprint);
    BoxDimensions box = given->box;
    if (given->shape == SHAPE_BOX) return body_box(box.length, box.width, box.rear_overhang);
    Body disc = body_box(2 * given->radius, 2 * given->radius, box.rear_overhang);
    disc.is_disc = true;
    return disc;
}

static Vehicle vehicle_with(const Vehicle *like, const Dimensions *given) {
    BoxDimensions towed = given->trailer.box;
    return (Vehicle){like->kind,
                     body_with(given),
                     given->turning_radius,
                     given->speed,
                     given->turn_rate,
                     {body_box(towed.length, towed.width, towed.rear_overhang), given->trailer.hitch_to_axle,
                      given->trailer.hitch_offset, given->trailer.max_hitch_angle},
                     .forward_only = !given->reverse,
                     .outline = given->footprint};
}

Vehicle vehicle_named(const char *preset) {
    Dimensions dimensions = dimensions_of(vehicle_preset(preset));
    return vehicle_with(vehicle_preset(preset), &dimensions);
}

static bool overhang_fits(BoxDimensions box, ValidationError *error) {
    if (box.rear_overhang <= box.length) return true;
    error_set(error, "\"rear_overhang\" must be at most the length, %g, not %g.", box.length,
              box.rear_overhang);
    return error_in_field(error, "rear_overhang");
}

static bool resolve_overhang(const json_t *object, const Vehicle *like, Dimensions *given,
                             ValidationError *error) {
    if (given->shape == SHAPE_POLYGON) return true;
    if (given->shape == SHAPE_DISC) given->box.length = 2 * given->radius;
    if (!always_has_overhang(like, given->shape) && !field_is_given(object, "rear_overhang"))
        given->box.rear_overhang = given->box.length / 2;
    return overhang_fits(given->box, error);
}

// A "radius" or a "footprint" takes the place of a preset's box.
static bool choose_shape(const json_t *object, const Vehicle *like, Shape *shape, ValidationError *error) {
    bool has_footprint = field_is_given(object, "footprint"), has_radius = field_is_given(object, "radius");
    *shape = has_footprint ? SHAPE_POLYGON : has_radius ? SHAPE_DISC : shape_of(like);
    if (like->kind->ignores_heading && has_footprint) {
        error_set(error, "A point has no heading, so it can only be round. For a \"footprint\", use the type "
                         "\"diff_drive\".");
        return error_in_field(error, "footprint");
    }
    if (like->kind->ignores_heading || *shape == SHAPE_BOX) return true;

    const char *const *others =
        has_footprint ? CHOICES("radius", "length", "width", "rear_overhang") : CHOICES("length", "width");
    for (; *others; others++) {
        if (!field_is_given(object, *others)) continue;
        error_set(error, "\"%s\" gives the vehicle's shape. Leave out either that or \"%s\".",
                  has_footprint ? "footprint" : "radius", *others);
        if (has_radius && like->turning_radius > 0)
            error_append(error, " The radius of its tightest turn is \"turning_radius\".");
        return error_in_field(error, has_footprint ? *others : "radius");
    }
    return true;
}

static bool resolve_turning_radius(const json_t *object, bool required, Dimensions *given,
                                   ValidationError *error) {
    bool has_radius = field_is_given(object, "turning_radius"), has_wheelbase = given->wheelbase > 0;
    if (has_wheelbase != (given->max_steer > 0) || (has_wheelbase && has_radius)) {
        error_set(error, "Give either \"turning_radius\", or both \"wheelbase\" and \"max_steer\".");
        return error_in_field(error, has_wheelbase && !has_radius ? "max_steer" : "wheelbase");
    }
    Vec steering = angle_direction(given->max_steer);
    if (has_wheelbase) given->turning_radius = given->wheelbase * steering.x / steering.y;
    if (required && !has_radius && !has_wheelbase) {
        error_set(
            error,
            "\"turning_radius\" is missing. Give it in metres, or give \"wheelbase\" and \"max_steer\".");
        return error_in_field(error, "turning_radius");
    }
    if (given->turning_radius >= 0.001 && given->turning_radius <= 1e4) return true;
    error_set(error, "These give a turning radius of %g m, which must be from 0.001 to 10000.",
              given->turning_radius);
    return error_in_field(error, "max_steer");
}

static bool read_dimensions(const json_t *object, const Vehicle *like, bool required, Vehicle *vehicle,
                            ValidationError *error) {
    VehicleFields table = {
        .fields = {{"type", &field_ignored, .offset = 0}, {"preset", &field_ignored, .offset = 0}},
        .count = 2};
    Dimensions given = dimensions_of(like);
    if (!choose_shape(object, like, &given.shape, error)) return false;
    bool has_heading = !like->kind->ignores_heading;
    add_dimensions(&table, like, given.shape, has_heading, required);
    if (has_heading) add(&table, reverse_field);
    if (given.shape == SHAPE_BOX) {
        // These two are absent. They are listed so that a misspelling of them is recognised.
        add(&table, (Field)METRES("radius", AT(radius), 0.001, .required = false));
        add(&table, footprint_field);
    }
    bool steers = like->turning_radius > 0;
    if (steers) {
        add(&table, (Field)METRES("wheelbase", AT(wheelbase), 0.001, .required = false));
        add(&table,
            (Field){"max_steer", &field_number, AT(max_steer), .min = 0.001, .max = 1.57, .unit = "radians"});
    }
    if (!fields_read(table.fields, object, &given, error) || !resolve_overhang(object, like, &given, error))
        return false;
    if (steers && !resolve_turning_radius(object, required, &given, error)) return false;
    if (!overhang_fits(given.trailer.box, error)) return error_in_field(error, "trailer");
    *vehicle = vehicle_with(like, &given);
    return true;
}

// Each type has a preset of its own name.
static void list_presets(bool types_only, const char *names[MAX_PRESETS + 1]) {
    int count = 0;
    for (const VehiclePreset *preset = vehicle_presets; preset->name && count < MAX_PRESETS; preset++)
        if (!types_only || preset_is_named_after_kind(preset)) names[count++] = preset->name;
    names[count] = NULL;
}

static const Vehicle *read_name(const char *key, bool is_type, const json_t *value, ValidationError *error) {
    const char *names[MAX_PRESETS + 1];
    list_presets(is_type, names);
    int index = 0;
    return field_choice.read(&(Field){key, &field_choice, .choices = names}, value, &index, error)
               ? vehicle_preset(names[index])
               : NULL;
}

static bool read_object(const json_t *object, Vehicle *vehicle, ValidationError *error) {
    bool has_preset = field_is_given(object, "preset"), has_type = field_is_given(object, "type");
    if (!has_preset && !has_type) {
        error_set(error, "A vehicle needs a \"type\" and its dimensions, or a \"preset\" such as \"car\".");
        return error_in_field(error, "type");
    }
    const char *key = has_preset ? "preset" : "type";
    const Vehicle *like = read_name(key, !has_preset, json_object_get(object, key), error);
    if (!like) return error_in_field(error, key);
    const char *type = json_string_value(json_object_get(object, "type"));
    if (has_type && !(type && strcmp(type, like->kind->name) == 0)) {
        error_set(error, "This preset is of the type \"%s\". Leave \"type\" out.", like->kind->name);
        return error_in_field(error, "type");
    }
    return read_dimensions(object, like, !has_preset, vehicle, error);
}

static bool read_vehicle(const Field *field, const json_t *value, void *slot, ValidationError *error) {
    if (json_is_object(value)) return read_object(value, slot, error);
    if (!json_is_string(value)) return field_refuse(field, value, error);
    if (!read_name(field->name, false, value, error)) return false;
    *(Vehicle *)slot = vehicle_named(json_string_value(value));
    return true;
}

void vehicle_write(const Vehicle *vehicle, Buffer *out) {
    VehicleFields table = {.count = 0};
    Shape shape = shape_of(vehicle);
    add_dimensions(&table, vehicle, shape,
                   always_has_overhang(vehicle, shape) || body_centre_offset(vehicle->body) != 0, false);
    // Left out when it is true, so that earlier releases can still read what we write about other vehicles.
    if (vehicle->forward_only) add(&table, reverse_field);
    Dimensions dimensions = dimensions_of(vehicle);
    json_begin_object(NULL, out);
    json_write_text("type", vehicle->kind->name, out);
    fields_write_members(table.fields, &dimensions, out);
    json_end_object(out);
}

static void write_vehicle(const Field *field, const void *slot, Buffer *out) {
    (void)field;
    vehicle_write(slot, out);
}

static void describe_vehicle(const Field *field, ValidationError *error) {
    (void)field;
    error_append(error, "a preset such as \"car\", or an object with a \"type\" and its dimensions");
}

const FieldType field_vehicle = {read_vehicle, write_vehicle, describe_vehicle};

static bool bodies_match(Body a, Body b) {
    return fabs(a.rear - b.rear) + fabs(a.front - b.front) + fabs(a.half_width - b.half_width) < 1e-9;
}

const char *vehicle_name(const Vehicle *vehicle) {
    for (const VehiclePreset *preset = vehicle_presets; preset->name; preset++) {
        const Vehicle *known = &preset->vehicle;
        if (known->kind == vehicle->kind && shape_of(known) == shape_of(vehicle) &&
            bodies_match(known->body, vehicle->body) && known->turning_radius == vehicle->turning_radius)
            return preset->name;
    }
    return vehicle->kind->name;
}
