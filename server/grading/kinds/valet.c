// The Valet assignment. A problem is a plan request that our planner solves, and the student hands in a path.
#include <assert.h>

#include "engine/robot/motion_validator.h"
#include "server/games/setup_request.h"
#include "server/grading/path_score.h"
#include "server/grading/problem.h"
#include "server/json/writer.h"
#include "server/motion/vehicle_json.h"
#include "server/plans/plan_request.h"
#include "server/worlds/scene_json.h"
#include "server/worlds/world_json.h"
#include "server/worlds/world_request.h"

typedef struct ValetSettings {
    const json_t *vehicles; // used in turn; NULL stands for the car
    Slot slot;
    Tolerance tolerance;
    double weights[CREDIT_COUNT];
} ValetSettings;

static_assert(sizeof(ValetSettings) <= KIND_SETTINGS_BYTES, "the settings must fit in an Assignment");

#define AT(member) KIND_SETTING(ValetSettings, member)

static const Field fields[] = {
    {"vehicles", &field_array, AT(vehicles), .min = 1, .max = 16, .unit = "vehicles"},
    SLOT_FIELD(AT(slot)),
    {"tolerance", &field_object, AT(tolerance), .fields = tolerance_fields},
    {"weights", &field_object, AT(weights), .fields = weight_fields},
    {0},
};

static const ValetSettings *settings_of(const Assignment *assignment) {
    return (const void *)assignment->settings;
}

static void set_defaults(Assignment *assignment) {
    *(ValetSettings *)assignment->settings =
        (ValetSettings){.tolerance = DEFAULT_TOLERANCE, .weights = {30, 20, 15, 15, 20}};
}

static bool validate(const Assignment *assignment, ValidationError *error) {
    const ValetSettings *settings = settings_of(assignment);
    double total_weight = 0;
    for (int i = 0; i < CREDIT_COUNT; i++) total_weight += settings->weights[i];
    if (total_weight <= 0) {
        error_set(error, "At least one of the \"weights\" must be more than 0.");
        return error_in_field(error, "weights");
    }
    Vehicle vehicle;
    return field_check_items(&(Field){"vehicles", .type = &field_vehicle}, settings->vehicles, &vehicle,
                             error);
}

static void write_settings(const Assignment *assignment, Buffer *out) {
    json_write_tree_or("vehicles", settings_of(assignment)->vehicles, "[\"car\"]", out);
}

static size_t variant_count(const Assignment *assignment) {
    return json_array_size(settings_of(assignment)->vehicles);
}

// A trial has a quarter of a plan's usual budget, so that a problem without a solution is dropped quickly.
enum { TRIAL_EXPANSIONS = 30000, MAX_PLACINGS = 2000 };

static Vehicle vehicle_of(const ProblemDraw *draw) {
    const json_t *vehicles = settings_of(draw->assignment)->vehicles;
    Vehicle vehicle = vehicle_named("car");
    if (vehicles) {
        const json_t *value =
            json_array_get(vehicles, (size_t)(draw->number - 1) % json_array_size(vehicles));
        field_vehicle.read(&(Field){"vehicles", .type = &field_vehicle}, value, &vehicle, draw->error);
    }
    return vehicle;
}

static bool generate(ProblemDraw *draw, const Vehicle *vehicle, Scene *scene) {
    const json_t *rules = draw->assignment->rules;
    GeneratorOptions options = valet_lot_defaults((uint64_t)problem_draw_next_seed(draw));
    FieldTable form = {.count = 0};
    field_table_add_generator(&form, 0);
    if (rules && !fields_read(form.fields, rules, &options, draw->error))
        return error_in_field(draw->error, "rules");
    return scene_generate_lot(scene, options, vehicle, settings_of(draw->assignment)->slot);
}

// Picks a random free pose. It is rounded to 1 cm and 0.01 rad, in the map's own coordinates.
static bool pick_free_pose(ProblemDraw *draw, MotionValidator *validator, const View *view,
                           VehicleState *placed) {
    Vec size = draw->scene->world->size;
    for (int i = 0; i < MAX_PLACINGS; i++) {
        Random *random = &draw->random;
        double x = random_between(random, 0, size.x), y = random_between(random, 0, size.y),
               heading = random_between(random, -PI, PI);
        Pose pose = view_from_engine(view, (VehicleState){{x, y, heading}, heading}).pose;
        heading = round(pose.heading * 100) / 100;
        *placed = (VehicleState){{round(pose.x * 100) / 100, round(pose.y * 100) / 100, heading}, heading};
        if (validator_state_is_valid(validator, view_to_engine(view, *placed), NULL)) return true;
    }
    return false;
}

