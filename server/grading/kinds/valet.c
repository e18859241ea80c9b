// The Valet assignment. A problem is a plan request that our planner solves, and the student hands in a path.
#include <assert.h>

#include "engine/robot/motion_validator.h"
#include "server/games/setup_request.h"
#include "server/grading/kinds/valet_score.h"
#include "server/grading/problem.h"
#include "server/grading/rubric.h"
#include "server/json/writer.h"
#include "server/motion/vehicle_json.h"
#include "server/plans/plan_request.h"
#include "server/worlds/scene_json.h"
#include "server/worlds/world_json.h"
#include "server/worlds/world_request.h"

typedef struct ValetSettings {
    const json_t
        *vehicles; // used in turn; with none, a scenario keeps its own and other problems get the car
    Slot slot;
    Tolerance tolerance;
    double weights[CREDIT_COUNT];
} ValetSettings;

static_assert(sizeof(ValetSettings) <= KIND_SETTINGS_BYTES, "the settings must fit in an Assignment");

#define AT(member) KIND_SETTING(ValetSettings, member)

static const Field fields[] = {
    {"vehicles", &field_array, AT(vehicles), .max = 16, .unit = "vehicles"},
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
    Vehicle vehicle;
    return rubric_check_weights(settings->weights, CREDIT_COUNT, error) &&
           field_check_items(&(Field){"vehicles", .type = &field_vehicle}, settings->vehicles, &vehicle,
                             error);
}

static void write_settings(const Assignment *assignment, Buffer *out) {
    bool may_have_scenarios = assignment->scoring > SCORING_FIRST && json_array_size(assignment->worlds) > 0;
    json_write_tree_or("vehicles", settings_of(assignment)->vehicles, may_have_scenarios ? "[]" : "[\"car\"]",
                       out);
}

static size_t variant_count(const Assignment *assignment) {
    return json_array_size(settings_of(assignment)->vehicles);
}

// A trial has a quarter of a plan's usual budget, so that a problem without a solution is dropped quickly.
enum { TRIAL_EXPANSIONS = 30000, MAX_PLACINGS = 2000 };

