#include "server/games/game_setups.h"

#include <string.h>

#include "engine/game/wildfire/rules.h"
#include "server/games/setup_request.h"
#include "server/json/writer.h"

typedef struct Settings {
    FieldOptions field;
    WildfireRules rules;
} Settings;

// Wildfire's poses and cells count from the field's own corner, wherever its map lies.
static bool move_to_origin(Scene *scene) {
    const Grid *grid = &scene->world->grid;
    if (!world_is_grid(scene->world)) return true;
    World *moved = world_create_grid(grid->columns, grid->rows, grid->cell_size);
    if (!moved) return false;
    memcpy(moved->grid.cells, grid->cells, (size_t)grid_cell_count(grid));
    world_release(scene->world);
    scene->world = moved;
    return true;
}

static bool make_world(const SetupRequest *request, const FieldTable *form, Settings *settings, Scene *scene,
                       ValidationError *error) {
    if (!rule_form_read(form, request->document, settings, error) ||
        !setup_request_read_world(request, NULL, 0, scene, error))
        return false;
    if (scene->world) return move_to_origin(scene);
    scene->world = generate_wildfire_field(settings->field);
    return scene->world != NULL;
}

static const MatchSetup *settle(const SetupRequest *request, const FieldTable *form, Settings *settings,
                                const World *world, ValidationError *error) {
    // The default starts depend on the world, so the rules are read a second time, over them.
    wildfire_game.default_rules(world, &settings->rules);
    rule_form_read(form, request->document, settings, error);
    const json_t *rules = json_object_get(request->document, "rules");
    MovableStarts movable = {.truck = !field_is_given(rules, "truck_start"),
                             .wumpus = !field_is_given(rules, "wumpus_start")};
    if (field_is_given(request->document, "world") &&
        !wildfire_place_starts(&settings->rules, world, movable, request->arena))
        return NULL;
    return rule_form_settle(&wildfire_game, &settings->rules, world, request->seed, error);
}

const MatchSetup *wildfire_read_setup(const SetupRequest *request, Buffer *echo, ValidationError *error) {
    FieldTable form = {.count = 0};
    if (setup_request_has_generator(request)) field_table_add_generator(&form, offsetof(Settings, field));
    rule_form_add_game(&form, &wildfire_game, offsetof(Settings, rules));

    Settings settings = {.field = wildfire_field_defaults(request->seed)};
    Scene scene = {0};
    const MatchSetup *setup = make_world(request, &form, &settings, &scene, error)
                                  ? settle(request, &form, &settings, scene.world, error)
                                  : NULL;
    scene_free(&scene);
    if (!setup) return NULL;
    setup_request_echo_seed(request, request->seed, echo);
    json_write_key("rules", echo);
    fields_write(form.fields, &settings, echo);
    return setup;
}
