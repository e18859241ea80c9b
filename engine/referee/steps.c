#include "engine/referee/steps.h"

#include <stdlib.h>

enum { WORK_PER_STEP = 64 };

// One step by itself

static Vec step_offset(const Step *step) {
    return vec_sub(pose_position(step->to), pose_position(step->from));
}

static Step step_between(const StepList *list, Pose from, Pose to) {
    Vec offset = vec_sub(pose_position(to), pose_position(from));
    if (list->vehicle->kind->ignores_heading) from.heading = to.heading = angle_of(offset);
    from.heading = angle_wrap(from.heading);
    to.heading = angle_wrap(to.heading);
    Step step = {from, to, .chord = vec_length(offset), .turn = angle_wrap(to.heading - from.heading)};

    Vec local = vec_unrotate(offset, angle_direction(from.heading + step.turn / 2));
    int gear = local.x < 0 ? GEAR_REVERSE : GEAR_FORWARD;
    step.slip_angle = angle_of(vec_scale(local, gear));
    step.gear = fabs(local.x) > list->chord_error ? gear : GEAR_NONE;
    return step;
}

double step_progress(const Step *step) {
    return vec_dot(step_offset(step), angle_direction(step->from.heading + step->turn / 2));
}

Segment step_arc(const Step *step) {
    double half = step->turn / 2;
    double length = copysign(fabs(half) < 1e-8 ? step->chord : step->chord * half / angle_direction(half).y,
                             step_progress(step));
    return fabs(length) > 1e-9 ? (Segment){length, step->turn / length, 0} : (Segment){.turn = step->turn};
}

// Two things cause a slip angle without any slipping. Euler's method moves along the first heading or the
// last, which is half the turn away from the mean. And steering one way and then the other gives up to
// asin(chord / 4R), but less the more of the step is needed for its turn.
double step_max_slip_angle(const StepList *list, const Step *step) {
    double radius = list->vehicle->turning_radius, max_sine = 1;
    if (radius == 0) radius = body_length(list->vehicle->body) / 2, max_sine = 0.5;
    double sine = min_of(step->chord / (4 * radius), max_sine);
    double turning_share = min_of(fabs(step->turn) * radius / max_of(step->chord, 1e-9), 1);
    return fabs(step->turn) / 2 + list->slip_error +
           angle_of((Vec){sqrt(1 - sine * sine), sine}) * (1 - turning_share * turning_share);
}

static bool is_smooth(const StepList *list, const Step *step) {
    double excess_slip =
        (fabs(step->slip_angle) - step_max_slip_angle(list, step) - list->turn_error) * step->chord;
    double length_for_turn = (fabs(step->turn) - list->turn_error) * list->vehicle->turning_radius;
    return excess_slip <= list->chord_error &&
           length_for_turn <= fabs(step_arc(step).length) + list->chord_error;
}

// Whether the step's chord lies along the heading, or its reverse.
static bool runs_along(const StepList *list, const Step *step, double heading) {
    return step->chord > list->chord_error && fabs(vec_cross(angle_direction(heading), step_offset(step))) <=
                                                  list->chord_error + list->turn_error * step->chord;
}

// Hidden manoeuvres. A step that is not smooth is still correct if the steps around it show why.

// How many steps on each side count as evidence.
enum { NEIGHBOURHOOD = 2 };

// An index beyond the list gives its first or last step.
static Step *step_at(const StepList *list, int index) {
    return &list->steps[index < 0 ? 0 : index < list->count ? index : list->count - 1];
}

// What happens in a step and in those around it.
typedef struct Neighbourhood {
    bool forwards, backwards, turns_in_place;
    bool longer_step_turns_alike; // a smooth step that is clearly longer turns by just as much
    double longest;
} Neighbourhood;

static Neighbourhood neighbourhood_of(const StepList *list, int index) {
    const Step *own = &list->steps[index];
    Neighbourhood around = {.longest = 0};
    for (int i = index - NEIGHBOURHOOD; i <= index + NEIGHBOURHOOD; i++) {
        const Step *step = step_at(list, i);
        double length = step_arc(step).length;
        bool shows_gear = step->gear != GEAR_NONE || fabs(step->slip_angle) < PI / 4;
        around.forwards |= shows_gear && length > 0;
        around.backwards |= shows_gear && length < 0;
        around.longer_step_turns_alike |= step->is_smooth &&
                                          0.95 * step->chord > own->chord + 2 * list->chord_error &&
                                          fabs(step->turn - own->turn) < 2.5 * list->turn_error;
        around.turns_in_place |= fabs(step->turn) * body_length(list->vehicle->body) > step->chord;
        around.longest = max_of(around.longest, fabs(length));
    }
    return around;
}

