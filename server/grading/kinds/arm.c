// The arm assignment. A problem is a plan request for an arm, and the student hands in a path in joint space.
#include <assert.h>

#include "server/grading/kinds/arm_score.h"
#include "server/grading/rubric.h"
#include "server/json/writer.h"
#include "server/motion/arm_json.h"
#include "server/worlds/world_json.h"

enum { MAX_GENERATED_JOINTS = 10, MAX_OBSTACLES = 30, MAX_SCENARIOS = 1000 };

typedef struct ArmSettings {
    const json_t *arm; // the whole arm, or else NULL for one that is made from the next two
    int joints;
    const json_t *limits;
    int obstacles;           // in a generated world
    const json_t *scenarios; // starts and goals in the instructor's world
    double tolerance;        // of each joint, in radians
    bool tree;               // it must be handed in too
    double weights[ARM_CRITERION_COUNT];
} ArmSettings;

static_assert(sizeof(ArmSettings) <= KIND_SETTINGS_BYTES, "the settings must fit in an Assignment");

#define AT(member) KIND_SETTING(ArmSettings, member)

static const Field tolerance_of_joints[] = {{"heading", &field_number, 0, .max = 0.5, .unit = "radians"},
                                            {0}};

static const Field fields[] = {
    {"arm", &field_json, .offset = AT(arm)},
    {"joints", &field_int, AT(joints), .min = 2, .max = MAX_GENERATED_JOINTS},
    {"limits", &field_any, AT(limits), .unit = "an array with [low, high] or null for each joint"},
    {"obstacles", &field_int, AT(obstacles), .min = 1, .max = MAX_OBSTACLES},
    {"scenarios", &field_array, AT(scenarios), .max = MAX_SCENARIOS,
     .unit = "objects with a start and a goal"},
    {"tolerance", &field_object, AT(tolerance), .fields = tolerance_of_joints},
    {"tree", &field_flag, .offset = AT(tree)},
    {"weights", &field_object, AT(weights), .fields = arm_weight_fields},
    {0},
};

static const ArmSettings *settings_of(const Assignment *assignment) {
    return (const void *)assignment->settings;
}

static void set_defaults(Assignment *assignment) {
    *(ArmSettings *)assignment->settings =
        (ArmSettings){.joints = 3, .obstacles = 6, .tolerance = 0.01, .weights = {40, 10, 30, 20}};
}

static void write_settings(const Assignment *assignment, Buffer *out) {
    const ArmSettings *settings = settings_of(assignment);
    if (settings->arm) json_write_tree("arm", settings->arm, out);
    if (settings->limits) json_write_tree("limits", settings->limits, out);
    if (settings->scenarios) json_write_tree("scenarios", settings->scenarios, out);
}

// In the map's own frame. The usual arm has equal links that reach about 4.5 m.
static bool read_arm(const ArmSettings *settings, Arm *arm, ValidationError *error) {
    const Field field = {"arm", .type = &field_arm};
    if (settings->arm)
        return field_arm.read(&field, settings->arm, arm, error) || error_in_field(error, "arm");
    if (settings->limits && json_array_size(settings->limits) != (size_t)settings->joints) {
        error_set(error,
                  "\"limits\" must have [low, high] in radians, or null, for each of the %d \"joints\".",
                  settings->joints);
        return error_in_field(error, "limits");
    }
    json_t *usual = json_pack("{s:s, s:[i, i], s:[], s:f, s:O*}", "type", "arm", "base", 5, 5, "links",
                              "width", 0.1, "limits", settings->limits);
    for (int i = 0; i < settings->joints; i++)
        json_array_append_new(json_object_get(usual, "links"),
                              json_real(floor(450.0 / settings->joints) / 100));
    bool is_read = usual && field_arm.read(&field, usual, arm, error);
    json_decref(usual);
    return is_read;
}

typedef struct Ends {
    State start, goal;
} Ends;

static bool read_scenario(const ArmView *view, const json_t *scenario, Ends *ends, ValidationError *error) {
    static const Field members[] = {
        {"start", &field_any, 0, .unit = "a list of joint angles", .required = true},
        {"goal", &field_any, sizeof(json_t *), .unit = "a list of joint angles", .required = true},
        {0}};
    const json_t *given[2] = {0};
    return fields_read(members, scenario, (void *)given, error) &&
           (joints_read(view, "\"start\"", given[0], &ends->start, error) ||
            error_in_field(error, "start")) &&
           (joints_read(view, "\"goal\"", given[1], &ends->goal, error) || error_in_field(error, "goal"));
}

