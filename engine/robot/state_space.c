#include "engine/robot/state_space.h"

static StateSpace any_arm_space(const World *world) {
    static const Arm arm = {.link_count = 1};
    return arm_space(&arm, world);
}

bool space_of_robot_type(int index, const World *world, StateSpace *space) {
    for (const VehiclePreset *preset = vehicle_presets; preset->name; preset++) {
        if (!preset_is_named_after_kind(preset) || index-- > 0) continue;
        *space = vehicle_space(&preset->vehicle, world);
        return true;
    }
    // The robots that have no wheels.
    static StateSpace (*const others[])(const World *) = {cell_space, any_arm_space};
    if (index >= (int)(sizeof others / sizeof *others)) return false;
    *space = others[index](world);
    return true;
}

double space_extent(const StateSpace *space) {
    double squared = 0;
    for (const Axis *axis = space->axes; axis < space->axes + space->dimension; axis++) {
        double span = axis->weight * (axis->high - axis->low) / (axis->wraps ? 2 : 1);
        squared += span * span;
    }
    return sqrt(squared);
}

double round_size_below(double size) {
    double unit = 1, units_per_metre = 1 / WORLD_MIN_CELL_SIZE;
    size *= units_per_metre;
    while (10 * unit <= size) unit *= 10;
    return (size >= 5 * unit ? 5 : size >= 2 * unit ? 2 : 1) * unit / units_per_metre;
}
