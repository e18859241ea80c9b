#include "engine/game/valet/lot.h"

#include "engine/planner/plan.h"

// A quarter of what a driver may spend, so that a lot which passes here is no gamble for it.
enum { TRIAL_EXPANSIONS = 30000 };

// Seeds stay whole numbers that JavaScript can hold.
#define SEED_MASK ((UINT64_C(1) << 53) - 1)

// In the default lot, of 36 by 36 m.
enum { SLOT_BEGIN = 24, SLOT_END = 30 };
typedef struct Places {
    double start_x;
    Vec goal;
} Places;

static Places places_for(const Vehicle *vehicle, Slot slot) {
    if (vehicle->kind->tows) return (Places){7.5, {25.5, 1.5}};
    if (vehicle->turning_radius == 0) return (Places){1.5, {27, 1.5}};
    return slot == SLOT_TIGHT ? (Places){3, {26.8, 1.5}} : (Places){3, {26.775, 2.775}};
}

// The usual places suit a car whose pose is near its middle. One that would fit the slot, but sticks out of
// it there, is put with its middle where the pose would be. This gives how far back its pose then lies.
static double setback_for(const Vehicle *vehicle, Places places, double scale) {
    Body body = vehicle->body;
    double ahead = (SLOT_END - places.goal.x) * scale, behind = (places.goal.x - SLOT_BEGIN) * scale;
    bool sticks_out = max_of(body.front - ahead, body.rear - behind) > COLLISION_OVERLAP;
    return !vehicle->kind->tows && sticks_out && body_length(body) <= ahead + behind
               ? body_centre_offset(body)
               : 0;
}

Problem lot_problem(const World *lot, const Vehicle *vehicle, Slot slot) {
    Places places = places_for(vehicle, slot);
    FieldOptions usual = valet_lot_defaults(0);
    double scale = lot->grid.cell_size / usual.cell_size,
           widening = (lot->grid.columns - usual.columns) * lot->grid.cell_size;
    double setback = setback_for(vehicle, places, scale);
    return (Problem){
        .start.pose = {places.start_x * scale - setback, lot->size.y - lot->grid.cell_size / 2, 0},
        .goal.pose = {places.goal.x * scale + widening - setback, places.goal.y * scale, 0},
        .trailer_tolerance = DEFAULT_TOLERANCE.trailer_heading};
}

static PlanStatus try_lot(FieldOptions options, const Vehicle *vehicle, const Problem *problem, Arena *arena,
                          Stop stop) {
    World *lot = generate_valet_lot(options, vehicle->kind->tows);
    CollisionMap *map = NULL;
    if (lot) collision_map_create(lot, collision_map_spacing(lot, vehicle->body), arena, stop, &map);
    world_release(lot);
    if (!map) return stop_requested(stop) ? PLAN_STOPPED : PLAN_OUT_OF_MEMORY;

    size_t mark = arena->used;
    PlannerContext query = context_for_vehicle(vehicle, map, options.seed, arena, stop);
    HybridOptions search = hybrid_default_options(vehicle);
    search.max_expansions = TRIAL_EXPANSIONS;
    PlanStatus status = hybrid_astar(&query, problem, &search, NULL).status;
    arena_rewind(arena, mark);
    collision_map_destroy(map);
    return status;
}

PlanStatus lot_find_solvable(FieldOptions *options, const Vehicle *vehicle, const Problem *problem,
                             Arena *arena, Stop stop) {
    FieldOptions drawn = *options;
    for (uint64_t draw = 1; draw <= LOT_MAX_DRAWS; draw++) {
        PlanStatus status = try_lot(drawn, vehicle, problem, arena, stop);
        if (status == PLAN_SOLVED) *options = drawn;
        if (status == PLAN_SOLVED || status == PLAN_STOPPED || status == PLAN_OUT_OF_MEMORY) return status;
        drawn.seed = random_derive_seed(options->seed, draw) & SEED_MASK;
    }
    return PLAN_NO_PATH;
}
