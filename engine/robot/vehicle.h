// A vehicle is a robot on wheels: its dimensions, and a table of operations for its kind. Planners and the
// referee call the operations, so they work with any kind of vehicle.
#pragma once

#include "engine/geometry/body.h"
#include "engine/geometry/curve.h"
#include "engine/support/random.h"

typedef struct Vehicle Vehicle;
typedef struct MotionValidator MotionValidator;
typedef struct Contact Contact;

// The pose is the middle of the rear axle, or the centre of a vehicle that turns in place.
typedef struct VehicleState {
    Pose pose;
    double trailer_heading; // unused without a trailer
} VehicleState;

// How many numbers of a VehicleState a kind of vehicle uses.
enum { DIMENSION_OF_POSE = 3, DIMENSION_WITH_TRAILER = 4 };

// The same state with its headings in [-π, π], where adding a turn to them loses no digits.
static inline VehicleState vehicle_state_wrapped(VehicleState state) {
    return (VehicleState){{state.pose.x, state.pose.y, angle_wrap(state.pose.heading)},
                          angle_wrap(state.trailer_heading)};
}

// How far a state may be from the one that is wanted, in metres and radians.
typedef struct Tolerance {
    double position, heading, trailer_heading;
} Tolerance;

#define DEFAULT_TOLERANCE ((Tolerance){0.25, 15 * PI / 180, 3.75 * PI / 180})

// Motion primitives are the short moves that a search tries from each state. This sets their size.
typedef struct PrimitiveSize {
    double length;       // of an arc
    double turn;         // of a turn in place
    int steering_angles; // odd, so that straight ahead is one of them
} PrimitiveSize;

enum { VEHICLE_MAX_STEERING_ANGLES = 15, VEHICLE_MAX_PRIMITIVES = 40, VEHICLE_MAX_PARTS = 3 };

// One rigid part of a vehicle, and where it is.
typedef struct VehiclePart {
    const char *name;
    Body body;
    Pose pose;
} VehiclePart;

typedef struct VehicleKind {
    const char *name;     // the vehicle's "type" in a request
    bool ignores_heading; // it can set off in any direction, so any heading is as good as another

    // How it steers. Each of these three obeys the vehicle's `forward_only`.

    // Fills in the motion primitives, and returns how many there are.
    int (*primitives)(const Vehicle *, PrimitiveSize, Curve primitives[VEHICLE_MAX_PRIMITIVES]);

    // The steering function: curves from one pose to another that ignore obstacles, the shortest first.
    // Gives at most `capacity`, none longer than `max_length`, and returns how many.
    int (*connect)(const Vehicle *, Pose from, Pose to, double max_length, Curve *curves, int capacity);

    // The length of the first curve that `connect` would give.
    double (*distance)(const Vehicle *, Pose from, Pose to);

    // How its parts move. For a vehicle of one part, RIGID_BODY in rigid_body.h fills in all the rest.

    int dimension;
    bool steers_exactly; // `connect` reaches the whole state, not only its pose
    double reverse_cost; // the default: more where reversing is hard

    // The state after driving one segment.
    VehicleState (*advance)(const Vehicle *, VehicleState, Segment);

    // Fills in the parts, and returns how many. The first is the main body, which has the state's pose.
    int (*parts)(const Vehicle *, VehicleState, VehiclePart parts[VEHICLE_MAX_PARTS]);

    // An upper bound on how far any point of the outline moves, for each radian by which the headings change.
    double (*lever_arm)(const Vehicle *);

    // An upper bound on how far any point of the outline moves along a segment.
    double (*max_travel)(const Vehicle *, Segment);

    // The last three are NULL for a vehicle of one part.

    // Whether a towed part collides or jackknifes along the segment. If so, `first` gets the first such
    // contact, unless it is NULL.
    bool (*towed_contact)(MotionValidator *, VehicleState, Segment, Contact *first);

    // `direct` is a curve from `connect`. Looks for a similar curve that also reaches the rest of `to`.
    // The caller must still test that curve for collisions.
    bool (*adjust_curve)(MotionValidator *, Random *, VehicleState from, VehicleState to, Path direct,
                         Curve *);

    // The kind of the main body when it tows nothing.
    const struct VehicleKind *unhitched;
} VehicleKind;

