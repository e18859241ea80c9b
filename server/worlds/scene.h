// A world with the problems that came with it, as an upload gives them.
#pragma once

#include "engine/game/valet/lot.h"
#include "server/support/buffer.h"

enum { SCENE_MAX_PROBLEMS = 100000 };

// Its states are in the map's own coordinates, not counted from the world's origin.
typedef struct SceneProblem {
    Vehicle vehicle; // without a kind, the problem goes from cell to cell
    VehicleState start, goal;
    Cell start_cell, goal_cell;
    double optimal_length; // NAN where it is not known
} SceneProblem;

// All zeroes is empty.
typedef struct Scene {
    const World *world;
    Buffer problems; // of SceneProblem
    Buffer warnings; // sentences, each ended by a NUL
} Scene;

void scene_free(Scene *scene);

// The world, with its problem if it has just one. False when memory runs out.
bool scene_share(Scene *empty, const Scene *original);
bool scene_generate_lot(Scene *empty, FieldOptions options, const Vehicle *vehicle, Slot slot);

// The problem for another vehicle. A trailer that it did not have stands in line.
SceneProblem scene_problem_for(SceneProblem problem, const Vehicle *vehicle);

void scene_add_problem(Scene *scene, SceneProblem problem);
void scene_warn(Scene *scene, const char *format, ...) __attribute__((format(printf, 2, 3)));

static inline int scene_problem_count(const Scene *scene) {
    return (int)(scene->problems.length / sizeof(SceneProblem));
}

static inline const SceneProblem *scene_problems(const Scene *scene) {
    return (const void *)scene->problems.data;
}
