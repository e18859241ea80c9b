// What happened between two poses is not known, so the referee tries the ways in which planners move.
#include "engine/referee/steps.h"

// However coarse the samples, a motion is forgiven no more than this share of the vehicle's width.
#define MOST_DOUBT 0.025

static Curve curve_of(Segment first, Segment second, Segment third) {
    Curve curve = {.count = 0};
    curve_append(&curve, first);
    curve_append(&curve, second);
    curve_append(&curve, third);
    return curve;
}

// The arc that sets off along `from`, or its reverse, and passes through the point.
static Segment arc_through(Pose from, Vec point, int gear) {
    Vec seen =
        vec_scale(vec_unrotate(vec_sub(point, pose_position(from)), angle_direction(from.heading)), gear);
    double half = angle_of(seen), sine = angle_direction(half).y;
    double length = gear * vec_length(seen) * (fabs(sine) < 1e-8 ? 1 : half / sine);
    return (Segment){length, length == 0 ? 0 : 2 * half / length, 0};
}

// Two arcs with chords of equal length, which meet where the heading has swung twice the swerve past the
// mean.
static Curve two_arcs(const Step *step) {
    Vec from = pose_position(step->from), to = pose_position(step->to), offset = vec_sub(to, from);
    Vec quarter = angle_direction(step->turn / 4);
    Vec joint = vec_add(vec_interpolate(from, to, 0.5),
                        vec_scale((Vec){offset.y, -offset.x}, quarter.y / quarter.x / 2));
    Segment first = arc_through(step->from, joint, step->gear);
    return curve_of(first, arc_through(segment_end(step->from, first), to, step->gear), (Segment){0});
}

// Straight on, round the corner as tightly as can be, and straight on again.
static bool round_corner(const Step *step, double radius, Curve *curve) {
    Vec before = vec_scale(angle_direction(step->from.heading), step->gear),
        after = vec_scale(angle_direction(step->to.heading), step->gear);
    Vec offset = vec_sub(pose_position(step->to), pose_position(step->from)),
        half = angle_direction(fabs(step->turn) / 2);
    double sine = vec_cross(before, after), tangent = radius * half.y / half.x;
    if (fabs(sine) < 1e-6) return false;
    double first = vec_cross(offset, after) / sine - tangent,
           last = vec_cross(before, offset) / sine - tangent;
    Segment bend = {step->gear * radius * fabs(step->turn), copysign(1, step->turn) * step->gear / radius, 0};
    if (radius == 0) bend = (Segment){.turn = step->turn};
    *curve = curve_of((Segment){.length = step->gear * first}, bend, (Segment){.length = step->gear * last});
    return first >= 0 && last >= 0;
}

// How much the way bends during the step. A point's headings say nothing, so the steps around it have to.
static double bend_of(const Steps *steps, int index) {
    const Step *step = &steps->steps[index];
    if (!steps->vehicle->kind->ignores_heading) return fabs(step->turn) + 2 * fabs(step->swerve);
    if (index == 0 || index == steps->count - 1) return 0;
    double before = angle_wrap(step->from.heading - step[-1].from.heading),
           after = angle_wrap(step[1].from.heading - step->from.heading);
    return before * after > 0 && max_of(fabs(before), fabs(after)) < 0.6 ? max_of(fabs(before), fabs(after))
                                                                         : 0;
}

// The vehicle's own connections, for a slightly tighter radius: a rounded pose may lie just out of reach of
// the arc that led to it.
static int add_connections(const Steps *steps, const Step *step, double doubt, Motion *motions) {
    Vehicle nimbler = vehicle_unhitched(steps->vehicle);
    nimbler.turning_radius *= 0.98;
    double longest = max_of(step->manoeuvre, 1.1 * fabs(step_arc(step).length) +
                                                 step->chord * fabs(step->swerve) + steps->blur);
    Curve curves[STEP_MAX_MOTIONS / 2];
    int count = nimbler.kind->connect(&nimbler, step->from, step->to, longest, curves, STEP_MAX_MOTIONS / 2);
    // Turning in place, it can go either way and offers forwards first.
    bool backs = nimbler.turning_radius == 0 && step->gear < 0 &&
                 (!step->is_leg || step_runs_along(steps, step, step->from.heading) ||
                  step_runs_along(steps, step, step->to.heading));
    for (int i = 0; i < count; i++) motions[backs ? count - 1 - i : i] = (Motion){curves[i], doubt};
    return count;
}

int step_motions(const Steps *steps, int index, Motion motions[STEP_MAX_MOTIONS]) {
    const Step *step = &steps->steps[index];
    const Vehicle *vehicle = steps->vehicle;
    double most = MOST_DOUBT * 2 * vehicle->body.half_width, aside = step->chord * fabs(step->swerve);
    double lever = vehicle->body.is_disc ? 0 : body_bounding_radius(vehicle->body);
    double doubt = min_of((step->chord + lever) * bend_of(steps, index) / 8, most);

    int count = 0;
    Motion one_arc = {curve_of(step_arc(step), (Segment){0}, (Segment){0}), min_of(doubt + aside, most)};
    bool pivots = vehicle->turning_radius == 0, may_be_smooth = pivots || step->manoeuvre == 0;
    bool connects_first = step->is_leg || step->manoeuvre > 0;
    if (connects_first) count += add_connections(steps, step, doubt, &motions[count]);
    if (may_be_smooth && aside <= most + steps->blur) motions[count++] = one_arc;
    if (pivots && !connects_first) count += add_connections(steps, step, doubt, &motions[count]);
    if (may_be_smooth && step->gear != 0) {
        motions[count++] = (Motion){two_arcs(step), doubt};
        if (!pivots) count += add_connections(steps, step, doubt, &motions[count]);
        motions[count].doubt = doubt;
        count += round_corner(step, vehicle->turning_radius, &motions[count].curve);
    }
    if (count == 0) motions[count++] = one_arc;
    return count;
}
