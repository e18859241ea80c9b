// The table of robots on wheels, and what all of them have in common.
#include "engine/robot/vehicle.h"

#include <string.h>

const VehiclePreset vehicle_presets[] = {
    {"point", {&point_kind, {1, 1, 1, .is_disc = true}, .speed = 5}},
    {"diff_drive",
     {&diff_drive_kind, {.rear = 0.35, .front = 0.35, .half_width = 0.285}, .speed = 5, .turn_rate = PI / 2}},
    {"car", {&car_kind, {.rear = 2.4, .front = 2.8, .half_width = 0.9}, .turning_radius = 2.8, .speed = 5}},
    {"trailer",
     {&trailer_kind,
      {.rear = 2, .front = 3.4, .half_width = 1},
      .turning_radius = 4.86,
      .speed = 5,
      .trailer = {{.rear = 2.25, .front = 2.25, .half_width = 1},
                  .hitch_to_axle = 5,
                  .max_hitch_angle = PI / 2}}},
    {"firetruck",
     {&car_kind, {.rear = 0.95, .front = 3.95, .half_width = 1.1}, .turning_radius = 13, .speed = 10}},
    {.name = NULL},
};

const Vehicle *vehicle_preset(const char *name) {
    for (const VehiclePreset *preset = vehicle_presets; preset->name; preset++) {
        if (strcmp(preset->name, name) == 0) return &preset->vehicle;
    }
    return NULL;
}

bool preset_is_named_after_kind(const VehiclePreset *preset) {
    return strcmp(preset->name, preset->vehicle.kind->name) == 0;
}

VehicleState vehicle_drive(const Vehicle *vehicle, VehicleState state, Path path) {
    for (int i = 0; i < path.count; i++) state = vehicle_advance(vehicle, state, path.segments[i]);
    return state;
}

double vehicle_overall_length(const Vehicle *vehicle) {
    VehiclePart parts[VEHICLE_MAX_PARTS];
    int count = vehicle->kind->parts(vehicle, (VehicleState){0}, parts);
    double back = 0;
    for (int i = 0; i < count; i++) back = min_of(back, parts[i].pose.x - parts[i].body.rear);
    return vehicle->body.front - back;
}
