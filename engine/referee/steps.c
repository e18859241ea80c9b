#include "engine/referee/steps.h"

#include <stdlib.h>

enum { WORK_PER_STEP = 64 };

// A change of direction within this many steps is evidence that a step may hide one.
enum { CUSP_NEIGHBOURHOOD = 2 };

static Step step_between(const Steps *steps, Pose from, Pose to) {
    Vec offset = vec_sub(pose_position(to), pose_position(from));
    if (steps->vehicle->kind->ignores_heading) from.heading = to.heading = angle_of(offset);
    from.heading = angle_wrap(from.heading);
    to.heading = angle_wrap(to.heading);
    Step step = {from, to, vec_length(offset), .turn = angle_wrap(to.heading - from.heading)};

    Vec seen = vec_unrotate(offset, angle_direction(from.heading + step.turn / 2));
    double sense = seen.x < 0 ? -1 : 1;
    step.swerve = angle_of(vec_scale(seen, sense));
    step.gear = fabs(seen.x) > steps->blur ? (int)sense : 0;
    return step;
}

Segment step_arc(const Step *step) {
    double half = step->turn / 2;
    Vec offset = vec_sub(pose_position(step->to), pose_position(step->from));
    double ahead = vec_dot(offset, angle_direction(step->from.heading + half));
    double length =
        copysign(fabs(half) < 1e-8 ? step->chord : step->chord * half / angle_direction(half).y, ahead);
    return fabs(length) > 1e-9 ? (Segment){length, step->turn / length, 0} : (Segment){.turn = step->turn};
}

// Euler's method moves along the first heading, or the last, which swerves by half the turn. Steering one
// way and then the other swerves by up to asin(chord / 4R), and by less the more of the step is spent
// turning.
double step_swerve_limit(const Steps *steps, const Step *step) {
    double radius = steps->vehicle->turning_radius, most = 1;
    if (radius == 0) radius = body_length(steps->vehicle->body) / 2, most = 0.5;
    double sine = min_of(step->chord / (4 * radius), most),
           spent = min_of(fabs(step->turn) * radius / max_of(step->chord, 1e-9), 1);
    return fabs(step->turn) / 2 + angle_of((Vec){sqrt(1 - sine * sine), sine}) * (1 - spent * spent);
}

static bool is_plain(const Steps *steps, const Step *step) {
    double radius = steps->vehicle->turning_radius;
    return (fabs(step->swerve) - step_swerve_limit(steps, step) - 2 * THREE_DECIMALS) * step->chord <=
               steps->blur &&
           (fabs(step->turn) - 2 * THREE_DECIMALS) * radius <= fabs(step_arc(step).length) + steps->blur;
}

static Step *step_or_end(const Steps *steps, int index) {
    return &steps->steps[index < 0 ? 0 : index < steps->count ? index : steps->count - 1];
}

// What the steps around one say about it.
typedef struct Neighbourhood {
    bool forwards, backwards, pivots;
    bool turns_alike; // a plain step that is clearly longer turns by just as much
    double longest;
} Neighbourhood;

static Neighbourhood neighbourhood_of(const Steps *steps, int index) {
    const Step *own = &steps->steps[index];
    Neighbourhood around = {.longest = 0};
    for (int i = index - CUSP_NEIGHBOURHOOD; i <= index + CUSP_NEIGHBOURHOOD; i++) {
        const Step *step = step_or_end(steps, i);
        double length = step_arc(step).length;
        bool shows_gear = step->gear != 0 || fabs(step->swerve) < PI / 4;
        around.forwards |= shows_gear && length > 0;
        around.backwards |= shows_gear && length < 0;
        around.turns_alike |= step->is_plain && 0.95 * step->chord > own->chord + 2 * steps->blur &&
                              fabs(step->turn - own->turn) < 5 * THREE_DECIMALS;
        around.pivots |= fabs(step->turn) * body_length(steps->vehicle->body) > step->chord;
        around.longest = max_of(around.longest, fabs(length));
    }
    return around;
}

static bool is_at_an_end(const Steps *steps, int index) {
    return steps->count > 1 && (index == 0 || index == steps->count - 1);
}

