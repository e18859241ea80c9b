// The engine has one frame, and requests have many. Poses cross between the two here and nowhere else.
#pragma once

#include "engine/robot/vehicle.h"
#include "engine/world/world.h"
#include "server/json/fields.h"

// Each member but the scale is the index of a choice, and 0 is the usual one.
typedef struct Frame {
    int y_is_down;
    int in_degrees;
    int from_centre; // of the body, and not from its rear axle
    int from_corner; // of the world, and not from the origin of the map's own coordinates
    double scale;    // metres per unit
} Frame;

#define PLAIN_FRAME ((Frame){.scale = 1})

extern const Field frame_fields[];

// A frame, with what it takes to apply it to one vehicle in one world.
typedef struct View {
    Frame frame;
    Pose origin;
    Vec rotation; // of the origin's heading
    double height;
    double reference_ahead; // of the engine's pose
    bool tows, ignores_heading;
} View;

// `vehicle` may be NULL, for a mere point.
View view_of(Frame frame, const World *world, const Vehicle *vehicle);

VehicleState view_to_engine(const View *view, VehicleState given);
VehicleState view_from_engine(const View *view, VehicleState state);

bool pose_is_in_range(const char *name, Pose given, ValidationError *error);

// Reads [x, y, heading], with as many numbers as suit the vehicle, and leaves them as they are given.
// `name` is what the complaint calls it.
bool view_read_numbers(const View *view, const char *name, const json_t *value, VehicleState *given,
                       ValidationError *error);
void view_write_numbers(const View *view, VehicleState given, Buffer *out);

// These take states in the engine's frame.
void view_write_state(const View *view, VehicleState state, Buffer *out);
void view_write_states(const View *view, const VehicleState *states, int count, Buffer *out);
void view_write_exact_state(const View *view, VehicleState state, Buffer *out);

// A coordinate of the map that gives `local` when `origin` is taken from it, with few digits if it can be.
double coordinate_from_origin(double origin, double local);
