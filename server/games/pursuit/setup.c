// Reads the request for a match of Pursuit: its preset and rules, and its world or the options to generate
// one.
//
// The field, the places, the chasers and each teleport have seeds of their own, which are hashes of the
// match's seed. So what a robot has seen of one tells it nothing of the others.
#include "server/games/pursuit/codec.h"

#include <string.h>

#include "engine/game/pursuit/placement.h"
#include "engine/game/pursuit/pursuit.h"
#include "server/games/setup_request.h"
#include "server/json/writer.h"
#include "server/support/secret.h"
#include "server/worlds/world_json.h"

typedef struct Settings {
    PursuitGenerator generator;
    PursuitRules rules;
} Settings;

#define AT(member) offsetof(Settings, member)

static const Field preset_field[] = {
    {"preset", &field_choice, AT(rules.preset), .choices = CHOICES(PURSUIT_PRESET_NAMES)},
    {0},
};

// The fields of a preset's rules. It has either a goal or a route.
static FieldTable list_fields(PursuitPreset preset, bool has_generator, bool has_chasers) {
    FieldTable table = {.count = 0}, rules = {.count = 0};
    field_table_add(&table, preset_field);
    if (has_generator) {
        field_table_add_generator(&table, AT(generator.field));
        field_table_add(&table, (const Field[]){{"max_cost", &field_int, AT(generator.max_cost), .min = 1,
                                                 .max = PURSUIT_MAX_GENERATED_COST},
                                                {0}});
    }
    field_table_add(
        &table,
        (const Field[]){{"chasers", &field_int, AT(generator.chasers), .max = PURSUIT_MAX_CHASERS}, {0}});
    field_table_add_rules(&rules, &pursuit_game, AT(rules));
    for (const Field *field = rules.fields; field->name; field++) {
        if (strcmp(field->name, preset == PURSUIT_INTERCEPT ? "goal" : "route") != 0 &&
            (has_chasers || strcmp(field->name, "chaser_starts") != 0))
            field_table_add(&table, (const Field[]){*field, {0}});
    }
    return table;
}

static bool has_rule(const SetupRequest *request, const char *name) {
    return field_is_given(json_object_get(request->document, "rules"), name);
}

static void clear_cells(Grid *grid, const Cell *cells, int count) {
    for (int i = 0; i < count; i++)
        if (grid_contains(grid, cells[i])) grid->cells[grid_index(grid, cells[i])] = CELL_FREE;
}

// The cells that the request names are kept free.
static World *generate_world(const SetupRequest *request, const Settings *settings) {
    GeneratorOptions options = settings->generator.field;
    options.seed = secret_derive_seed(request->seed, "field", 0);
    World *world = pursuit_generate_field(options, settings->generator.max_cost);
    if (!world) return NULL;
    const PursuitRules *rules = &settings->rules;
    clear_cells(&world->grid, &rules->start, has_rule(request, "start"));
    clear_cells(&world->grid, &rules->goal, has_rule(request, "goal"));
    clear_cells(&world->grid, rules->route.cells, rules->route.count);
    clear_cells(&world->grid, rules->chaser_starts.cells, rules->chaser_starts.count);
    return world;
}

static bool read_rules(const SetupRequest *request, const FieldTable *table, Settings *settings,
                       ValidationError *error) {
    return rules_read(table, request->document, settings, error) &&
           rules_read_lists(&pursuit_game, request, &settings->rules, error);
}

static bool make_world(const SetupRequest *request, const FieldTable *table, Settings *settings, Scene *scene,
                       ValidationError *error) {
    if (!read_rules(request, table, settings, error) ||
        !setup_request_read_world(request, (WorldContext){0}, scene, error))
        return false;
    if (scene->world) return scene_move_to_origin(scene, true);
    scene->world = generate_world(request, settings);
    return scene->world != NULL;
}

