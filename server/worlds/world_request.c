// Finds, generates or reads the world of a request.
#include "server/worlds/world_request.h"

#include "server/motion/vehicle_json.h"
#include "server/worlds/world_json.h"

typedef struct GeneratorOptions {
    int generator; // an index into `generators`
    int64_t seed;
    FieldOptions field;
    Vehicle vehicle;
    Slot slot;
} GeneratorOptions;

static bool generate_field(const GeneratorOptions *options, Scene *scene) {
    scene->world = generate_wildfire_field(options->field);
    return scene->world != NULL;
}

static bool generate_lot(const GeneratorOptions *options, Scene *scene) {
    return scene_generate_lot(scene, options->field, &options->vehicle, options->slot);
}

// The table of generators. Each row: its name, its default options, and the function that fills a scene.
#define GENERATORS(X)                                                                                        \
    X("wildfire", wildfire_field_defaults, generate_field)                                                   \
    X("valet", valet_lot_defaults, generate_lot)

#define GENERATOR_NAME(name, defaults, generate) name,
static const char *const generator_names[] = {GENERATORS(GENERATOR_NAME) NULL};

#define GENERATOR_ROW(name, defaults, generate) {defaults, generate},
static const struct {
    FieldOptions (*defaults)(uint64_t seed);
    bool (*generate)(const GeneratorOptions *options, Scene *scene); // false when memory runs out
} generators[] = {GENERATORS(GENERATOR_ROW)};

static const Field generator_fields[] = {
    {"generator", &field_choice, offsetof(GeneratorOptions, generator), .choices = generator_names,
     .required = true},
    {"seed", &field_int64, offsetof(GeneratorOptions, seed), .max = FIELD_MAX_WHOLE},
    {"columns", &field_int, offsetof(GeneratorOptions, field.columns), .min = FIELD_MIN_SIDE,
     .max = FIELD_MAX_SIDE},
    {"rows", &field_int, offsetof(GeneratorOptions, field.rows), .min = FIELD_MIN_SIDE,
     .max = FIELD_MAX_SIDE},
    {"cell_size", &field_number, offsetof(GeneratorOptions, field.cell_size), .min = WORLD_MIN_CELL_SIZE,
     .max = WORLD_MAX_CELL_SIZE, .unit = "metres"},
    {"density", &field_number, offsetof(GeneratorOptions, field.density), .max = FIELD_MAX_DENSITY},
    {"vehicle", &field_vehicle, .offset = offsetof(GeneratorOptions, vehicle)},
    SLOT_FIELD(offsetof(GeneratorOptions, slot)),
    {0},
};

static bool generate(const json_t *object, WorldContext context, Scene *scene, ValidationError *error) {
    GeneratorOptions options = {.vehicle = context.vehicle ? *context.vehicle : vehicle_named("car"),
                                .slot = context.slot};
    // The defaults of the other fields depend on the generator, so it is read first.
    if (!field_read(&generator_fields[0], object, &options, error)) return false;
    options.field = generators[options.generator].defaults(0);
    if (!fields_read(generator_fields, object, &options, error)) return false;
    options.field.seed = (uint64_t)options.seed;
    return generators[options.generator].generate(&options, scene);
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
