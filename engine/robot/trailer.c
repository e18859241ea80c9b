// A truck that tows a trailer. The truck drives as a car does, and the trailer's axle follows the hitch.
//
// The hitch angle β is the truck's heading minus the trailer's. With the truck's curvature k, the hitch
// offset L and the distance M from hitch to axle, it changes for each metre s that the truck drives by
//
//     dβ/ds = k - (sin β - L·k·cos β) / M.
//
// Driving forwards makes the trailer fall into line. Reversing makes any angle grow.
#include "engine/robot/car.h"
#include "engine/robot/motion_validator.h"
#include "engine/robot/rigid_body.h"

enum { TRUCK, TRAILER, DRAWBAR };

// Motion

// Solves the equation exactly. A change of variable makes it linear: after a distance s, the vector
// (sin β/2, cos β/2) points along exp(s·A) times its first value, where A = [[a, b], [c, -a]].
// Since A² = λ·I, exp(s·A) = even·I + odd·A for two numbers. We get them from a Taylor series for a small s,
// and double s by squaring. Here s = 1 is the whole segment, so that no curvature can overflow.
static double hitch_angle_after(const Trailer *trailer, double hitch_angle, Segment segment) {
    double turn = segment.length * segment.curvature, lever = trailer->hitch_offset / trailer->hitch_to_axle;
    double a = -0.5 * segment.length / trailer->hitch_to_axle;
    double b = turn * (lever + 1) / 2, c = turn * (lever - 1) / 2, lambda = a * a + b * c, s = 1;

    int squarings = 0;
    for (; fabs(lambda) * s * s > 0.04 && squarings < 64; squarings++) s /= 2;
    double z = lambda * s * s;
    double even = 1 + z * (1. / 2 + z * (1. / 24 + z * (1. / 720 + z * (1. / 40320 + z * (1. / 3628800)))));
    double odd =
        s * (1 + z * (1. / 6 + z * (1. / 120 + z * (1. / 5040 + z * (1. / 362880 + z * (1. / 39916800))))));
    for (; squarings > 0; squarings--) {
        double scale = 1 / (even * even + fabs(lambda) * odd * odd), doubled = 2 * even * odd;
        even = (even * even + lambda * odd * odd) * scale;
        odd = doubled * scale;
    }

    Vec half = angle_direction(hitch_angle / 2);
    return 2 * angle_of((Vec){even * half.x + odd * (c * half.y - a * half.x),
                              even * half.y + odd * (a * half.y + b * half.x)});
}

static VehicleState trailer_advance(const Vehicle *vehicle, VehicleState state, Segment segment) {
    Pose pose = segment_end(state.pose, segment);
    double hitch_angle =
        hitch_angle_after(&vehicle->trailer, vehicle_hitch_angle(vehicle, state), segment) + segment.turn;
    return (VehicleState){pose, angle_wrap(pose.heading - hitch_angle)};
}

static Pose axle_pose(const Trailer *trailer, VehicleState state) {
    Vec axle = vec_sub(pose_position(state.pose),
                       vec_scale(angle_direction(state.trailer_heading), trailer->hitch_to_axle));
    if (trailer->hitch_offset != 0)
        axle = vec_sub(axle, vec_scale(angle_direction(state.pose.heading), trailer->hitch_offset));
    return (Pose){axle.x, axle.y, state.trailer_heading};
}

static int trailer_parts(const Vehicle *vehicle, VehicleState state, VehiclePart parts[VEHICLE_MAX_PARTS]) {
    Pose axle = axle_pose(&vehicle->trailer, state);
    parts[TRUCK] = (VehiclePart){"truck", vehicle_body(vehicle), state.pose};
    parts[TRAILER] = (VehiclePart){"trailer", vehicle->trailer.body, axle};
    parts[DRAWBAR] = (VehiclePart){"drawbar", body_box(vehicle->trailer.hitch_to_axle, 0, 0), axle};
    return 3;
}

static double trailer_lever_arm(const Vehicle *vehicle) {
    const Trailer *trailer = &vehicle->trailer;
    return max_of(rigid_lever_arm(vehicle),
                  fabs(trailer->hitch_offset) + trailer->hitch_to_axle + body_bounding_radius(trailer->body));
}

