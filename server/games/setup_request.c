#include "server/games/setup_request.h"

#include <assert.h>
#include <string.h>

#include "server/json/writer.h"
#include "server/motion/geometry_json.h"
#include "server/worlds/world_request.h"

// Every reader of a match is sent its world.
enum { MAX_GENERATED_SIDE = 200, MATCH_MAX_CELLS = 1 << 20, MATCH_MAX_VERTICES = 20000 };

static void add(FieldTable *form, Field field) {
    assert(form->count + 1 < RULE_FORM_MAX_FIELDS);
    form->fields[form->count++] = field;
}

void field_table_add(FieldTable *form, const Field *fields) {
    for (const Field *field = fields; field->name; field++) add(form, *field);
}

void rule_form_add_game(FieldTable *form, const Game *game, size_t offset) {
    static const FieldType *const types[] = {
        [RULE_NUMBER] = &field_number, [RULE_INTEGER] = &field_int, [RULE_BOOLEAN] = &field_flag,
        [RULE_POSE] = &field_pose,     [RULE_CELL] = &field_cell,
    };
    for (const Rule *rule = game->rule_table; rule->name; rule++)
        add(form, (Field){rule->name, types[rule->kind], offset + rule->offset, .min = rule->min,
                          .max = rule->max});
}

void field_table_add_generator(FieldTable *form, size_t offset) {
    field_table_add(form, (const Field[]){
                              {"columns", &field_int, offset + offsetof(FieldOptions, columns),
                               .min = FIELD_MIN_SIDE, .max = MAX_GENERATED_SIDE},
                              {"rows", &field_int, offset + offsetof(FieldOptions, rows),
                               .min = FIELD_MIN_SIDE, .max = MAX_GENERATED_SIDE},
                              {"cell_size", &field_number, offset + offsetof(FieldOptions, cell_size),
                               .min = 1, .max = 50, .unit = "metres"},
                              {"density", &field_number, offset + offsetof(FieldOptions, density),
                               .max = FIELD_MAX_DENSITY},
                              {0},
                          });
}

void setup_request_echo_seed(const SetupRequest *request, uint64_t used, Buffer *echo) {
    const json_t *given = json_object_get(request->document, "world_seed");
    if (setup_request_has_generator(request))
        json_write_integer("world_seed",
                           json_is_number(given) ? (int64_t)json_number_value(given) : (int64_t)used, echo);
}

bool rule_form_read(const FieldTable *form, const json_t *document, void *target, ValidationError *error) {
    return !field_is_given(document, "rules") ||
           fields_read(form->fields, json_object_get(document, "rules"), target, error) ||
           error_in_field(error, "rules");
}

const MatchSetup *rule_form_settle(const Game *game, const void *rules, const World *world, uint64_t seed,
                                   ValidationError *error) {
    RuleViolation refusal;
    if (game_validate_rules(game, rules, world, &refusal)) return setup_create(game, rules, world, seed);
    error_set(error, "\"%s\": %s.", refusal.field, refusal.reason);
    error_in_field(error, refusal.field);
    if (strcmp(refusal.field, "world") != 0) error_in_field(error, "rules");
    return NULL;
}

bool world_fits_a_match(const World *world, ValidationError *error) {
    return (grid_cell_count(&world->grid) <= MATCH_MAX_CELLS && world->vertex_count <= MATCH_MAX_VERTICES) ||
           error_set(error, "A match's world has up to %d cells or %d vertices. Plans take larger ones.",
                     MATCH_MAX_CELLS, MATCH_MAX_VERTICES);
}

bool setup_request_read_world(const SetupRequest *request, const Vehicle *vehicle, Slot slot, Scene *scene,
                              ValidationError *error) {
    if (!field_is_given(request->document, "world")) return true;
    WorldContext context = {request->stored, vehicle, slot};
    return (world_request_read(json_object_get(request->document, "world"), context, scene, error) &&
            world_fits_a_match(scene->world, error)) ||
           error_in_field(error, "world");
}
