// The state space of any robot on wheels: (x, y, heading), and the trailer's heading if there is one. It is
// built from the operations of the vehicle's kind, so a new vehicle needs nothing here.
#include "engine/robot/state_space.h"

#include <stdio.h>

enum { DRAWING_STEPS_PER_BODY = 8 };

static bool state_is_valid(const StateSpace *space, MotionValidator *validator, const State *state) {
    (void)space;
    return validator_state_is_valid(validator, state->vehicle, NULL);
}

static void explain_invalid(const StateSpace *space, MotionValidator *validator, const State *state,
                            const char *name, char reason[REASON_BYTES]) {
    Contact contact = {0};
    validator_state_is_valid(validator, state->vehicle, &contact);
    if (contact.kind == CONTACT_JACKKNIFE) {
        (void)snprintf(reason, REASON_BYTES,
                       "the trailer is jackknifed at the %s: its hitch angle is %.3f, and must be under %.3f",
                       name, fabs(vehicle_hitch_angle(space->vehicle, state->vehicle)),
                       vehicle_max_hitch_angle(space->vehicle));
        return;
    }
    Collision collision = validator_identify_collision(validator, state->vehicle, contact.part);
    char obstacle[OBSTACLE_NAME_BYTES];
    obstacle_name(collision.obstacle, obstacle_is_unknown(validator->checker.map->world, collision.obstacle),
                  obstacle);
    if (space->vehicle->margin > 0 && collision.distance > -COLLISION_OVERLAP) {
        (void)snprintf(reason, REASON_BYTES, "at the %s, the %s is %.7g m from %s, and the margin is %.7g m",
                       name, collision.part, rint(max_of(collision.distance, 0) * 1e7) / 1e7, obstacle,
                       space->vehicle->margin);
    } else {
        (void)snprintf(reason, REASON_BYTES, "at the %s, the %s overlaps %s", name, collision.part, obstacle);
    }
}

static bool motion_is_valid(const StateSpace *space, MotionValidator *validator, const State *from,
                            Motion *motion) {
    (void)space;
    return validator_path_is_valid(validator, from->vehicle, curve_path(&motion->curve));
}

static int steer(const StateSpace *space, const State *from, const State *to, double max_length,
                 Motion *motions, int capacity) {
    const Vehicle *vehicle = space->vehicle;
    Curve curves[STEER_MAX_MOTIONS];
    int count =
        vehicle->kind->connect(vehicle, from->vehicle.pose, to->vehicle.pose, max_length, curves, capacity);
    for (int i = 0; i < count; i++) motions[i] = (Motion){*to, curve_length(&curves[i]), curves[i]};
    return count;
}

// A turn in place has no length. It goes with the driving that follows it, or else with the motion's end.
static Motion interpolate(const StateSpace *space, const State *from, const Motion *motion, double begin,
                          double end) {
    Motion part = {.to = *from, .length = (end - begin) * motion->length};
    double first = begin * motion->length, last = end < 1 ? end * motion->length : INFINITY;
    double driven = 0; // up to the start of the segment
    for (int i = 0; i < motion->curve.count && driven < last; i++) {
        Segment segment = motion->curve.segments[i];
        double length = fabs(segment.length);
        // The fractions of this segment that lie before the part's start, and before its end.
        double skipped = length > 0 ? clamp((first - driven) / length, 0, 1) : driven < first;
        double reached = length > 0 ? min_of((last - driven) / length, 1) : 1;
        curve_append(&part.curve, segment_part(segment, reached - skipped));
        part.to.vehicle = vehicle_advance(space->vehicle, part.to.vehicle, segment_part(segment, reached));
        driven += length;
    }
    return part;
}

// Three bounds that rule out most states, and cost much less than steering does. No path is shorter than the
// straight line, or than the arc that its change of heading needs. And a short path cannot get far sideways:
// at a distance s from its nearer end, its heading is within |turn| / 2 + s / radius of the ends' mean.
static bool is_surely_farther(double radius, Pose a, Pose b, double limit) {
    Vec offset = vec_sub(pose_position(b), pose_position(a));
    if (vec_dot(offset, offset) > limit * limit) return true;
    double turn = angle_wrap(b.heading - a.heading);
    if (radius * fabs(turn) > limit) return true;
    if (limit >= PI * radius) return false; // it might turn the other way round
    double sideways = vec_cross(angle_direction(a.heading + turn / 2), offset);
    return fabs(sideways) > limit * (fabs(turn) / 2 + limit / (4 * radius));
}

static void distances(const StateSpace *space, const double *batch, int count, Direction direction,
                      const State *state, double limit, double *lengths) {
    const Vehicle *vehicle = space->vehicle;
    Pose pose = state->vehicle.pose;
    for (int i = 0; i < count; i++, batch += space->dimension) {
        Pose other = {batch[0], batch[1], batch[2]};
        if (is_surely_farther(vehicle->turning_radius, pose, other, limit)) {
            lengths[i] = INFINITY;
        } else {
            lengths[i] = direction == TO_THE_STATE ? vehicle->kind->distance(vehicle, other, pose)
                                                   : vehicle->kind->distance(vehicle, pose, other);
        }
    }
}

static const SpaceKind vehicle_space_kind = {state_is_valid, explain_invalid, motion_is_valid,
                                             steer,          interpolate,     distances};

StateSpace vehicle_space(const Vehicle *vehicle, const World *world) {
    // A pose that lies outside its footprint may be as far beyond the wall.
    double beyond = max_of(-body_depth_at(vehicle_body(vehicle), (Vec){0, 0}), 0);
    return (StateSpace){
        .kind = &vehicle_space_kind,
        .robot_type = vehicle->kind->name,
        .abilities = ROBOT_ON_WHEELS | (vehicle->kind->steers_exactly ? ROBOT_STEERS_EXACTLY : 0U) |
                     (vehicle->forward_only ? 0U : ROBOT_REVERSIBLE) |
                     (vehicle->kind->ignores_heading ? ROBOT_IS_POINT : 0U),
        .dimension = vehicle->kind->dimension,
        .axes = {{0 - beyond, world->size.x + beyond, .weight = 1},
                 {0 - beyond, world->size.y + beyond, .weight = 1},
                 {-PI, PI, .wraps = true, .weight = vehicle->turning_radius},
                 {-PI, PI, .wraps = true}},
        .drawing_step = round_size_below(body_length(vehicle->body) / DRAWING_STEPS_PER_BODY),
        .world = world,
        .vehicle = vehicle,
    };
}
