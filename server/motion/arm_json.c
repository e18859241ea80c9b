#include "server/motion/arm_json.h"

#include <string.h>

#include "server/motion/geometry_json.h"
#include "server/motion/verdict_json.h"

enum { JOINT_DECIMALS = 12 };

// In radians. A joint without limits may have turned many times.
#define MAX_JOINT_ANGLE 1e4

bool vehicle_is_arm(const json_t *vehicle) {
    const json_t *names[] = {vehicle, json_object_get(vehicle, "type"), json_object_get(vehicle, "preset")};
    for (size_t i = 0; i < sizeof names / sizeof(json_t *); i++) {
        if (json_is_string(names[i]) && strcmp(json_string_value(names[i]), "arm") == 0) return true;
    }
    return field_is_given(vehicle, "links");
}

typedef struct RawArm {
    int type;
    const json_t *base, *links, *limits;
    double width;
} RawArm;

#define AT(member) offsetof(RawArm, member)

static const Field arm_fields[] = {
    {"type", &field_choice, AT(type), .choices = CHOICES("arm"), .required = true},
    {"base", &field_any, AT(base), .unit = "the numbers [x, y]", .required = true},
    {"links", &field_array, AT(links), .min = 1, .max = ARM_MAX_LINKS, .unit = "lengths", .required = true},
    {"width", &field_number, AT(width), ARM_MIN_SIZE, ARM_MAX_LINK, "metres", .required = true},
    {"limits", &field_any, AT(limits), .unit = "an array with [low, high] or null for each joint"},
    {0},
};

static bool read_base(const json_t *value, Arm *arm, ValidationError *error) {
    double base[2];
    if (!numbers_read(value, 2, 2, base) || max_of(fabs(base[0]), fabs(base[1])) > WORLD_MAX_COORDINATE)
        return error_set_wrong_value(error, "base", "the numbers [x, y]", value);
    arm->base = (Vec){base[0], base[1]};
    return true;
}

static bool read_links(const json_t *value, Arm *arm, ValidationError *error) {
    const Field length = {"links", &field_number, .min = ARM_MIN_SIZE, .max = ARM_MAX_LINK, .unit = "metres"};
    arm->link_count = (int)json_array_size(value);
    for (size_t i = 0; i < json_array_size(value); i++) {
        if (field_number.read(&length, json_array_get(value, i), &arm->links[i], error)) continue;
        error_set(error, "The length of link %zu must be ", i);
        field_number.describe(&length, error);
        error_append(error, ".");
        return error_in_item(error, i);
    }
    return true;
}

static bool read_limits(const json_t *value, Arm *arm, ValidationError *error) {
    if (!value) return true;
    if (json_array_size(value) != (size_t)arm->link_count)
        return error_set(
            error,
            "\"limits\" must have as many items as \"links\", which is %d. Each is [low, high] in "
            "radians, or null for a joint without limits.",
            arm->link_count);
    for (size_t i = 0; i < json_array_size(value); i++) {
        const json_t *item = json_array_get(value, i);
        double range[2];
        if (json_is_null(item)) continue;
        if (!numbers_read(item, 2, 2, range) || range[0] > range[1] || range[0] < -ARM_MAX_ANGLE ||
            range[1] > ARM_MAX_ANGLE) {
            error_set(
                error,
                "The limits of joint %zu must be null, or [low, high] in radians with low at most high, "
                "both from %g to %g.",
                i, -ARM_MAX_ANGLE, ARM_MAX_ANGLE);
            return error_in_item(error, i);
        }
        arm->limits[i] = (JointLimits){true, range[0], range[1]};
    }
    return true;
}

static bool read_arm(const Field *field, const json_t *value, void *slot, ValidationError *error) {
    if (!json_is_object(value) || field_is_given(value, "preset")) return field_refuse(field, value, error);
    RawArm raw = {0};
    if (!fields_read(arm_fields, value, &raw, error)) return false;
    Arm *arm = slot;
    *arm = (Arm){.width = raw.width};
    if (!read_base(raw.base, arm, error)) return error_in_field(error, "base");
    if (!read_links(raw.links, arm, error)) return error_in_field(error, "links");
    return read_limits(raw.limits, arm, error) || error_in_field(error, "limits");
}

static void describe_arm(const Field *field, ValidationError *error) {
    (void)field;
    error_append(error, "the whole arm, such as {\"type\": \"arm\", \"base\": [5, 5], \"links\": [2, 1.5], "
                        "\"width\": 0.1}");
}

const FieldType field_arm = {.read = read_arm, .describe = describe_arm};

void arm_write(const Arm *arm, Buffer *out) {
    json_begin_object(NULL, out);
    json_write_text("type", "arm", out);
    json_write_numbers("base", (double[]){arm->base.x, arm->base.y}, 2, out);
    json_write_numbers("links", arm->links, arm->link_count, out);
    json_write_exact("width", arm->width, out);
    bool has_limits = false;
    for (int i = 0; i < arm->link_count; i++) has_limits |= arm->limits[i].is_limited;
    if (has_limits) {
        json_begin_array("limits", out);
        for (const JointLimits *limits = arm->limits; limits < arm->limits + arm->link_count; limits++) {
            if (limits->is_limited) {
                json_write_numbers(NULL, (double[]){limits->low, limits->high}, 2, out);
            } else {
                json_write_text(NULL, NULL, out);
            }
        }
        json_end_array(out);
    }
    json_end_object(out);
}

