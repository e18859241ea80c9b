// The functions of paddock.h that run a planner.
#include "engine/library/internal.h"

#include <stdlib.h>

#include "engine/planner/planner.h"
#include "engine/referee/fault_text.h"

enum { SCRATCH_BYTES = 1 << 30 }; // reserved addresses; a page costs memory only once it is written

struct PaddockPlanner {
    Vehicle vehicle;
    CollisionMap *map;
    Arena arena;
};

static PaddockPlanner *planner_create(const World *world, const Vehicle *vehicle, PaddockError *error) {
    if (!library_accept_pointer("world", world, error)) return NULL;
    PaddockPlanner *planner = library_made(malloc(sizeof *planner), error);
    if (!planner) return NULL;
    *planner = (PaddockPlanner){*vehicle, .arena = arena_from_memory(malloc(SCRATCH_BYTES), SCRATCH_BYTES)};
    BuildStatus status = BUILD_OUT_OF_MEMORY;
    if (planner->arena.memory)
        status = collision_map_create(world, collision_map_spacing(world, vehicle->body), &planner->arena,
                                      (Stop){0}, &planner->map);
    if (status == BUILD_OK) return planner;
    if (status == BUILD_TOO_LARGE) {
        library_fail(error, PADDOCK_OUT_OF_MEMORY, "the world's outlines make more than %d edges", EDGES_MAX);
    } else {
        library_fail(error, PADDOCK_OUT_OF_MEMORY, "memory ran out");
    }
    paddock_planner_free(planner);
    return NULL;
}

PaddockPlanner *paddock_planner_for_preset(const PaddockWorld *world, const char *preset,
                                           PaddockError *error) {
    if (!library_accept_pointer("preset", preset, error)) return NULL;
    const Vehicle *vehicle = vehicle_preset(preset);
    if (vehicle) return planner_create(library_world(world), vehicle, error);
    library_fail(error, PADDOCK_BAD_ARGUMENT, "there is no preset \"%.40s\"; paddock.h lists them", preset);
    return NULL;
}

PaddockPlanner *paddock_planner_for_car(const PaddockWorld *world, double length, double width,
                                        double rear_overhang, double turning_radius, PaddockError *error) {
    if (!library_accept_number("length", length, 0.001, 1000, error) ||
        !library_accept_number("width", width, 0.001, 1000, error) ||
        !library_accept_number("rear_overhang", rear_overhang, 0, length, error) ||
        !library_accept_radius(turning_radius, error))
        return NULL;
    Vehicle car = *vehicle_preset("car");
    car.body = body_box(length, width, rear_overhang);
    car.turning_radius = turning_radius;
    return planner_create(library_world(world), &car, error);
}

void paddock_planner_free(PaddockPlanner *planner) {
    if (!planner) return;
    collision_map_destroy(planner->map);
    free(planner->arena.memory);
    free(planner);
}

static bool accept_problem(const PaddockPlanner *planner, PaddockPose start, PaddockPose goal,
                           PaddockError *error) {
    return library_accept_pointer("planner", planner, error) &&
           library_accept_ends(&planner->vehicle, start, goal, error);
}

static const PaddockCause CAUSES[] = {
    [PLAN_INVALID_START] = PADDOCK_INVALID_START,
    [PLAN_INVALID_GOAL] = PADDOCK_INVALID_GOAL,
    [PLAN_NO_PATH] = PADDOCK_NO_PATH,
    [PLAN_OUT_OF_EXPANSIONS] = PADDOCK_GAVE_UP,
    [PLAN_OUT_OF_MEMORY] = PADDOCK_OUT_OF_MEMORY,
    [PLAN_STOPPED] = PADDOCK_GAVE_UP,
};

PaddockPath *paddock_plan(PaddockPlanner *planner, PaddockPose start, PaddockPose goal, uint64_t seed,
                          PaddockError *error) {
    if (!accept_problem(planner, start, goal, error)) return NULL;
    const Vehicle *vehicle = &planner->vehicle;
    arena_rewind(&planner->arena, 0);
    PlannerContext context = context_for_vehicle(vehicle, planner->map, seed, &planner->arena, (Stop){0});
    Problem problem =
        vehicle_problem(library_state(vehicle, start), library_state(vehicle, goal), DEFAULT_TOLERANCE);
    PlanOptions options = plan_default_options(&context.space);
    Plan plan = plan_path(&context, &problem, &options);
    if (plan.status == PLAN_SOLVED)
        return library_copy_path(vehicle, problem.start.vehicle, plan.path, error);
    library_fail(error, CAUSES[plan.status], "%s", plan.reason);
    return NULL;
}

static bool accept_segments(const PaddockSegment *segments, size_t count, PaddockError *error) {
    if (!library_accept_number("count", (double)count, 0, REFEREE_MAX_STEPS, error)) return false;
    if (count > 0 && !library_accept_pointer("segments", segments, error)) return false;
    double travel = 0;
    for (size_t i = 0; i < count; i++) {
        Segment segment = library_segment(segments[i]);
        if (segment.turn != 0 && (segment.length != 0 || segment.curvature != 0))
            return library_fail(error, PADDOCK_BAD_ARGUMENT, "segment %zu is both an arc and a turn in place",
                                i);
        if (!library_accept_number("a curvature", segment.curvature, -1e9, 1e9, error)) return false;
        travel += fabs(segment.length) + fabs(segment_heading_change(segment));
    }
    return library_accept_number("the sum of metres driven and radians turned", travel, 0, REFEREE_MAX_TRAVEL,
                                 error);
}

bool paddock_check(PaddockPlanner *planner, PaddockPose start, PaddockPose goal,
                   const PaddockSegment *segments, size_t count, PaddockError *error) {
    if (!accept_problem(planner, start, goal, error) || !accept_segments(segments, count, error))
        return false;
    arena_rewind(&planner->arena, 0);
    Path path = {library_made(ARENA_ALLOC(&planner->arena, Segment, count), error), (int)count};
    if (!path.segments) return false;
    for (size_t i = 0; i < count; i++) path.segments[i] = library_segment(segments[i]);

    const Vehicle *vehicle = &planner->vehicle;
    PathRequirements requirements = {vehicle, planner->map, library_state(vehicle, start),
                                     library_state(vehicle, goal), .tolerance = DEFAULT_TOLERANCE};
    Verdict verdict = referee_judge_briefly(&requirements, path);
    if (verdict.fault.kind == FAULT_NONE) return true;
    char detail[FAULT_DETAIL_BYTES];
    fault_describe(&verdict, false, detail);
    return library_fail(error, PADDOCK_INVALID_PATH, "%s", detail);
}
