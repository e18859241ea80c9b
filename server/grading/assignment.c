#include "server/grading/assignment.h"

#include <ctype.h>
#include <string.h>

#include "server/games/setup_request.h"
#include "server/json/time_field.h"
#include "server/json/writer.h"
#include "server/plans/plan_options.h"
#include "server/worlds/scene_json.h"

static const AssignmentKind *const KINDS[] = {&wildfire_assignment, &valet_assignment, &grid_assignment,
                                              &arm_assignment, &pursuit_assignment};

enum { KIND_COUNT = sizeof KINDS / sizeof *KINDS };

const AssignmentKind *assignment_kind_of_game(const GameCodec *game) {
    for (int i = 0; i < KIND_COUNT; i++)
        if (KINDS[i]->game == game) return KINDS[i];
    return NULL;
}

// The name appears in commands that students copy, so it has nothing that a shell reads specially.
static bool read_file_name(const Field *field, const json_t *value, void *slot, ValidationError *error) {
    const char *name = json_is_string(value) ? json_string_value(value) : "";
    bool is_plain = isalnum((unsigned char)*name);
    for (const char *at = name; *at; at++) is_plain &= isalnum((unsigned char)*at) || strchr("._-", *at);
    return is_plain ? field_text.read(field, value, slot, error) : field_refuse(field, value, error);
}

static void describe_file_name(const Field *field, ValidationError *error) {
    error_append(error,
                 "a name such as planner.py, of up to %g letters, digits, dots, dashes and underscores",
                 field->max);
}

static const FieldType field_file_name = {read_file_name, NULL, describe_file_name};

const Field assignment_info_fields[] = {
    {"title", &field_text, offsetof(AssignmentInfo, title), .min = 1, .max = 200},
    {"deadline", &field_time, .offset = offsetof(AssignmentInfo, deadline)},
    {"attempts", &field_int, offsetof(AssignmentInfo, attempts), .min = 1, .max = 100},
    {"aliases", &field_flag, .offset = offsetof(AssignmentInfo, aliases)},
    {"handout", &field_text, offsetof(AssignmentInfo, handout), .max = ASSIGNMENT_MAX_TEXT_BYTES},
    {"release", &field_time, .offset = offsetof(AssignmentInfo, release)},
    {"late_hours", &field_number, offsetof(AssignmentInfo, late_hours), .max = 365 * 24},
    {"late_penalty", &field_number, offsetof(AssignmentInfo, late_penalty), .max = 100, .unit = "percent"},
    {"weight", &field_number, offsetof(AssignmentInfo, weight), .max = 1000},
    {"report_weight", &field_number, offsetof(AssignmentInfo, report_weight), .max = 100, .unit = "percent"},
    {"starter", &field_text, offsetof(AssignmentInfo, starter), .max = ASSIGNMENT_MAX_TEXT_BYTES},
    {"starter_name", &field_file_name, offsetof(AssignmentInfo, starter_name), .min = 1, .max = 64},
    {0},
};

#define AT(member) offsetof(Assignment, member)

static const Field common_fields[] = {
    {"kind", &field_ignored, .offset = 0}, // read first, by read_kind
    {"game", &field_ignored, .offset = 0},
    {"submit", &field_choice, AT(submit),
     .choices = CHOICES([SUBMIT_ANSWERS] = "answers", [SUBMIT_PROGRAM] = "program")},
    {"cpu_seconds", &field_number, AT(cpu_seconds), .min = 0.1, .max = PROGRAM_MAX_CPU_SECONDS},
    {"memory_mb", &field_int, AT(memory_mb), .min = PROGRAM_MIN_MEMORY_MB, .max = PROGRAM_MAX_MEMORY_MB},
    {"scoring", &field_int, AT(scoring), .min = SCORING_FIRST, .max = SCORING_NEWEST},
    {"allowance", &field_number, AT(allowance), .min = 1, .max = 10},
    {"workbench_planner", &field_planner, .offset = AT(workbench_planner)},
    {"problems", &field_int, AT(problems), .max = ASSIGNMENT_MAX_PROBLEMS},
    {"practice_problems", &field_int, AT(practice_problems), .min = 1, .max = ASSIGNMENT_MAX_PROBLEMS},
    {"worlds", &field_array, AT(worlds), .max = ASSIGNMENT_MAX_WORLDS, .unit = "ids of stored worlds"},
    {"rules", &field_json, .offset = AT(rules)},
    {0},
};

