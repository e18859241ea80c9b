#include "server/plans/plan_request.h"

#include "server/motion/vehicle_json.h"
#include "server/worlds/world_request.h"

// A request as far as it can be read before its world and vehicle are known.
typedef struct Form {
    const json_t *world, *start, *goal, *options, *segments, *path;
    Vehicle vehicle;
    Slot slot;
    PlannerChoice planner;
    Frame frame, path_frame;
    Tolerance tolerance;
} Form;

#define AT(member) offsetof(Form, member)

const Field tolerance_fields[] = {
    {"position", &field_number, offsetof(Tolerance, position), .max = WORLD_MAX_EXTENT, .unit = "metres"},
    {"heading", &field_number, offsetof(Tolerance, heading), .max = 6.3, .unit = "radians"},
    {"trailer_heading", &field_number, offsetof(Tolerance, trailer_heading), .min = 1e-6, .max = 6.3,
     .unit = "radians"},
    {0},
};

#define REQUEST_FIELDS                                                                                       \
    WORLD_FIELD(AT(world), .required = true), {"vehicle", &field_vehicle, .offset = AT(vehicle)},            \
        PLACE_FIELD("start", AT(start), .required = false),                                                  \
        PLACE_FIELD("goal", AT(goal), .required = false),                                                    \
        {"planner", &field_choice, AT(planner), .choices = planner_names},                                   \
        {"options", &field_json, .offset = AT(options)},                                                     \
        {"frame", &field_object, AT(frame), .fields = frame_fields},                                         \
        {"tolerance", &field_object, AT(tolerance), .fields = tolerance_fields}, SLOT_FIELD(AT(slot)), {     \
        "optimal_length", &field_ignored, .offset = 0                                                        \
    }

static const Field plan_fields[] = {REQUEST_FIELDS, {0}};

static const Field check_fields[] = {
    REQUEST_FIELDS,
    {"segments", &field_array, AT(segments), .max = REFEREE_MAX_STEPS, .unit = "segments"},
    {"path", &field_array, AT(path), .min = 1, .max = REFEREE_MAX_STEPS, .unit = "poses"},
    {"path_frame", &field_object, AT(path_frame), .fields = frame_fields},
    {0},
};

static bool planner_suits(PlannerChoice planner, const Vehicle *vehicle, ValidationError *error) {
    const char *name = planner_names[planner];
    if (planner_is_for_grids(planner) && vehicle) {
        error_set(error,
                  "\"%s\" goes from cell to cell and takes no vehicle. Leave \"vehicle\" out, or use "
                  "\"hybrid_astar\".",
                  name);
    } else if (!planner_is_for_grids(planner) && !vehicle) {
        error_set(error, "\"%s\" needs a \"vehicle\", such as \"car\".", name);
    } else if (planner == CHOICE_PRM && vehicle->kind->tows) {
        error_set(error, "A roadmap's curves cannot steer a trailer into line. Use \"hybrid_astar\".");
        return error_in_field(error, "planner");
    } else {
        return true;
    }
    return error_in_field(error, "vehicle");
}

static void adopt_problem(PlanRequest *plan_request, const SceneProblem *problem) {
    const World *world = plan_request->scene.world;
    if (!problem->vehicle.kind) {
        plan_request->start = place_of_cell(world, problem->start_cell);
        plan_request->goal = place_of_cell(world, problem->goal_cell);
        return;
    }
    View view = view_of(PLAIN_FRAME, world, plan_request_vehicle(plan_request));
    SceneProblem suited = scene_problem_for(*problem, &plan_request->vehicle);
    plan_request->start = (Place){.is_given = true, .state = view_to_engine(&view, suited.start)};
    plan_request->goal = (Place){.is_given = true, .state = view_to_engine(&view, suited.goal)};
}

static bool read_end(const PlanRequest *plan_request, const char *name, const json_t *value, Place *place,
                     ValidationError *error) {
    const World *world = plan_request->scene.world;
    if (!place_read(&plan_request->view, world, name, value, place, error))
        return error_in_field(error, name);
    bool needs_state = plan_request_vehicle(plan_request) || plan_request->path || plan_request->segments;
    return !needs_state || place_has_state(place, world, name, error);
}

static bool read_request(const Field *fields, const json_t *document, const Scene *stored,
                         PlanRequest *plan_request, ValidationError *error) {
    Form form = {.planner = CHOICE_NONE,
                 .frame = PLAIN_FRAME,
                 .path_frame = PLAIN_FRAME,
                 .tolerance = DEFAULT_TOLERANCE};
    *plan_request = (PlanRequest){0};
    if (!fields_read(fields, document, &form, error)) return false;
    *plan_request = (PlanRequest){.vehicle = form.vehicle,
                                  .tolerance = form.tolerance,
                                  .segments = form.segments,
                                  .path = form.path,
                                  .has_path_frame = field_is_given(document, "path_frame"),
                                  .given_start = form.start,
                                  .given_goal = form.goal};
    plan_request->path_frame = plan_request->has_path_frame ? form.path_frame : form.frame;
    const Vehicle *vehicle = plan_request_vehicle(plan_request);
    if (form.planner == CHOICE_NONE) form.planner = vehicle ? CHOICE_HYBRID_ASTAR : CHOICE_GRID_ASTAR;
    if (!planner_suits(form.planner, vehicle, error)) return false;

    if (!world_request_read(form.world, (WorldContext){stored, vehicle, form.slot}, &plan_request->scene,
                            error))
        return error_in_field(error, "world");
    plan_request->view = view_of(form.frame, plan_request->scene.world, vehicle);
    if (scene_problem_count(&plan_request->scene) == 1)
        adopt_problem(plan_request, scene_problems(&plan_request->scene));
    return read_end(plan_request, "start", form.start, &plan_request->start, error) &&
           read_end(plan_request, "goal", form.goal, &plan_request->goal, error) &&
           (plan_settings_read(form.options, form.planner, vehicle, plan_request->scene.world,
                               &plan_request->settings, error) ||
            error_in_field(error, "options"));
}

static bool require(const Place *place, const char *name, ValidationError *error) {
    return place->is_given || field_read(&(Field)PLACE_FIELD(name, 0, .required = true), NULL, NULL, error);
}

bool plan_request_read(const json_t *document, const Scene *stored, PlanRequest *plan_request,
                       ValidationError *error) {
    return read_request(plan_fields, document, stored, plan_request, error) &&
           require(&plan_request->start, "start", error) && require(&plan_request->goal, "goal", error);
}

bool check_request_read(const json_t *document, const Scene *stored, PlanRequest *plan_request,
                        ValidationError *error) {
    if (!read_request(check_fields, document, stored, plan_request, error)) return false;
    if (!plan_request->segments != !plan_request->path)
        return plan_request->path || require(&plan_request->start, "start", error);
    error_set(error, "Give the path to check either as \"segments\" or as \"path\", a list of poses%s.",
              plan_request->path ? ", and not as both" : "");
    return error_in_field(error, "path");
}

void plan_request_free(PlanRequest *plan_request) {
    scene_free(&plan_request->scene);
}
