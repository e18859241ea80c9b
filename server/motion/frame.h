// The engine has one coordinate frame, and a request may use another. Poses are converted here and nowhere
// else.
#pragma once

#include "engine/robot/vehicle.h"
#include "engine/world/world.h"
#include "server/json/fields.h"

// Which way headings grow, as seen on a picture of the world.
enum { HEADINGS_TOWARDS_Y, HEADINGS_ANTICLOCKWISE, HEADINGS_CLOCKWISE };

// Each int is the index of a choice, and 0 is the usual one.
typedef struct Frame {
    int y_is_down;
    int in_degrees;
    int from_centre; // of the body, and not from its rear axle
    int from_corner; // of the world, and not from the origin of the map's own coordinates
    int headings;
    int y_is_first;
    int in_cells;   // x and y number the cells from the world's corner, and stand for their centres
    double scale;   // metres per unit
    bool has_scale; // if not, cells are those of the world's grid
} Frame;

#define FRAME_MIN_SCALE 1e-6
#define FRAME_MAX_SCALE 1e3

#define PLAIN_FRAME ((Frame){.scale = 1})

extern const Field frame_fields[];

// Leaves out "headings", "order" and "units" where they have their defaults.
void frame_write(const char *key, Frame frame, Buffer *out);

// How many members differ.
static inline int frame_differences(Frame a, Frame b) {
    return (a.y_is_down != b.y_is_down) + (a.in_degrees != b.in_degrees) + (a.from_centre != b.from_centre) +
           (a.from_corner != b.from_corner) + (a.headings != b.headings) + (a.y_is_first != b.y_is_first) +
           (a.in_cells != b.in_cells) + (a.scale != b.scale);
}

static inline bool frame_is_plain(Frame frame) {
    return frame_differences(frame, PLAIN_FRAME) == 0;
}

static inline bool frame_is_clockwise(Frame frame) {
    return frame.headings == HEADINGS_TOWARDS_Y ? frame.y_is_down : frame.headings == HEADINGS_CLOCKWISE;
}

// How a request sees one vehicle in one world: a frame, and all that is needed to convert to it and from it.
typedef struct View {
    Frame frame;
    Pose origin;
    Vec rotation; // of the origin's heading
    double height;
    double reference_ahead; // how far the request's reference point lies ahead of the engine's pose
    int dimension;          // how many numbers a state has
    bool ignores_heading;
    double cell_size; // in a check without a vehicle, of the cells that a grid planner uses; otherwise 0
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