static FieldTable fields_of(const AssignmentKind *kind) {
    FieldTable form = {.count = 0};
    field_table_add(&form, common_fields);
    field_table_add(&form, kind->fields);
    return form;
}

// "game" is the older name of "kind".
static const AssignmentKind *read_kind(const json_t *document, ValidationError *error) {
    const char *names[KIND_COUNT + 1] = {0};
    for (int i = 0; i < KIND_COUNT; i++) names[i] = KINDS[i]->name;
    int game = -1;
    if (!field_read(&(Field){"game", &field_choice, .choices = names}, document, &game, error)) return NULL;
    int kind = game;
    if (!field_read(&(Field){"kind", &field_choice, .choices = names, .required = game < 0}, document, &kind,
                    error))
        return NULL;
    if (game < 0 || game == kind) return KINDS[kind];
    error_set(error, "\"game\" is another name for \"kind\", but the two differ. Leave \"game\" out.");
    error_in_field(error, "game");
    return NULL;
}

static bool read_info(const json_t *document, Submit submit, AssignmentInfo *info, ValidationError *error) {
    *info = (AssignmentInfo){.attempts = submit == SUBMIT_PROGRAM ? DEFAULT_UPLOADS : DEFAULT_ATTEMPTS,
                             .weight = 1};
    for (const Field *field = assignment_info_fields; field->name; field++) {
        Field wanted = *field;
        wanted.required = strcmp(field->name, "title") == 0;
        if (!field_read(&wanted, document, info, error)) return false;
    }
    return true;
}

bool assignment_read(const json_t *document, Assignment *assignment, AssignmentInfo *info,
                     ValidationError *error) {
    const AssignmentKind *kind = read_kind(document, error);
    if (!kind) return false;
    *assignment = (Assignment){kind,
                               .problems = 5,
                               .practice_problems = 10,
                               .cpu_seconds = 10,
                               .memory_mb = 1024,
                               .allowance = 1,
                               .scoring = info ? SCORING_NEWEST : SCORING_FIRST};
    // A kind's defaults may depend on the rules.
    if (!field_read(&(Field){"rules", &field_json, .offset = AT(rules)}, document, assignment, error))
        return false;
    kind->set_defaults(assignment);

    FieldTable form = fields_of(kind);
    for (const Field *field = assignment_info_fields; field->name; field++)
        field_table_add(&form, (const Field[]){{field->name, &field_ignored, .offset = 0}, {0}});
    const char *world_id = NULL;
    return fields_read(form.fields, document, assignment, error) &&
           field_check_items(&(Field){"worlds", &field_text, .min = 1, .max = SCENE_ID_BYTES - 1},
                             assignment->worlds, (void *)&world_id, error) &&
           kind->validate(assignment, error) &&
           (!info || read_info(document, assignment->submit, info, error));
}

void assignment_write(const Assignment *assignment, Buffer *out) {
    FieldTable form = fields_of(assignment->kind);
    json_begin_object(NULL, out);
    json_write_text("kind", assignment->kind->name, out);
    json_write_text("game", assignment->kind->name, out);
    fields_write_members(form.fields, assignment, out);
    if (assignment->workbench_planner)
        json_write_text("workbench_planner", assignment->workbench_planner->name, out);
    json_write_tree_or("worlds", assignment->worlds, "[]", out);
    json_write_tree_or("rules", assignment->rules, "{}", out);
    if (assignment->kind->write_settings) assignment->kind->write_settings(assignment, out);
    json_end_object(out);
}