Arm arm_in_engine_frame(Arm given, const World *world) {
    View view = view_of(PLAIN_FRAME, world, NULL);
    VehicleState base = {.pose = {given.base.x, given.base.y, 0}};
    given.base = pose_position(view_to_engine(&view, base).pose);
    given.limits[0].low -= world->origin.heading;
    given.limits[0].high -= world->origin.heading;
    return given;
}

bool arm_view_of(Frame frame, const Arm *arm, const World *world, ArmView *view, ValidationError *error) {
    *view = (ArmView){arm, frame.in_degrees ? PI / 180 : 1, world->origin.heading};
    frame.in_degrees = false;
    return frame_is_plain(frame) || error_set(error, "For an arm, a frame may change only \"angles\".");
}

bool joints_read(const ArmView *view, const char *name, const json_t *value, State *state,
                 ValidationError *error) {
    size_t count = (size_t)view->arm->link_count;
    *state = (State){0};
    if (!numbers_read(value, count, count, state->values)) {
        error_set(error, "%s must be a list of %zu joint angle%s, one for each link", name, count,
                  count == 1 ? "" : "s");
        if (json_is_array(value) && json_array_size(value) != count)
            error_append(error, ", not of %zu", json_array_size(value));
        error_append(error, ".");
        return false;
    }
    for (int i = 0; i < view->arm->link_count; i++) {
        double angle = state->values[i] * view->radians_per_unit;
        if (fabs(angle) > MAX_JOINT_ANGLE) {
            error_set(error, "A joint angle must be from %g to %g radians, not %g.", -MAX_JOINT_ANGLE,
                      MAX_JOINT_ANGLE, angle);
            return error_in_item(error, (size_t)i);
        }
        state->values[i] = arm_joint_angle(view->arm, i, i == 0 ? angle - view->world_heading : angle);
    }
    return true;
}

void joints_write(const char *key, const ArmView *view, const State *state, Buffer *out) {
    State given = *state;
    given.values[0] = arm_joint_angle(view->arm, 0, given.values[0] + view->world_heading);
    for (int i = 0; i < view->arm->link_count; i++) given.values[i] /= view->radians_per_unit;
    json_write_decimals(key, given.values, view->arm->link_count, JOINT_DECIMALS, out);
}

static void write_contact(ArmClearance contact, const World *world, Buffer *out) {
    json_write_integer("link", contact.link, out);
    if (contact.other_link == NO_LINK) {
        obstacle_write(contact.obstacle, obstacle_is_unknown(world, contact.obstacle), out);
        return;
    }
    json_begin_object("obstacle", out);
    json_write_text("kind", "link", out);
    json_write_integer("link", contact.other_link, out);
    json_end_object(out);
}

static void write_fault(const ArmFault *fault, const ArmChecker *checker, const ArmView *view, Buffer *out) {
    bool names_obstacle = fault_names_obstacle(fault->kind);
    char detail[FAULT_DETAIL_BYTES];
    arm_fault_describe(checker, fault, detail);
    json_begin_object("fault", out);
    json_write_text("kind", fault_kind_name(fault->kind), out);
    joints_write("pose", view, &fault->state, out);
    json_write_decimal("distance", fault->distance, 6, out);
    json_write_integer("step", fault->step, out);
    if (fault->kind == FAULT_WAYPOINT_MISSED) json_write_integer("waypoint", fault->waypoint, out);
    if (names_obstacle) {
        write_contact(fault->contact, checker->world, out);
    } else {
        json_write_integer("joint", fault->joint, out);
    }
    json_write_decimal("size", fault->size, 9, out);
    json_write_decimal("limit", fault->limit, 9, out);
    json_write_text("unit", names_obstacle ? "metres" : "radians", out);
    json_write_text("detail", detail, out);
    json_end_object(out);
}

void arm_verdict_write(const ArmVerdict *verdict, const ArmChecker *checker, const ArmView *view,
                       Buffer *out) {
    bool valid = verdict->fault.kind == FAULT_NONE;
    json_write_flag("valid", valid, out);
    if (valid) {
        json_write_text("fault", NULL, out);
    } else {
        write_fault(&verdict->fault, checker, view, out);
    }
    arm_verdict_write_measures(verdict, out);
}

void arm_verdict_write_measures(const ArmVerdict *verdict, Buffer *out) {
    json_begin_object("criteria", out);
    criterion_write(fault_kind_name(FAULT_COLLISION), verdict->overlap, out);
    if (verdict->margin.limit > 0) criterion_write(fault_kind_name(FAULT_MARGIN), verdict->margin, out);
    criterion_write(fault_kind_name(FAULT_JOINT_LIMIT), verdict->joint_limit, out);
    criterion_write(fault_kind_name(FAULT_START_MISSED), verdict->start, out);
    criterion_write(fault_kind_name(FAULT_GOAL_MISSED), verdict->goal, out);
    json_end_object(out);
    json_write_decimal("length", verdict->length, 9, out);
    json_write_decimal("least_clearance", verdict->least_clearance, 6, out);
}