static bool refuse(const char *field, const char *detail, ValidationError *error) {
    error_set(error, "%s", detail);
    return error_in_field(error, field);
}

static bool validate(const Assignment *assignment, ValidationError *error) {
    const ArmSettings *settings = settings_of(assignment);
    size_t worlds = json_array_size(assignment->worlds), scenarios = json_array_size(settings->scenarios);
    if (json_object_size(assignment->rules) > 0)
        return refuse("rules", "An arm assignment has no \"rules\". Set the number of \"obstacles\".", error);
    if (settings->arm && settings->limits)
        return refuse("limits", "With an \"arm\" of your own, put the \"limits\" inside it.", error);
    if (worlds > 0 && !settings->arm)
        return refuse(
            "arm", "With your own \"worlds\", give the \"arm\" too, so that it has its base in them.", error);
    if (scenarios > 0 && worlds != 1)
        return refuse("scenarios", "\"scenarios\" belong to one world. Give exactly one in \"worlds\".",
                      error);
    Arm arm = {0};
    if (!rubric_check_weights(settings->weights, ARM_CRITERION_COUNT, error) ||
        !read_arm(settings, &arm, error))
        return false;
    for (size_t i = 0; i < scenarios; i++) {
        Ends ends;
        if (read_scenario(&(ArmView){&arm, .radians_per_unit = 1}, json_array_get(settings->scenarios, i),
                          &ends, error))
            continue;
        error_in_item(error, i);
        return error_in_field(error, "scenarios");
    }
    return true;
}

// ---- Drawing a problem ----

static double rounded(double value, double unit) {
    return round(value / unit) / round(1 / unit);
}

// A square with the arm's base in the middle, and regular polygons within its reach. The first link meets
// none of them, because it could never get past one.
static World *generate(const Arm *arm, int obstacles, Random *random) {
    enum { LEAST_CORNERS = 4, MOST_CORNERS = 6 };
    double reach = arm_reach(arm), unit = min_of(round_size_below(reach / 400), 1);
    double half = rounded(reach / 0.9 + arm->width / 2, unit);
    World *world = world_create_polygons((Vec){2 * half, 2 * half}, obstacles, obstacles * MOST_CORNERS);
    if (!world) return NULL;
    world->origin = (Pose){arm->base.x - half, arm->base.y - half, 0};
    for (int i = 0; i < obstacles; i++) {
        double radius = reach * random_between(random, 0.08, 0.16), turn = random_between(random, -PI, PI);
        double nearest = max_of(arm->links[0] + arm->width, 0.3 * reach) + radius;
        double distance = random_between(random, min_of(nearest, 0.95 * reach), 0.95 * reach);
        Vec centre =
            vec_add((Vec){half, half}, vec_scale(angle_direction(random_between(random, -PI, PI)), distance));
        Polygon *polygon = &world->polygons[i];
        *polygon = (Polygon){&world->vertices[i * MOST_CORNERS],
                             LEAST_CORNERS + random_below(random, MOST_CORNERS - LEAST_CORNERS + 1)};
        for (int corner = 0; corner < polygon->count; corner++) {
            Vec at =
                vec_add(centre, vec_scale(angle_direction(turn + 2 * PI * corner / polygon->count), radius));
            polygon->vertices[corner] = (Vec){rounded(at.x, unit), rounded(at.y, unit)};
        }
    }
    return world;
}

// It stays a little away from the obstacles, so that no planner finds the start blocked.
static bool pick_free_state(ProblemDraw *draw, const ArmChecker *checker, StopPoller *poller, State *state) {
    enum { MAX_PLACINGS = 2000 };
    const Arm *arm = checker->arm;
    StateSpace space = arm_space(arm, checker->world);
    for (int i = 0; i < MAX_PLACINGS && !checker->base_is_blocked && !poller->stopped; i++) {
        *state = space_sample(&space, &draw->random);
        for (int joint = 0; joint < arm->link_count; joint++) {
            double angle = rounded(state->values[joint], 0.001);
            if (arm_joint_excess(arm, joint, angle) <= 0) state->values[joint] = angle;
        }
        if (arm_clearance(checker, state->values, arm->width, poller).distance > arm->width / 4) return true;
    }
    return false;
}