static Vehicle vehicle_of(const ProblemDraw *draw) {
    const json_t *vehicles = settings_of(draw->assignment)->vehicles;
    Vehicle vehicle = vehicle_named("car");
    if (json_array_size(vehicles) > 0) {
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
    if (!own.vehicle.kind || (draw->scene && (attempt >= count || draw->assignment->scoring > SCORING_FIRST)))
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

// Some lots are beyond the textbook's Hybrid A*, such as all those for the fire truck. So after many failures
// a problem is kept all the same.
static bool suits_textbook(ProblemDraw *draw, const DrawnProblem *drawn, const Vehicle *vehicle) {
    enum { PATIENCE = 12 };
    bool is_tight = !draw->scene && settings_of(draw->assignment)->slot == SLOT_TIGHT;
    if (is_tight || draw->too_hard >= PATIENCE) {
        draw->warning =
            "The textbook's Hybrid A* does not solve these problems, so students need a better planner.";
        return true;
    }
    int budget = vehicle_trailer(vehicle) ? 4 * TRIAL_EXPANSIONS : TRIAL_EXPANSIONS;
    bool is_solved =
        problem_can_be_solved(draw, drawn,
                              json_pack("{s:{s:s, s:i, s:i}}", "options", "preset", "textbook",
                                        "max_expansions", budget, "timeout_ms", PROBLEM_MAX_DRAWING_MS));
    draw->too_hard += !is_solved;
    return is_solved;
}

// The reference is the path that POST /v1/plans gives for this problem.
static bool write_reference(ProblemDraw *draw, DrawnProblem *drawn) {
    json_t *answer = problem_solve(draw, drawn, json_object());
    json_t *reference = json_pack("{s:O, s:O, s:O}", "length", json_object_get(answer, "length"),
                                  "direction_changes", json_object_get(answer, "direction_changes"),
                                  "segments", json_object_get(answer, "segments"));
    bool is_solved = json_number_value(json_object_get(reference, "length")) > 0;
    if (is_solved) json_write_tree(NULL, reference, &drawn->reference);
    json_decref(reference);
    json_decref(answer);
    return is_solved;
}

static bool needs_planning(ProblemDraw *draw, const World *world, const SceneProblem *problem) {
    View view = view_of(PLAIN_FRAME, world, &problem->vehicle);
    PathRequirements wanted = {&problem->vehicle, .start = view_to_engine(&view, problem->start),
                               view_to_engine(&view, problem->goal),
                               .tolerance = settings_of(draw->assignment)->tolerance, draw->stop};
    CacheLease lease = {0};
    lease_collision_map(&lease, world, vehicle_body(&problem->vehicle), draw->arena, draw->stop, &wanted.map);
    bool is_hard = wanted.map && problem_is_hard_enough(draw, path_difficulty(&wanted));
    cache_lease_close(&lease, NULL);
    return is_hard;
}

// False if the world has no scenarios with poses, or if they seem to have no solution for this vehicle.
static bool take_scenario(ProblemDraw *draw, int attempt, SceneProblem *problem) {
    enum { TRIES_WITH_SCENARIOS = 20 };
    int count = draw->scene ? scene_problem_count(draw->scene) : 0;
    if (count == 0 || attempt >= TRIES_WITH_SCENARIOS || !scene_problem(draw->scene, 0).vehicle.kind)
        return false;
    SceneProblem own = scene_problem(draw->scene, problem_pick_scenario(draw, count, attempt));
    if (!own.vehicle.kind) return false;
    Vehicle vehicle = variant_count(draw->assignment) > 0 ? problem->vehicle : own.vehicle;
    *problem = scene_problem_for(own, &vehicle);
    problem->optimal_length = NAN;
    return true;
}

static bool try_draw(ProblemDraw *draw, int attempt, DrawnProblem *drawn) {
    SceneProblem problem = {vehicle_of(draw), .optimal_length = NAN};
    if (draw->scene && json_object_size(draw->assignment->rules) > 0) {
        error_set(draw->error, "Valet's \"rules\" shape generated lots, so they do not go with \"worlds\".");
        return error_in_field(draw->error, "rules");
    }
    Scene generated = {0};
    const Scene *scene = draw->scene ? draw->scene : &generated;
    // An assignment's problems never change, so those of the first scoring are drawn as they always were.
    bool is_first = draw->assignment->scoring == SCORING_FIRST;
    bool is_scenario = !is_first && take_scenario(draw, attempt, &problem);
    bool has_problem = is_scenario || ((draw->scene || generate(draw, &problem.vehicle, &generated)) &&
                                       choose_start_and_goal(draw, scene, attempt, &problem));
    has_problem = has_problem && (is_first || needs_planning(draw, scene->world, &problem));
    if (has_problem) write_problem(draw, scene->world, &problem, drawn);
    scene_free(&generated);
    return has_problem &&
           problem_can_be_solved(draw, drawn,
                                 json_pack("{s:{s:i}}", "options", "max_expansions", TRIAL_EXPANSIONS)) &&
           (is_first || is_scenario || suits_textbook(draw, drawn, &problem.vehicle)) &&
           write_reference(draw, drawn);
}

static bool mark_answer(QueryContext *query_context, const Assignment *assignment, const json_t *reference,
                        Marks *marks) {
    return path_score(query_context, assignment, settings_of(assignment)->weights, reference, marks);
}

const AssignmentKind valet_assignment = {
    "valet",
    fields,
    set_defaults,
    validate,
    write_settings,
    variant_count,
    try_draw,
    .advice = "Choose a smaller vehicle, a lower \"density\" or another world.",
    .answer_member = "segments",
    .mark_answer = mark_answer};
