// Finds, generates or reads the world of a request.
#include "server/worlds/world_request.h"

#include "engine/game/pursuit/placement.h"
#include "server/motion/vehicle_json.h"
#include "server/support/secret.h"
#include "server/worlds/world_json.h"

typedef struct GeneratorRequest {
    int generator; // an index into `generators`
    int64_t seed;
    GeneratorOptions options;
    Vehicle vehicle;
    Slot slot;
} GeneratorRequest;

static bool generate_field(const GeneratorRequest *request, Scene *scene) {
    scene->world = generate_wildfire_field(request->options);
    return scene->world != NULL;
}

static bool generate_lot(const GeneratorRequest *request, Scene *scene) {
    return scene_generate_lot(scene, request->options, &request->vehicle, request->slot);
}

static GeneratorOptions terrain_defaults(uint64_t seed) {
    GeneratorOptions options = pursuit_preset_generator(PURSUIT_INTERCEPT).field;
    options.seed = seed;
    return options;
}

// The field of a match of `intercept` with the same seed.
static bool generate_terrain(const GeneratorRequest *request, Scene *scene) {
    GeneratorOptions options = request->options;
    options.seed = secret_derive_seed(options.seed, "field", 0);
    scene->world = pursuit_generate_field(options, pursuit_preset_generator(PURSUIT_INTERCEPT).max_cost);
    return scene->world != NULL;
}

// The table of generators. Each row: its name, its default options, and the function that fills a scene.
#define GENERATORS(X)                                                                                        \
    X("wildfire", wildfire_field_defaults, generate_field)                                                   \
    X("valet", valet_lot_defaults, generate_lot)                                                             \
    X("pursuit", terrain_defaults, generate_terrain)

#define GENERATOR_NAME(name, defaults, generate) name,
static const char *const generator_names[] = {GENERATORS(GENERATOR_NAME) NULL};

#define GENERATOR_ROW(name, defaults, generate) {defaults, generate},
static const struct {
    GeneratorOptions (*defaults)(uint64_t seed);
    bool (*generate)(const GeneratorRequest *request, Scene *scene); // false when memory runs out
} generators[] = {GENERATORS(GENERATOR_ROW)};

static const Field generator_fields[] = {
    {"generator", &field_choice, offsetof(GeneratorRequest, generator), .choices = generator_names,
     .required = true},
    {"seed", &field_int64, offsetof(GeneratorRequest, seed), .max = FIELD_MAX_WHOLE},
    {"columns", &field_int, offsetof(GeneratorRequest, options.columns), .min = GENERATOR_MIN_SIDE,
     .max = GENERATOR_MAX_SIDE},
    {"rows", &field_int, offsetof(GeneratorRequest, options.rows), .min = GENERATOR_MIN_SIDE,
     .max = GENERATOR_MAX_SIDE},
    {"cell_size", &field_number, offsetof(GeneratorRequest, options.cell_size), .min = WORLD_MIN_CELL_SIZE,
     .max = WORLD_MAX_CELL_SIZE, .unit = "metres"},
    {"density", &field_number, offsetof(GeneratorRequest, options.density), .max = GENERATOR_MAX_DENSITY},
    {"vehicle", &field_vehicle, .offset = offsetof(GeneratorRequest, vehicle)},
    SLOT_FIELD(offsetof(GeneratorRequest, slot)),
    {0},
};

static bool generate(const json_t *object, WorldContext context, Scene *scene, ValidationError *error) {
    GeneratorRequest request = {.vehicle = context.vehicle ? *context.vehicle : vehicle_named("car"),
                                .slot = context.slot};
    // The defaults of the other fields depend on the generator, so it is read first.
    if (!field_read(&generator_fields[0], object, &request, error)) return false;
    request.options = generators[request.generator].defaults(0);
    if (!fields_read(generator_fields, object, &request, error)) return false;
    request.options.seed = (uint64_t)request.seed;
    return generators[request.generator].generate(&request, scene);
}

const char *world_request_id(const json_t *document) {
    return json_string_value(json_object_get(document, "world"));
}

bool world_request_read(const json_t *value, WorldContext context, Scene *scene, ValidationError *error) {
    if (context.stored) return scene_share(scene, context.stored);
    if (field_is_given(value, "generator")) return generate(value, context, scene, error);
    if (field_is_given(value, "bounds") || field_is_given(value, "polygons"))
        scene->world = polygon_world_read(value, error);
    else if (field_is_given(value, "rows") || field_is_given(value, "cell_size"))
        scene->world = grid_world_read(value, error);
    else
        field_refuse(&(Field)WORLD_FIELD(0, .required = true), value, error);
    return scene->world != NULL;
}
