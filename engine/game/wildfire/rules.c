// The table of Wildfire's rules, their defaults and presets, and the checks that involve more than one rule.
#include "engine/game/wildfire/rules.h"

#include "engine/planner/sampling/approach.h"

#define RULE(kind, name, min, max)                                                                           \
    { #name, kind, offsetof(WildfireRules, name), min, max }

const Rule wildfire_rule_table[] = {
    RULE(RULE_NUMBER, tick, 0.01, 10),
    RULE(RULE_NUMBER, duration, 0.01, 36000),
    RULE(RULE_NUMBER, spread_delay, 0.01, 36000),
    RULE(RULE_NUMBER, spread_radius, 0, 1000),
    RULE(RULE_NUMBER, burn_time, 0.01, 36000),
    RULE(RULE_BOOLEAN, chain_spread, 0, 0),
    RULE(RULE_BOOLEAN, douse_all, 0, 0),
    RULE(RULE_BOOLEAN, relight, 0, 0),
    RULE(RULE_INTEGER, burning_points, 0, 1000),
    RULE(RULE_INTEGER, burned_points, 0, 1000),
    RULE(RULE_INTEGER, extinguished_points, 0, 1000),
    RULE(RULE_CELL, wumpus_start, 0, 0),
    RULE(RULE_NUMBER, wumpus_action_time, 0.01, 36000),
    RULE(RULE_BOOLEAN, random_wumpus, 0, 0),
    RULE(RULE_POSE, truck_start, 0, 0),
    RULE(RULE_NUMBER, truck_length, 0.1, 50),
    RULE(RULE_NUMBER, truck_width, 0.1, 20),
    RULE(RULE_NUMBER, truck_rear_overhang, 0, 50),
    RULE(RULE_NUMBER, truck_turning_radius, 0.1, 200),
    RULE(RULE_NUMBER, truck_speed, 0.1, 1000),
    RULE(RULE_NUMBER, douse_radius, 0.1, 1000),
    RULE(RULE_NUMBER, douse_time, 0.01, 36000),
    RULE(RULE_NUMBER, wumpus_distance_weight, 0, 100),
    RULE(RULE_INTEGER, roadmap_nodes, 1, ROADMAP_MAX_SAMPLES),
    RULE(RULE_INTEGER, roadmap_neighbours, 1, ROADMAP_MAX_NEIGHBOURS),
    RULE(RULE_NUMBER, roadmap_edge_length, 1, 10000),
    RULE(RULE_INTEGER, truck_fires_tried, 1, 50),
    RULE(RULE_INTEGER, truck_goal_headings, 1, APPROACH_MAX_HEADINGS),
    RULE(RULE_INTEGER, truck_shortcut_rounds, 0, 10000),
    {0},
};

WildfireRules wildfire_default_rules(const World *world) {
    double start_offset = 2.5 * world->grid.cell_size; // the centre of the free 5 × 5 cells in the corner
    return (WildfireRules){
        .tick = 0.1,
        .duration = 3600,
        .spread_delay = 10,
        .spread_radius = 30,
        .burn_time = 60,
        .burning_points = 1,
        .burned_points = 2,
        .extinguished_points = 2,
        .wumpus_start = {world->grid.columns - 1, 0},
        .wumpus_action_time = 2.6,
        .truck_start = {start_offset, start_offset, PI / 4},
        .truck_length = 4.9,
        .truck_width = 2.2,
        .truck_rear_overhang = 0.95,
        .truck_turning_radius = 13,
        .truck_speed = 10,
        .douse_radius = 10,
        .douse_time = 5,
        .wumpus_distance_weight = 0.5,
        .roadmap_nodes = 500,
        .roadmap_neighbours = 15,
        .roadmap_edge_length = 50,
        .truck_fires_tried = 5,
        .truck_goal_headings = 8,
        .truck_shortcut_rounds = 200,
    };
}

// docs/rules.md says what each change is for. After changing a number, run `make bench ONLY=experts`.
WildfireRules wildfire_preset_rules(WildfirePreset preset, const World *world) {
    WildfireRules rules = wildfire_default_rules(world);
    if (preset == WILDFIRE_BALANCED) {
        rules.duration = 900;
        rules.spread_delay = 12;
        rules.wumpus_action_time = 3;
        rules.douse_radius = 8;
        rules.douse_time = 1;
        rules.roadmap_nodes = 1000;
        rules.roadmap_edge_length = 100;
    }
    return rules;
}

GeneratorOptions wildfire_preset_field(WildfirePreset preset, uint64_t seed) {
    GeneratorOptions field = wildfire_field_defaults(seed);
    if (preset == WILDFIRE_BALANCED) {
        field.columns = field.rows = 32;
        field.density = 0.2;
    }
    return field;
}

static int ticks_in(const WildfireRules *rules, double seconds) {
    return (int)round(seconds / rules->tick);
}

Durations wildfire_durations(const WildfireRules *rules) {
    return (Durations){.round = ticks_in(rules, rules->duration),
                       .spread = ticks_in(rules, rules->spread_delay),
                       .burn = ticks_in(rules, rules->burn_time),
                       .action = ticks_in(rules, rules->wumpus_action_time),
                       .douse = ticks_in(rules, rules->douse_time)};
}

static bool world_fits(const World *world, RuleViolation *violation) {
    const Grid *grid = &world->grid;
    if (!world_is_grid(world))
        return report_violation(violation, "world", "Wildfire needs a grid of cells, not polygons");
    if (grid->columns <= WILDFIRE_MAX_SIDE && grid->rows <= WILDFIRE_MAX_SIDE) return true;
    return report_violation(violation, "world", "Wildfire takes up to %d cells a side, not %d by %d",
                            WILDFIRE_MAX_SIDE, grid->columns, grid->rows);
}

static bool duration_fits(const WildfireRules *rules, const char *name, double seconds,
                          RuleViolation *violation) {
    return duration_is_whole_ticks(name, seconds, rules->tick, WILDFIRE_MAX_TICKS, violation);
}

static bool radius_fits(const Grid *grid, const char *name, double radius, RuleViolation *violation) {
    double max_radius = WILDFIRE_MAX_RADIUS_CELLS * grid->cell_size;
    if (radius <= max_radius) return true;
    return report_violation(violation, name, "must be at most %d cells, which is %g m here, not %g",
                            WILDFIRE_MAX_RADIUS_CELLS, max_radius, radius);
}

bool wildfire_rules_fit(const WildfireRules *rules, const World *world, RuleViolation *violation) {
    const Grid *grid = &world->grid;
    return world_fits(world, violation) && duration_fits(rules, "duration", rules->duration, violation) &&
           duration_fits(rules, "spread_delay", rules->spread_delay, violation) &&
           duration_fits(rules, "burn_time", rules->burn_time, violation) &&
           duration_fits(rules, "wumpus_action_time", rules->wumpus_action_time, violation) &&
           duration_fits(rules, "douse_time", rules->douse_time, violation) &&
           radius_fits(grid, "spread_radius", rules->spread_radius, violation) &&
           radius_fits(grid, "douse_radius", rules->douse_radius, violation) &&
           wildfire_starts_fit(rules, grid, violation);
}