typedef struct Trailer {
    Body body; // around its axle
    double hitch_to_axle;
    double hitch_offset;    // how far the hitch is behind the truck's rear axle
    double max_hitch_angle; // at this angle between truck and trailer, the vehicle jackknifes
} Trailer;

struct Vehicle {
    const VehicleKind *kind;
    Body body;             // with an outline, only the box round it: see vehicle_body
    double turning_radius; // 0 for a vehicle that turns in place
    double speed;
    double turn_rate; // of a turn in place, per second; 0 where that takes no time or cannot be done
    Trailer trailer;
    bool forward_only; // it cannot reverse
    double margin;     // every part must stay this far from the obstacles and the wall
    Outline outline;   // of the main body, if that is a polygon
};

// The true shape of the main body. It points into the vehicle.
static inline Body vehicle_body(const Vehicle *vehicle) {
    Body body = vehicle->body;
    if (vehicle->outline.count > 0) body.outline = &vehicle->outline;
    return body;
}

// The main body with its margin: the shape that must not overlap an obstacle.
static inline Body vehicle_padded_body(const Vehicle *vehicle) {
    return body_with_margin(vehicle_body(vehicle), vehicle->margin);
}

// The table of robots on wheels. Each kind is defined in the file of its name, and has a preset of that name.
typedef struct VehiclePreset {
    const char *name;
    Vehicle vehicle;
} VehiclePreset;

extern const VehiclePreset vehicle_presets[]; // ends with a row whose name is NULL

// For code that builds a vehicle of its own.
extern const VehicleKind point_kind, diff_drive_kind, car_kind, trailer_kind;

// NULL for an unknown name.
const Vehicle *vehicle_preset(const char *name);

// True for one preset of each kind.
bool preset_is_named_after_kind(const VehiclePreset *preset);

static inline VehicleState vehicle_advance(const Vehicle *vehicle, VehicleState state, Segment segment) {
    return vehicle->kind->advance(vehicle, state, segment);
}

// The state after driving a whole path.
VehicleState vehicle_drive(const Vehicle *vehicle, VehicleState state, Path path);

// From the front of the first part to the back of the last, when they stand in line.
double vehicle_overall_length(const Vehicle *vehicle);

// The vehicle without what it tows.
static inline Vehicle vehicle_unhitched(const Vehicle *vehicle) {
    Vehicle alone = *vehicle;
    if (alone.kind->unhitched) alone.kind = alone.kind->unhitched;
    return alone;
}

// NULL if the vehicle has none.
static inline const Trailer *vehicle_trailer(const Vehicle *vehicle) {
    return vehicle->kind->dimension == DIMENSION_WITH_TRAILER ? &vehicle->trailer : NULL;
}

// The next three hold for every vehicle, so that their callers need not ask whether it has a trailer.

// The angle from the trailer's heading to the truck's; 0 without a trailer.
static inline double vehicle_hitch_angle(const Vehicle *vehicle, VehicleState state) {
    return vehicle_trailer(vehicle) ? angle_wrap(state.pose.heading - state.trailer_heading) : 0;
}

// Infinite without a trailer.
static inline double vehicle_max_hitch_angle(const Vehicle *vehicle) {
    return vehicle_trailer(vehicle) ? vehicle->trailer.max_hitch_angle : INFINITY;
}

// The angle between the trailer's headings in two states; 0 without a trailer.
static inline double vehicle_trailer_error(const Vehicle *vehicle, VehicleState a, VehicleState b) {
    return vehicle_trailer(vehicle) ? fabs(angle_wrap(a.trailer_heading - b.trailer_heading)) : 0;
}