static double trailer_max_travel(const Vehicle *vehicle, Segment segment) {
    const Trailer *trailer = &vehicle->trailer;
    double hitch_travel =
        fabs(segment.length) + fabs(segment_heading_change(segment)) * fabs(trailer->hitch_offset);
    return max_of(rigid_max_travel(vehicle, segment),
                  hitch_travel * (1 + body_bounding_radius(trailer->body) / trailer->hitch_to_axle));
}

// Collisions
//
// The collision checker can test only arcs, and the trailer does not move along an arc. So we approximate its
// motion by an arc with a known error, and test a body that is larger by that error. If the larger body hits
// something, we halve the interval and test again.

// The halving ends when the error is below this.
#define NEGLIGIBLE_ERROR (0.05 * COLLISION_OVERLAP)

// The test of one segment.
typedef struct Sweep {
    MotionValidator *validator;
    Segment segment;
    double hitch_speed;     // metres that the hitch moves for each metre that the truck drives
    double hitch_direction; // the angle from the hitch's direction of travel to the truck's heading
    Contact *first;         // NULL if the caller asks only whether there is a contact
} Sweep;

// The vehicle at some fraction of the segment.
typedef struct Snapshot {
    double fraction, hitch_angle;
    VehicleState state;
    Pose axle;
} Snapshot;

static Snapshot snapshot_at(const Sweep *sweep, const Snapshot *earlier, double fraction) {
    const Vehicle *vehicle = sweep->validator->vehicle;
    VehicleState state =
        trailer_advance(vehicle, earlier->state, segment_part(sweep->segment, fraction - earlier->fraction));
    double hitch_angle =
        earlier->hitch_angle + angle_wrap(vehicle_hitch_angle(vehicle, state) - earlier->hitch_angle);
    return (Snapshot){fraction, hitch_angle, state, axle_pose(&vehicle->trailer, state)};
}

// An arc close to the motion of the trailer's axle, and upper bounds on its error.
typedef struct Approximation {
    Segment arc;
    double position_error, heading_error;
} Approximation;

// Let γ be the angle from the trailer's heading to the hitch's direction of travel. For each metre that the
// hitch moves, the axle moves cos γ and turns sin γ / M. Along a segment γ only rises or only falls, so its
// values at the two ends bound both rates.
static Approximation approximate_motion(const Sweep *sweep, const Snapshot *from, const Snapshot *to) {
    double travel = (to->fraction - from->fraction) * sweep->segment.length * sweep->hitch_speed;
    double spread = fabs(to->hitch_angle - from->hitch_angle),
           turn = angle_wrap(to->axle.heading - from->axle.heading);
    Vec midway = angle_direction((from->hitch_angle + to->hitch_angle) / 2 - sweep->hitch_direction);
    double length = travel * midway.x;

    Segment arc = fabs(length) > 1e-12 ? (Segment){length, turn / length, 0} : (Segment){.turn = turn};
    double heading_error = fabs(travel) * spread / (4 * sweep->validator->vehicle->trailer.hitch_to_axle);
    double position_error = fabs(travel) * (spread / 2 * (fabs(midway.y) + spread / 4) + heading_error);
    return (Approximation){arc, position_error, heading_error};
}

// Always true.
static bool report_contact(const Sweep *sweep, Contact contact) {
    if (sweep->first) *sweep->first = contact;
    return true;
}

static bool is_within_tolerance(const Sweep *sweep, const Snapshot *from, const Snapshot *to) {
    return (to->fraction - from->fraction) * fabs(sweep->segment.length) <
           sweep->validator->contact_tolerance;
}

