// Reads the "rules" and the "world" of a match request.
#include "server/games/setup_request.h"

#include <assert.h>
#include <string.h>

#include "server/json/writer.h"
#include "server/motion/geometry_json.h"

// These are lower than the limits for a plan, because the whole world is sent to everyone who watches a
// match.
enum { MAX_GENERATED_SIDE = 200, MATCH_MAX_CELLS = 1 << 20, MATCH_MAX_VERTICES = 20000 };

static void add(FieldTable *table, Field field) {
    assert(table->count + 1 < FIELD_TABLE_MAX_FIELDS);
    table->fields[table->count++] = field;
}

void field_table_add(FieldTable *table, const Field *fields) {
    for (const Field *field = fields; field->name; field++) add(table, *field);
}

// A field's reader has no arena, so this one only checks the length. rules_read_lists reads the cells.
static bool check_list(const Field *field, const json_t *value, void *slot, ValidationError *error) {
    (void)slot;
    const json_t *array = NULL;
    return field_array.read(field, value, (void *)&array, error);
}

static void write_list(const Field *field, const void *slot, Buffer *out) {
    (void)field;
    const CellArray *list = slot;
    cell_list_write(NULL, list->cells, list->count, out);
}

static void describe_list(const Field *field, ValidationError *error) {
    field_array.describe(field, error);
}

static const FieldType field_cell_list = {check_list, write_list, describe_list};

void field_table_add_rules(FieldTable *table, const Game *game, size_t offset) {
    static const FieldType *const types[] = {
        [RULE_NUMBER] = &field_number, [RULE_INTEGER] = &field_int, [RULE_BOOLEAN] = &field_flag,
        [RULE_POSE] = &field_pose,     [RULE_CELL] = &field_cell,   [RULE_CELLS] = &field_cell_list,
    };
    for (const Rule *rule = game->rule_table; rule->name; rule++)
        add(table,
            (Field){rule->name, types[rule->kind], offset + rule->offset, .min = rule->min, .max = rule->max,
                    .unit = rule->kind == RULE_CELLS ? "cells [column, row]" : NULL});
}

void field_table_add_generator(FieldTable *table, size_t offset) {
    field_table_add(table, (const Field[]){
                               {"columns", &field_int, offset + offsetof(GeneratorOptions, columns),
                                .min = GENERATOR_MIN_SIDE, .max = MAX_GENERATED_SIDE},
                               {"rows", &field_int, offset + offsetof(GeneratorOptions, rows),
                                .min = GENERATOR_MIN_SIDE, .max = MAX_GENERATED_SIDE},
                               {"cell_size", &field_number, offset + offsetof(GeneratorOptions, cell_size),
                                .min = 1, .max = 50, .unit = "metres"},
                               {"density", &field_number, offset + offsetof(GeneratorOptions, density),
                                .max = GENERATOR_MAX_DENSITY},
                               {0},
                           });
}

void setup_request_echo_seed(const SetupRequest *request, uint64_t used, Buffer *echo) {
    const json_t *given = json_object_get(request->document, "world_seed");
    if (setup_request_has_generator(request))
        json_write_integer("world_seed",
                           json_is_number(given) ? (int64_t)json_number_value(given) : (int64_t)used, echo);
}

bool rules_read(const FieldTable *table, const json_t *document, void *target, ValidationError *error) {
    return !field_is_given(document, "rules") ||
           fields_read(table->fields, json_object_get(document, "rules"), target, error) ||
           error_in_field(error, "rules");
}

bool rules_read_lists(const Game *game, const SetupRequest *request, void *rules, ValidationError *error) {
    const json_t *given = json_object_get(request->document, "rules");
    for (const Rule *rule = game->rule_table; rule->name; rule++) {
        if (rule->kind != RULE_CELLS || !field_is_given(given, rule->name)) continue;
        const json_t *array = json_object_get(given, rule->name);
        CellArray *list = (void *)((char *)rules + rule->offset);
        *list = (CellArray){cell_list_read(rule->name, array, request->arena, error),
                            (int)json_array_size(array)};
        if (list->cells) continue;
        error_in_field(error, rule->name);
        return error_in_field(error, "rules");
    }
    return true;
}

void error_from_rules(const RuleViolation *violation, ValidationError *error) {
    error_from_violation(violation, error);
    if (strcmp(violation->field, "world") != 0) error_in_field(error, "rules");
}

const MatchSetup *setup_from_rules(const Game *game, const void *rules, const World *world, uint64_t seed,
                                   ValidationError *error) {
    RuleViolation violation;
    if (game_validate_rules(game, rules, world, &violation)) return setup_create(game, rules, world, seed);
    error_from_rules(&violation, error);
    return NULL;
}

bool world_fits_a_match(const World *world, ValidationError *error) {
    return (grid_cell_count(&world->grid) <= MATCH_MAX_CELLS && world->vertex_count <= MATCH_MAX_VERTICES) ||
           error_set(error, "A match's world has up to %d cells or %d vertices. Plans take larger ones.",
                     MATCH_MAX_CELLS, MATCH_MAX_VERTICES);
}

bool setup_request_read_world(const SetupRequest *request, WorldContext context, Scene *scene,
                              ValidationError *error) {
    if (!field_is_given(request->document, "world")) return true;
    context.stored = request->stored;
    return (world_request_read(json_object_get(request->document, "world"), context, scene, error) &&
            world_fits_a_match(scene->world, error)) ||
           error_in_field(error, "world");
}

bool scene_move_to_origin(Scene *scene, bool keeps_costs) {
    const Grid *grid = &scene->world->grid;
    if (!world_is_grid(scene->world)) return true;
    World *moved = world_create_grid(grid->columns, grid->rows, grid->cell_size);
    if (!moved) return false;
    memcpy(moved->grid.cells, grid->cells, (size_t)grid_cell_count(grid));
    bool has_memory = true;
    for (int i = 0; keeps_costs && grid->costs && has_memory && i < grid_cell_count(grid); i++)
        has_memory = world_set_cost(moved, grid_cell(grid, i), grid->costs[i]);
    world_release(scene->world);
    scene->world = moved;
    return has_memory;
}
