// Judges a list of poses. Each step may have the errors that rounding and sampling can explain. Runs of 2, 4,
// 8 … steps are judged too, with the allowance for rounding only once. So many small steps cannot hide a
// fault.
#include "engine/referee/poses.h"

#include "engine/referee/validation.h"

// A list may turn this much more tightly than the vehicle can, because a chord is shorter than its arc.
#define CURVATURE_TOLERANCE 0.01

// A pose itself is forgiven no more than this, unless rounding moves it farther.
#define MAX_OVERLAP_AT_POSE 0.025

// Sums over all the steps before a pose. The difference of two gives the sums over a run.
typedef struct Totals {
    double length, turn;
    double slip, slip_allowed;
    double trailer_slip, trailer_slip_allowed;
} Totals;

typedef struct PoseValidation {
    Validation validation;
    const Vehicle *vehicle;
    const Trailer *trailer; // or NULL
    StepList list;
    Totals *totals;
    double rounding_overlap; // what the rounding of a pose may add to an overlap
    Leniency leniency;
} PoseValidation;

// Allows the overlap that rounding explains, and `extra` more.
static void allow_overlap(PoseValidation *check, double extra) {
    double overlap =
        min_of(check->rounding_overlap + extra, body_inner_radius(vehicle_padded_body(check->vehicle)) / 2);
    if (extra == 0 && !check->leniency.is_trial)
        overlap = min_of(overlap, max_of(MAX_OVERLAP_AT_POSE, check->leniency.rounding.position));
    validation_allow_overlap(&check->validation, min_of(overlap, check->leniency.max_overlap));
}

// The first candidate motion that is free. If none is, this records the collision of the most likely one.
static Candidate choose_motion(PoseValidation *check, int index, VehicleState from) {
    Candidate candidates[STEP_MAX_CANDIDATES];
    int count = step_candidates(&check->list, index, candidates);
    if (validation_has_fault(&check->validation)) return candidates[0];
    for (int i = 0; i < count; i++) {
        allow_overlap(check, check->list.chord_error + candidates[i].uncertainty);
        if (validator_path_is_valid(&check->validation.validator, from, curve_path(&candidates[i].curve)))
            return candidates[i];
    }
    allow_overlap(check, check->list.chord_error + candidates[0].uncertainty);
    validation_check_path(&check->validation, from, curve_path(&candidates[0].curve));
    return candidates[0];
}

// Euler's method gets the trailer's heading wrong by at most half the step squared, times that heading's
// second derivative. Multiplied by the drawbar's length, that is how far sideways the axle may seem to move.
static void add_trailer_slip(const PoseValidation *check, const Step *step, double length,
                             double heading_error, Totals *totals) {
    double radius = check->vehicle->turning_radius, drawbar = check->trailer->hitch_to_axle;
    double lever = fabs(check->trailer->hitch_offset) / radius;
    totals->trailer_slip += drawbar * heading_error;
    totals->trailer_slip_allowed += length * length / 2 * (1 / radius + (1 + lever) / drawbar) * (1 + lever) +
                                    length * 2 * check->list.turn_error;
    // Rounding turns short steps into a zigzag, which tows the trailer too far.
    totals->trailer_slip_allowed +=
        min_of(step->chord * (1 - angle_direction(step->slip_angle).x), check->list.chord_error);
}

// Around a cusp the chords are shorter than the distance driven. So a step there counts as long enough for
// its turn, with one more allowance for rounding.
static double length_for_curvature(const StepList *list, const Step *step, double length) {
    if (!step->near_cusp || (!step->is_smooth && step->manoeuvre_length == 0)) return length;
    return max_of(length, fabs(step->turn) * list->vehicle->turning_radius) + list->chord_error;
}

