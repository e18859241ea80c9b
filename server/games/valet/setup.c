// Reads the request for a Valet match: its vehicle, start, goal and rules, and its world or the options to
// generate a lot.
#include "server/games/valet/codec.h"

#include "engine/game/valet/valet.h"
#include "server/games/setup_request.h"
#include "server/json/writer.h"
#include "server/motion/place.h"
#include "server/motion/vehicle_json.h"

// The start or the goal. Converting between the map's frame and the engine's causes rounding. A replay plays
// the same only if it has exactly the original numbers, so `on_map` keeps them.
typedef struct Endpoint {
    const json_t *value;
    VehicleState on_map;
} Endpoint;

typedef struct Settings {
    GeneratorOptions generator;
    ValetRules rules;
    Slot slot;
    bool solvable;
    Endpoint start, goal;
} Settings;

// These may be given inside "rules", or at the top level of the request.
static const Field own_fields[] = {
    {"vehicle", &field_vehicle, .offset = offsetof(Settings, rules.vehicle)},
    SLOT_FIELD(offsetof(Settings, slot)),
    {"solvable", &field_flag, .offset = offsetof(Settings, solvable)},
    PLACE_FIELD("start", offsetof(Settings, start.value), .required = false),
    PLACE_FIELD("goal", offsetof(Settings, goal.value), .required = false),
    {0},
};

static bool read_listed_vehicle(const json_t *document, size_t index, Vehicle *vehicle,
                                ValidationError *error) {
    const json_t *listed = json_array_get(json_object_get(document, "vehicles"), index);
    if (!listed || field_vehicle.read(&own_fields[0], listed, vehicle, error)) return true;
    error_in_item(error, index);
    return error_in_field(error, "vehicles");
}

bool valet_validate_vehicles(const json_t *document, ValidationError *error) {
    if (field_is_given(document, "vehicle") ||
        field_is_given(json_object_get(document, "rules"), "vehicle")) {
        error_set(error, "Give either \"vehicle\" or \"vehicles\", not both.");
        return error_in_field(error, "vehicles");
    }
    Vehicle vehicle;
    for (size_t i = 0; i < json_array_size(json_object_get(document, "vehicles")); i++)
        if (!read_listed_vehicle(document, i, &vehicle, error)) return false;
    return true;
}

static bool read_settings(const SetupRequest *request, const FieldTable *table, Settings *settings,
                          ValidationError *error) {
    if (!rules_read(table, request->document, settings, error)) return false;
    for (const Field *field = own_fields; field->name; field++)
        if (!field_read(field, request->document, settings, error)) return false;
    return read_listed_vehicle(request->document, (size_t)request->variant, &settings->rules.vehicle, error);
}

static bool read_on_map(const View *view, const World *world, const char *name, Endpoint *endpoint,
                        ValidationError *error) {
    Place place = {0};
    if (!json_is_object(endpoint->value))
        return view_read_numbers(view, name, endpoint->value, &endpoint->on_map, error) ||
               error_in_field(error, name);
    if (!place_read(view, world, name, endpoint->value, &place, error)) return error_in_field(error, name);
    endpoint->on_map = view_from_engine(view, place.state);
    return place_has_state(&place, world, name, error) &&
           (pose_is_in_range(name, endpoint->on_map.pose, error) || error_in_field(error, name));
}

// `from_world` is the start or goal that came with the world, in the map's frame, or NULL.
static bool read_endpoint(const SetupRequest *request, const World *world, const Vehicle *vehicle,
                          const char *name, Endpoint *endpoint, const VehicleState *from_world,
                          VehicleState *state, ValidationError *error) {
    View view = view_of(PLAIN_FRAME, world, vehicle);
    if (from_world) endpoint->on_map = *from_world;
    if (!from_world && !endpoint->value) {
        error_set(error, "This world has no %s of its own. Give \"%s\" as [x, y, heading].", name, name);
        return error_in_field(error, name);
    }
    bool is_read = !endpoint->value || read_on_map(&view, world, name, endpoint, error);
    if (!is_read && !field_is_given(request->document, name)) error_in_field(error, "rules");
    *state = view_to_engine(&view, endpoint->on_map);
    return is_read;
}