static bool place(const SetupRequest *request, Settings *settings, const World *world,
                  RuleViolation *violation) {
    PursuitRules *rules = &settings->rules;
    bool has_starts = has_rule(request, "chaser_starts");
    if (has_starts && has_rule(request, "chasers") &&
        settings->generator.chasers != rules->chaser_starts.count)
        return report_violation(violation, "chasers",
                                "is %d, but \"chaser_starts\" has %d cells. Give only one of them",
                                settings->generator.chasers, rules->chaser_starts.count);
    Placement placement = {.start = !has_rule(request, "start"),
                           .destination = !has_rule(request, "goal") && !has_rule(request, "route"),
                           .chasers = has_starts ? 0 : settings->generator.chasers,
                           .seed = secret_derive_seed(request->seed, "places", 0),
                           .chaser_seed = secret_derive_seed(request->seed, "chasers", 0)};
    return pursuit_world_fits(rules, world, violation) &&
           pursuit_place(rules, &world->grid, placement, request->arena, violation);
}

static const MatchSetup *make_setup(const SetupRequest *request, const FieldTable *table, Settings *settings,
                                    const World *world, ValidationError *error) {
    // The default duration depends on the world, so the defaults are known only now. Read the rules again.
    PursuitRules *rules = &settings->rules;
    *rules = pursuit_preset_rules(rules->preset, world);
    if (!read_rules(request, table, settings, error)) return NULL;
    if (!has_rule(request, "duration"))
        rules->duration = rules->tick * (rules->route.count > 1 ? rules->route.count - 1 : rules->duration);
    for (int i = 0; i < rules->teleports; i++)
        rules->teleport_draws[i] = secret_derive_seed(request->seed, "teleport", i);

    RuleViolation violation = {0};
    if (place(request, settings, world, &violation))
        return setup_from_rules(&pursuit_game, rules, world, request->seed, error);
    if (violation.field) error_from_rules(&violation, error);
    return NULL;
}

static void write_rules(const PursuitRules *rules, PursuitGenerator generator, bool has_generator,
                        bool has_chasers, Buffer *out) {
    FieldTable table = list_fields(rules->preset, has_generator, has_chasers);
    generator.chasers = rules->chaser_starts.count;
    json_write_key("rules", out);
    fields_write(table.fields, &(Settings){generator, *rules}, out);
}

const MatchSetup *pursuit_read_setup(const SetupRequest *request, Buffer *echo, ValidationError *error) {
    // The other fields and their defaults depend on the preset, so it is read first.
    Settings settings = {0};
    if (!field_read(preset_field, json_object_get(request->document, "rules"), &settings, error)) {
        error_in_field(error, "rules");
        return NULL;
    }
    settings.generator = pursuit_preset_generator(settings.rules.preset);
    bool has_generator = setup_request_has_generator(request);
    FieldTable table = list_fields(settings.rules.preset, has_generator, true);

    Scene scene = {0};
    const MatchSetup *setup = make_world(request, &table, &settings, &scene, error)
                                  ? make_setup(request, &table, &settings, scene.world, error)
                                  : NULL;
    scene_free(&scene);
    if (!setup) return NULL;
    setup_request_echo_seed(request, request->seed, echo);
    write_rules(pursuit_rules(setup), settings.generator, has_generator, true, echo);
    return setup;
}

void pursuit_write_rules(const MatchSetup *setup, Buffer *out) {
    write_rules(pursuit_rules(setup), (PursuitGenerator){0}, false, true, out);
}

void pursuit_write_grid(const Grid *grid, Buffer *out) {
    world_write(&(World){.grid = *grid}, true, out);
}

// In fog, the world has its size, and all of its cells are unknown.
void pursuit_write_veiled_setup(const MatchSetup *setup, Buffer *rules, Buffer *world) {
    bool has_fog = pursuit_rules(setup)->sight > 0;
    write_rules(pursuit_rules(setup), (PursuitGenerator){0}, false, !has_fog, rules);
    Grid grid = setup->world->grid;
    uint8_t *unknown = has_fog ? malloc((size_t)grid_cell_count(&grid)) : NULL;
    if (has_fog && !unknown) {
        world->failed = true;
        return;
    }
    if (has_fog) {
        grid.cells = memset(unknown, CELL_UNKNOWN, (size_t)grid_cell_count(&grid));
        grid.costs = NULL;
    }
    json_write_key("world", world);
    pursuit_write_grid(&grid, world);
    free(unknown);
}
