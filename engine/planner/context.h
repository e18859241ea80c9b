// What a planner works with while it answers one query. It belongs to one thread.
//
// Two things can interrupt any planner: a stop, such as a deadline, and a full arena. The context remembers
// both. So a helper function just returns early, and the main loop asks context_must_stop once in each round.
#pragma once

#include "engine/planner/trace.h"
#include "engine/support/heap.h"
#include "engine/support/stop.h"

typedef struct PlannerContext {
    StateSpace space;
    MotionValidator validator;
    Random random;
    Arena *arena;            // all of the query's memory, including the path that it returns
    Trace *trace;            // NULL if nobody watches the search
    const void *precomputed; // what the planner's Precomputation made, if it has one
    int64_t expansions;      // so far
    bool out_of_memory;

    // For a planner that improves its path: the best so far, and the cost of each on the way there.
    Plan best;
    bool has_best;
    bool stops_at_first_path; // keeping a path then counts as a stop
    Progress *progress;
    int progress_count, progress_capacity;

    // For a robot that finds the obstacles as it moves.
    bool counts_replans;
    int64_t replans;
} PlannerContext;

// The arguments that are pointers must outlive the context.
PlannerContext context_for_vehicle(const Vehicle *vehicle, const CollisionMap *map, uint64_t seed,
                                   Arena *arena, Stop stop);
PlannerContext context_for_arm(const Arm *arm, const CollisionMap *map, uint64_t seed, Arena *arena,
                               Stop stop);
PlannerContext context_for_cells(const World *world, const Grid *grid, Arena *arena, Stop stop);

// The state space's operations.

static inline bool context_state_is_valid(PlannerContext *context, const State *state) {
    return context->space.kind->state_is_valid(&context->space, &context->validator, state);
}

static inline bool context_motion_is_valid(PlannerContext *context, const State *from, Motion *motion) {
    return context->space.kind->motion_is_valid(&context->space, &context->validator, from, motion);
}

// A planner that improves its path calls this with each better plan, whose cost must be filled in. The path
// must stay in the arena. If the planner then ends without a solved plan, this one is the answer.
void context_keep_best(PlannerContext *context, const State *start, Plan plan);

static inline bool context_has_best(const PlannerContext *context) {
    return context->has_best;
}

// Interruptions.

// A planner and its collision tests count their work together.
static inline StopPoller *context_poller(PlannerContext *context) {
    return &context->validator.checker.poller;
}

static inline bool context_is_interrupted(const PlannerContext *context) {
    return context->validator.checker.poller.stopped || context->out_of_memory;
}

// Counts `work` in the units of stop.h, and returns whether the planner must give up now.
static inline bool context_must_stop(PlannerContext *context, int64_t work) {
    return poll_stop(context_poller(context), work) || context->out_of_memory;
}

// What an interrupted planner returns.
Plan plan_interrupted(const PlannerContext *context);

// After a stop every collision test says "blocked", so what a planner has concluded may be wrong. This
// returns `plan` only if the query was not interrupted.
static inline Plan context_conclude(const PlannerContext *context, Plan plan) {
    return context_is_interrupted(context) ? plan_interrupted(context) : plan;
}

// Memory. Each of these gives false or NULL when the arena is full, and the context remembers that.

// For wrapping any other call that returns false when the arena is full.
static inline bool context_had_memory(PlannerContext *context, bool succeeded) {
    if (!succeeded) context->out_of_memory = true;
    return succeeded;
}

static inline void *context_alloc(PlannerContext *context, size_t count, size_t size) {
    void *block = arena_alloc(context->arena, count, size);
    context_had_memory(context, block != NULL);
    return block;
}

#define CONTEXT_ALLOC(context, Type, count) ((Type *)context_alloc(context, (size_t)(count), sizeof(Type)))

// Makes room for one more item in an array that holds `count`. Returns the array, which may have moved.
// An empty array is NULL, with a capacity of 0.
void *context_grow(PlannerContext *context, void *items, int count, int *capacity, size_t item_size);

static inline bool context_push(PlannerContext *context, Heap *heap, double priority, int item) {
    return context_had_memory(context, heap_push(heap, (float)priority, item));
}

static inline bool context_reserve_path(PlannerContext *context, Path *path, int capacity) {
    return context_had_memory(context, path_reserve(path, capacity, context->arena));
}
