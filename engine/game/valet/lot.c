// The start and goal in a parking lot, and the search for a solvable lot.
#include "engine/game/valet/lot.h"

#include "engine/planner/hybrid/hybrid.h"

// A quarter of a driver's limit, so that a driver will very likely solve a lot that passes this test.
enum { SOLVABLE_MAX_EXPANSIONS = 30000 };

// Seeds have at most 53 bits, so that a JavaScript number holds them exactly.
#define SEED_MASK ((UINT64_C(1) << 53) - 1)

// The x range of the slot, in metres. Like the endpoints below, it is for the default lot of 36 by 36 m.
enum { SLOT_BEGIN = 24, SLOT_END = 30 };

typedef struct Endpoints {
    double start_x;
    Vec goal;
} Endpoints;

static Endpoints default_endpoints(const Vehicle *vehicle, Slot slot) {
    if (vehicle_trailer(vehicle)) return (Endpoints){7.5, {25.5, 1.5}};
    if (vehicle->turning_radius == 0) return (Endpoints){1.5, {27, 1.5}};
    // A car cannot get into the slot without reversing, so such a car stops in the lane beside it.
    if (vehicle->forward_only && slot == SLOT_KERB) return (Endpoints){3, {26.775, 4.5}};
    return slot == SLOT_TIGHT ? (Endpoints){3, {26.8, 1.5}} : (Endpoints){3, {26.775, 2.775}};
}

// The default endpoints suit a car whose pose is near its centre. A car whose pose is far behind its centre
// may be short enough for the slot and still stick out at the front. Then its centre, not its pose, is put on
// the endpoint. Returns how far that moves the pose backward.
static double backward_shift(const Vehicle *vehicle, Endpoints endpoints, double scale) {
    Body body = vehicle->body;
    double ahead = (SLOT_END - endpoints.goal.x) * scale, behind = (endpoints.goal.x - SLOT_BEGIN) * scale;
    bool sticks_out = max_of(body.front - ahead, body.rear - behind) > COLLISION_OVERLAP;
    return !vehicle_trailer(vehicle) && sticks_out && body_length(body) <= ahead + behind
               ? body_centre_offset(body)
               : 0;
}

Problem lot_problem(const World *lot, const Vehicle *vehicle, Slot slot) {
    Endpoints endpoints = default_endpoints(vehicle, slot);
    GeneratorOptions defaults = valet_lot_defaults(0);
    double scale = lot->grid.cell_size / defaults.cell_size,
           extra_width = (lot->grid.columns - defaults.columns) * lot->grid.cell_size;
    double shift = backward_shift(vehicle, endpoints, scale);
    VehicleState start = {
        .pose = {endpoints.start_x * scale - shift, lot->size.y - lot->grid.cell_size / 2, 0}};
    VehicleState goal = {
        .pose = {endpoints.goal.x * scale + extra_width - shift, endpoints.goal.y * scale, 0}};
    return vehicle_problem(start, goal, DEFAULT_TOLERANCE);
}

static PlanStatus try_lot(GeneratorOptions options, const Vehicle *vehicle, const Problem *problem,
                          Arena *arena, Stop stop) {
    World *lot = generate_valet_lot(options, vehicle_trailer(vehicle) != NULL);
    CollisionMap *map = NULL;
    if (lot) collision_map_create(lot, collision_map_spacing(lot, vehicle_body(vehicle)), arena, stop, &map);
    world_release(lot);
    if (!map) return stop_requested(stop) ? PLAN_STOPPED : PLAN_OUT_OF_MEMORY;

    size_t mark = arena->used;
    PlannerContext query = context_for_vehicle(vehicle, map, options.seed, arena, stop);
    PlanOptions search = planner_default_options(&hybrid_astar_planner, PRESET_DEFAULT, &query.space);
    search.max_expansions = SOLVABLE_MAX_EXPANSIONS;
    ((HybridOptions *)own_options_to_change(&search))->restarts = 0; // any path will do
    PlanStatus status = plan_search(&query, problem, &search).status;
    arena_rewind(arena, mark);
    collision_map_destroy(map);
    return status;
}

PlanStatus lot_find_solvable(GeneratorOptions *options, const Vehicle *vehicle, const Problem *problem,
                             Arena *arena, Stop stop) {
    GeneratorOptions candidate = *options;
    for (uint64_t draw = 1; draw <= LOT_MAX_DRAWS; draw++) {
        PlanStatus status = try_lot(candidate, vehicle, problem, arena, stop);
        if (status == PLAN_SOLVED) *options = candidate;
        if (status == PLAN_SOLVED || status == PLAN_STOPPED || status == PLAN_OUT_OF_MEMORY) return status;
        candidate.seed = random_derive_seed(options->seed, draw) & SEED_MASK;
    }
    return PLAN_NO_PATH;
}