static bool read_endpoints(const SetupRequest *request, const Scene *scene, Settings *settings,
                           ValidationError *error) {
    ValetRules *rules = &settings->rules;
    SceneProblem only = scene_problem_count(scene) == 1 ? scene_problem(scene, 0) : (SceneProblem){0};
    const SceneProblem *from_world = only.vehicle.kind ? &only : NULL;
    if (!rules->vehicle.kind) rules->vehicle = from_world ? from_world->vehicle : vehicle_named("car");
    SceneProblem adapted = from_world ? scene_problem_for(*from_world, &rules->vehicle) : (SceneProblem){0};
    return read_endpoint(request, scene->world, &rules->vehicle, "start", &settings->start,
                         from_world ? &adapted.start : NULL, &rules->start, error) &&
           read_endpoint(request, scene->world, &rules->vehicle, "goal", &settings->goal,
                         from_world ? &adapted.goal : NULL, &rules->goal, error);
}

static bool find_solvable_lot(const SetupRequest *request, Settings *settings, ValidationError *error) {
    const ValetRules *rules = &settings->rules;
    Problem problem = vehicle_problem(rules->start, rules->goal, rules->tolerance);
    PlanStatus status =
        lot_find_solvable(&settings->generator, &rules->vehicle, &problem, request->arena, request->stop);
    if (status != PLAN_NO_PATH) return status == PLAN_SOLVED;
    error_set(
        error,
        "None of %d lots from this seed holds a path for this vehicle, start and goal. Change those, or "
        "play the first lot as it is with \"solvable\": false.",
        LOT_MAX_DRAWS);
    return error_in_field(error, "solvable");
}

static bool generate_lot(const SetupRequest *request, Settings *settings, Scene *scene,
                         ValidationError *error) {
    Vehicle *vehicle = &settings->rules.vehicle;
    if (!vehicle->kind) *vehicle = vehicle_named("car");
    if (!scene_generate_lot(scene, settings->generator, vehicle, settings->slot) ||
        !read_endpoints(request, scene, settings, error))
        return false;
    if (!settings->solvable) return true;
    scene_free(scene);
    return find_solvable_lot(request, settings, error) &&
           scene_generate_lot(scene, settings->generator, vehicle, settings->slot);
}

static bool make_world(const SetupRequest *request, Settings *settings, Scene *scene,
                       ValidationError *error) {
    const Vehicle *vehicle = settings->rules.vehicle.kind ? &settings->rules.vehicle : NULL;
    WorldContext context = {.vehicle = vehicle, .slot = settings->slot};
    if (!setup_request_read_world(request, context, scene, error)) return false;
    return scene->world ? read_endpoints(request, scene, settings, error)
                        : generate_lot(request, settings, scene, error);
}

static void write_rules(const FieldTable *table, const Settings *settings, const World *world, Buffer *out) {
    View view = view_of(PLAIN_FRAME, world, &settings->rules.vehicle);
    json_begin_object("rules", out);
    fields_write_members(table->fields, settings, out);
    json_write_key("start", out);
    view_write_numbers(&view, settings->start.on_map, out);
    json_write_key("goal", out);
    view_write_numbers(&view, settings->goal.on_map, out);
    json_end_object(out);
}

const MatchSetup *valet_read_setup(const SetupRequest *request, Buffer *echo, ValidationError *error) {
    FieldTable table = {.count = 0};
    field_table_add(&table, own_fields);
    if (setup_request_has_generator(request))
        field_table_add_generator(&table, offsetof(Settings, generator));
    field_table_add_rules(&table, &valet_game, offsetof(Settings, rules));

    VehicleState unset = {.trailer_heading = 0};
    Settings settings = {valet_lot_defaults(request->seed),
                         valet_rules_for(&(Vehicle){.kind = NULL}, unset, unset), .solvable = true};
    Scene scene = {0};
    bool is_read =
        read_settings(request, &table, &settings, error) && make_world(request, &settings, &scene, error);
    const MatchSetup *setup =
        is_read ? setup_from_rules(&valet_game, &settings.rules, scene.world, request->seed, error) : NULL;
    scene_free(&scene);
    if (!setup) return NULL;
    setup_request_echo_seed(request, settings.generator.seed, echo);
    write_rules(&table, &settings, setup->world, echo);
    return setup;
}
