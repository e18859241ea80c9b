#include "engine/planner/context.h"

// In body lengths. A search ends a blocked move a little before the contact anyway.
#define CONTACT_TOLERANCE 0.02

enum { FIRST_CAPACITY = 256 };

PlannerContext context_for_vehicle(const Vehicle *vehicle, const CollisionMap *map, uint64_t seed,
                                   Arena *arena, Stop stop) {
    PlannerContext context = {vehicle_space(vehicle, map->world),
                              motion_validator_create(vehicle, map, PLANNER_OVERLAP), random_from_seed(seed),
                              .arena = arena};
    context.validator.contact_tolerance = CONTACT_TOLERANCE * body_length(vehicle->body);
    *context_poller(&context) = poller_of(stop);
    return context;
}

PlannerContext context_for_arm(const Arm *arm, const CollisionMap *map, uint64_t seed, Arena *arena,
                               Stop stop) {
    PlannerContext context = {arm_space(arm, map->world), .random = random_from_seed(seed), .arena = arena};
    context.validator.checker = (CollisionChecker){map, .poller = poller_of(stop)};
    context.validator.arm = arm_checker_create(arm, map, 0, arena, context_poller(&context));
    context.out_of_memory = !context.validator.arm && !context_poller(&context)->stopped;
    return context;
}

PlannerContext context_for_cells(const World *world, const Grid *grid, Arena *arena, Stop stop) {
    PlannerContext context = {cell_space(world), .validator.grid = grid, .arena = arena};
    *context_poller(&context) = poller_of(stop);
    return context;
}

void context_keep_best(PlannerContext *context, const State *start, Plan plan) {
    context->best = plan;
    context->has_best = true;
    trace_path(context->trace, start, &plan);
    if (context->stops_at_first_path)
        *context_poller(context) = (StopPoller){context_poller(context)->stop, .stopped = true};

    Progress *progress = context_grow(context, context->progress, context->progress_count,
                                      &context->progress_capacity, sizeof *progress);
    if (progress) {
        context->progress = progress;
        context->progress_count++;
    }
    // If the arena is full, the last entry is replaced.
    if (context->progress)
        context->progress[context->progress_count - 1] = (Progress){context->expansions, plan.cost};
}

Plan plan_interrupted(const PlannerContext *context) {
    return context->validator.checker.poller.stopped
               ? plan_failure(PLAN_STOPPED, "the time ran out")
               : plan_failure(PLAN_OUT_OF_MEMORY, "the search ran out of memory");
}

// An arena cannot free the old array. Doubling keeps that waste below the size of the new one.
void *context_grow(PlannerContext *context, void *items, int count, int *capacity, size_t item_size) {
    if (count < *capacity) return items;
    int doubled = count ? 2 * count : FIRST_CAPACITY;
    void *moved = context_alloc(context, (size_t)doubled, item_size);
    if (!moved) return NULL;
    *capacity = doubled;
    return count ? memcpy(moved, items, (size_t)count * item_size) : moved;
}
