// Hybrid A* as a row of the table of planners: its options, its presets, and its reasons for failing.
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
     OPTION_INT64, SHARED_OPTION(max_expansions), 120000, .min = 1, .max = 2000000},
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
    bool needs_fast = own->both_ends || own->refinements > 0 || own->cut_at_contact || own->adjust_curves;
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
};

// Reasons for failing

// A lone search that reaches more states than this was not held back at its own end.
enum { FEW_STATES = 100 };

static const char *end_name(SearchSummary search) {
    return search.from_goal ? "goal" : "start";
}

// Whether the vehicle lacks the room to drive its own length away from the start, or up to the goal.
static bool is_boxed_in(PlannerContext *context, const Problem *problem, SearchSummary search) {
    const Vehicle *vehicle = context->space.vehicle;
    VehicleState state = search.from_goal ? problem->goal.vehicle : problem->start.vehicle;
    double length = body_length(vehicle->body);
    Curve moves[VEHICLE_MAX_PRIMITIVES];
    int count = vehicle->kind->primitives(vehicle, (PrimitiveSize){length, PI / 4, 3}, moves);
    for (int i = 0; i < count; i++) {
        Curve move = search.from_goal && vehicle->forward_only ? curve_reversed(moves[i]) : moves[i];
        if (curve_length(&move) >= length &&
            validator_path_is_valid(&context->validator, state, curve_path(&move)))
            return false;
    }
    return true;
}

Plan hybrid_goal_unreachable(void) {
    return plan_proved_impossible(
        "the goal is walled off from the start: no gap between them is as wide as the vehicle");
}

Plan hybrid_open_list_empty(PlannerContext *context, const Problem *problem, SearchSummary search) {
    if (search.no_other_search_ran && search.states > FEW_STATES) {
        return plan_failure(PLAN_NO_PATH,
                            "the search reached %d states, and no direct curve from them to the goal was "
                            "free; smaller bins, or a search from both ends, may find a path",
                            search.states);
    }
    if (is_boxed_in(context, problem, search)) {
        return plan_failure(PLAN_NO_PATH, "the %s is boxed in: %d %s reachable", end_name(search),
                            search.states, search.states == 1 ? "state is" : "states are");
    }
    // This can happen in open ground too, if the bins are too large for the moves.
    return plan_failure(
        PLAN_NO_PATH,
        "the search from the %s ran out of new states after %d; smaller bins or longer moves may find a path",
        end_name(search), search.states);
}

Plan hybrid_confined(PlannerContext *context, const Problem *problem, SearchSummary search) {
    if (!is_boxed_in(context, problem, search)) return plan_out_of_expansions(context->expansions);
    return plan_failure(
        PLAN_OUT_OF_EXPANSIONS,
        "no path was found in %lld expansions; the %s looks boxed in, with %d reachable states",
        (long long)context->expansions, end_name(search), search.states);
}
