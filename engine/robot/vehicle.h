// A vehicle is its dimensions and a table of operations. Planners use the table and name no vehicle.
#pragma once

#include "engine/geometry/body.h"
#include "engine/geometry/curve.h"

typedef struct Vehicle Vehicle;
typedef struct MotionValidator MotionValidator;
typedef struct Contact Contact;

// The pose is the middle of the rear axle, or the centre of a vehicle that turns in place.
typedef struct VehicleState {
    Pose pose;
    double trailer_heading; // means nothing without a trailer
} VehicleState;

// The same state with its headings in [-π, π], where adding a turn to them loses no digits.
static inline VehicleState vehicle_state_wrapped(VehicleState state) {
    return (VehicleState){{state.pose.x, state.pose.y, angle_wrap(state.pose.heading)},
                          angle_wrap(state.trailer_heading)};
}

// The size of the short moves that a search is made of.
typedef struct Stride {
    double length;
    double turn;         // of a turn in place
    int steering_angles; // odd, so that straight ahead is one of them
} Stride;

enum { VEHICLE_MAX_STEERING_ANGLES = 15, VEHICLE_MAX_PRIMITIVES = 40, VEHICLE_MAX_PARTS = 3 };

// One rigid part, where it stands.
typedef struct VehiclePart {
    const char *name;
    Body body;
    Pose pose;
} VehiclePart;

typedef struct VehicleKind {
    const char *name;
    bool ignores_heading; // it turns in no time, so any heading is as good as another
    bool tows;
    double textbook_shot_radius; // how near the goal the classic Hybrid A* starts trying last shots

    // The ways in which a search may move on. Returns how many.
    int (*primitives)(const Vehicle *, Stride, Curve primitives[VEHICLE_MAX_PRIMITIVES]);

    VehicleState (*advance)(const Vehicle *, VehicleState, Segment);

    // Returns how many. The first is the body that carries the pose.
    int (*parts)(const Vehicle *, VehicleState, VehiclePart parts[VEHICLE_MAX_PARTS]);

    // The length of the shortest direct connection.
    double (*distance)(const Vehicle *, Pose from, Pose to);

    // Direct connections no longer than `max_length`, blind to obstacles, the shortest first. Returns how
    // many.
    int (*connect)(const Vehicle *, Pose from, Pose to, double max_length, Curve *curves, int capacity);

    // For parts that do not move rigidly with the pose; NULL without any. Whether they meet trouble along
    // the segment and, unless `first` is NULL, where they first do.
    bool (*towed_contact)(MotionValidator *, VehicleState, Segment, Contact *first);
} VehicleKind;

typedef struct Trailer {
    Body body; // around its axle
    double hitch_to_axle;
    double hitch_offset; // how far the hitch is behind the truck's rear axle
    double max_fold;
} Trailer;

struct Vehicle {
    const VehicleKind *kind;
    Body body;
    double turning_radius; // 0 for a vehicle that turns in place
    double speed;
    double turn_rate; // of a turn in place, per second; 0 where that takes no time or cannot be done
    Trailer trailer;
};

extern const VehicleKind point_kind, diff_drive_kind, car_kind, trailer_kind;

typedef struct VehiclePreset {
    const char *name;
    Vehicle vehicle;
} VehiclePreset;

// Ends with a row whose name is NULL.
extern const VehiclePreset vehicle_presets[];

// NULL for an unknown name.
const Vehicle *vehicle_preset(const char *name);

static inline VehicleState vehicle_advance(const Vehicle *vehicle, VehicleState state, Segment segment) {
    return vehicle->kind->advance(vehicle, state, segment);
}

VehicleState vehicle_drive(const Vehicle *vehicle, VehicleState state, Path path);

// The vehicle without its trailer, if it has one.
static inline Vehicle vehicle_unhitched(const Vehicle *vehicle) {
    Vehicle alone = *vehicle;
    if (alone.kind->tows) alone.kind = &car_kind;
    return alone;
}

// The angle from the trailer's heading to the truck's; 0 without a trailer.
static inline double vehicle_hitch_angle(const Vehicle *vehicle, VehicleState state) {
    return vehicle->kind->tows ? angle_wrap(state.pose.heading - state.trailer_heading) : 0;
}
