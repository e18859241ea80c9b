#include "engine/planner/referee/steps.h"

#include <stdlib.h>

// A change of direction within this many steps is evidence that a step may hide one.
enum { CUSP_NEIGHBOURHOOD = 2 };

static Step step_between(const Steps *steps, Pose from, Pose to) {
    Vec offset = vec_sub(pose_position(to), pose_position(from));
    if (steps->vehicle->kind->ignores_heading) from.heading = to.heading = angle_of(offset);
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
    double sine = lesser(step->chord / (4 * radius), most),
           spent = lesser(fabs(step->turn) * radius / greater(step->chord, 1e-9), 1);
    return fabs(step->turn) / 2 + angle_of((Vec){sqrt(1 - sine * sine), sine}) * (1 - spent * spent);
}

static bool is_plain(const Steps *steps, const Step *step) {
    double radius = steps->vehicle->turning_radius;
    return (fabs(step->swerve) - step_swerve_limit(steps, step) - 2 * THREE_DECIMALS) * step->chord <=
               steps->blur &&
           (fabs(step->turn) - 2 * THREE_DECIMALS) * radius <= fabs(step_arc(step).length) + steps->blur;
}

// Between two samples a car may have stopped and gone back. It then drove no farther than in other steps.
static double hidden_cusp(const Steps *steps, int index, double usual_chord) {
    const Step *step = &steps->steps[index];
    bool forwards = false, backwards = false;
    double longest = usual_chord;
    for (int i = index - CUSP_NEIGHBOURHOOD; i <= index + CUSP_NEIGHBOURHOOD; i++) {
        if (i < 0 || i >= steps->count) continue;
        forwards |= steps->steps[i].gear > 0;
        backwards |= steps->steps[i].gear < 0;
        longest = greater(longest, fabs(step_arc(&steps->steps[i]).length));
    }
    bool at_an_end = steps->count > 1 && (index == 0 || index == steps->count - 1) && step->gear != 0;
    if (!(forwards && backwards) && !at_an_end) return 0;

    // Moving sideways by e takes a car about √(8·R·e), so even rounding counts for much.
    Vehicle vehicle = vehicle_unhitched(steps->vehicle);
    double allowed = 1.05 * longest + sqrt(8 * vehicle.turning_radius * steps->blur);
    return vehicle.kind->distance(&vehicle, step->from, step->to) <= allowed ? allowed : 0;
}

static bool runs_along(const Steps *steps, const Step *step, double heading) {
    Vec offset = vec_sub(pose_position(step->to), pose_position(step->from));
    return step->chord > steps->blur && fabs(vec_cross(angle_direction(heading), offset)) <=
                                            steps->blur + 2 * THREE_DECIMALS * step->chord;
}

// A list of corners gives each the heading of the leg before it or after it, so the first or last leg has
// neither.
static bool is_leg_between_corners(const Steps *steps, int index) {
    const Step *step = &steps->steps[index];
    return steps->count > 1 && (index == 0 || runs_along(steps, step - 1, step->from.heading)) &&
           (index == steps->count - 1 || runs_along(steps, step + 1, step->to.heading));
}

static bool find_usual_chord(const Steps *steps, Arena *arena, double *usual) {
    double *chords = ARENA_TAKE(arena, double, steps->count + 1);
    if (!chords) return false;
    size_t count = 0;
    for (int i = 0; i < steps->count; i++) {
        if (steps->steps[i].gear != 0) chords[count++] = steps->steps[i].chord;
    }
    qsort(chords, count, sizeof *chords, compare_doubles);
    *usual = count ? chords[count * 3 / 4] : 0;
    return true;
}

bool steps_read(Steps *steps, const Vehicle *vehicle, PoseList poses, Arena *arena) {
    *steps =
        (Steps){ARENA_TAKE(arena, Step, poses.count), poses.count - 1, vehicle, 2 * sqrt(2) * poses.rounding};
    if (!steps->steps) return false;
    for (int i = 0; i < steps->count; i++)
        steps->steps[i] = step_between(steps, poses.states[i].pose, poses.states[i + 1].pose);

    double usual_chord;
    if (!find_usual_chord(steps, arena, &usual_chord)) return false;
    for (int i = 0; i < steps->count; i++) {
        Step *step = &steps->steps[i];
        if (is_plain(steps, step)) continue;
        if (vehicle->turning_radius > 0) step->manoeuvre = hidden_cusp(steps, i, usual_chord);
        if (vehicle->turning_radius == 0 && is_leg_between_corners(steps, i))
            step->manoeuvre = 2 * step->chord;
    }
    return true;
}
