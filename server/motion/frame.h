// The engine has one coordinate frame, and a request may use another. Poses are converted here and nowhere
// else.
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

// How a request sees one vehicle in one world: a frame, and all that is needed to convert to it and from it.
typedef struct View {
    Frame frame;
    Pose origin;
    Vec rotation; // of the origin's heading
    double height;
    double reference_ahead; // how far the request's reference point lies ahead of the engine's pose
    int dimension;          // how many numbers a state has
    bool ignores_heading;
} View;

static inline bool view_has_trailer(const View *view) {
    return view->dimension == DIMENSION_WITH_TRAILER;
}

// `vehicle` is NULL for a request without one.
View view_of(Frame frame, const World *world, const Vehicle *vehicle);

VehicleState view_to_engine(const View *view, VehicleState given);
VehicleState view_from_engine(const View *view, VehicleState state);

bool pose_is_in_range(const char *name, Pose given, ValidationError *error);

// Reads [x, y, heading], with as many numbers as suit the vehicle, and leaves them as they are given.
// `name` is what an error calls it.
bool view_read_numbers(const View *view, const char *name, const json_t *value, VehicleState *given,
                       ValidationError *error);
void view_write_numbers(const View *view, VehicleState given, Buffer *out);

// These take states in the engine's frame.
void view_write_state(const View *view, VehicleState state, Buffer *out);
void view_write_states(const View *view, const VehicleState *states, int count, Buffer *out);
void view_write_exact_state(const View *view, VehicleState state, Buffer *out);

// origin + local. It is rounded to six decimals if subtracting `origin` then still gives exactly `local`.
double coordinate_from_origin(double origin, double local);
