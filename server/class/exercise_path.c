// Draws a Valet problem: a plan request that our planner solves.
#include "server/class/exercise.h"

#include "engine/robot/motion_validator.h"
#include "server/codec/question.h"
#include "server/codec/rule_form.h"
#include "server/codec/scene_json.h"
#include "server/codec/values.h"
#include "server/codec/vehicle_json.h"
#include "server/codec/world_json.h"

// A quarter of what a plan may spend, so that a hopeless draw is soon dropped.
enum { TRIAL_EXPANSIONS = 30000, MOST_PLACINGS = 2000 };

static Vehicle vehicle_of(const Drawing *drawing) {
    const json_t *vehicles = drawing->assignment->vehicles;
    Vehicle vehicle = vehicle_named("car");
    if (vehicles) {
        const json_t *value =
            json_array_get(vehicles, (size_t)(drawing->number - 1) % json_array_size(vehicles));
        field_vehicle.read(&(Field){"vehicles", .type = &field_vehicle}, value, &vehicle, drawing->complaint);
    }
    return vehicle;
}

static bool generate(Drawing *drawing, const Vehicle *vehicle, Scene *scene) {
    const json_t *rules = drawing->assignment->rules;
    FieldOptions options = valet_lot_defaults((uint64_t)drawing_next_seed(drawing));
    RuleForm form = {.count = 0};
    rule_form_add_generator(&form, 0);
    if (rules && !fields_read(form.fields, rules, &options, drawing->complaint))
        return complaint_within(drawing->complaint, "rules");
    return scene_generate_lot(scene, options, vehicle, drawing->assignment->slot);
}

// To the centimetre and the hundredth of a radian, and on the map.
static bool place(Drawing *drawing, MotionValidator *validator, const View *view, VehicleState *placed) {
    Vec size = drawing->scene->world->size;
    for (int i = 0; i < MOST_PLACINGS; i++) {
        Random *random = &drawing->random;
        double x = random_between(random, 0, size.x), y = random_between(random, 0, size.y),
               heading = random_between(random, -PI, PI);
        Pose pose = view_from_engine(view, (VehicleState){{x, y, heading}, heading}).pose;
        heading = round(pose.heading * 100) / 100;
        *placed = (VehicleState){{round(pose.x * 100) / 100, round(pose.y * 100) / 100, heading}, heading};
        if (validator_state_is_valid(validator, view_to_engine(view, *placed), NULL)) return true;
    }
    return false;
}

// The first draws ask for a way across a good part of the world, and later ones for less.
static bool place_ends(Drawing *drawing, int attempt, SceneProblem *problem) {
    const World *world = drawing->scene->world;
    Shelf shelf = {0};
    const CollisionMap *map =
        shelf_collision_map(&shelf, world, problem->vehicle.body, drawing->arena, drawing->stop);
    bool is_placed = false;
    if (map) {
        MotionValidator validator = motion_validator_create(&problem->vehicle, map, PLANNER_OVERLAP);
        View view = view_of(PLAIN_FRAME, world, &problem->vehicle);
        double least = vec_length(world->size) / (3 + attempt);
        for (int i = 0; !is_placed && i < 20 && place(drawing, &validator, &view, &problem->start) &&
                        place(drawing, &validator, &view, &problem->goal);
             i++)
            is_placed =
                vec_distance(pose_position(problem->start.pose), pose_position(problem->goal.pose)) >= least;
    }
    shelf_clear(&shelf, NULL);
    return is_placed;
}

// A world's own problems come first, if they have poses.
static bool choose_ends(Drawing *drawing, const Scene *scene, int attempt, SceneProblem *problem) {
    int count = scene_problem_count(scene);
    const SceneProblem *own =
        count ? &scene_problems(scene)[random_next(&drawing->random) % (uint64_t)count] : NULL;
    if (!own || !own->vehicle.kind || (drawing->scene && attempt >= count))
        return drawing->scene && place_ends(drawing, attempt, problem);
    Vehicle vehicle = problem->vehicle;
    *problem = scene_problem_for(*own, &vehicle);
    problem->optimal_length = NAN;
    return true;
}

static void write_problem(const Drawing *drawing, const World *world, const SceneProblem *problem,
                          Exercise *exercise) {
    buffer_char(&exercise->request, '{');
    scene_problem_write(problem, &exercise->request);
    value_write_key("tolerance", &exercise->request);
    fields_write(tolerance_fields, &drawing->assignment->tolerance, &exercise->request);
    buffer_char(&exercise->request, '}');
    world_write(world, true, &exercise->world);
}

// The answer to the request, if it is solved.
static json_t *solve(const Drawing *drawing, const json_t *document) {
    Shelf shelf = {0};
    Asking asking = {document, NULL, &shelf, drawing->arena, .stop = drawing->stop};
    bool is_solved = answer_plan(&asking) && asking.is_yes && !asking.answer.failed;
    json_t *answer = is_solved ? json_loadb(asking.answer.data, asking.answer.length, 0, NULL) : NULL;
    *drawing->complaint = asking.complaint;
    buffer_free(&asking.answer);
    shelf_clear(&shelf, NULL);
    return answer;
}

// The reference is what a student gets who posts the problem as it is handed out.
static bool write_reference(const Drawing *drawing, Exercise *exercise) {
    json_t *document = exercise_document(exercise->request.data, exercise->request.length,
                                         exercise->world.data, exercise->world.length);
    json_object_set_new(document, "options", json_pack("{s:i}", "max_expansions", TRIAL_EXPANSIONS));
    json_t *trial = document ? solve(drawing, document) : NULL;
    json_object_del(document, "options");
    json_t *answer = trial ? solve(drawing, document) : NULL;
    json_t *reference = json_pack("{s:O, s:O, s:O}", "length", json_object_get(answer, "length"),
                                  "direction_changes", json_object_get(answer, "direction_changes"),
                                  "segments", json_object_get(answer, "segments"));
    bool is_solved = json_number_value(json_object_get(reference, "length")) > 0;
    if (is_solved) value_write_json(reference, &exercise->reference);
    json_decref(reference);
    json_decref(answer);
    json_decref(trial);
    json_decref(document);
    return is_solved;
}

bool exercise_try_path(Drawing *drawing, int attempt, Exercise *exercise) {
    SceneProblem problem = {vehicle_of(drawing), .optimal_length = NAN};
    if (drawing->scene && json_object_size(drawing->assignment->rules) > 0) {
        complain(drawing->complaint,
                 "Valet's \"rules\" shape generated lots, so they do not go with \"worlds\".");
        return complaint_within(drawing->complaint, "rules");
    }
    Scene generated = {0};
    const Scene *scene = drawing->scene ? drawing->scene : &generated;
    bool is_posed = (drawing->scene || generate(drawing, &problem.vehicle, &generated)) &&
                    choose_ends(drawing, scene, attempt, &problem);
    if (is_posed) write_problem(drawing, scene->world, &problem, exercise);
    scene_free(&generated);
    return is_posed && !exercise->request.failed && !exercise->world.failed &&
           write_reference(drawing, exercise);
}
