// The grid assignment. The student hands in a way as "cells", and the order of expansions too if the
// instructor has chosen an algorithm.
#include <assert.h>

#include "server/games/setup_request.h"
#include "server/grading/kinds/grid_score.h"
#include "server/json/writer.h"
#include "server/motion/geometry_json.h"
#include "server/plans/plan_request.h"
#include "server/worlds/scene_json.h"
#include "server/worlds/world_json.h"

typedef enum Algorithm { ANY_ALGORITHM, BFS, DFS, DIJKSTRA, ASTAR } Algorithm;

// As a check's "search" names them, and as a plan request does.
static const char *const algorithm_names[] = {"any", "bfs", "dfs", "dijkstra", "astar", NULL};
static const char *const planner_names[] = {NULL, "bfs", "dfs", "dijkstra", "grid_astar"};

// The default, and then the values of Heuristic.
static const char *const heuristic_names[] = {"default", "octile", "manhattan", "euclidean", "zero", NULL};

typedef struct GridSettings {
    Moves moves;
    int max_cost;  // of a cell in a generated world
    int algorithm; // an Algorithm
    int heuristic; // an index into heuristic_names
    double heuristic_weight;
} GridSettings;

static_assert(sizeof(GridSettings) <= KIND_SETTINGS_BYTES, "the settings must fit in an Assignment");

#define AT(member) KIND_SETTING(GridSettings, member)

static const Field fields[] = {
    {"moves", &field_object, AT(moves), .fields = moves_fields},
    {"max_cost", &field_int, AT(max_cost), .min = 1, .max = 100},
    {"algorithm", &field_choice, AT(algorithm), .choices = algorithm_names},
    {"heuristic", &field_choice, AT(heuristic), .choices = heuristic_names},
    {"heuristic_weight", &field_number, AT(heuristic_weight), .max = 100},
    {0},
};

static const GridSettings *settings_of(const Assignment *assignment) {
    return (const void *)assignment->settings;
}

static Heuristic heuristic_of(const GridSettings *settings) {
    return settings->heuristic ? (Heuristic)(settings->heuristic - 1) : default_heuristic(settings->moves);
}

static void set_defaults(Assignment *assignment) {
    *(GridSettings *)assignment->settings =
        (GridSettings){DEFAULT_MOVES, .max_cost = 1, .heuristic_weight = 1};
}

static bool read_rules(const Assignment *assignment, GeneratorOptions *options, ValidationError *error) {
    *options = (GeneratorOptions){.columns = 30, .rows = 30, .cell_size = 1, .density = 0.25};
    FieldTable form = {.count = 0};
    field_table_add_generator(&form, 0);
    return !assignment->rules || fields_read(form.fields, assignment->rules, options, error) ||
           error_in_field(error, "rules");
}

static bool validate(const Assignment *assignment, ValidationError *error) {
    const GridSettings *settings = settings_of(assignment);
    if (settings->algorithm != ASTAR && (settings->heuristic || settings->heuristic_weight != 1)) {
        error_set(error,
                  "Only A* has a heuristic. Set \"algorithm\" to \"astar\", or leave the heuristic out.");
        return error_in_field(error, settings->heuristic ? "heuristic" : "heuristic_weight");
    }
    const char *for_generator = settings->max_cost > 1                ? "max_cost"
                                : json_object_size(assignment->rules) ? "rules"
                                                                      : NULL;
    if (for_generator && json_array_size(assignment->worlds) > 0) {
        error_set(error, "\"%s\" is for generated grids. Your own \"worlds\" are used as they are.",
                  for_generator);
        return error_in_field(error, for_generator);
    }
    return read_rules(assignment, &(GeneratorOptions){0}, error);
}

// ---- Drawing a problem ----

