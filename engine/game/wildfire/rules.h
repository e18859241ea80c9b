// Wildfire's rules: their defaults, their limits, and where the truck and the Wumpus may start.
#pragma once

#include "engine/game/wildfire/wildfire.h"
#include "engine/robot/vehicle.h"
#include "engine/world/generator.h"

extern const Rule wildfire_rule_table[];

// The default starts depend on the world's size.
WildfireRules wildfire_default_rules(const World *world);

// A preset gives other defaults, for the rules and for the generated field. `classic` changes none.
typedef enum WildfirePreset { WILDFIRE_CLASSIC, WILDFIRE_BALANCED } WildfirePreset;
#define WILDFIRE_PRESET_NAMES [WILDFIRE_CLASSIC] = "classic", [WILDFIRE_BALANCED] = "balanced"

WildfireRules wildfire_preset_rules(WildfirePreset preset, const World *world);
GeneratorOptions wildfire_preset_field(WildfirePreset preset, uint64_t seed);

// Whether the rules agree with each other and with the world. Each must already be within its own limits.
bool wildfire_rules_fit(const WildfireRules *rules, const World *world, RuleViolation *violation);

Durations wildfire_durations(const WildfireRules *rules);

static inline Body wildfire_truck_body(const WildfireRules *rules) {
    return body_box(rules->truck_length, rules->truck_width, rules->truck_rear_overhang);
}

static inline Vehicle wildfire_truck(const WildfireRules *rules) {
    return (Vehicle){.kind = &car_kind,
                     .body = wildfire_truck_body(rules),
                     .turning_radius = rules->truck_turning_radius,
                     .speed = rules->truck_speed};
}

// Whether both starts are free of obstacles.
bool wildfire_starts_fit(const WildfireRules *rules, const Grid *grid, RuleViolation *violation);

// Which starts may be moved, because the user did not choose them.
typedef struct MovableStarts {
    bool truck, wumpus;
} MovableStarts;

// The default starts are in two corners, which may be blocked in an imported map. Moves each movable start
// into the largest free region, as near to its corner as possible. A start for which there is no room stays
// where it is. Returns false when the arena is full.
bool wildfire_place_starts(WildfireRules *rules, const World *world, MovableStarts movable, Arena *arena);
