// Judges a list of poses. Each step is forgiven what rounding and sampling can explain. Runs of 2, 4, 8 …
// steps are forgiven the rounding only once, so a cheat cannot hide by being spread thin.
#include "engine/referee/steps.h"
#include "engine/referee/validation.h"

// A list may turn this much more tightly than the vehicle can: chords are shorter than the arcs they stand
// for.
#define CURVATURE_SLACK 0.01

// Sums over the steps before a pose.
typedef struct Totals {
    double length, turn;
    double slip, slip_allowed;
    double trailer_slip, trailer_slip_allowed;
} Totals;

typedef struct Hearing {
    Trial trial;
    Steps steps;
    Totals *totals;
    double pose_overlap; // what rounding may add to an overlap
} Hearing;

static double farthest_point(const Vehicle *vehicle) {
    if (vehicle->body.is_disc) return 0;
    if (!vehicle->kind->tows) return body_bounding_radius(vehicle->body);
    return max_of(body_bounding_radius(vehicle->body), fabs(vehicle->trailer.hitch_offset) +
                                                           vehicle->trailer.hitch_to_axle +
                                                           body_bounding_radius(vehicle->trailer.body));
}

// Allows the overlap that rounding explains, and `doubt` more.
static void forgive(Hearing *hearing, double doubt) {
    double most = body_inner_radius(hearing->trial.requirements->vehicle->body) / 2;
    trial_allow_overlap(&hearing->trial, min_of(hearing->pose_overlap + doubt, most));
}

// The first motion that is free. If none is, the likeliest is accused.
static Motion choose_motion(Hearing *hearing, int index, VehicleState from) {
    Motion motions[STEP_MAX_MOTIONS];
    int count = step_motions(&hearing->steps, index, motions);
    if (trial_has_fault(&hearing->trial)) return motions[0];
    for (int i = 0; i < count; i++) {
        forgive(hearing, hearing->steps.blur + motions[i].doubt);
        if (validator_path_is_valid(&hearing->trial.validator, from, curve_path(&motions[i].curve)))
            return motions[i];
    }
    forgive(hearing, hearing->steps.blur + motions[0].doubt);
    trial_drive(&hearing->trial, from, curve_path(&motions[0].curve));
    return motions[0];
}

// Euler's method misses the trailer's heading by at most half the step squared times that heading's second
// derivative. Times the drawbar, that is how far sideways its axle may seem to move.
static void add_trailer_slip(Totals *totals, const Vehicle *vehicle, double length, double heading_error) {
    double drawbar = vehicle->trailer.hitch_to_axle,
           lever = fabs(vehicle->trailer.hitch_offset) / vehicle->turning_radius;
    totals->trailer_slip += drawbar * heading_error;
    totals->trailer_slip_allowed +=
        length * length / 2 * (1 / vehicle->turning_radius + (1 + lever) / drawbar) * (1 + lever) +
        length * 4 * THREE_DECIMALS;
}

// Around a cusp the chords fall short of the way driven, so a step counts for as much as its turn takes. The
// legs on either side have rounded ends of their own.
static double length_for_turning(const Steps *steps, const Step *step, double length) {
    if (!step->near_cusp || (!step->is_plain && step->manoeuvre == 0)) return length;
    return max_of(length, fabs(step->turn) * steps->vehicle->turning_radius) + steps->blur;
}

static Totals totals_after(const Hearing *hearing, int index, Path motion, double trailer_error) {
    const Steps *steps = &hearing->steps;
    const Step *step = &steps->steps[index];
    Totals totals = hearing->totals[index];
    double length = step->manoeuvre > 0 ? path_length(motion) : fabs(step_arc(step).length);
    totals.length += length_for_turning(steps, step, length);
    totals.turn += step->turn;
    if (step->manoeuvre == 0) {
        Vec offset = vec_sub(pose_position(step->to), pose_position(step->from));
        totals.slip += vec_cross(angle_direction(step->from.heading + step->turn / 2), offset);
        totals.slip_allowed +=
            step->chord *
                (angle_direction(min_of(step_swerve_limit(steps, step), PI / 2)).y + 2 * THREE_DECIMALS) +
            steps->blur * fabs(step->turn);
    } else {
        totals.slip_allowed += steps->blur;
    }
    if (steps->vehicle->kind->tows) {
        add_trailer_slip(&totals, steps->vehicle, max_of(length, step->manoeuvre), trailer_error);
        // Rounding makes a zigzag of short steps, which tows the trailer too far.
        totals.trailer_slip_allowed +=
            min_of(step->chord * (1 - angle_direction(step->swerve).x), steps->blur);
    }
    return totals;
}