static bool choose_ends(ProblemDraw *draw, const ArmView *view, const World *world, int tries, Ends *ends) {
    const ArmSettings *settings = settings_of(draw->assignment);
    int count = (int)json_array_size(settings->scenarios);
    CacheLease lease = {0};
    StopPoller poller = poller_of(draw->stop);
    const ArmChecker *checker = arm_checker_for_scores(view->arm, world, &lease, draw->arena, &poller);
    bool is_chosen = false;
    if (checker && draw->scene && checker->base_is_blocked)
        refuse("arm", "The arm's \"base\" lies in an obstacle, or outside the world.", draw->error);
    else if (checker && count > 0)
        is_chosen = read_scenario(
            view, json_array_get(settings->scenarios, (size_t)problem_pick_scenario(draw, count, tries)),
            ends, draw->error);
    else if (checker)
        is_chosen = pick_free_state(draw, checker, &poller, &ends->start) &&
                    pick_free_state(draw, checker, &poller, &ends->goal);
    is_chosen = is_chosen && problem_is_hard_enough(draw, arm_difficulty(checker, &ends->start, &ends->goal,
                                                                         settings->tolerance, &poller));
    cache_lease_close(&lease, NULL);
    return is_chosen && !poller.stopped;
}

static bool write_problem(ProblemDraw *draw, const Arm *given, const World *world, int tries,
                          DrawnProblem *drawn) {
    Arm arm = arm_in_engine_frame(*given, world);
    ArmView view;
    Ends ends;
    if (!arm_view_of(PLAIN_FRAME, &arm, world, &view, draw->error) ||
        !choose_ends(draw, &view, world, tries, &ends))
        return false;
    Buffer *out = &drawn->request;
    json_begin_object(NULL, out);
    joints_write("start", &view, &ends.start, out);
    joints_write("goal", &view, &ends.goal, out);
    json_write_key("vehicle", out);
    arm_write(given, out);
    json_write_key("tolerance", out);
    fields_write(tolerance_of_joints, &settings_of(draw->assignment)->tolerance, out);
    json_end_object(out);
    world_write(world, true, &drawn->world);
    return true;
}

// A plain RRT must solve the problem in few iterations, so that one in Python can solve it in time too. The
// instructor's scenarios are used as they are.
static bool write_reference(ProblemDraw *draw, DrawnProblem *drawn) {
    enum { TEXTBOOK_ITERATIONS = 2000 };
    if (json_array_size(settings_of(draw->assignment)->scenarios) == 0 &&
        !problem_can_be_solved(draw, drawn,
                               json_pack("{s:s, s:{s:i, s:i}}", "planner", "rrt", "options", "max_expansions",
                                         TEXTBOOK_ITERATIONS, "shortcuts", 0)))
        return false;
    json_t *plan = problem_solve(draw, drawn, json_object());
    double length = json_number_value(json_object_get(plan, "length"));
    json_decref(plan);
    json_begin_object(NULL, &drawn->reference);
    json_write_exact("length", length, &drawn->reference);
    json_end_object(&drawn->reference);
    return length > 0;
}

static bool try_draw(ProblemDraw *draw, int tries, DrawnProblem *drawn) {
    const ArmSettings *settings = settings_of(draw->assignment);
    if (draw->scene && draw->scene->world->grid.costs)
        return refuse("worlds", "An arm pays no \"costs\". Upload the world without them.", draw->error);
    Arm arm = {0};
    if (!read_arm(settings, &arm, draw->error)) return false;
    const World *world =
        draw->scene ? world_retain(draw->scene->world) : generate(&arm, settings->obstacles, &draw->random);
    bool has_problem = world && write_problem(draw, &arm, world, tries, drawn);
    world_release(world);
    return has_problem && write_reference(draw, drawn);
}

static bool mark_answer(QueryContext *query, const Assignment *assignment, const json_t *reference,
                        Marks *marks) {
    const ArmSettings *settings = settings_of(assignment);
    return arm_score(query, (ArmTask){settings->tree, settings->weights, assignment->allowance}, reference,
                     marks);
}

const AssignmentKind arm_assignment = {
    "arm",
    fields,
    set_defaults,
    validate,
    write_settings,
    .try_draw = try_draw,
    .advice = "Choose fewer \"joints\" or \"obstacles\", wider limits or another world.",
    .answer_member = "path",
    .mark_answer = mark_answer};
