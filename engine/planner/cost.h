// What a planner minimises: a path's length, plus charges for what drivers would rather not do.
#pragma once

#include "engine/robot/vehicle.h"

// All zeroes is plain length.
typedef struct Costs {
    double reverse;          // added to each metre driven in reverse
    double direction_change; // metres for each change between forward and reverse
    double turn;             // metres for each radian turned in place
} Costs;

typedef enum Gear { GEAR_REVERSE = -1, GEAR_NONE = 0, GEAR_FORWARD = 1 } Gear;

static inline Gear gear_of(Segment segment) {
    return (Gear)((segment.length > 0) - (segment.length < 0));
}

// `gear` is the one that the vehicle was last in, and is brought up to date.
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

// Costs in proportion to the vehicle that make its paths look like driving.
static inline Costs driving_costs(const Vehicle *vehicle) {
    if (vehicle->kind->ignores_heading) return (Costs){0};
    return (Costs){.reverse = vehicle->kind->tows ? 1 : 0.1,
                   .direction_change = 0.4 * body_length(vehicle->body),
                   .turn = body_length(vehicle->body) / 2};
}