// Between two samples a car may have stopped and gone back. It then drove no farther than in other steps.
static void find_hidden_cusp(const Steps *steps, int index, double usual_chord) {
    Step *step = &steps->steps[index];
    Neighbourhood around = neighbourhood_of(steps, index);
    double radius = steps->vehicle->turning_radius;
    // There and back within one step shows only as a short chord in a steady turn.
    bool shuffles = !step->is_plain && around.turns_alike && fabs(step->turn) * radius > step->chord;
    step->near_cusp =
        (around.forwards && around.backwards) || shuffles || (is_at_an_end(steps, index) && step->gear != 0);
    // Turning by a at a cusp moves a car R·a²/4 aside. Much less is a turn in place.
    bool pivots = step->chord + steps->blur < radius * step->turn * step->turn / 8;
    if (step->is_plain || !step->near_cusp || pivots) return;

    // Moving sideways by e takes a car about √(8·R·e), so even rounding counts for much.
    Vehicle vehicle = vehicle_unhitched(steps->vehicle);
    double allowed = 1.05 * max_of(around.longest, usual_chord) + sqrt(8 * radius * steps->blur);
    if (vehicle.kind->distance(&vehicle, step->from, step->to) <= allowed) step->manoeuvre = allowed;
}

bool step_runs_along(const Steps *steps, const Step *step, double heading) {
    Vec offset = vec_sub(pose_position(step->to), pose_position(step->from));
    return step->chord > steps->blur && fabs(vec_cross(angle_direction(heading), offset)) <=
                                            steps->blur + 2 * THREE_DECIMALS * step->chord;
}

// A straight with a turn in place at just one end, which no arc is.
static bool has_corner(const Steps *steps, const Step *step) {
    return step_runs_along(steps, step, step->from.heading) != step_runs_along(steps, step, step->to.heading);
}

// A list of corners gives each the heading of the leg before it or after it, so the first or last leg has
// neither.
static bool lies_between_legs(const Steps *steps, int index) {
    const Step *step = &steps->steps[index];
    if (steps->count == 1) return fabs(step->turn) > 2 * THREE_DECIMALS;
    return (index == 0 || step_runs_along(steps, step - 1, step->from.heading)) &&
           (index == steps->count - 1 || step_runs_along(steps, step + 1, step->to.heading));
}

// A vehicle that turns in place can join any two poses. It slips only if it keeps moving sideways, or does
// so with no sign of a corner, a pivot or a cusp.
static void find_hidden_turns(const Steps *steps, int index) {
    Step *step = &steps->steps[index];
    const Step *before = step_or_end(steps, index - 1), *after = step_or_end(steps, index + 1);
    bool between_legs = lies_between_legs(steps, index);
    step->is_leg =
        has_corner(steps, step) ||
        (between_legs && (!step->is_plain || has_corner(steps, before) || has_corner(steps, after)));
    if (step->is_plain) return;

    Neighbourhood around = neighbourhood_of(steps, index);
    bool may_have_stopped =
        around.pivots || (around.forwards && around.backwards) || is_at_an_end(steps, index);
    if (between_legs || (may_have_stopped && (before->is_plain || after->is_plain)))
        step->manoeuvre = step->chord + around.longest;
}

static bool find_usual_chord(const Steps *steps, Arena *arena, double *usual) {
    double *chords = ARENA_ALLOC(arena, double, steps->count + 1);
    if (!chords) return false;
    size_t count = 0;
    for (int i = 0; i < steps->count; i++) {
        if (steps->steps[i].gear != 0) chords[count++] = steps->steps[i].chord;
    }
    qsort(chords, count, sizeof *chords, compare_doubles);
    *usual = count ? chords[count * 3 / 4] : 0;
    return true;
}

static bool is_repeat(const Steps *steps, const Step *step, PoseList poses) {
    const VehicleState *from = &poses.states[step->pose];
    bool swings = steps->vehicle->kind->tows && !poses.lacks_trailer_headings &&
                  from[0].trailer_heading != from[1].trailer_heading;
    return step->chord == 0 && step->turn == 0 && !swings;
}

bool steps_read(Steps *steps, const Vehicle *vehicle, PoseList poses, Arena *arena, StopPoller *poller) {
    *steps = (Steps){ARENA_ALLOC(arena, Step, poses.count), 0, vehicle, 2 * sqrt(2) * poses.rounding};
    if (!steps->steps) return false;
    for (int i = 0; i + 1 < poses.count; i++) {
        if (poll_stop(poller, WORK_PER_STEP)) return false;
        Step step = step_between(steps, poses.states[i].pose, poses.states[i + 1].pose);
        step.pose = i;
        step.is_plain = is_plain(steps, &step);
        if (!is_repeat(steps, &step, poses)) steps->steps[steps->count++] = step;
    }

    double usual_chord;
    if (!find_usual_chord(steps, arena, &usual_chord)) return false;
    for (int i = 0; i < steps->count; i++) {
        if (poll_stop(poller, WORK_PER_STEP)) return false;
        if (vehicle->turning_radius > 0) {
            find_hidden_cusp(steps, i, usual_chord);
        } else {
            find_hidden_turns(steps, i);
        }
    }
    return true;
}
