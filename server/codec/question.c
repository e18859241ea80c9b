#include "server/codec/question.h"

#include "server/codec/vehicle_json.h"
#include "server/codec/world_request.h"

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

#define QUESTION_FIELDS                                                                                      \
    WORLD_FIELD(AT(world), .required = true), {"vehicle", &field_vehicle, .offset = AT(vehicle)},            \
        PLACE_FIELD("start", AT(start), .required = false),                                                  \
        PLACE_FIELD("goal", AT(goal), .required = false),                                                    \
        {"planner", &field_choice, AT(planner), .choices = planner_names},                                   \
        {"options", &field_json, .offset = AT(options)},                                                     \
        {"frame", &field_object, AT(frame), .fields = frame_fields},                                         \
        {"tolerance", &field_object, AT(tolerance), .fields = tolerance_fields}, SLOT_FIELD(AT(slot)), {     \
        "optimal_length", &field_ignored, .offset = 0                                                        \
    }

static const Field plan_fields[] = {QUESTION_FIELDS, {0}};

static const Field check_fields[] = {
    QUESTION_FIELDS,
    {"segments", &field_array, AT(segments), .max = REFEREE_MAX_STEPS, .unit = "segments"},
    {"path", &field_array, AT(path), .min = 1, .max = REFEREE_MAX_STEPS, .unit = "poses"},
    {"path_frame", &field_object, AT(path_frame), .fields = frame_fields},
    {0},
};

static bool planner_suits(PlannerChoice planner, const Vehicle *vehicle, Complaint *complaint) {
    const char *name = planner_names[planner];
    if (planner_is_for_grids(planner) && vehicle) {
        complain(complaint,
                 "\"%s\" goes from cell to cell and takes no vehicle. Leave \"vehicle\" out, or use "
                 "\"hybrid_astar\".",
                 name);
    } else if (!planner_is_for_grids(planner) && !vehicle) {
        complain(complaint, "\"%s\" needs a \"vehicle\", such as \"car\".", name);
    } else if (planner == CHOICE_PRM && vehicle->kind->tows) {
        complain(complaint, "A roadmap's curves cannot steer a trailer into line. Use \"hybrid_astar\".");
        return complaint_within(complaint, "planner");
    } else {
        return true;
    }
    return complaint_within(complaint, "vehicle");
}

static void adopt_problem(Question *question, const SceneProblem *problem) {
    const World *world = question->scene.world;
    if (!problem->vehicle.kind) {
        question->start = place_of_cell(world, problem->start_cell);
        question->goal = place_of_cell(world, problem->goal_cell);
        return;
    }
    View view = view_of(PLAIN_FRAME, world, question_vehicle(question));
    SceneProblem suited = scene_problem_for(*problem, &question->vehicle);
    question->start = (Place){.is_given = true, .state = view_to_engine(&view, suited.start)};
    question->goal = (Place){.is_given = true, .state = view_to_engine(&view, suited.goal)};
}

static bool read_end(const Question *question, const char *name, const json_t *value, Place *place,
                     Complaint *complaint) {
    const World *world = question->scene.world;
    if (!place_read(&question->view, world, name, value, place, complaint))
        return complaint_within(complaint, name);
    bool needs_state = question_vehicle(question) || question->path || question->segments;
    return !needs_state || place_has_state(place, world, name, complaint);
}

static bool read_question(const Field *fields, const json_t *document, const Scene *stored,
                          Question *question, Complaint *complaint) {
    Form form = {.planner = CHOICE_NONE,
                 .frame = PLAIN_FRAME,
                 .path_frame = PLAIN_FRAME,
                 .tolerance = DEFAULT_TOLERANCE};
    *question = (Question){0};
    if (!fields_read(fields, document, &form, complaint)) return false;
    *question = (Question){.vehicle = form.vehicle,
                           .tolerance = form.tolerance,
                           .segments = form.segments,
                           .path = form.path,
                           .has_path_frame = field_is_given(document, "path_frame"),
                           .given_start = form.start,
                           .given_goal = form.goal};
    question->path_frame = question->has_path_frame ? form.path_frame : form.frame;
    const Vehicle *vehicle = question_vehicle(question);
    if (form.planner == CHOICE_NONE) form.planner = vehicle ? CHOICE_HYBRID_ASTAR : CHOICE_GRID_ASTAR;
    if (!planner_suits(form.planner, vehicle, complaint)) return false;

    if (!world_request_read(form.world, (WorldContext){stored, vehicle, form.slot}, &question->scene,
                            complaint))
        return complaint_within(complaint, "world");
    question->view = view_of(form.frame, question->scene.world, vehicle);
    if (scene_problem_count(&question->scene) == 1) adopt_problem(question, scene_problems(&question->scene));
    return read_end(question, "start", form.start, &question->start, complaint) &&
           read_end(question, "goal", form.goal, &question->goal, complaint) &&
           (plan_settings_read(form.options, form.planner, vehicle, question->scene.world,
                               &question->settings, complaint) ||
            complaint_within(complaint, "options"));
}

static bool require(const Place *place, const char *name, Complaint *complaint) {
    return place->is_given ||
           field_read(&(Field)PLACE_FIELD(name, 0, .required = true), NULL, NULL, complaint);
}

bool question_read_plan(const json_t *document, const Scene *stored, Question *question,
                        Complaint *complaint) {
    return read_question(plan_fields, document, stored, question, complaint) &&
           require(&question->start, "start", complaint) && require(&question->goal, "goal", complaint);
}

bool question_read_check(const json_t *document, const Scene *stored, Question *question,
                         Complaint *complaint) {
    if (!read_question(check_fields, document, stored, question, complaint)) return false;
    if (!question->segments != !question->path)
        return question->path || require(&question->start, "start", complaint);
    complain(complaint, "Give the path to check either as \"segments\" or as \"path\", a list of poses%s.",
             question->path ? ", and not as both" : "");
    return complaint_within(complaint, "path");
}

void question_free(Question *question) {
    scene_free(&question->scene);
}
