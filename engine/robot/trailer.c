// A truck that tows a trailer. The truck drives as a car does, and the trailer's axle follows the hitch.
//
// With the fold β from trailer to truck, curvature k, hitch offset L and hitch-to-axle distance M,
//
//     dβ/ds = k - (sin β - L·k·cos β) / M.
#include "engine/geometry/reeds_shepp.h"
#include "engine/robot/car.h"
#include "engine/robot/motion_validator.h"

enum { TRUCK, TRAILER, DRAWBAR };

// A contact is pinned down once the trailer's motion is known to within this.
#define FINE_ENOUGH (0.05 * COLLISION_OVERLAP)

// The equation is linear in disguise: (sin β/2, cos β/2) is carried, up to scale, by exp(s·A) with
// A = [[a, b], [c, -a]] as below. Since A² = λ·I, exp(s·A) = even·I + odd·A. The two come from a series
// for a short piece, and then from squaring. Here s counts whole segments, so that no curvature overflows.
static double fold_after(const Trailer *trailer, double fold, Segment segment) {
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

    Vec half = angle_direction(fold / 2);
    return 2 * angle_of((Vec){even * half.x + odd * (c * half.y - a * half.x),
                              even * half.y + odd * (a * half.y + b * half.x)});
}

static VehicleState trailer_advance(const Vehicle *vehicle, VehicleState state, Segment segment) {
    Pose pose = segment_end(state.pose, segment);
    double fold = fold_after(&vehicle->trailer, vehicle_hitch_angle(vehicle, state), segment) + segment.turn;
    return (VehicleState){pose, angle_wrap(pose.heading - fold)};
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
    parts[TRUCK] = (VehiclePart){"truck", vehicle->body, state.pose};
    parts[TRAILER] = (VehiclePart){"trailer", vehicle->trailer.body, axle};
    parts[DRAWBAR] = (VehiclePart){"drawbar", body_box(vehicle->trailer.hitch_to_axle, 0, 0), axle};
    return 3;
}

// One segment, as the trailer feels it.
typedef struct Tow {
    MotionValidator *validator;
    Segment segment;
    double hitch_speed; // per metre of the truck's travel
    double hitch_angle; // from the hitch's direction of travel to the truck's heading
    Contact *first;
} Tow;

// The rig some fraction of the way along the segment.
typedef struct Moment {
    double fraction, fold;
    VehicleState state;
    Pose axle;
} Moment;

static Moment moment_after(const Tow *tow, const Moment *earlier, double fraction) {
    const Vehicle *vehicle = tow->validator->vehicle;
    VehicleState state =
        trailer_advance(vehicle, earlier->state, segment_part(tow->segment, fraction - earlier->fraction));
    double fold = earlier->fold + angle_wrap(vehicle_hitch_angle(vehicle, state) - earlier->fold);
    return (Moment){fraction, fold, state, axle_pose(&vehicle->trailer, state)};
}

// The one arc that is most like the trailer's motion between two moments, and how far off it may be.
typedef struct Likeness {
    Segment arc;
    double position_error, heading_error;
} Likeness;

// With γ the angle from the trailer to the hitch's travel, the axle moves cos γ and turns sin γ / M per
// metre of that travel. γ only rises or only falls along a segment, so the two ends bound both rates.
static Likeness likeness_between(const Tow *tow, const Moment *from, const Moment *to) {
    double travel = (to->fraction - from->fraction) * tow->segment.length * tow->hitch_speed;
    double spread = fabs(to->fold - from->fold), turn = angle_wrap(to->axle.heading - from->axle.heading);
    Vec midway = angle_direction((from->fold + to->fold) / 2 - tow->hitch_angle);
    double length = travel * midway.x;

    Likeness likeness = {.arc = fabs(length) > 1e-12 ? (Segment){length, turn / length, 0}
                                                     : (Segment){.turn = turn}};
    likeness.heading_error = fabs(travel) * spread / (4 * tow->validator->vehicle->trailer.hitch_to_axle);
    likeness.position_error =
        fabs(travel) * (spread / 2 * (fabs(midway.y) + spread / 4) + likeness.heading_error);
    return likeness;
}

static bool report(const Tow *tow, Contact contact) {
    if (tow->first) *tow->first = contact;
    return true;
}

static bool is_within_slack(const Tow *tow, const Moment *from, const Moment *to) {
    return (to->fraction - from->fraction) * fabs(tow->segment.length) < tow->validator->contact_slack;
}

