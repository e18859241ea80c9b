#include "server/class/assignment.h"

#include "engine/game/wildfire/wildfire.h"
#include "server/codec/moment.h"
#include "server/codec/question.h"
#include "server/codec/rule_form.h"
#include "server/codec/scene_json.h"
#include "server/codec/values.h"
#include "server/codec/vehicle_json.h"
#include "server/codec/world_request.h"

#define AT(member) offsetof(Assignment, member)

const Field heading_fields[] = {
    {"title", &field_text, offsetof(Heading, title), .min = 1, .max = 200},
    {"deadline", &field_moment, .offset = offsetof(Heading, deadline)},
    {"attempts", &field_int, offsetof(Heading, attempts), .min = 1, .max = 100},
    {"aliases", &field_flag, .offset = offsetof(Heading, aliases)},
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
    ALLOWANCE_FIELDS(AT(allowance)),
    {0},
};

static RuleForm form_of(const Assignment *assignment) {
    RuleForm form = {.count = 0};
    rule_form_add(&form, common_fields);
    rule_form_add(&form, assignment_takes_paths(assignment) ? path_fields : seat_fields);
    return form;
}

static bool check_items(const json_t *array, const char *name, const Field *item, void *slot,
                        Complaint *complaint) {
    for (size_t i = 0; i < json_array_size(array); i++) {
        if (item->type->read(item, json_array_get(array, i), slot, complaint)) continue;
        complaint_within_item(complaint, i);
        return complaint_within(complaint, name);
    }
    return true;
}

static bool check_agent(const Assignment *assignment, int seat, const char *field, const char *name,
                        Complaint *complaint) {
    if (game_find_agent(assignment->codec->game, seat, name)) return true;
    complain(complaint, "\"%s\" must be a built-in agent, such as \"classic\" or \"expert\", not \"%s\".",
             field, name);
    return complaint_within(complaint, field);
}

static bool check(const Assignment *assignment, Complaint *complaint) {
    const char *id = NULL;
    Vehicle vehicle;
    double weight = 0;
    for (int i = 0; i < CREDIT_COUNT; i++) weight += assignment->weights[i];
    if (weight <= 0) {
        complain(complaint, "At least one of the \"weights\" must be more than 0.");
        return complaint_within(complaint, "weights");
    }
    return check_items(assignment->worlds, "worlds",
                       &(Field){"worlds", &field_text, .min = 1, .max = SCENE_ID_BYTES - 1}, (void *)&id,
                       complaint) &&
           check_items(assignment->vehicles, "vehicles", &(Field){"vehicles", .type = &field_vehicle},
                       &vehicle, complaint) &&
           (assignment_takes_paths(assignment) ||
            (check_agent(assignment, 1 - assignment->seat, "opponent", assignment->opponent, complaint) &&
             check_agent(assignment, assignment->seat, "reference", assignment->reference, complaint)));
}

static bool read_heading(const json_t *document, Heading *heading, Complaint *complaint) {
    *heading = (Heading){.attempts = 3};
    for (const Field *field = heading_fields; field->name; field++) {
        Field wanted = *field;
        wanted.required = field == heading_fields;
        if (!field_read(&wanted, document, heading, complaint)) return false;
    }
    return true;
}

bool assignment_read(const json_t *document, Assignment *assignment, Heading *heading, Complaint *complaint) {
    *assignment = (Assignment){.problems = 5,
                               .practice_problems = 10,
                               .tolerance = DEFAULT_TOLERANCE,
                               .weights = {30, 20, 15, 15, 20},
                               .seat = SEAT_TRUCK,
                               .opponent = "classic",
                               .reference = "classic",
                               .allowance = USUAL_ALLOWANCE};
    if (!field_read(&common_fields[0], document, assignment, complaint)) return false;
    RuleForm form = form_of(assignment);
    for (const Field *field = heading_fields; field->name; field++)
        rule_form_add(&form, (const Field[]){{field->name, &field_ignored, .offset = 0}, {0}});
    return fields_read(form.fields, document, assignment, complaint) && check(assignment, complaint) &&
           (!heading || read_heading(document, heading, complaint));
}

static void write_given(const char *key, const json_t *value, const char *otherwise, Buffer *out) {
    value_write_key(key, out);
    if (value)
        value_write_json(value, out);
    else
        buffer_text(out, otherwise);
}

void assignment_write(const Assignment *assignment, Buffer *out) {
    RuleForm form = form_of(assignment);
    buffer_char(out, '{');
    fields_write_members(form.fields, assignment, out);
    write_given("worlds", assignment->worlds, "[]", out);
    write_given("rules", assignment->rules, "{}", out);
    if (assignment_takes_paths(assignment)) write_given("vehicles", assignment->vehicles, "[\"car\"]", out);
    buffer_char(out, '}');
}
