// Reads and writes a world with its problems.
#include "server/worlds/scene_json.h"

#include <string.h>

#include "server/json/writer.h"
#include "server/motion/geometry_json.h"
#include "server/motion/place.h"
#include "server/motion/vehicle_json.h"
#include "server/worlds/world_json.h"
#include "server/worlds/world_request.h"

typedef struct ParsedProblem {
    const json_t *start, *goal;
    SceneProblem problem;
} ParsedProblem;

static const Field problem_fields[] = {
    PLACE_FIELD("start", offsetof(ParsedProblem, start), .required = true),
    PLACE_FIELD("goal", offsetof(ParsedProblem, goal), .required = true),
    {"vehicle", &field_vehicle, .offset = offsetof(ParsedProblem, problem.vehicle)},
    {"optimal_length", &field_number, offsetof(ParsedProblem, problem.optimal_length), .max = 1e12,
     .unit = "metres"},
    {0},
};

static bool read_endpoint(const World *world, const Vehicle *vehicle, const char *name, const json_t *value,
                          VehicleState *state, Cell *cell, ValidationError *error) {
    View view = view_of(PLAIN_FRAME, world, vehicle);
    if (vehicle) return view_read_numbers(&view, name, value, state, error) || error_in_field(error, name);
    Place place = {0};
    if (!place_read(&view, world, name, value, &place, error)) return error_in_field(error, name);
    *cell = place.is_cell ? place.cell : grid_cell_at(&world->grid, pose_position(place.state.pose));
    if (grid_contains(&world->grid, *cell)) return true;
    error_set(error, "\"%s\" lies outside the grid of %d by %d cells.", name, world->grid.columns,
              world->grid.rows);
    return error_in_field(error, name);
}

static bool read_problem(const json_t *object, Scene *scene, ValidationError *error) {
    ParsedProblem parsed = {.problem.optimal_length = NAN};
    if (!fields_read(problem_fields, object, &parsed, error)) return false;
    SceneProblem *problem = &parsed.problem;
    const Vehicle *vehicle = problem->vehicle.kind ? &problem->vehicle : NULL;
    if (!vehicle && !world_is_grid(scene->world)) {
        error_set(error, "A problem in a world of polygons needs a \"vehicle\".");
        return error_in_field(error, "vehicle");
    }
    if (!read_endpoint(scene->world, vehicle, "start", parsed.start, &problem->start, &problem->start_cell,
                       error) ||
        !read_endpoint(scene->world, vehicle, "goal", parsed.goal, &problem->goal, &problem->goal_cell,
                       error))
        return false;
    scene_add_problem(scene, *problem);
    return true;
}

typedef struct ParsedScene {
    const json_t *world, *problems;
} ParsedScene;

// Every member of an answer is allowed here, so that a client can upload a world exactly as it received it.
static const Field scene_fields[] = {
    WORLD_FIELD(offsetof(ParsedScene, world), .required = true),
    {"problems", &field_array, offsetof(ParsedScene, problems), .max = SCENE_MAX_PROBLEMS,
     .unit = "problems"},
    {"name", &field_ignored, .offset = 0},
    {"id", &field_ignored, .offset = 0},
    {"kind", &field_ignored, .offset = 0},
    {"size", &field_ignored, .offset = 0},
    {"problem_count", &field_ignored, .offset = 0},
    {"warnings", &field_ignored, .offset = 0},
    {0},
};

bool scene_read(const json_t *document, const Scene *stored, Scene *scene, ValidationError *error) {
    WorldContext context = {.stored = stored};
    if (!field_is_given(document, "world")) return world_request_read(document, context, scene, error);
    ParsedScene parsed = {0};
    if (!fields_read(scene_fields, document, &parsed, error)) return false;
    if (!world_request_read(parsed.world, context, scene, error)) return error_in_field(error, "world");
    if (parsed.problems) buffer_clear(&scene->problems);
    for (size_t i = 0; i < json_array_size(parsed.problems); i++) {
        if (read_problem(json_array_get(parsed.problems, i), scene, error)) continue;
        error_in_item(error, i);
        return error_in_field(error, "problems");
    }
    return !scene->problems.failed;
}

static void write_endpoint(const char *name, const SceneProblem *problem, VehicleState state, Cell cell,
                           Buffer *out) {
    json_write_key(name, out);
    if (problem->vehicle.kind) {
        json_write_numbers(NULL,
                           (double[]){state.pose.x, state.pose.y, state.pose.heading, state.trailer_heading},
                           problem->vehicle.kind->dimension, out);
        return;
    }
    json_begin_object(NULL, out);
    cell_write("cell", cell, out);
    json_end_object(out);
}

void scene_problem_write(const SceneProblem *problem, Buffer *out) {
    write_endpoint("start", problem, problem->start, problem->start_cell, out);
    write_endpoint("goal", problem, problem->goal, problem->goal_cell, out);
    if (problem->vehicle.kind) {
        json_write_key("vehicle", out);
        vehicle_write(&problem->vehicle, out);
    }
    if (!isnan(problem->optimal_length)) json_write_exact("optimal_length", problem->optimal_length, out);
}

void scene_write(const Scene *scene, bool with_rows, Buffer *out) {
    json_write_key("world", out);
    world_write(scene->world, with_rows, out);
    json_begin_array("problems", out);
    for (int i = 0; i < scene_problem_count(scene); i++) {
        json_begin_object(NULL, out);
        SceneProblem problem = scene_problem(scene, i);
        scene_problem_write(&problem, out);
        json_end_object(out);
    }
    json_end_array(out);
    json_begin_array("warnings", out);
    for (size_t at = 0; at < scene->warnings.length; at += strlen(scene->warnings.data + at) + 1)
        json_write_text(NULL, scene->warnings.data + at, out);
    json_end_array(out);
}

void scene_write_text(const Scene *scene, Buffer *out) {
    json_begin_object(NULL, out);
    scene_write(scene, true, out);
    json_end_object(out);
}

bool scene_read_text(const char *text, size_t length, Scene *scene, ValidationError *error) {
    json_t *document = fields_parse_own(text, length, error);
    bool is_read = document && scene_read(document, NULL, scene, error);
    const json_t *warnings = json_object_get(document, "warnings");
    for (size_t i = 0; i < json_array_size(warnings); i++)
        if (json_is_string(json_array_get(warnings, i)))
            scene_warn(scene, "%s", json_string_value(json_array_get(warnings, i)));
    json_decref(document);
    return is_read;
}
