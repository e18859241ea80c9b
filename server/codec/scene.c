#include "server/codec/scene.h"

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
