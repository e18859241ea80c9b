// Pursuit's random fields, and random places on any field. The same seeds give the same results on every
// machine and in every release.
#pragma once

#include "engine/game/pursuit/rules.h"
#include "engine/support/arena.h"
#include "engine/world/generator.h"

enum { PURSUIT_MAX_GENERATED_COST = 1000 };

// What a preset generates unless its rules say otherwise.
typedef struct PursuitGenerator {
    GeneratorOptions field;
    int max_cost; // of a cell
    int chasers;
} PursuitGenerator;

PursuitGenerator pursuit_preset_generator(PursuitPreset preset);

// Tetrominoes on smooth hills of whole costs. Returns a world with one reference, or NULL when memory runs
// out.
World *pursuit_generate_field(GeneratorOptions options, int max_cost);

// What to place. The rules have the rest already.
typedef struct Placement {
    bool start, destination; // the destination is the goal, or the target's route
    int chasers;
    uint64_t seed, chaser_seed;
} Placement;

// The rules must have passed pursuit_world_fits. Their new lists are in the arena. The robot can reach a goal
// or target that is placed here. If the result is false and the violation has no field, memory ran out.
bool pursuit_place(PursuitRules *rules, const Grid *grid, Placement placement, Arena *arena,
                   RuleViolation *violation);
