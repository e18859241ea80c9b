#include "server/codec/scene_json.h"

#include <string.h>

#include "server/codec/place.h"
#include "server/codec/values.h"
#include "server/codec/vehicle_json.h"
#include "server/codec/world_json.h"
#include "server/codec/world_request.h"

typedef struct ProblemForm {
    const json_t *start, *goal;
    SceneProblem problem;
} ProblemForm;

static const Field problem_fields[] = {
    PLACE_FIELD("start", offsetof(ProblemForm, start), .required = true),
    PLACE_FIELD("goal", offsetof(ProblemForm, goal), .required = true),
    {"vehicle", &field_vehicle, .offset = offsetof(ProblemForm, problem.vehicle)},
    {"optimal_length", &field_number, offsetof(ProblemForm, problem.optimal_length), .max = 1e12,
     .unit = "metres"},
    {0},
};

static bool read_end(const World *world, const Vehicle *vehicle, const char *name, const json_t *value,
                     VehicleState *state, Cell *cell, Complaint *complaint) {
    View view = view_of(PLAIN_FRAME, world, vehicle);
    if (vehicle)
        return view_read_numbers(&view, name, value, state, complaint) || complaint_within(complaint, name);
    Place place = {0};
    if (!place_read(&view, world, name, value, &place, complaint)) return complaint_within(complaint, name);
    *cell = place.is_cell ? place.cell : grid_cell_at(&world->grid, pose_position(place.state.pose));
    if (grid_contains(&world->grid, *cell)) return true;
    complain(complaint, "\"%s\" lies outside the grid of %d by %d cells.", name, world->grid.columns,
             world->grid.rows);
    return complaint_within(complaint, name);
}

static bool read_problem(const json_t *object, Scene *scene, Complaint *complaint) {
    ProblemForm form = {.problem.optimal_length = NAN};
    if (!fields_read(problem_fields, object, &form, complaint)) return false;
    SceneProblem *problem = &form.problem;
    const Vehicle *vehicle = problem->vehicle.kind ? &problem->vehicle : NULL;
    if (!vehicle && !world_is_grid(scene->world)) {
        complain(complaint, "A problem in a world of polygons needs a \"vehicle\".");
        return complaint_within(complaint, "vehicle");
    }
    if (!read_end(scene->world, vehicle, "start", form.start, &problem->start, &problem->start_cell,
                  complaint) ||
        !read_end(scene->world, vehicle, "goal", form.goal, &problem->goal, &problem->goal_cell, complaint))
        return false;
    scene_add_problem(scene, *problem);
    return true;
}

typedef struct SceneForm {
    const json_t *world, *problems;
} SceneForm;

// All that an answer has is taken, so that one can be sent back.
static const Field scene_fields[] = {
    WORLD_FIELD(offsetof(SceneForm, world), .required = true),
    {"problems", &field_array, offsetof(SceneForm, problems), .max = SCENE_MAX_PROBLEMS, .unit = "problems"},
    {"name", &field_ignored, .offset = 0},
    {"id", &field_ignored, .offset = 0},
    {"kind", &field_ignored, .offset = 0},
    {"size", &field_ignored, .offset = 0},
    {"problem_count", &field_ignored, .offset = 0},
    {"warnings", &field_ignored, .offset = 0},
    {0},
};

bool scene_read(const json_t *document, const Scene *stored, Scene *scene, Complaint *complaint) {
    WorldContext context = {.stored = stored};
    if (!field_is_given(document, "world")) return world_request_read(document, context, scene, complaint);
    SceneForm form = {0};
    if (!fields_read(scene_fields, document, &form, complaint)) return false;
    if (!world_request_read(form.world, context, scene, complaint))
        return complaint_within(complaint, "world");
    if (form.problems) buffer_clear(&scene->problems);
    for (size_t i = 0; i < json_array_size(form.problems); i++) {
        if (read_problem(json_array_get(form.problems, i), scene, complaint)) continue;
        complaint_within_item(complaint, i);
        return complaint_within(complaint, "problems");
    }
    return !scene->problems.failed;
}

static void write_end(const char *name, const SceneProblem *problem, VehicleState state, Cell cell,
                      Buffer *out) {
    value_write_key(name, out);
    if (problem->vehicle.kind) {
        value_write_numbers((double[]){state.pose.x, state.pose.y, state.pose.heading, state.trailer_heading},
                            problem->vehicle.kind->tows ? 4 : 3, out);
        return;
    }
    buffer_text(out, "{\"cell\":");
    value_write_cell(cell, out);
    buffer_char(out, '}');
}

void scene_problem_write(const SceneProblem *problem, Buffer *out) {
    write_end("start", problem, problem->start, problem->start_cell, out);
    write_end("goal", problem, problem->goal, problem->goal_cell, out);
    if (problem->vehicle.kind) {
        value_write_key("vehicle", out);
        vehicle_write(&problem->vehicle, out);
    }
    if (!isnan(problem->optimal_length)) member_write_exact("optimal_length", problem->optimal_length, out);
}

void scene_write(const Scene *scene, bool with_rows, Buffer *out) {
    value_write_key("world", out);
    world_write(scene->world, with_rows, out);
    buffer_text(out, ",\"problems\":[");
    for (int i = 0; i < scene_problem_count(scene); i++) {
        buffer_text(out, i ? ",{" : "{");
        scene_problem_write(&scene_problems(scene)[i], out);
        buffer_char(out, '}');
    }
    buffer_text(out, "],\"warnings\":[");
    for (size_t at = 0; at < scene->warnings.length; at += strlen(scene->warnings.data + at) + 1) {
        value_separate(out);
        buffer_json_string(out, scene->warnings.data + at);
    }
    buffer_char(out, ']');
}

void scene_write_text(const Scene *scene, Buffer *out) {
    buffer_char(out, '{');
    scene_write(scene, true, out);
    buffer_char(out, '}');
}

bool scene_read_text(const char *text, size_t length, Scene *scene, Complaint *complaint) {
    json_t *document = fields_parse_own(text, length, complaint);
    bool is_read = document && scene_read(document, NULL, scene, complaint);
    const json_t *warnings = json_object_get(document, "warnings");
    for (size_t i = 0; i < json_array_size(warnings); i++)
        if (json_is_string(json_array_get(warnings, i)))
            scene_warn(scene, "%s", json_string_value(json_array_get(warnings, i)));
    json_decref(document);
    return is_read;
}
