// Generated problems for sampling planners, with each kind of robot that they serve.
#pragma once

#include "tests/bench/arm_workload.h"

typedef enum SamplingSet { DISC, TRUCK, ARM_2, ARM_4, ARM_7, SAMPLING_SET_COUNT } SamplingSet;

extern const char *const sampling_set_names[SAMPLING_SET_COUNT];

typedef struct SamplingTask {
    SamplingSet set;
    Task wheeled; // its vehicle is NULL for an arm
    ArmTask arm;
    CollisionMap *map;
} SamplingTask;

// If it is walled off, there is no path, so that a planner uses all of its iterations.
SamplingTask sampling_task_generate(SamplingSet set, uint64_t seed, bool is_walled_off, Arena *arena);
void sampling_task_destroy(SamplingTask *task);

// Empties the arena.
PlannerContext sampling_task_begin(const SamplingTask *task, Arena *arena, Stop stop);

static inline const Problem *sampling_task_problem(const SamplingTask *task) {
    return task->wheeled.vehicle ? &task->wheeled.problem : &task->arm.problem;
}

PeerAnswer sampling_task_ask_peer(const SamplingTask *task, const Peer *peer, PeerQuery query);

// The planner must have an option of that name.
const Option *sampling_option(const Planner *planner, const char *name);