static bool is_first_or_last(const StepList *list, int index) {
    return list->count > 1 && (index == 0 || index == list->count - 1);
}

// The main body alone, and able to reverse. Any path of the vehicle's own is a path of this one too. If a
// vehicle that cannot reverse needs a cusp to explain a step, its fault is then the reversing, and not a
// tight turn.
static Vehicle unconstrained(const Vehicle *vehicle) {
    Vehicle body = vehicle_unhitched(vehicle);
    body.forward_only = false;
    return body;
}

// Whether the step is clearly shorter than the evenly spaced steps on both sides of it.
static bool breaks_even_spacing(const StepList *list, int index, double usual_chord) {
    double margin = 0.01 * usual_chord + list->chord_error;
    bool is_even[2] = {false, false};
    for (int i = index - NEIGHBOURHOOD; i <= index + NEIGHBOURHOOD; i++) {
        const Step *step = step_at(list, i);
        is_even[i > index] |= step->is_smooth && fabs(step->chord - usual_chord) <= margin;
    }
    return is_even[0] && is_even[1] && list->steps[index].chord < usual_chord - 2 * margin;
}

// Between two poses a car may have stopped and gone back. If so, it drove no farther than in the other steps.
static void find_hidden_cusp(const StepList *list, int index, double usual_chord) {
    Step *step = &list->steps[index];
    Neighbourhood around = neighbourhood_of(list, index);
    double radius = list->vehicle->turning_radius;
    // Two cusps within one step show only as a short chord, in a steady turn or among even steps.
    bool has_two_cusps =
        !step->is_smooth && ((around.longer_step_turns_alike && fabs(step->turn) * radius > step->chord) ||
                             (!list->vehicle->forward_only && breaks_even_spacing(list, index, usual_chord)));
    // Turning by an angle a at a cusp moves a car R·a²/4 to the side. Much less than that is a turn in place.
    double least_shift = radius * step->turn * step->turn / 8;
    bool moves = step->gear != GEAR_NONE ||
                 (step->chord > least_shift && step->chord < 4 * least_shift + list->least_chord_error);
    step->near_cusp =
        (around.forwards && around.backwards) || has_two_cusps || (is_first_or_last(list, index) && moves);
    bool turns_in_place = step->chord + list->chord_error < least_shift;
    if (step->is_smooth || !step->near_cusp || turns_in_place) return;

    // To move sideways by e, a car must drive about √(8·R·e). So even rounding needs a large allowance.
    Vehicle car = unconstrained(list->vehicle);
    // A long manoeuvre makes up for coarse digits with little more length.
    double usual = 1.05 * max_of(around.longest, usual_chord) + sqrt(8 * radius * list->least_chord_error);
    double allowed = sqrt(usual * usual + 8 * radius * (list->chord_error - list->least_chord_error));
    if (car.kind->distance(&car, step->from, step->to) <= allowed) step->manoeuvre_length = allowed;
}

// Whether it is a straight line with a turn in place at just one end. No arc looks like that.
static bool has_corner(const StepList *list, const Step *step) {
    return runs_along(list, step, step->from.heading) != runs_along(list, step, step->to.heading);
}

// A list of corners gives each corner the heading of the line before it or of the line after it. So a step
// may have neither of its headings along its own line, but both along those of its neighbours.
static bool has_headings_of_neighbours(const StepList *list, int index) {
    const Step *step = &list->steps[index];
    if (list->count == 1) return fabs(step->turn) > list->turn_error;
    return (index == 0 || runs_along(list, step - 1, step->from.heading)) &&
           (index == list->count - 1 || runs_along(list, step + 1, step->to.heading));
}

// A vehicle that turns in place can join any two poses. It slips only if it keeps moving sideways, or does so
// with no sign of a corner, a turn in place or a cusp.
static void find_hidden_turns(const StepList *list, int index) {
    Step *step = &list->steps[index];
    const Step *before = step_at(list, index - 1), *after = step_at(list, index + 1);
    bool between_lines = has_headings_of_neighbours(list, index);
    step->joins_corners =
        has_corner(list, step) ||
        (between_lines && (!step->is_smooth || has_corner(list, before) || has_corner(list, after)));
    if (step->is_smooth) return;

    Neighbourhood around = neighbourhood_of(list, index);
    bool may_have_stopped =
        around.turns_in_place || (around.forwards && around.backwards) || is_first_or_last(list, index);
    if (between_lines || (may_have_stopped && (before->is_smooth || after->is_smooth)))
        step->manoeuvre_length = step->chord + around.longest;
}