// Squares of rough ground, which together cover about half of the grid.
static bool scatter_costs(World *world, int max_cost, Random *random) {
    enum { MAX_SIDE = 6, CELLS_PER_SQUARE = 20 };
    const Grid *grid = &world->grid;
    for (int square = 0; square < grid_cell_count(grid) / CELLS_PER_SQUARE; square++) {
        Cell corner = grid_cell(grid, random_below(random, grid_cell_count(grid)));
        int side = 2 + random_below(random, MAX_SIDE - 1), cost = 2 + random_below(random, max_cost - 1);
        for (int i = 0; i < side * side; i++) {
            Cell cell = {corner.column + i % side, corner.row + i / side};
            if (grid_is_free(grid, cell) && !world_set_cost(world, cell, cost)) return false;
        }
    }
    return true;
}

static World *generate(ProblemDraw *draw) {
    GeneratorOptions options;
    if (!read_rules(draw->assignment, &options, draw->error)) return NULL;
    World *world = world_create_grid(options.columns, options.rows, options.cell_size);
    if (!world) return NULL;
    grid_scatter_tetrominoes(&world->grid, options.density, &draw->random);
    int max_cost = settings_of(draw->assignment)->max_cost;
    if (max_cost == 1 || scatter_costs(world, max_cost, &draw->random)) return world;
    world_release(world);
    return NULL;
}

// The goal is among the half of the cells that are farthest from the start.
static bool pick_start_and_goal(ProblemDraw *draw, const Grid *grid, SceneProblem *problem) {
    enum { MAX_PLACINGS = 10000 };
    int count = grid_cell_count(grid), reached = 0;
    bool *marks = ARENA_ALLOC_ZEROED(draw->arena, bool, count);
    int *by_distance = ARENA_ALLOC(draw->arena, int, count);
    for (int i = 0; marks && by_distance && reached < 2 && i < MAX_PLACINGS; i++) {
        problem->start_cell = grid_cell(grid, random_below(&draw->random, count));
        reached = grid_mark_region(grid, problem->start_cell, marks, by_distance);
    }
    if (reached < 2) return false;
    problem->goal_cell = grid_cell(grid, by_distance[reached - 1 - random_below(&draw->random, reached / 2)]);
    return true;
}

static bool choose_start_and_goal(ProblemDraw *draw, const Grid *grid, int tries, SceneProblem *problem) {
    int count = draw->scene ? scene_problem_count(draw->scene) : 0;
    if (count == 0 || scene_problem(draw->scene, 0).vehicle.kind)
        return pick_start_and_goal(draw, grid, problem);
    *problem = scene_problem(draw->scene, problem_pick_scenario(draw, count, tries));
    return !problem->vehicle.kind;
}

// The request names the planner and the options that the student must implement.
static void write_request(const GridSettings *settings, SceneProblem problem, Buffer *out) {
    problem.optimal_length = NAN;
    json_begin_object(NULL, out);
    scene_problem_write(&problem, out);
    json_write_key("moves", out);
    fields_write(moves_fields, &settings->moves, out);
    if (settings->algorithm != ANY_ALGORITHM)
        json_write_text("planner", planner_names[settings->algorithm], out);
    if (settings->algorithm == ASTAR) {
        json_begin_object("options", out);
        json_write_text("heuristic", heuristic_names[1 + heuristic_of(settings)], out);
        json_write_exact("heuristic_weight", settings->heuristic_weight, out);
        json_end_object(out);
    }
    json_end_object(out);
}

// The reference is a cheapest way, or for breadth-first search one with the fewest steps.
static bool write_reference(ProblemDraw *draw, DrawnProblem *drawn) {
    Algorithm best = settings_of(draw->assignment)->algorithm == BFS ? BFS : ASTAR;
    json_t *plan =
        problem_solve(draw, drawn, json_pack("{s:s, s:{}}", "planner", planner_names[best], "options"));
    size_t cells = json_array_size(json_object_get(plan, "cells"));
    if (cells > 1) {
        json_begin_object(NULL, &drawn->reference);
        json_write_tree("length", json_object_get(plan, "length"), &drawn->reference);
        if (best == ASTAR) json_write_tree("cost", json_object_get(plan, "cost"), &drawn->reference);
        json_write_integer("steps", (int64_t)cells - 1, &drawn->reference);
        json_end_object(&drawn->reference);
    }
    json_decref(plan);
    return cells > 1;
}