// Whether one towed part hits an obstacle between two snapshots. Halving the interval quarters the error.
static bool part_contact(const Sweep *sweep, int part, const Snapshot *from, const Snapshot *to) {
    CollisionChecker *checker = &sweep->validator->checker;
    const Footprint *footprint = &sweep->validator->footprints[part];
    Approximation motion = approximate_motion(sweep, from, to);
    double error = motion.position_error + motion.heading_error * body_bounding_radius(footprint->body);

    if (error < NEGLIGIBLE_ERROR) {
        Contact contact = {.fraction = 1};
        if (!checker_first_contact(checker, footprint, from->axle, motion.arc, &contact) &&
            checker_pose_is_free(checker, footprint, to->axle))
            return false;
        double fraction = from->fraction + contact.fraction * (to->fraction - from->fraction);
        return report_contact(sweep, (Contact){CONTACT_OBSTACLE, fraction, contact.edge, part});
    }
    if (checker_keeps_margin(checker, footprint, error, from->axle, motion.arc)) return false;
    if ((!sweep->first || is_within_tolerance(sweep, from, to)) &&
        !checker_pose_is_free(checker, footprint, to->axle))
        return report_contact(sweep, (Contact){CONTACT_OBSTACLE, from->fraction, NULL, part});

    Snapshot middle = snapshot_at(sweep, from, (from->fraction + to->fraction) / 2);
    return part_contact(sweep, part, from, &middle) || part_contact(sweep, part, &middle, to);
}

static bool is_jackknifed(const Sweep *sweep, const Snapshot *snapshot) {
    return fabs(snapshot->hitch_angle) >= sweep->validator->vehicle->trailer.max_hitch_angle;
}

// Finds by bisection where the jackknife begins.
static Snapshot find_jackknife(const Sweep *sweep, const Snapshot *from, Snapshot jackknifed) {
    Snapshot safe = *from;
    while ((jackknifed.fraction - safe.fraction) * fabs(sweep->segment.length) > 1e-7) {
        if (is_within_tolerance(sweep, &safe, &jackknifed)) return safe;
        Snapshot middle = snapshot_at(sweep, from, (safe.fraction + jackknifed.fraction) / 2);
        if (middle.fraction == safe.fraction || middle.fraction == jackknifed.fraction) break;
        *(is_jackknifed(sweep, &middle) ? &jackknifed : &safe) = middle;
    }
    return jackknifed;
}

// Each contact that is found shortens the interval for the next test. So the last one found happens first.
static bool interval_contact(const Sweep *sweep, const Snapshot *from, Snapshot to) {
    bool found = is_jackknifed(sweep, &to);
    if (found && !sweep->first) return true;
    if (found) {
        to = find_jackknife(sweep, from, to);
        report_contact(sweep, (Contact){CONTACT_JACKKNIFE, to.fraction, NULL, TRAILER});
    }
    for (int part = TRAILER; part <= DRAWBAR; part++) {
        if (!part_contact(sweep, part, from, &to)) continue;
        if (!sweep->first) return true;
        found = true;
        to = snapshot_at(sweep, from, sweep->first->fraction);
    }
    return found;
}

static bool trailer_contact(MotionValidator *validator, VehicleState start, Segment segment, Contact *first) {
    if (segment.length == 0) segment.curvature = 0; // it has no effect, and might be huge
    const Trailer *trailer = &validator->vehicle->trailer;
    Vec hitch_velocity = {1, trailer->hitch_offset * segment.curvature};
    Sweep sweep = {validator, segment, vec_length(hitch_velocity), angle_of(hitch_velocity), first};

    // In each interval the hitch angle changes by less than a radian, so that a full turn cannot go unseen.
    double max_change =
        fabs(segment.length) * (fabs(segment.curvature) + sweep.hitch_speed / trailer->hitch_to_axle);
    int intervals = 1 + (int)min_of(max_change, 1e9);
    Snapshot from = {0, vehicle_hitch_angle(validator->vehicle, start), start, axle_pose(trailer, start)};
    for (int i = 1; i <= intervals; i++) {
        Snapshot to = snapshot_at(&sweep, &from, (double)i / intervals);
        if (interval_contact(&sweep, &from, to)) return true;
        from = to;
    }
    return false;
}

// Steering

// The turning radius to plan with. On a circle of radius r, the hitch angle settles where sin β = M / r.
// Below half the radius that the greatest hitch angle allows, all but the shortest turns end in a jackknife.
static double towing_radius(const Vehicle *vehicle) {
    const Trailer *trailer = &vehicle->trailer;
    double sine = trailer->max_hitch_angle < PI / 2 ? angle_direction(trailer->max_hitch_angle).y : 1;
    return max_of(vehicle->turning_radius, trailer->hitch_to_axle / sine / 2);
}