// The upper quartile of the chords. False when the arena is full.
static bool find_usual_chord(const StepList *list, Arena *arena, double *usual) {
    double *chords = ARENA_ALLOC(arena, double, list->count + 1);
    if (!chords) return false;
    size_t count = 0;
    for (int i = 0; i < list->count; i++) {
        if (list->steps[i].gear != GEAR_NONE) chords[count++] = list->steps[i].chord;
    }
    qsort(chords, count, sizeof *chords, compare_doubles);
    *usual = count ? chords[count * 3 / 4] : 0;
    return true;
}

static bool repeats_pose(const StepList *list, const Step *step, PoseList poses) {
    const VehicleState *from = &poses.states[step->pose];
    bool trailer_moves =
        !poses.lacks_trailer_headings && vehicle_trailer_error(list->vehicle, from[0], from[1]) != 0;
    return step->chord == 0 && step->turn == 0 && !trailer_moves;
}

bool steps_from_poses(StepList *list, const Vehicle *vehicle, PoseList poses, Rounding rounding, Arena *arena,
                      StopPoller *poller) {
    *list = (StepList){ARENA_ALLOC(arena, Step, poses.count),
                       0,
                       vehicle,
                       2 * sqrt(2) * rounding.position,
                       2 * sqrt(2) * poses.rounding,
                       2 * rounding.heading,
                       poses.digits.inference_error / 2};
    if (!list->steps) return false;
    for (int i = 0; i + 1 < poses.count; i++) {
        if (poll_stop(poller, WORK_PER_STEP)) return false;
        Step step = step_between(list, poses.states[i].pose, poses.states[i + 1].pose);
        step.pose = i;
        step.is_smooth = is_smooth(list, &step);
        if (!repeats_pose(list, &step, poses)) list->steps[list->count++] = step;
    }

    double usual_chord;
    if (!find_usual_chord(list, arena, &usual_chord)) return false;
    for (int i = 0; i < list->count; i++) {
        if (poll_stop(poller, WORK_PER_STEP)) return false;
        if (vehicle->turning_radius > 0) {
            find_hidden_cusp(list, i, usual_chord);
        } else {
            find_hidden_turns(list, i);
        }
    }
    return true;
}

// Candidate motions: the ways in which planners commonly move from one pose to the next.

// However far apart the poses are, the uncertainty is at most this share of the vehicle's width.
#define MAX_UNCERTAINTY 0.025

enum { MAX_STEERED_CANDIDATES = STEP_MAX_CANDIDATES / 2 };

static Curve curve_of(Segment first, Segment second, Segment third) {
    Curve curve = {.count = 0};
    curve_append(&curve, first);
    curve_append(&curve, second);
    curve_append(&curve, third);
    return curve;
}

// The arc that starts at `from` in this gear, and ends at the point.
static Segment arc_through(Pose from, Vec point, int gear) {
    Vec local =
        vec_scale(vec_unrotate(vec_sub(point, pose_position(from)), angle_direction(from.heading)), gear);
    double half = angle_of(local), sine = angle_direction(half).y;
    double length = gear * vec_length(local) * (fabs(sine) < 1e-8 ? 1 : half / sine);
    return (Segment){length, length == 0 ? 0 : 2 * half / length, 0};
}

// A biarc: two arcs that join smoothly and fit both poses. We take the one whose two chords are equally long.
static Curve two_arcs(const Step *step) {
    Vec from = pose_position(step->from), to = pose_position(step->to), offset = vec_sub(to, from);
    Vec quarter = angle_direction(step->turn / 4);
    Vec joint = vec_add(vec_interpolate(from, to, 0.5),
                        vec_scale((Vec){offset.y, -offset.x}, quarter.y / quarter.x / 2));
    Segment first = arc_through(step->from, joint, step->gear);
    return curve_of(first, arc_through(segment_end(step->from, first), to, step->gear), (Segment){0});
}