static Totals totals_after(const PoseValidation *check, int index, Path motion, double trailer_error) {
    const StepList *list = &check->list;
    const Step *step = &list->steps[index];
    Totals totals = check->totals[index];
    double length = step->manoeuvre_length > 0 ? path_length(motion) : fabs(step_arc(step).length);
    totals.length += length_for_curvature(list, step, length);
    totals.turn += step->turn;
    if (step->manoeuvre_length == 0) {
        Vec offset = vec_sub(pose_position(step->to), pose_position(step->from));
        double max_sine = angle_direction(min_of(step_max_slip_angle(list, step), PI / 2)).y;
        totals.slip += vec_cross(angle_direction(step->from.heading + step->turn / 2), offset);
        totals.slip_allowed +=
            step->chord * (max_sine + check->list.turn_error) + list->chord_error * fabs(step->turn);
    } else {
        totals.slip_allowed += list->chord_error;
    }
    if (check->trailer)
        add_trailer_slip(check, step, max_of(length, step->manoeuvre_length), trailer_error, &totals);
    return totals;
}

// Checks curvature and slip over the runs of steps that end with this one.
static void check_runs(PoseValidation *check, int index, VehicleState state) {
    Validation *validation = &check->validation;
    Verdict *verdict = &validation->verdict;
    VehiclePart parts[VEHICLE_MAX_PARTS];
    int part_count = check->vehicle->kind->parts(check->vehicle, state, parts);
    const Totals *end = &check->totals[index + 1];
    for (int run = 1; run <= index + 1; run *= 2) {
        const Totals *begin = end - run;
        double curvature = (fabs(end->turn - begin->turn) - check->list.turn_error) /
                           (end->length - begin->length + check->list.chord_error + 1e-12);
        verdict->curvature.worst = max_of(verdict->curvature.worst, curvature);
        if (curvature > verdict->curvature.limit)
            validation_record_fault(validation, FAULT_CURVATURE, state, 0, NULL);

        double slip = fabs(end->slip - begin->slip) - (end->slip_allowed - begin->slip_allowed);
        double trailer_slip = fabs(end->trailer_slip - begin->trailer_slip) -
                              (end->trailer_slip_allowed - begin->trailer_slip_allowed);
        verdict->slip.worst = max_of(verdict->slip.worst, max_of(slip, trailer_slip));
        if (slip > verdict->slip.limit)
            validation_record_fault(validation, FAULT_SLIP, state, 0, parts[0].name);
        if (trailer_slip > verdict->slip.limit && part_count > 1)
            validation_record_fault(validation, FAULT_SLIP, state, 0, parts[1].name);
    }
}

// Where the vehicle stopped within the step, only the chosen motion tells whether it reversed.
static void check_gear(Validation *validation, const Step *step, VehicleState state, Path motion) {
    if (step->manoeuvre_length == 0 && !step->joins_corners) {
        validation_check_gear(validation, state, step_progress(step));
        return;
    }
    for (int i = 0; i < motion.count; i++)
        validation_check_gear(validation, state, motion.segments[i].length);
}

// Returns the state after the step. A trailer starts each step from the heading in the list, if there is one,
// because in reverse any error in that heading would grow without bound.
static VehicleState check_step(PoseValidation *check, int index, VehicleState from, VehicleState to,
                               bool lacks_trailer_heading) {
    Validation *validation = &check->validation;
    Verdict *verdict = &validation->verdict;
    const Step *step = &check->list.steps[index];
    validation->step = step->pose;
    from.pose = step->from;

    bool had_fault = validation_has_fault(validation);
    Candidate motion = choose_motion(check, index, from);
    Path path = curve_path(&motion.curve);
    double towed_heading = vehicle_drive(check->vehicle, from, path).trailer_heading;
    if (lacks_trailer_heading) to.trailer_heading = towed_heading;
    check->totals[index + 1] =
        totals_after(check, index, path, angle_wrap(to.trailer_heading - towed_heading));

    // If the vehicle cannot make the step at all, that is the fault, and not what our guess of its motion
    // hit.
    Fault collision = verdict->fault;
    if (!had_fault) verdict->fault.kind = FAULT_NONE;
    check_gear(validation, step, from, path);
    check_runs(check, index, from);
    if (!validation_has_fault(validation)) verdict->fault = collision;

    if (!check->leniency.is_trial) validation_measure_path(validation, from, path);
    if (!validation_has_fault(validation))
        verdict->overlap.limit = max_of(verdict->overlap.limit, validation->allowed_overlap);
    validation_pass_waypoints(validation, from, path);
    if (step->gear != GEAR_NONE || step->manoeuvre_length > 0) {
        validation_advance(validation, path);
    } else {
        verdict->length += step->chord;
    }
    return to;
}

