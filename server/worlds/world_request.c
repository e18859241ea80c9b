#include "server/worlds/world_request.h"

#include "server/motion/vehicle_json.h"
#include "server/worlds/world_json.h"

enum { GENERATOR_WILDFIRE, GENERATOR_VALET };

typedef struct Recipe {
    int generator;
    int64_t seed;
    FieldOptions field;
    Vehicle vehicle;
    Slot slot;
} Recipe;

static const Field recipe_fields[] = {
    {"generator", &field_choice, offsetof(Recipe, generator), .choices = CHOICES("wildfire", "valet"),
     .required = true},
    {"seed", &field_int64, offsetof(Recipe, seed), .max = FIELD_MAX_WHOLE},
    {"columns", &field_int, offsetof(Recipe, field.columns), .min = FIELD_MIN_SIDE, .max = FIELD_MAX_SIDE},
    {"rows", &field_int, offsetof(Recipe, field.rows), .min = FIELD_MIN_SIDE, .max = FIELD_MAX_SIDE},
    {"cell_size", &field_number, offsetof(Recipe, field.cell_size), .min = WORLD_MIN_CELL_SIZE,
     .max = WORLD_MAX_CELL_SIZE, .unit = "metres"},
    {"density", &field_number, offsetof(Recipe, field.density), .max = FIELD_MAX_DENSITY},
    {"vehicle", &field_vehicle, .offset = offsetof(Recipe, vehicle)},
    SLOT_FIELD(offsetof(Recipe, slot)),
    {0},
};

static bool generate(const json_t *object, WorldContext context, Scene *scene, ValidationError *error) {
    Recipe recipe = {.vehicle = context.vehicle ? *context.vehicle : vehicle_named("car"),
                     .slot = context.slot};
    if (!field_read(&recipe_fields[0], object, &recipe, error)) return false;
    recipe.field = recipe.generator == GENERATOR_VALET ? valet_lot_defaults(0) : wildfire_field_defaults(0);
    if (!fields_read(recipe_fields, object, &recipe, error)) return false;
    recipe.field.seed = (uint64_t)recipe.seed;
    if (recipe.generator == GENERATOR_VALET)
        return scene_generate_lot(scene, recipe.field, &recipe.vehicle, recipe.slot);
    scene->world = generate_wildfire_field(recipe.field);
    return scene->world != NULL;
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
