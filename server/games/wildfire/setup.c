// Reads the request for a Wildfire match: its preset and rules, and its world or the options to generate one.
#include "server/games/wildfire/codec.h"

#include <string.h>

#include "engine/game/wildfire/rules.h"
#include "server/games/setup_request.h"
#include "server/json/writer.h"

typedef struct Settings {
    WildfirePreset preset;
    GeneratorOptions generator;
    WildfireRules rules;
} Settings;

static const Field preset_field[] = {
    {"preset", &field_choice, offsetof(Settings, preset), .choices = CHOICES(WILDFIRE_PRESET_NAMES)},
    {0},
};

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
    settings->rules = wildfire_preset_rules(settings->preset, world);
    settings->rules.random_wumpus = request->hides_agent;
    rules_read(table, request->document, settings, error);
    const json_t *rules = json_object_get(request->document, "rules");
    MovableStarts movable = {.truck = !field_is_given(rules, "truck_start"),
                             .wumpus = !field_is_given(rules, "wumpus_start")};
    if (field_is_given(request->document, "world") &&
        !wildfire_place_starts(&settings->rules, world, movable, request->arena))
        return NULL;
    return setup_from_rules(&wildfire_game, &settings->rules, world, request->seed, error);
}

// The first release lacks these two rules. A match that uses neither keeps the JSON that it had there.
static bool is_left_out(const SetupRequest *request, const Settings *settings, const char *name) {
    if (strcmp(name, "preset") == 0) return settings->preset == WILDFIRE_CLASSIC;
    return strcmp(name, "random_wumpus") == 0 && !settings->rules.random_wumpus && !request->has_secret_seed;
}

static void write_rules(const SetupRequest *request, const FieldTable *table, const Settings *settings,
                        Buffer *echo) {
    json_begin_object("rules", echo);
    for (const Field *field = table->fields; field->name; field++) {
        if (!is_left_out(request, settings, field->name))
            fields_write_members((const Field[]){*field, {0}}, settings, echo);
    }
    json_end_object(echo);
}

const MatchSetup *wildfire_read_setup(const SetupRequest *request, Buffer *echo, ValidationError *error) {
    // The other defaults depend on the preset, so it is read first.
    Settings settings = {.preset = WILDFIRE_CLASSIC};
    if (!field_read(preset_field, json_object_get(request->document, "rules"), &settings, error)) {
        error_in_field(error, "rules");
        return NULL;
    }
    settings.generator = wildfire_preset_field(settings.preset, request->seed);

    FieldTable table = {.count = 0};
    field_table_add(&table, preset_field);
    if (setup_request_has_generator(request))
        field_table_add_generator(&table, offsetof(Settings, generator));
    field_table_add_rules(&table, &wildfire_game, offsetof(Settings, rules));

    Scene scene = {0};
    const MatchSetup *setup = make_world(request, &table, &settings, &scene, error)
                                  ? make_setup(request, &table, &settings, scene.world, error)
                                  : NULL;
    scene_free(&scene);
    if (!setup) return NULL;
    setup_request_echo_seed(request, request->seed, echo);
    write_rules(request, &table, &settings, echo);
    return setup;
}
