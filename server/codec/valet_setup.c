#include "server/codec/game_setups.h"

#include "engine/game/valet/valet.h"
#include "server/codec/place.h"
#include "server/codec/rule_form.h"
#include "server/codec/values.h"
#include "server/codec/vehicle_json.h"
#include "server/codec/world_request.h"

// The start or the goal. Converting between the map's frame and the engine's rounds, so a replay plays the
// same only if it states the very numbers that the match began from.
typedef struct End {
    const json_t *value;
    VehicleState on_map;
} End;

typedef struct Settings {
    FieldOptions field;
    ValetRules rules;
    Slot slot;
    bool solvable;
    End start, goal;
} Settings;

// These rules may also stand beside "game".
static const Field own_fields[] = {
    {"vehicle", &field_vehicle, .offset = offsetof(Settings, rules.vehicle)},
    SLOT_FIELD(offsetof(Settings, slot)),
    {"solvable", &field_flag, .offset = offsetof(Settings, solvable)},
    PLACE_FIELD("start", offsetof(Settings, start.value), .required = false),
    PLACE_FIELD("goal", offsetof(Settings, goal.value), .required = false),
    {0},
};

static bool read_listed_vehicle(const json_t *document, size_t index, Vehicle *vehicle,
                                Complaint *complaint) {
    const json_t *listed = json_array_get(json_object_get(document, "vehicles"), index);
    if (!listed || field_vehicle.read(&own_fields[0], listed, vehicle, complaint)) return true;
    complaint_within_item(complaint, index);
    return complaint_within(complaint, "vehicles");
}

bool valet_accepts_vehicles(const json_t *document, Complaint *complaint) {
    if (field_is_given(document, "vehicle") ||
        field_is_given(json_object_get(document, "rules"), "vehicle")) {
        complain(complaint, "Give either \"vehicle\" or \"vehicles\", not both.");
        return complaint_within(complaint, "vehicles");
    }
    Vehicle vehicle;
    for (size_t i = 0; i < json_array_size(json_object_get(document, "vehicles")); i++)
        if (!read_listed_vehicle(document, i, &vehicle, complaint)) return false;
    return true;
}

static bool read_settings(const SetupRequest *request, const RuleForm *form, Settings *settings,
                          Complaint *complaint) {
    if (!rule_form_read(form, request->document, settings, complaint)) return false;
    for (const Field *field = own_fields; field->name; field++)
        if (!field_read(field, request->document, settings, complaint)) return false;
    return read_listed_vehicle(request->document, (size_t)request->variant, &settings->rules.vehicle,
                               complaint);
}

static bool read_on_map(const View *view, const World *world, const char *name, End *end,
                        Complaint *complaint) {
    Place place = {0};
    if (!json_is_object(end->value))
        return view_read_numbers(view, name, end->value, &end->on_map, complaint) ||
               complaint_within(complaint, name);
    if (!place_read(view, world, name, end->value, &place, complaint))
        return complaint_within(complaint, name);
    end->on_map = view_from_engine(view, place.state);
    return place_has_state(&place, world, name, complaint) &&
           (pose_is_in_range(name, end->on_map.pose, complaint) || complaint_within(complaint, name));
}

// `usual` is the world's own, in the map's coordinates, or NULL.
static bool read_end(const SetupRequest *request, const World *world, const Vehicle *vehicle,
                     const char *name, End *end, const VehicleState *usual, VehicleState *state,
                     Complaint *complaint) {
    View view = view_of(PLAIN_FRAME, world, vehicle);
    if (usual) end->on_map = *usual;
    if (!usual && !end->value) {
        complain(complaint, "This world has no %s of its own. Give \"%s\" as [x, y, heading].", name, name);
        return complaint_within(complaint, name);
    }
    bool is_read = !end->value || read_on_map(&view, world, name, end, complaint);
    if (!is_read && !field_is_given(request->document, name)) complaint_within(complaint, "rules");
    *state = view_to_engine(&view, end->on_map);
    return is_read;
}

