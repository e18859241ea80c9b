#include "engine/planner/hybrid_astar.h"

HybridOptions hybrid_default_options(const Vehicle *vehicle) {
    // A move is about as long as the vehicle, yet turns it by no more than about two bins.
    double size = body_length(vehicle->body), bin_angle = PI / 8;
    double stride =
        vehicle->turning_radius > 0 ? clamp(0.5 * vehicle->turning_radius, 0.2 * size, 2 * size) : 2 * size;
    return (HybridOptions){
        .both_ends = true,
        .bin_size = 0.7 * stride,
        .bin_angle = bin_angle,
        .stride = {stride, PI / 4, 3},
        .refinements = 6,
        .cut_at_contact = true,
        .obstacle_heuristic = true,
        .heuristic_weight = 1.5,
        .costs = driving_costs(vehicle),
        .max_expansions = 250000,
    };
}

HybridOptions hybrid_textbook_options(const Vehicle *vehicle) {
    return (HybridOptions){
        .bin_size = 1,
        .bin_angle = PI / 3,
        .stride = {sqrt(2), PI / 3, 5}, // just far enough to leave a bin
        .heuristic_weight = 1,
        .shot_radius = vehicle->kind->textbook_shot_radius,
        .costs.turn = driving_costs(vehicle).turn,
        .max_expansions = 45000,
    };
}
