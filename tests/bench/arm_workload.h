// Generated problems for an arm, and Paddock's cold runs on them.
#pragma once

#include "tests/bench/peer_setup.h"

typedef struct ArmTask {
    Arm arm;
    World *world; // the caller releases it
    Problem problem;
    uint64_t seed;
} ArmTask;

// An arm of 4.5 m stands in the middle of a 10 m square, among polygons. It starts almost straight, and must
// point the opposite way. The direct motion is blocked, and there may be no path.
ArmTask arm_task_generate(int joints, uint64_t seed, Arena *arena);

// The planner has its defaults. The time takes in preparing the world, the shortcuts and the referee.
Run run_arm_plan(const ArmTask *task, const Planner *planner, Arena *arena);

PeerAnswer peer_plan_arm(const Peer *peer, const ArmTask *task, PeerQuery query);
