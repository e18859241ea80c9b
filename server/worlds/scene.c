// Making, sharing and freeing scenes.
#include "server/worlds/scene.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { WARNING_BYTES = 400 };

void scene_free(Scene *scene) {
    world_release(scene->world);
    buffer_free(&scene->problems);
    buffer_free(&scene->warnings);
    scene->world = NULL;
}

bool scene_share(Scene *empty, const Scene *original) {
    empty->world = world_retain(original->world);
    if (scene_problem_count(original) == 1) scene_add_problem(empty, *scene_problems(original));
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

void scene_add_problem(Scene *scene, SceneProblem problem) {
    buffer_append(&scene->problems, &problem, sizeof problem);
}

void scene_warn(Scene *scene, const char *format, ...) {
    char warning[WARNING_BYTES];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(warning, sizeof warning, format, arguments);
    va_end(arguments);
    buffer_append(&scene->warnings, warning, strlen(warning) + 1);
}
