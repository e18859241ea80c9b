// Hybrid A* as a row of the table of planners: its options and its presets.
#include "engine/planner/hybrid/hybrid.h"

#define OWN(member) OWN_OPTION(HybridOptions, member)

static const char *check_odd(double value) {
    return fmod(value, 2) == 1 ? NULL : "odd, so that straight ahead is one of them";
}

static const Option search_options[] = {
    {"preset", "Preset", "The version of the planner, and the values from which the other options start.",
     OPTION_CHOICE, SHARED_OPTION(preset), PRESET_DEFAULT, .choices = preset_names},
    {"heuristic_weight", "Heuristic weight", "The w of f = g + w·h. Above 1, it finds a longer path sooner.",
     OPTION_DOUBLE, OWN(heuristic_weight), 1.5, .max = 100},
    {"steering_angles", "Steering angles", "How many arcs to try from a state in each gear. An odd number.",
     OPTION_INT, OWN(primitive_size.steering_angles), 3, .min = 3, .max = VEHICLE_MAX_STEERING_ANGLES,
     .check = check_odd},
    {"bin_size", "Bin size",
     "States in the same bin of position and heading count as duplicates. This is a bin's width.",
     OPTION_DOUBLE, OWN(bin_size), SCALED, .min = 1e-4, .max = 1e4, .unit = "metres"},
    {"bin_angle", "Bin angle", "The range of headings in one bin.", OPTION_DOUBLE, OWN(bin_angle), PI / 8,
     .min = 0.001, .max = 6.3, .unit = "radians"},
    {"stride", "Stride", "The length of one move.", OPTION_DOUBLE, OWN(primitive_size.length), SCALED,
     .min = 1e-4, .max = 1e4, .unit = "metres"},
    {"turn_stride", "Turn stride", "The angle of one turn in place, for a differential drive.", OPTION_DOUBLE,
     OWN(primitive_size.turn), PI / 4, .min = 0.001, .max = 3.15, .unit = "radians"},
    {"refinements", "Refinements",
     "How many times the bins may be halved where the search runs out of new states.", OPTION_INT,
     OWN(refinements), 6, .max = HYBRID_MAX_REFINEMENTS},
    {"shot_radius", "Shot radius",
     "A shot, or analytic expansion, is a direct curve to the goal. It is tried with probability 1 − "
     "distance / radius. With 0 it is tried everywhere.",
     OPTION_DOUBLE, OWN(analytic_radius), 0, .max = WORLD_MAX_EXTENT, .unit = "metres"},
    {"shot_curves", "Curves per shot", "How many curves each analytic expansion tries, the shortest first.",
     OPTION_INT, OWN(analytic_curves), 2, .min = 1, .max = HYBRID_MAX_CURVES},
    {"max_expansions", "Most expansions", "The search gives up after expanding this many states.",
     OPTION_INT64, SHARED_OPTION(max_expansions), HYBRID_DEFAULT_EXPANSIONS, .min = 1, .max = 2000000},
    {"both_ends", "Search from both ends", "Grow a second tree back from the goal.", OPTION_BOOL,
     OWN(both_ends), .default_value = true},
    {"obstacle_heuristic", "Estimate the way around obstacles",
     "Let h know the distance around the obstacles, as well as the length of the direct curve.", OPTION_BOOL,
     OWN(obstacle_heuristic), .default_value = true},
    {"cut_at_contact", "Shorten blocked moves",
     "End a blocked move just before the obstacle, instead of dropping it.", OPTION_BOOL, OWN(cut_at_contact),
     .default_value = true},
    {"land_trailer", "Bend shots to suit a trailer",
     "Adjust a direct curve so that the trailer, too, ends at the right heading.", OPTION_BOOL,
     OWN(adjust_curves), .default_value = true},
    {"restarts", "Restarts",
     "How many times to search again for a cheaper path, if the path costs much more than h promised.",
     OPTION_INT, OWN(restarts), 4, .max = 10},
    {0},
};

static const Preset presets[] = {
    {"textbook", "Textbook Hybrid A*",
     "The algorithm as first published. Its paths are drivable. It may miss a path through a tight spot, and "
     "it is slower."},
    {0},
};

// The sharpest move turns a car by about one bin of heading. Every move is more than two bins long, so that
// it leaves its parent's bin. Small bins let the search reach the few poses from which one curve parks the
// car.
static void apply_textbook_preset(PlanOptions *options, const Vehicle *vehicle) {
    double size = vehicle_overall_length(vehicle), radius = vehicle->turning_radius, bin_angle = PI / 12;
    double stride = radius > 0 ? clamp(bin_angle * radius, 0.2 * size, 2 * size) : size;
    *(HybridOptions *)own_options_to_change(options) = (HybridOptions){
        .bin_size = 0.4 * stride,
        .bin_angle = bin_angle,
        .primitive_size = {stride, PI / 4, .steering_angles = 5},
        .obstacle_heuristic = true,
        .heuristic_weight = 1,
        .analytic_radius = 3 * max_of(size, radius),
        .analytic_curves = HYBRID_MAX_CURVES,
    };
    apply_textbook_costs(options);
}

// The sharpest move turns a car by about one bin, but stays in proportion to the vehicle however it steers.
static void scale_defaults(PlanOptions *options, const StateSpace *space) {
    const Vehicle *vehicle = space->vehicle;
    double size = vehicle_overall_length(vehicle);
    double stride =
        vehicle->turning_radius > 0 ? clamp(0.5 * vehicle->turning_radius, 0.3 * size, 2 * size) : 2 * size;
    HybridOptions *own = own_options_to_change(options);
    own->primitive_size.length = stride;
    own->bin_size = 0.7 * stride;
    options->costs = driving_costs(vehicle);
    if (options->preset == PRESET_TEXTBOOK) apply_textbook_preset(options, vehicle);
}

// A request may turn on a feature of the fast version together with the textbook preset, to see what that one
// feature is worth. The fast version then runs with the textbook's values for all else.
static Plan solve(PlannerContext *context, const Problem *problem, const PlanOptions *options) {
    const HybridOptions *own = planner_specific_options(options);
    bool needs_fast = own->both_ends || own->refinements > 0 || own->cut_at_contact || own->adjust_curves ||
                      own->restarts > 0;
    return options->preset == PRESET_TEXTBOOK && !needs_fast
               ? textbook_hybrid_astar(context, problem, options)
               : fast_hybrid_astar(context, problem, options);
}

const Planner hybrid_astar_planner = {
    .name = "hybrid_astar",
    .title = "Hybrid A*",
    .guarantee = "Its paths are drivable and short, but not proved shortest. It may miss a path that is "
                 "finer than its smallest bins.",
    .needs = ROBOT_ON_WHEELS,
    .options = {search_options, cost_options, smoothing_options, sampling_options},
    .presets = presets,
    .scale_defaults = scale_defaults,
    .solve = solve,
    .improve = hybrid_search_again,
};