// Straight on, round the corner as tightly as possible, and straight on again. False if that does not fit.
static bool rounded_corner(const Step *step, double radius, Curve *curve) {
    Vec before = vec_scale(angle_direction(step->from.heading), step->gear);
    Vec after = vec_scale(angle_direction(step->to.heading), step->gear);
    Vec offset = step_offset(step), half = angle_direction(fabs(step->turn) / 2);
    double sine = vec_cross(before, after), tangent = radius * half.y / half.x;
    if (fabs(sine) < 1e-6) return false;
    double first = vec_cross(offset, after) / sine - tangent,
           last = vec_cross(before, offset) / sine - tangent;
    Segment bend = {step->gear * radius * fabs(step->turn), copysign(1, step->turn) * step->gear / radius, 0};
    if (radius == 0) bend = (Segment){.turn = step->turn};
    *curve = curve_of((Segment){.length = step->gear * first}, bend, (Segment){.length = step->gear * last});
    return first >= 0 && last >= 0;
}

// The angle by which the path bends during the step. A point has no headings, so the steps around it must
// tell.
static double bend_of(const StepList *list, int index) {
    const Step *step = &list->steps[index];
    if (!list->vehicle->kind->ignores_heading) return fabs(step->turn) + 2 * fabs(step->slip_angle);
    if (index == 0 || index == list->count - 1) return 0;
    double before = angle_wrap(step->from.heading - step[-1].from.heading);
    double after = angle_wrap(step[1].from.heading - step->from.heading);
    double sharper = max_of(fabs(before), fabs(after));
    bool is_gentle_curve = before * after > 0 && sharper < 0.6;
    return is_gentle_curve ? sharper : 0;
}

// Adds the curves of the vehicle's own steering function, and returns how many. It uses a slightly smaller
// radius, because a rounded pose may lie just inside the tightest circle.
static int add_steered(const StepList *list, const Step *step, double uncertainty, Candidate *candidates) {
    Vehicle body = vehicle_unhitched(list->vehicle);
    body.turning_radius *= 0.98;
    double max_length =
        max_of(step->manoeuvre_length,
               1.1 * fabs(step_arc(step).length) + step->chord * fabs(step->slip_angle) + list->chord_error);
    Curve curves[MAX_STEERED_CANDIDATES];
    int count = body.kind->connect(&body, step->from, step->to, max_length, curves, MAX_STEERED_CANDIDATES);
    if (count == 0 && body.forward_only && step->manoeuvre_length > 0) {
        body = unconstrained(&body);
        count = body.kind->connect(&body, step->from, step->to, max_length, curves, MAX_STEERED_CANDIDATES);
    }
    // A vehicle that turns in place has two curves: forwards, and then in reverse. Put the likelier one
    // first.
    bool seems_reversed = body.turning_radius == 0 && step->gear == GEAR_REVERSE &&
                          (!step->joins_corners || runs_along(list, step, step->from.heading) ||
                           runs_along(list, step, step->to.heading));
    for (int i = 0; i < count; i++)
        candidates[seems_reversed ? count - 1 - i : i] = (Candidate){curves[i], uncertainty};
    return count;
}

int step_candidates(const StepList *list, int index, Candidate candidates[STEP_MAX_CANDIDATES]) {
    const Step *step = &list->steps[index];
    const Vehicle *vehicle = list->vehicle;
    double max_uncertainty = MAX_UNCERTAINTY * 2 * vehicle->body.half_width;
    double sideways = step->chord * fabs(step->slip_angle);
    double lever_arm = body_lever_arm(vehicle->body);
    double uncertainty = min_of((step->chord + lever_arm) * bend_of(list, index) / 8, max_uncertainty);
    Candidate one_arc = {curve_of(step_arc(step), (Segment){0}, (Segment){0}),
                         min_of(uncertainty + sideways, max_uncertainty)};

    bool turns_in_place = vehicle->turning_radius == 0;
    bool may_be_smooth = turns_in_place || step->manoeuvre_length == 0;
    bool likely_stops = step->joins_corners || step->manoeuvre_length > 0;
    int count = 0;
    if (likely_stops) count += add_steered(list, step, uncertainty, &candidates[count]);
    if (may_be_smooth && sideways <= max_uncertainty + list->chord_error) candidates[count++] = one_arc;
    if (turns_in_place && !likely_stops) count += add_steered(list, step, uncertainty, &candidates[count]);
    if (may_be_smooth && step->gear != GEAR_NONE) {
        candidates[count++] = (Candidate){two_arcs(step), uncertainty};
        if (!turns_in_place) count += add_steered(list, step, uncertainty, &candidates[count]);
        candidates[count].uncertainty = uncertainty;
        count += rounded_corner(step, vehicle->turning_radius, &candidates[count].curve);
    }
    if (count == 0) candidates[count++] = one_arc;
    return count;
}
