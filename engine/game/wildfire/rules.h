// Wildfire's rules: their defaults, their limits, and whether they fit a world.
#pragma once

#include "engine/game/wildfire/wildfire.h"
#include "engine/robot/vehicle.h"

extern const Rule wildfire_rule_table[];

// The starts depend on the world's size.
WildfireRules wildfire_default_rules(const World *world);

// Takes rules that are each within their own limits.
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
