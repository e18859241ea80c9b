// The functions of paddock.h that run a planner.
#include "engine/library/internal.h"

#include <stdlib.h>

#include "engine/planner/route/route.h"
#include "engine/referee/fault_text.h"

enum { SCRATCH_BYTES = 1 << 30 }; // reserved addresses; a page costs memory only once it is written

bool library_set_vehicle(PaddockPlanner *planner, const World *world, const Vehicle *vehicle,
                         PaddockError *error) {
    double spacing = collision_map_spacing(world, vehicle_padded_body(vehicle));
    if (spacing != planner->map_spacing) {
        CollisionMap *map;
        arena_rewind(&planner->arena, 0);
        BuildStatus status = collision_map_create(world, spacing, &planner->arena, (Stop){0}, &map);
        if (status == BUILD_TOO_LARGE)
            return library_fail(error, PADDOCK_OUT_OF_MEMORY, "the world's outlines make more than %d edges",
                                EDGES_MAX);
        if (!library_made(map, error)) return false;
        collision_map_destroy(planner->map);
        planner->map = map;
        planner->map_spacing = spacing;
    }
    planner->vehicle = *vehicle;
    return true;
}

static PaddockPlanner *planner_create(const World *world, const Vehicle *vehicle, PaddockError *error) {
    if (!library_accept_pointer("world", world, error)) return NULL;
    PaddockPlanner *planner = library_made(malloc(sizeof *planner), error);
    if (!planner) return NULL;
    StateSpace space = vehicle_space(vehicle, world);
    *planner = (PaddockPlanner){.arena = arena_from_memory(malloc(SCRATCH_BYTES), SCRATCH_BYTES),
                                .tolerance = DEFAULT_TOLERANCE,
                                .algorithm = planner_default_for(&space)};
    if (library_made(planner->arena.memory, error) && library_set_vehicle(planner, world, vehicle, error))
        return planner;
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

// Empties the planner's arena, and copies the goals there.
static bool accept_route(PaddockPlanner *planner, PaddockPose start, const PaddockGoal *goals, size_t count,
                         Route *route, PaddockError *error) {
    if (!library_accept_pointer("planner", planner, error) ||
        !library_accept_pointer("goals", goals, error) ||
        !library_accept_number("goal_count", (double)count, 1, MAX_WAYPOINTS + 1, error) ||
        !library_accept_pose("start", &planner->vehicle, start, error))
        return false;
    const Vehicle *vehicle = &planner->vehicle;
    arena_rewind(&planner->arena, 0);
    Goal *copies = library_made(ARENA_ALLOC(&planner->arena, Goal, count), error);
    if (!copies) return false;
    for (size_t i = 0; i < count; i++) {
        PaddockPose pose = goals[i].pose;
        if (goals[i].any_heading) pose.heading = pose.trailer_heading = 0;
        if (!library_accept_pose(i + 1 < count ? "a waypoint" : "goal", vehicle, pose, error)) return false;
        copies[i] = (Goal){{.vehicle = library_state(vehicle, pose)}, .any_heading = goals[i].any_heading};
    }
    *route = (Route){{.vehicle = library_state(vehicle, start)}, copies, (int)count, planner->tolerance};
    return true;
}

static const PaddockCause CAUSES[] = {
    [PLAN_INVALID_START] = PADDOCK_INVALID_START,
    [PLAN_INVALID_GOAL] = PADDOCK_INVALID_GOAL,
    [PLAN_NO_PATH] = PADDOCK_NO_PATH,
    [PLAN_OUT_OF_EXPANSIONS] = PADDOCK_GAVE_UP,
    [PLAN_OUT_OF_MEMORY] = PADDOCK_OUT_OF_MEMORY,
    [PLAN_STOPPED] = PADDOCK_GAVE_UP,
};

PaddockPath *paddock_plan_route(PaddockPlanner *planner, PaddockPose start, const PaddockGoal *goals,
                                size_t goal_count, uint64_t seed, PaddockError *error) {
    Route route;
    if (!accept_route(planner, start, goals, goal_count, &route, error)) return NULL;
    const Vehicle *vehicle = &planner->vehicle;
    PlannerContext context = context_for_vehicle(vehicle, planner->map, seed, &planner->arena, planner->stop);
    PlanOptions options = library_options(planner, &context.space);
    const char *refusal =
        planner->algorithm->refusal ? planner->algorithm->refusal(&context.space, &options) : NULL;
    if (refusal) {
        library_fail(error, PADDOCK_BAD_ARGUMENT, "%s", refusal);
        return NULL;
    }
    Arrivals arrivals;
    Plan plan = plan_route(&context, &route, &options, &arrivals);
    if (plan.status == PLAN_SOLVED) return library_copy_path(vehicle, route.start.vehicle, plan.path, error);
    library_fail(error, CAUSES[plan.status], "%s", plan.reason);
    return NULL;
}

PaddockPath *paddock_plan(PaddockPlanner *planner, PaddockPose start, PaddockPose goal, uint64_t seed,
                          PaddockError *error) {
    return paddock_plan_route(planner, start, &(PaddockGoal){goal, false}, 1, seed, error);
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

bool paddock_check_route(PaddockPlanner *planner, PaddockPose start, const PaddockGoal *goals,
                         size_t goal_count, const PaddockSegment *segments, size_t count,
                         PaddockError *error) {
    Route route;
    if (!accept_route(planner, start, goals, goal_count, &route, error) ||
        !accept_segments(segments, count, error))
        return false;
    Path path = {library_made(ARENA_ALLOC(&planner->arena, Segment, count), error), (int)count};
    if (!path.segments) return false;
    for (size_t i = 0; i < count; i++) path.segments[i] = library_segment(segments[i]);

    PathRequirements requirements = route_requirements(&route, &planner->vehicle, planner->map, (Stop){0});
    Verdict verdict = referee_judge_briefly(&requirements, path);
    if (verdict.fault.kind == FAULT_NONE) return true;
    char detail[FAULT_DETAIL_BYTES];
    fault_describe(&verdict, false, detail);
    return library_fail(error, PADDOCK_INVALID_PATH, "%s", detail);
}

bool paddock_check(PaddockPlanner *planner, PaddockPose start, PaddockPose goal,
                   const PaddockSegment *segments, size_t count, PaddockError *error) {
    return paddock_check_route(planner, start, &(PaddockGoal){goal, false}, 1, segments, count, error);
}
