// A scene is a world together with the problems and warnings that came from its files.
#pragma once

#include "engine/game/valet/lot.h"
#include "server/support/buffer.h"

enum { SCENE_MAX_PROBLEMS = 100000 };

// The start and goal are in the map's own frame, not in the engine's.
typedef struct SceneProblem {
    Vehicle vehicle; // if its `kind` is NULL, this is a grid problem from `start_cell` to `goal_cell`
    VehicleState start, goal;
    Cell start_cell, goal_cell;
    double optimal_length; // NAN where it is not known
} SceneProblem;

// All zeroes is empty.
typedef struct Scene {
    const World *world;
    Buffer problems; // see scene_problem
    Buffer outlines; // of the problems' vehicles
    Buffer warnings; // strings, one after another, each ended by a NUL
} Scene;

void scene_free(Scene *scene);

// Each fills an empty scene, and returns false when memory runs out. The first shares the original's world,
// and copies its problem if it has exactly one. The second makes a parking lot and its problem.
bool scene_share(Scene *empty, const Scene *original);
bool scene_generate_lot(Scene *empty, GeneratorOptions options, const Vehicle *vehicle, Slot slot);

// The same problem for another vehicle. If the original had no trailer, the trailer is straight behind.
SceneProblem scene_problem_for(SceneProblem problem, const Vehicle *vehicle);

void scene_add_problem(Scene *scene, SceneProblem problem);
void scene_warn(Scene *scene, const char *format, ...) __attribute__((format(printf, 2, 3)));

int scene_problem_count(const Scene *scene);
SceneProblem scene_problem(const Scene *scene, int index);
