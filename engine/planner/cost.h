// The cost of a vehicle's path: its length, plus penalties for what a driver would rather not do.
#pragma once

#include "engine/robot/vehicle.h"

// With all zeroes, the cost is the length.
typedef struct Costs {
    double reverse;          // added to each metre driven in reverse
    double direction_change; // metres for each change between forward and reverse
    double turn;             // metres for each radian turned in place
} Costs;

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

// Penalties in proportion to the vehicle, which make its paths look like a driver's.
static inline Costs driving_costs(const Vehicle *vehicle) {
    if (vehicle->kind->ignores_heading) return (Costs){0};
    return (Costs){.reverse = vehicle->kind->reverse_cost,
                   .direction_change = 0.4 * body_length(vehicle->body),
                   .turn = body_length(vehicle->body) / 2};
}
