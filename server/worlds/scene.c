// Making, sharing and freeing scenes.
#include "server/worlds/scene.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { WARNING_BYTES = 400, NO_OUTLINE = -1 };

// An outline is ten times as large as the rest of a problem, and few have one. So it is stored apart.
typedef struct StoredProblem {
    unsigned char vehicle[offsetof(Vehicle, outline)];
    int outline; // an index into the scene's
    VehicleState start, goal;
    Cell start_cell, goal_cell;
    double optimal_length;
} StoredProblem;

_Static_assert(offsetof(Vehicle, outline) + sizeof(Outline) == sizeof(Vehicle), "the outline must come last");

void scene_free(Scene *scene) {
    world_release(scene->world);
    buffer_free(&scene->problems);
    buffer_free(&scene->outlines);
    buffer_free(&scene->warnings);
    scene->world = NULL;
}

bool scene_share(Scene *empty, const Scene *original) {
    empty->world = world_retain(original->world);
    if (scene_problem_count(original) == 1) scene_add_problem(empty, scene_problem(original, 0));
    return !empty->problems.failed;
}

bool scene_generate_lot(Scene *empty, GeneratorOptions options, const Vehicle *vehicle, Slot slot) {
    empty->world = generate_valet_lot(options, vehicle_trailer(vehicle) != NULL);
    if (!empty->world) return false;
    Problem problem = lot_problem(empty->world, vehicle, slot);
    scene_add_problem(
        empty, (SceneProblem){*vehicle, problem.start.vehicle, problem.goal.vehicle, .optimal_length = NAN});
    return !empty->problems.failed;
}

SceneProblem scene_problem_for(SceneProblem problem, const Vehicle *vehicle) {
    if (!vehicle_trailer(&problem.vehicle)) {
        problem.start.trailer_heading = problem.start.pose.heading;
        problem.goal.trailer_heading = problem.goal.pose.heading;
    }
    problem.vehicle = *vehicle;
    return problem;
}

// Problems that follow each other share an outline that is the same.
static int add_outline(Scene *scene, const Outline *outline) {
    if (outline->count == 0) return NO_OUTLINE;
    const Outline *outlines = (const void *)scene->outlines.data;
    int count = (int)(scene->outlines.length / sizeof *outlines);
    bool is_same = count > 0 && outlines[count - 1].count == outline->count;
    for (int i = 0; is_same && i < outline->count; i++)
        is_same = vec_distance(outlines[count - 1].vertices[i], outline->vertices[i]) == 0;
    if (is_same) return count - 1;
    buffer_append(&scene->outlines, outline, sizeof *outline);
    scene->problems.failed |= scene->outlines.failed;
    return count;
}

void scene_add_problem(Scene *scene, SceneProblem problem) {
    StoredProblem stored = {.outline = add_outline(scene, &problem.vehicle.outline),
                            problem.start,
                            problem.goal,
                            problem.start_cell,
                            problem.goal_cell,
                            problem.optimal_length};
    memcpy(stored.vehicle, &problem.vehicle, sizeof stored.vehicle);
    buffer_append(&scene->problems, &stored, sizeof stored);
}

int scene_problem_count(const Scene *scene) {
    return (int)(scene->problems.length / sizeof(StoredProblem));
}

SceneProblem scene_problem(const Scene *scene, int index) {
    const StoredProblem *stored = (const StoredProblem *)(const void *)scene->problems.data + index;
    SceneProblem problem = {
        .start = stored->start, stored->goal, stored->start_cell, stored->goal_cell, stored->optimal_length};
    memcpy(&problem.vehicle, stored->vehicle, sizeof stored->vehicle);
    if (stored->outline != NO_OUTLINE)
        problem.vehicle.outline = ((const Outline *)(const void *)scene->outlines.data)[stored->outline];
    return problem;
}

void scene_warn(Scene *scene, const char *format, ...) {
    char warning[WARNING_BYTES];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(warning, sizeof warning, format, arguments);
    va_end(arguments);
    buffer_append(&scene->warnings, warning, strlen(warning) + 1);
}