// The first tries need the start and the goal far apart. Each later try accepts a smaller distance.
static bool pick_start_and_goal(ProblemDraw *draw, int attempt, SceneProblem *problem) {
    const World *world = draw->scene->world;
    CacheLease lease = {0};
    const CollisionMap *map;
    lease_collision_map(&lease, world, vehicle_body(&problem->vehicle), draw->arena, draw->stop, &map);
    bool is_placed = false;
    if (map) {
        MotionValidator validator = motion_validator_create(&problem->vehicle, map, PLANNER_OVERLAP);
        View view = view_of(PLAIN_FRAME, world, &problem->vehicle);
        double least = vec_length(world->size) / (3 + attempt);
        for (int i = 0; !is_placed && i < 20 && pick_free_pose(draw, &validator, &view, &problem->start) &&
                        pick_free_pose(draw, &validator, &view, &problem->goal);
             i++)
            is_placed =
                vec_distance(pose_position(problem->start.pose), pose_position(problem->goal.pose)) >= least;
    }
    cache_lease_close(&lease, NULL);
    return is_placed;
}

// Uses one of the world's own problems if it has any with poses, and otherwise random poses.
static bool choose_start_and_goal(ProblemDraw *draw, const Scene *scene, int attempt, SceneProblem *problem) {
    int count = scene_problem_count(scene);
    SceneProblem own =
        count ? scene_problem(scene, (int)(random_next(&draw->random) % (uint64_t)count)) : (SceneProblem){0};
    if (!own.vehicle.kind || (draw->scene && attempt >= count))
        return draw->scene && pick_start_and_goal(draw, attempt, problem);
    Vehicle vehicle = problem->vehicle;
    *problem = scene_problem_for(own, &vehicle);
    problem->optimal_length = NAN;
    return true;
}

static void write_problem(const ProblemDraw *draw, const World *world, const SceneProblem *problem,
                          DrawnProblem *drawn) {
    json_begin_object(NULL, &drawn->request);
    scene_problem_write(problem, &drawn->request);
    json_write_key("tolerance", &drawn->request);
    fields_write(tolerance_fields, &settings_of(draw->assignment)->tolerance, &drawn->request);
    json_end_object(&drawn->request);
    world_write(world, true, &drawn->world);
}

// Returns our planner's answer, or NULL if it found no path.
static json_t *solve(const ProblemDraw *draw, const json_t *document) {
    CacheLease lease = {0};
    QueryContext query_context = {document, NULL, &lease, draw->arena, .stop = draw->stop};
    // After a stop the path may be only partly smoothed, and would not be the same every time.
    bool is_solved = answer_plan(&query_context) && query_context.is_success &&
                     !query_context.answer.failed && !stop_requested(draw->stop);
    json_t *answer =
        is_solved ? json_loadb(query_context.answer.data, query_context.answer.length, 0, NULL) : NULL;
    *draw->error = query_context.error;
    buffer_free(&query_context.answer);
    cache_lease_close(&lease, NULL);
    return answer;
}

// The reference is the path that POST /v1/plans gives for this problem.
static bool write_reference(const ProblemDraw *draw, DrawnProblem *drawn) {
    json_t *document = drawn_problem_document(drawn->request.data, drawn->request.length, drawn->world.data,
                                              drawn->world.length);
    json_object_set_new(document, "options", json_pack("{s:i}", "max_expansions", TRIAL_EXPANSIONS));
    json_t *trial = document ? solve(draw, document) : NULL;
    json_object_del(document, "options");
    json_t *answer = trial ? solve(draw, document) : NULL;
    json_t *reference = json_pack("{s:O, s:O, s:O}", "length", json_object_get(answer, "length"),
                                  "direction_changes", json_object_get(answer, "direction_changes"),
                                  "segments", json_object_get(answer, "segments"));
    bool is_solved = json_number_value(json_object_get(reference, "length")) > 0;
    if (is_solved) json_write_tree(NULL, reference, &drawn->reference);
    json_decref(reference);
    json_decref(answer);
    json_decref(trial);
    json_decref(document);
    return is_solved;
}

static bool try_draw(ProblemDraw *draw, int attempt, DrawnProblem *drawn) {
    SceneProblem problem = {vehicle_of(draw), .optimal_length = NAN};
    if (draw->scene && json_object_size(draw->assignment->rules) > 0) {
        error_set(draw->error, "Valet's \"rules\" shape generated lots, so they do not go with \"worlds\".");
        return error_in_field(draw->error, "rules");
    }
    Scene generated = {0};
    const Scene *scene = draw->scene ? draw->scene : &generated;
    bool has_problem = (draw->scene || generate(draw, &problem.vehicle, &generated)) &&
                       choose_start_and_goal(draw, scene, attempt, &problem);
    if (has_problem) write_problem(draw, scene->world, &problem, drawn);
    scene_free(&generated);
    return has_problem && !drawn->request.failed && !drawn->world.failed && write_reference(draw, drawn);
}

static bool mark_answer(QueryContext *query_context, const Assignment *assignment, const json_t *reference,
                        Marks *marks) {
    return path_score(query_context, settings_of(assignment)->weights, reference, marks);
}

const AssignmentKind valet_assignment = {
    "valet",        fields,        set_defaults, validate,
    write_settings, variant_count, try_draw,     .mark_answer = mark_answer};