static bool read_ends(const SetupRequest *request, const Scene *scene, Settings *settings,
                      Complaint *complaint) {
    ValetRules *rules = &settings->rules;
    const SceneProblem *usual =
        scene_problem_count(scene) == 1 && scene_problems(scene)->vehicle.kind ? scene_problems(scene) : NULL;
    if (!rules->vehicle.kind) rules->vehicle = usual ? usual->vehicle : vehicle_named("car");
    SceneProblem suited = usual ? scene_problem_for(*usual, &rules->vehicle) : (SceneProblem){0};
    return read_end(request, scene->world, &rules->vehicle, "start", &settings->start,
                    usual ? &suited.start : NULL, &rules->start, complaint) &&
           read_end(request, scene->world, &rules->vehicle, "goal", &settings->goal,
                    usual ? &suited.goal : NULL, &rules->goal, complaint);
}

static bool find_solvable_lot(const SetupRequest *request, Settings *settings, Complaint *complaint) {
    const ValetRules *rules = &settings->rules;
    Problem problem = {rules->start, rules->goal, rules->tolerance.trailer_heading};
    PlanStatus status =
        lot_find_solvable(&settings->field, &rules->vehicle, &problem, request->arena, request->stop);
    if (status != PLAN_NO_PATH) return status == PLAN_SOLVED;
    complain(complaint,
             "None of %d lots from this seed holds a path for this vehicle, start and goal. Change those, or "
             "play the first lot as it is with \"solvable\": false.",
             LOT_MAX_DRAWS);
    return complaint_within(complaint, "solvable");
}

static bool generate_lot(const SetupRequest *request, Settings *settings, Scene *scene,
                         Complaint *complaint) {
    Vehicle *vehicle = &settings->rules.vehicle;
    if (!vehicle->kind) *vehicle = vehicle_named("car");
    if (!scene_generate_lot(scene, settings->field, vehicle, settings->slot) ||
        !read_ends(request, scene, settings, complaint))
        return false;
    if (!settings->solvable) return true;
    scene_free(scene);
    return find_solvable_lot(request, settings, complaint) &&
           scene_generate_lot(scene, settings->field, vehicle, settings->slot);
}

static bool make_world(const SetupRequest *request, Settings *settings, Scene *scene, Complaint *complaint) {
    const Vehicle *vehicle = settings->rules.vehicle.kind ? &settings->rules.vehicle : NULL;
    if (!setup_request_read_world(request, vehicle, settings->slot, scene, complaint)) return false;
    return scene->world ? read_ends(request, scene, settings, complaint)
                        : generate_lot(request, settings, scene, complaint);
}

static void write_rules(const RuleForm *form, const Settings *settings, const World *world, Buffer *out) {
    View view = view_of(PLAIN_FRAME, world, &settings->rules.vehicle);
    value_write_key("rules", out);
    buffer_char(out, '{');
    fields_write_members(form->fields, settings, out);
    value_write_key("start", out);
    view_write_numbers(&view, settings->start.on_map, out);
    value_write_key("goal", out);
    view_write_numbers(&view, settings->goal.on_map, out);
    buffer_char(out, '}');
}

const MatchSetup *valet_read_setup(const SetupRequest *request, Buffer *echo, Complaint *complaint) {
    RuleForm form = {.count = 0};
    rule_form_add(&form, own_fields);
    if (setup_request_has_generator(request)) rule_form_add_generator(&form, offsetof(Settings, field));
    rule_form_add_game(&form, &valet_game, offsetof(Settings, rules));

    VehicleState unread = {.trailer_heading = 0};
    Settings settings = {valet_lot_defaults(request->seed),
                         valet_rules_for(&(Vehicle){.kind = NULL}, unread, unread), .solvable = true};
    Scene scene = {0};
    bool is_read = read_settings(request, &form, &settings, complaint) &&
                   make_world(request, &settings, &scene, complaint);
    const MatchSetup *setup =
        is_read ? rule_form_settle(&valet_game, &settings.rules, scene.world, request->seed, complaint)
                : NULL;
    scene_free(&scene);
    if (!setup) return NULL;
    setup_request_echo_seed(request, settings.field.seed, echo);
    write_rules(&form, &settings, setup->world, echo);
    return setup;
}