// A truck that can turn more sharply than the towing radius also gets short sharp arcs, which change the
// hitch angle quickly.
static int trailer_primitives(const Vehicle *vehicle, PrimitiveSize size,
                              Curve primitives[VEHICLE_MAX_PRIMITIVES]) {
    double radius = towing_radius(vehicle);
    int count = arc_primitives(vehicle, 1 / radius, size, primitives);
    if (radius == vehicle->turning_radius) return count;
    PrimitiveSize sharp = {size.length * vehicle->turning_radius / radius, .steering_angles = 3};
    return count + arc_primitives(vehicle, 1 / vehicle->turning_radius, sharp, &primitives[count]);
}

// This steers the truck alone. The trailer ends at whatever angle the curve leaves it.
static int trailer_connect(const Vehicle *vehicle, Pose from, Pose to, double max_length, Curve *curves,
                           int capacity) {
    return car_curves(vehicle, towing_radius(vehicle), from, to, max_length, curves, capacity);
}

static double trailer_distance(const Vehicle *vehicle, Pose from, Pose to) {
    return car_curve_length(vehicle, towing_radius(vehicle), from, to);
}

enum { MAX_SECANT_STEPS = 8 };

// In radians. It is small because reversing for five trailer lengths afterwards multiplies it by 150.
#define ALIGNMENT_TOLERANCE 1e-5

// Builds the curve that ends with `last_arc` on the pose of `to`, and returns the error in the trailer's
// heading there. NAN if there is no such curve.
static double error_with_last_arc(const Vehicle *vehicle, VehicleState from, VehicleState to,
                                  Segment last_arc, Curve *curve) {
    Pose before = segment_end(to.pose, segment_reversed(last_arc));
    if (!trailer_connect(vehicle, from.pose, before, INFINITY, curve, 1) ||
        curve->count == CURVE_MAX_SEGMENTS)
        return NAN;
    curve_append(curve, last_arc);
    return angle_wrap(vehicle_drive(vehicle, from, curve_path(curve)).trailer_heading - to.trailer_heading);
}

// Ends the curve with one more short arc. That arc's curvature sets the trailer's final heading, and the
// secant method finds the curvature at which the error is zero.
static bool align_trailer(MotionValidator *validator, Random *random, VehicleState from, VehicleState to,
                          Path direct, Curve *curve) {
    // If the truck alone collides on the direct curve, it most likely collides on a similar one.
    if (direct.count == 0 || !validator_body_path_is_free(validator, from.pose, direct)) return false;

    const Vehicle *vehicle = validator->vehicle;
    double length =
        min_of(vehicle->trailer.hitch_to_axle, random_between(random, 0.1, 0.5) * path_length(direct));
    double max_curvature = 1 / vehicle->turning_radius;
    Segment arc = {copysign(length, direct.segments[direct.count - 1].length), 0, 0};

    double previous_curvature = 0, previous_error = error_with_last_arc(vehicle, from, to, arc, curve);
    arc.curvature = 0.1 * max_curvature;
    for (int step = 0; step < MAX_SECANT_STEPS && !isnan(previous_error); step++) {
        double error = error_with_last_arc(vehicle, from, to, arc, curve);
        if (fabs(error) < ALIGNMENT_TOLERANCE) return true;
        double next = arc.curvature - error * (arc.curvature - previous_curvature) / (error - previous_error);
        if (!(fabs(next) < 2 * max_curvature)) return false;
        previous_curvature = arc.curvature;
        previous_error = error;
        arc.curvature = clamp(next, -max_curvature, max_curvature);
    }
    return false;
}

const VehicleKind trailer_kind = {
    .name = "trailer",
    .primitives = trailer_primitives,
    .connect = trailer_connect,
    .distance = trailer_distance,
    .dimension = DIMENSION_WITH_TRAILER,
    .steers_exactly = false,
    .reverse_cost = 1,
    .advance = trailer_advance,
    .parts = trailer_parts,
    .lever_arm = trailer_lever_arm,
    .max_travel = trailer_max_travel,
    .towed_contact = trailer_contact,
    .adjust_curve = align_trailer,
    .unhitched = &car_kind,
};
