#include "engine/planner/hybrid/hybrid_astar.h"

// From the front of the first part to the back of the last.
static double overall_length(const Vehicle *vehicle) {
    VehiclePart parts[VEHICLE_MAX_PARTS];
    int count = vehicle->kind->parts(vehicle, (VehicleState){0}, parts);
    double back = 0;
    for (int i = 0; i < count; i++) back = min_of(back, parts[i].pose.x - parts[i].body.rear);
    return vehicle->body.front - back;
}

HybridOptions hybrid_default_options(const Vehicle *vehicle) {
    // A move turns a car by about one bin, and stays in proportion to the vehicle however it steers.
    double size = overall_length(vehicle), bin_angle = PI / 8;
    double stride =
        vehicle->turning_radius > 0 ? clamp(0.5 * vehicle->turning_radius, 0.3 * size, 2 * size) : 2 * size;
    return (HybridOptions){
        .both_ends = true,
        .bin_size = 0.7 * stride,
        .bin_angle = bin_angle,
        .stride = {stride, PI / 4, 3},
        .refinements = 6,
        .cut_at_contact = true,
        .obstacle_heuristic = true,
        .heuristic_weight = 1.5,
        .shot_curves = 2,
        .land_trailer = true,
        .costs = driving_costs(vehicle),
        .max_expansions = 120000,
    };
}

HybridOptions hybrid_textbook_options(const Vehicle *vehicle) {
    return (HybridOptions){
        .bin_size = 1,
        .bin_angle = PI / 3,
        .stride = {1.1, PI / 3, 5}, // a little more than a bin
        .heuristic_weight = 1,
        .shot_curves = HYBRID_MAX_SHOT_CURVES,
        .shot_radius = vehicle->kind->textbook_shot_radius,
        .costs.turn = driving_costs(vehicle).turn,
        .max_expansions = 45000,
    };
}
