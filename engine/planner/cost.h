// The cost of a vehicle's motion, in metres. It is the sum of two parts:
//
// - segment_cost: the length, plus penalties for reversing, changing gear and turning in place.
// - place_cost: what expensive cells and nearby obstacles add. It is never negative.
//
// So segment_cost is a quick lower bound. A planner minimises motion_cost, which is their sum.
#pragma once

#include "engine/robot/motion_validator.h"

// With all zeroes, the cost is the length.
typedef struct Costs {
    double reverse;          // added to each metre driven in reverse
    double direction_change; // metres for each change between forward and reverse
    double turn;             // metres for each radian turned in place
    double clearance;        // the distance from obstacles that is wished for; 0 for no wish
    double
        clearance_weight; // added to a metre that touches an obstacle. It falls linearly to 0 at `clearance`
} Costs;

static inline bool costs_wish_for_clearance(Costs costs) {
    return costs.clearance > 0 && costs.clearance_weight > 0;
}

// `*gear` is the gear that the vehicle last drove in. This updates it.
static inline double segment_cost(Costs costs, Segment segment, Gear *gear) {
    Gear next = gear_of(segment);
    double cost = fabs(segment.length) * (next == GEAR_REVERSE ? 1 + costs.reverse : 1) +
                  fabs(segment.turn) * costs.turn;
    if (next * *gear < 0) cost += costs.direction_change;
    if (next != GEAR_NONE) *gear = next;
    return cost;
}

static inline double path_cost(Costs costs, Path path, Gear *gear) {
    double cost = 0;
    for (int i = 0; i < path.count; i++) cost += segment_cost(costs, path.segments[i], gear);
    return cost;
}

// The same for a vehicle that has not moved yet.
static inline double whole_path_cost(Costs costs, Path path) {
    Gear gear = GEAR_NONE;
    return path_cost(costs, path, &gear);
}

// The costs of one query, with the vehicle and the world that they apply to.
typedef struct CostModel {
    Costs costs;
    bool depends_on_place; // if not, place_cost is always 0
    const Vehicle *vehicle;
    const Grid *grid; // NULL if every cell costs 1
    CollisionChecker *checker;
} CostModel;

// The validator must be a vehicle's, and outlive the model.
CostModel cost_model_create(Costs costs, MotionValidator *validator);

// It is the same in both directions: a tree that grows from the goal may pass its moves as they are.
// The cells' part is exact. The clearance is sampled, so its part changes a little if a segment is cut in
// two. Once the checker's poller has stopped, the result may be too high.
double place_cost(const CostModel *model, VehicleState from, Segment segment);
double path_place_cost(const CostModel *model, VehicleState from, Path path);

static inline double motion_cost(const CostModel *model, VehicleState from, Segment segment, Gear *gear) {
    double cost = segment_cost(model->costs, segment, gear);
    return model->depends_on_place ? cost + place_cost(model, from, segment) : cost;
}

static inline double path_motion_cost(const CostModel *model, VehicleState from, Path path, Gear *gear) {
    double cost = path_cost(model->costs, path, gear);
    return model->depends_on_place ? cost + path_place_cost(model, from, path) : cost;
}

// The same for a vehicle that has not moved yet. This is the `cost` of a plan.
static inline double whole_motion_cost(const CostModel *model, VehicleState start, Path path) {
    Gear gear = GEAR_NONE;
    return path_motion_cost(model, start, path, &gear);
}

// The default of "clearance_cost": a metre along a wall is worth a detour of this many metres.
#define DEFAULT_CLEARANCE_WEIGHT 4.0

// Penalties in proportion to the vehicle, which make its paths look like a driver's.
static inline Costs driving_costs(const Vehicle *vehicle) {
    if (vehicle->kind->ignores_heading) return (Costs){.clearance_weight = DEFAULT_CLEARANCE_WEIGHT};
    return (Costs){.reverse = vehicle->kind->reverse_cost,
                   .direction_change = 0.4 * body_length(vehicle->body),
                   .turn = body_length(vehicle->body) / 2,
                   .clearance_weight = DEFAULT_CLEARANCE_WEIGHT};
}