static void check_pose(PoseValidation *check, VehicleState state) {
    allow_overlap(check, 0);
    validation_check_state(&check->validation, state);
}

// Widens the limits by what rounding can explain.
static void set_limits(PoseValidation *check) {
    Verdict *verdict = &check->validation.verdict;
    double chord_error = check->list.chord_error;
    check->rounding_overlap = chord_error / 2 +
                              (check->list.turn_error / 2 + check->leniency.swing) *
                                  check->vehicle->kind->lever_arm(check->vehicle) +
                              COLLISION_OVERLAP;
    allow_overlap(check, 0);
    verdict->overlap.limit = check->validation.allowed_overlap;
    check->validation.end_error = check->leniency.end_error;
    verdict->curvature.limit *= 1 + CURVATURE_TOLERANCE;
    verdict->slip.limit =
        2 * (chord_error + (check->trailer ? check->list.turn_error * check->trailer->hitch_to_axle : 0));
    verdict->reverse.limit = max_of(verdict->reverse.limit, 2 * chord_error);
}

static Verdict judge_steps(const PathRequirements *requirements, PoseList poses, Leniency leniency,
                           Arena *arena) {
    const Vehicle *vehicle = requirements->vehicle;
    size_t mark = arena->used;
    PoseValidation check = {validation_begin(requirements), vehicle, vehicle_trailer(vehicle),
                            .totals = ARENA_ALLOC_ZEROED(arena, Totals, poses.count), .leniency = leniency};
    Validation *validation = &check.validation;
    if (!check.totals || !steps_from_poses(&check.list, vehicle, poses, leniency.rounding, arena,
                                           &validation->validator.checker.poller))
        return (Verdict){.stopped = true};
    set_limits(&check);

    VehicleState state = vehicle_state_wrapped(poses.states[0]);
    if (poses.lacks_trailer_headings) state.trailer_heading = angle_wrap(requirements->start.trailer_heading);
    validation_check_miss(validation, state, requirements->start, &validation->verdict.start,
                          FAULT_START_MISSED);
    check_pose(&check, state);
    for (int i = 0; i < check.list.count && validation_may_continue(validation); i++) {
        if (leniency.is_trial && validation_has_fault(validation)) break;
        VehicleState next = vehicle_state_wrapped(poses.states[check.list.steps[i].pose + 1]);
        state = check_step(&check, i, state, next, poses.lacks_trailer_headings);
        if (!validation_has_fault(validation)) check_pose(&check, state);
    }
    validation_measure_state(validation, state);
    arena_rewind(arena, mark);
    return validation_end(validation, state);
}

Verdict judge_poses_with(const PathRequirements *requirements, PoseList poses, Leniency leniency,
                         Arena *arena) {
    Vehicle vehicle = *requirements->vehicle;
    vehicle.trailer.max_hitch_angle += leniency.hitch_error;
    PathRequirements widened = *requirements;
    widened.vehicle = &vehicle;
    Verdict verdict = judge_steps(&widened, poses, leniency, arena);

    // The wider limit is shown only where it let the path pass.
    double limit = vehicle_max_hitch_angle(requirements->vehicle);
    bool jackknifes = verdict.fault.kind == FAULT_JACKKNIFE;
    if (jackknifes) verdict.fault.limit = limit;
    if (jackknifes || verdict.hitch_angle.worst < limit) verdict.hitch_angle.limit = limit;
    return verdict;
}