static bool try_draw(ProblemDraw *draw, int tries, DrawnProblem *drawn) {
    if (draw->scene && !world_is_grid(draw->scene->world)) {
        error_set(draw->error,
                  "A grid assignment needs worlds of cells, but one of these is made of polygons.");
        return error_in_field(draw->error, "worlds");
    }
    const World *world = draw->scene ? world_retain(draw->scene->world) : generate(draw);
    SceneProblem problem = {0};
    bool has_problem =
        world && choose_start_and_goal(draw, &world->grid, tries, &problem) &&
        problem_is_hard_enough(draw, grid_difficulty(&world->grid, problem.start_cell, problem.goal_cell));
    if (has_problem) {
        write_request(settings_of(draw->assignment), problem, &drawn->request);
        world_write(world, true, &drawn->world);
    }
    world_release(world);
    return has_problem && write_reference(draw, drawn);
}

// ---- Marking ----

static bool lists_cells(const json_t *path) {
    for (size_t i = 0; i < json_array_size(path); i++) {
        double cell[2];
        const json_t *item = json_array_get(path, i);
        if (!field_is_given(item, "cell") &&
            (!numbers_read(item, 2, 2, cell) || cell[0] != floor(cell[0]) || cell[1] != floor(cell[1])))
            return false;
    }
    return json_array_size(path) > 0;
}

// The algorithm is the instructor's, whatever the student calls it.
static bool name_algorithm(const GridSettings *settings, json_t *submission) {
    json_t *given = json_object_get(submission, "search");
    if (settings->algorithm == ANY_ALGORITHM || !json_is_object(given)) return true;
    json_t *search = json_pack("{s:s, s:O*}", "algorithm", algorithm_names[settings->algorithm], "expanded",
                               json_object_get(given, "expanded"));
    if (json_object_set_new(submission, "search", search) != 0) return false;
    return settings->algorithm != ASTAR ||
           json_object_update_new(search, json_pack("{s:s, s:f}", "heuristic",
                                                    heuristic_names[1 + heuristic_of(settings)],
                                                    "heuristic_weight", settings->heuristic_weight)) == 0;
}

// A file of whole numbers is read as a "path", and students may call their list so too.
static bool complete_submission(const Assignment *assignment, json_t *submission, ValidationError *error) {
    json_t *path = json_object_get(submission, "path");
    if (lists_cells(path) &&
        (json_object_set(submission, "cells", path) != 0 || json_object_del(submission, "path") != 0))
        return false;
    if (json_array_size(json_object_get(submission, "cells")) > 0)
        return name_algorithm(settings_of(assignment), submission);
    error_set(error,
              "Give the way as \"cells\": a list of [column, row] in whole numbers, from the start's cell "
              "to the goal's.");
    return error_in_field(error, "cells");
}

// How many times as costly as the best a right implementation's way may be.
static double bound_of(const GridSettings *settings) {
    if (settings->algorithm == DFS) return INFINITY;
    if (settings->algorithm != ASTAR || heuristic_of(settings) == HEURISTIC_ZERO) return 1;
    bool is_too_high = heuristic_of(settings) == HEURISTIC_MANHATTAN && settings->moves.neighbours == 8;
    return max_of(settings->heuristic_weight * (is_too_high ? sqrt(2) : 1), 1);
}

static bool mark_answer(QueryContext *query, const Assignment *assignment, const json_t *reference,
                        Marks *marks) {
    const GridSettings *settings = settings_of(assignment);
    GridTask task = {settings->algorithm != ANY_ALGORITHM, settings->algorithm == BFS,
                     bound_of(settings) * assignment->allowance};
    return grid_score(query, task, reference, marks);
}

const AssignmentKind grid_assignment = {
    "grid",
    fields,
    set_defaults,
    validate,
    .try_draw = try_draw,
    .advice = "Choose a lower \"density\", or a world whose scenarios can be solved.",
    .answer_member = "cells",
    .complete_submission = complete_submission,
    .mark_answer = mark_answer};
