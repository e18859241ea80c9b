// Reads the request for a Wildfire match: its rules, and its world or the options to generate one.
#include "server/games/wildfire/codec.h"

#include "engine/game/wildfire/rules.h"
#include "server/games/setup_request.h"
#include "server/json/writer.h"

typedef struct Settings {
    GeneratorOptions generator;
    WildfireRules rules;
} Settings;

static bool make_world(const SetupRequest *request, const FieldTable *table, Settings *settings, Scene *scene,
                       ValidationError *error) {
    if (!rules_read(table, request->document, settings, error) ||
        !setup_request_read_world(request, (WorldContext){0}, scene, error))
        return false;
    if (scene->world) return scene_move_to_origin(scene, false);
    scene->world = generate_wildfire_field(settings->generator);
    return scene->world != NULL;
}

static const MatchSetup *make_setup(const SetupRequest *request, const FieldTable *table, Settings *settings,
                                    const World *world, ValidationError *error) {
    // The default starts depend on the world, so the defaults are known only now. Read the rules again to
    // override them.
    wildfire_game.default_rules(world, &settings->rules);
    rules_read(table, request->document, settings, error);
    const json_t *rules = json_object_get(request->document, "rules");
    MovableStarts movable = {.truck = !field_is_given(rules, "truck_start"),
                             .wumpus = !field_is_given(rules, "wumpus_start")};
    if (field_is_given(request->document, "world") &&
        !wildfire_place_starts(&settings->rules, world, movable, request->arena))
        return NULL;
    return setup_from_rules(&wildfire_game, &settings->rules, world, request->seed, error);
}

const MatchSetup *wildfire_read_setup(const SetupRequest *request, Buffer *echo, ValidationError *error) {
    FieldTable table = {.count = 0};
    if (setup_request_has_generator(request))
        field_table_add_generator(&table, offsetof(Settings, generator));
    field_table_add_rules(&table, &wildfire_game, offsetof(Settings, rules));

    Settings settings = {.generator = wildfire_field_defaults(request->seed)};
    Scene scene = {0};
    const MatchSetup *setup = make_world(request, &table, &settings, &scene, error)
                                  ? make_setup(request, &table, &settings, scene.world, error)
                                  : NULL;
    scene_free(&scene);
    if (!setup) return NULL;
    setup_request_echo_seed(request, request->seed, echo);
    json_write_key("rules", echo);
    fields_write(table.fields, &settings, echo);
    return setup;
}