// Sweeps the part along the likeness, grown by its error. Where that leaves a doubt the interval is
// halved, which quarters the error.
static bool part_contact(const Tow *tow, int part, const Moment *from, const Moment *to) {
    CollisionChecker *checker = &tow->validator->checker;
    const Footprint *footprint = &tow->validator->footprints[part];
    Likeness likeness = likeness_between(tow, from, to);
    double error = likeness.position_error + likeness.heading_error * body_bounding_radius(footprint->body);

    if (error < FINE_ENOUGH) {
        Contact contact = {.fraction = 1};
        if (!checker_first_contact(checker, footprint, from->axle, likeness.arc, &contact) &&
            checker_pose_is_free(checker, footprint, to->axle))
            return false;
        return report(tow, (Contact){CONTACT_OBSTACLE,
                                     from->fraction + contact.fraction * (to->fraction - from->fraction),
                                     contact.edge, part});
    }
    if (checker_keeps_margin(checker, footprint, error, from->axle, likeness.arc)) return false;
    if ((!tow->first || is_within_slack(tow, from, to)) &&
        !checker_pose_is_free(checker, footprint, to->axle))
        return report(tow, (Contact){CONTACT_OBSTACLE, from->fraction, NULL, part});

    Moment middle = moment_after(tow, from, (from->fraction + to->fraction) / 2);
    return part_contact(tow, part, from, &middle) || part_contact(tow, part, &middle, to);
}

static bool is_jackknifed(const Tow *tow, const Moment *moment) {
    return fabs(moment->fold) >= tow->validator->vehicle->trailer.max_fold;
}

static Moment moment_of_jackknife(const Tow *tow, const Moment *from, Moment folded) {
    for (Moment safe = *from; (folded.fraction - safe.fraction) * fabs(tow->segment.length) > 1e-7;) {
        if (is_within_slack(tow, &safe, &folded)) return safe;
        Moment middle = moment_after(tow, from, (safe.fraction + folded.fraction) / 2);
        if (middle.fraction == safe.fraction || middle.fraction == folded.fraction) break;
        *(is_jackknifed(tow, &middle) ? &folded : &safe) = middle;
    }
    return folded;
}

// Each kind of trouble cuts the interval short for the next, so the last one found is the first to happen.
static bool piece_contact(const Tow *tow, const Moment *from, Moment to) {
    bool met = is_jackknifed(tow, &to);
    if (met && !tow->first) return true;
    if (met) {
        to = moment_of_jackknife(tow, from, to);
        report(tow, (Contact){CONTACT_JACKKNIFE, to.fraction, NULL, TRAILER});
    }
    for (int part = TRAILER; part <= DRAWBAR; part++) {
        if (!part_contact(tow, part, from, &to)) continue;
        if (!tow->first) return true;
        met = true;
        to = moment_after(tow, from, tow->first->fraction);
    }
    return met;
}

static bool trailer_contact(MotionValidator *validator, VehicleState start, Segment segment, Contact *first) {
    if (segment.length == 0) segment.curvature = 0; // it means nothing, and may be of any size
    const Trailer *trailer = &validator->vehicle->trailer;
    Vec hitch_velocity = {1, trailer->hitch_offset * segment.curvature};
    Tow tow = {validator, segment, vec_length(hitch_velocity), angle_of(hitch_velocity), first};

    // Pieces change the fold by less than a radian, so that no whole turn of it goes unseen.
    double most_folding =
        fabs(segment.length) * (fabs(segment.curvature) + tow.hitch_speed / trailer->hitch_to_axle);
    int pieces = 1 + (int)min_of(most_folding, 1e9);
    Moment from = {0, vehicle_hitch_angle(validator->vehicle, start), start, axle_pose(trailer, start)};
    for (int piece = 1; piece <= pieces; piece++) {
        Moment to = moment_after(&tow, &from, (double)piece / pieces);
        if (piece_contact(&tow, &from, to)) return true;
        from = to;
    }
    return false;
}

// Circling at radius r folds the rig until sin β = M / r. At less than half the radius that the fold allows,
// all but the briefest turns end in a jackknife, however well the truck alone could make them.
static double towing_radius(const Vehicle *vehicle) {
    const Trailer *trailer = &vehicle->trailer;
    double sine = trailer->max_fold < PI / 2 ? angle_direction(trailer->max_fold).y : 1;
    return max_of(vehicle->turning_radius, trailer->hitch_to_axle / sine / 2);
}

// Where the truck can turn more sharply than it can tow, short sharp moves set the fold.
static int trailer_primitives(const Vehicle *vehicle, Stride stride,
                              Curve primitives[VEHICLE_MAX_PRIMITIVES]) {
    double radius = towing_radius(vehicle);
    int count = arc_primitives(1 / radius, stride, primitives);
    if (radius == vehicle->turning_radius) return count;
    Stride sharp = {stride.length * vehicle->turning_radius / radius, .steering_angles = 3};
    return count + arc_primitives(1 / vehicle->turning_radius, sharp, &primitives[count]);
}

static double trailer_distance(const Vehicle *vehicle, Pose from, Pose to) {
    return reeds_shepp_length(from, to, towing_radius(vehicle));
}

static int trailer_connect(const Vehicle *vehicle, Pose from, Pose to, double max_length, Curve *curves,
                           int capacity) {
    return reeds_shepp_curves(from, to, towing_radius(vehicle), max_length, curves, capacity);
}

const VehicleKind trailer_kind = {
    .name = "trailer",
    .tows = true,
    .textbook_shot_radius = 15,
    .primitives = trailer_primitives,
    .advance = trailer_advance,
    .parts = trailer_parts,
    .distance = trailer_distance,
    .connect = trailer_connect,
    .towed_contact = trailer_contact,
};