// Judges the runs of steps that end with this one.
static void judge_runs(Hearing *hearing, int index, VehicleState state) {
    Trial *trial = &hearing->trial;
    Verdict *verdict = &trial->verdict;
    VehiclePart parts[VEHICLE_MAX_PARTS];
    int part_count = trial->requirements->vehicle->kind->parts(trial->requirements->vehicle, state, parts);
    const Totals *now = &hearing->totals[index + 1];
    for (int run = 1; run <= index + 1; run *= 2) {
        const Totals *then = now - run;
        double curvature = (fabs(now->turn - then->turn) - 2 * THREE_DECIMALS) /
                           (now->length - then->length + hearing->steps.blur + 1e-12);
        verdict->curvature.worst = max_of(verdict->curvature.worst, curvature);
        if (curvature > verdict->curvature.limit) trial_accuse(trial, FAULT_CURVATURE, state, 0, NULL);

        double slip = fabs(now->slip - then->slip) - (now->slip_allowed - then->slip_allowed);
        double trailer_slip = fabs(now->trailer_slip - then->trailer_slip) -
                              (now->trailer_slip_allowed - then->trailer_slip_allowed);
        verdict->slip.worst = max_of(verdict->slip.worst, max_of(slip, trailer_slip));
        if (slip > verdict->slip.limit) trial_accuse(trial, FAULT_SLIP, state, 0, parts[0].name);
        if (trailer_slip > verdict->slip.limit && part_count > 1)
            trial_accuse(trial, FAULT_SLIP, state, 0, parts[1].name);
    }
}

// Returns the state after the step. A trailer starts each step from its given heading, since in reverse any
// error in it would grow without bound.
static VehicleState judge_step(Hearing *hearing, int index, VehicleState from, VehicleState to,
                               bool tows_itself) {
    Trial *trial = &hearing->trial;
    const Vehicle *vehicle = trial->requirements->vehicle;
    const Step *step = &hearing->steps.steps[index];
    trial->step = step->pose;
    from.pose = step->from;

    bool was_faultless = !trial_has_fault(trial);
    Motion motion = choose_motion(hearing, index, from);
    Path path = curve_path(&motion.curve);
    double towed_heading = vehicle_drive(vehicle, from, path).trailer_heading;
    if (tows_itself) to.trailer_heading = towed_heading;
    hearing->totals[index + 1] =
        totals_after(hearing, index, path, angle_wrap(to.trailer_heading - towed_heading));

    // A step that the vehicle cannot make is that fault, whatever the guessed motion ran into.
    Fault contact = trial->verdict.fault;
    if (was_faultless) trial->verdict.fault.kind = FAULT_NONE;
    judge_runs(hearing, index, from);
    if (!trial_has_fault(trial)) trial->verdict.fault = contact;

    trial_survey(trial, from, path);
    trial->verdict.overlap.limit =
        max_of(trial->verdict.overlap.limit,
               trial_has_fault(trial) ? 0 : hearing->pose_overlap + hearing->steps.blur + motion.doubt);
    if (step->gear != 0 || step->manoeuvre > 0) {
        trial_advance(trial, path);
    } else {
        trial->verdict.length += step->chord;
    }
    return to;
}

static void judge_pose(Hearing *hearing, VehicleState state) {
    forgive(hearing, 0);
    trial_stand(&hearing->trial, state);
}

Verdict referee_judge_poses(const PathRequirements *requirements, PoseList poses, Arena *arena) {
    const Vehicle *vehicle = requirements->vehicle;
    Hearing hearing = {trial_begin(requirements), .totals = ARENA_ALLOC_ZEROED(arena, Totals, poses.count)};
    Trial *trial = &hearing.trial;
    if (!hearing.totals ||
        !steps_read(&hearing.steps, vehicle, poses, arena, &trial->validator.checker.poller))
        return (Verdict){.stopped = true};
    hearing.pose_overlap =
        hearing.steps.blur / 2 + THREE_DECIMALS * farthest_point(vehicle) + COLLISION_OVERLAP;
    trial->verdict.overlap.limit = hearing.pose_overlap;
    trial->verdict.curvature.limit *= 1 + CURVATURE_SLACK;
    trial->verdict.slip.limit =
        2 * (hearing.steps.blur +
             (vehicle->kind->tows ? 2 * THREE_DECIMALS * vehicle->trailer.hitch_to_axle : 0));

    VehicleState state = vehicle_state_wrapped(poses.states[0]);
    if (poses.lacks_trailer_headings) state.trailer_heading = angle_wrap(requirements->start.trailer_heading);
    trial_compare(trial, state, requirements->start, &trial->verdict.start, FAULT_START_MISSED);
    judge_pose(&hearing, state);
    for (int i = 0; i < hearing.steps.count && trial_goes_on(trial); i++) {
        VehicleState next = vehicle_state_wrapped(poses.states[hearing.steps.steps[i].pose + 1]);
        state = judge_step(&hearing, i, state, next, poses.lacks_trailer_headings);
        if (!trial_has_fault(trial)) judge_pose(&hearing, state);
    }
    trial_survey_pose(trial, state);
    return trial_end(trial, state);
}
