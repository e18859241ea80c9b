#include "server/grading/assignment.h"

#include <string.h>

#include "engine/game/wildfire/wildfire.h"
#include "server/games/setup_request.h"
#include "server/json/time_field.h"
#include "server/json/writer.h"
#include "server/motion/vehicle_json.h"
#include "server/plans/plan_request.h"
#include "server/worlds/scene_json.h"
#include "server/worlds/world_request.h"

#define AT(member) offsetof(Assignment, member)

const Field assignment_info_fields[] = {
    {"title", &field_text, offsetof(AssignmentInfo, title), .min = 1, .max = 200},
    {"deadline", &field_time, .offset = offsetof(AssignmentInfo, deadline)},
    {"attempts", &field_int, offsetof(AssignmentInfo, attempts), .min = 1, .max = 100},
    {"aliases", &field_flag, .offset = offsetof(AssignmentInfo, aliases)},
    {0},
};

#define WEIGHT_FIELD(name, kind)                                                                             \
    { name, &field_number, (kind) * sizeof(double), .max = 1000 }

const Field weight_fields[] = {
    WEIGHT_FIELD("collision_free", CREDIT_COLLISION_FREE),
    WEIGHT_FIELD("drivable", CREDIT_DRIVABLE),
    WEIGHT_FIELD("position", CREDIT_POSITION),
    WEIGHT_FIELD("heading", CREDIT_HEADING),
    WEIGHT_FIELD("length", CREDIT_LENGTH),
    {0},
};

static const Field common_fields[] = {
    {"game", &field_game, AT(codec), .required = true},
    {"problems", &field_int, AT(problems), .max = ASSIGNMENT_MAX_PROBLEMS},
    {"practice_problems", &field_int, AT(practice_problems), .min = 1, .max = ASSIGNMENT_MAX_PROBLEMS},
    {"worlds", &field_array, AT(worlds), .max = ASSIGNMENT_MAX_WORLDS, .unit = "ids of stored worlds"},
    {"rules", &field_json, .offset = AT(rules)},
    {0},
};

static const Field path_fields[] = {
    {"vehicles", &field_array, AT(vehicles), .min = 1, .max = 16, .unit = "vehicles"},
    SLOT_FIELD(AT(slot)),
    {"tolerance", &field_object, AT(tolerance), .fields = tolerance_fields},
    {"weights", &field_object, AT(weights), .fields = weight_fields},
    {0},
};

static const Field seat_fields[] = {
    {"seat", &field_choice, AT(seat), .choices = CHOICES([SEAT_WUMPUS] = "wumpus", [SEAT_TRUCK] = "truck")},
    {"opponent", &field_text, AT(opponent), .min = 1, .max = 40},
    {"reference", &field_text, AT(reference), .min = 1, .max = 40},
    TIME_LIMIT_FIELDS(AT(time_limits)),
    {0},
};

static FieldTable form_of(const Assignment *assignment) {
    FieldTable form = {.count = 0};
    field_table_add(&form, common_fields);
    field_table_add(&form, assignment_takes_paths(assignment) ? path_fields : seat_fields);
    return form;
}

static bool check_items(const json_t *array, const char *name, const Field *item, void *slot,
                        ValidationError *error) {
    for (size_t i = 0; i < json_array_size(array); i++) {
        if (item->type->read(item, json_array_get(array, i), slot, error)) continue;
        error_in_item(error, i);
        return error_in_field(error, name);
    }
    return true;
}

static bool check_agent(const Assignment *assignment, int seat, const char *field, const char *name,
                        ValidationError *error) {
    if (game_find_agent(assignment->codec->game, seat, name)) return true;
    error_set(error, "\"%s\" must be a built-in agent, such as \"classic\" or \"expert\", not \"%s\".", field,
              name);
    return error_in_field(error, field);
}

static bool check(const Assignment *assignment, ValidationError *error) {
    const char *id = NULL;
    Vehicle vehicle;
    double weight = 0;
    for (int i = 0; i < CREDIT_COUNT; i++) weight += assignment->weights[i];
    if (weight <= 0) {
        error_set(error, "At least one of the \"weights\" must be more than 0.");
        return error_in_field(error, "weights");
    }
    return check_items(assignment->worlds, "worlds",
                       &(Field){"worlds", &field_text, .min = 1, .max = SCENE_ID_BYTES - 1}, (void *)&id,
                       error) &&
           check_items(assignment->vehicles, "vehicles", &(Field){"vehicles", .type = &field_vehicle},
                       &vehicle, error) &&
           (assignment_takes_paths(assignment) ||
            (check_agent(assignment, 1 - assignment->seat, "opponent", assignment->opponent, error) &&
             check_agent(assignment, assignment->seat, "reference", assignment->reference, error)));
}

static bool read_info(const json_t *document, AssignmentInfo *info, ValidationError *error) {
    *info = (AssignmentInfo){.attempts = 3};
    for (const Field *field = assignment_info_fields; field->name; field++) {
        Field wanted = *field;
        wanted.required = field == assignment_info_fields;
        if (!field_read(&wanted, document, info, error)) return false;
    }
    return true;
}

bool assignment_read(const json_t *document, Assignment *assignment, AssignmentInfo *info,
                     ValidationError *error) {
    *assignment = (Assignment){.problems = 5,
                               .practice_problems = 10,
                               .tolerance = DEFAULT_TOLERANCE,
                               .weights = {30, 20, 15, 15, 20},
                               .seat = SEAT_TRUCK,
                               .opponent = "classic",
                               .reference = "classic",
                               .time_limits = DEFAULT_TIME_LIMITS};
    if (!field_read(&common_fields[0], document, assignment, error)) return false;
    FieldTable form = form_of(assignment);
    for (const Field *field = assignment_info_fields; field->name; field++)
        field_table_add(&form, (const Field[]){{field->name, &field_ignored, .offset = 0}, {0}});
    return fields_read(form.fields, document, assignment, error) && check(assignment, error) &&
           (!info || read_info(document, info, error));
}

static void write_given(const char *key, const json_t *value, const char *otherwise, Buffer *out) {
    if (value)
        json_write_tree(key, value, out);
    else
        json_write_raw(key, otherwise, strlen(otherwise), out);
}

void assignment_write(const Assignment *assignment, Buffer *out) {
    FieldTable form = form_of(assignment);
    json_begin_object(NULL, out);
    fields_write_members(form.fields, assignment, out);
    write_given("worlds", assignment->worlds, "[]", out);
    write_given("rules", assignment->rules, "{}", out);
    if (assignment_takes_paths(assignment)) write_given("vehicles", assignment->vehicles, "[\"car\"]", out);
    json_end_object(out);
}
