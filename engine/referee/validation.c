#include "engine/referee/validation.h"

enum { WORK_PER_CHORE = WORK_BETWEEN_POLLS / 128 };

// Effort is counted in edges. Each time that it runs out the survey's step grows fourfold, which bounds its
// work on any path in any world.
enum { EFFORT_PER_POSE = 200, EFFORT_PER_SURVEY_STEP = 5000000 };

// A long arc is driven a few laps at a time, so that a stop is heard.
#define TURN_PER_CHORE (8 * PI)

#define FAULT_KIND_NAME(constant, name) name,
const char *fault_kind_name(FaultKind kind) {
    static const char *const names[] = {FAULT_KINDS(FAULT_KIND_NAME)};
    return names[kind];
}

Trial trial_begin(const PathRequirements *requirements) {
    const Vehicle *vehicle = requirements->vehicle;
    Trial trial = {requirements, .least_gap = INFINITY};
    trial.validator = motion_validator_create(vehicle, requirements->map, COLLISION_OVERLAP);
    trial.validator.checker.poller = poller_of(requirements->stop);
    trial.survey_step = body_length(vehicle->body) / 500;
    trial.verdict.overlap.limit = COLLISION_OVERLAP;
    trial.verdict.curvature.limit = vehicle->turning_radius > 0 ? 1 / vehicle->turning_radius : INFINITY;
    trial.verdict.fold.limit = vehicle->kind->tows ? vehicle->trailer.max_fold : INFINITY;
    return trial;
}

void trial_allow_overlap(Trial *trial, double overlap) {
    CollisionChecker checker = trial->validator.checker;
    trial->validator = motion_validator_create(trial->requirements->vehicle, checker.map, overlap);
    trial->validator.checker = checker;
}

bool trial_goes_on(Trial *trial) {
    return !poll_stop(&trial->validator.checker.poller, WORK_PER_CHORE);
}

static bool is_first(const Trial *trial, double beyond) {
    return !trial_has_fault(trial) || trial->verdict.length + beyond < trial->verdict.fault.distance;
}

void trial_accuse(Trial *trial, FaultKind kind, VehicleState state, double beyond, const char *part) {
    if (is_first(trial, beyond))
        trial->verdict.fault =
            (Fault){kind, state, trial->verdict.length + beyond, trial->step, .part = part};
}

void trial_accuse_of_contact(Trial *trial, Contact contact, VehicleState state, double beyond) {
    if (!is_first(trial, beyond)) return;
    if (contact.kind == CONTACT_JACKKNIFE) {
        trial_accuse(trial, FAULT_JACKKNIFE, state, beyond, NULL);
        return;
    }
    VehiclePart parts[VEHICLE_MAX_PARTS];
    trial->requirements->vehicle->kind->parts(trial->requirements->vehicle, state, parts);
    VehiclePart part = parts[contact.part];
    trial_accuse(trial, FAULT_COLLISION, state, beyond, part.name);
    trial->verdict.fault.obstacle =
        obstacle_distance(&trial->validator.checker, part.body, part.pose, body_length(part.body)).obstacle;
}

void trial_stand(Trial *trial, VehicleState state) {
    Contact contact;
    if (!validator_state_is_valid(&trial->validator, state, &contact))
        trial_accuse_of_contact(trial, contact, state, 0);
}

// Returns whether it accused.
static bool drive_segment(Trial *trial, VehicleState state, Segment segment, double driven) {
    MotionValidator *validator = &trial->validator;
    double turn = fabs(segment_heading_change(segment));
    // One rigid body sweeps nothing new after its first lap.
    int pieces = 1 + (int)min_of(turn / TURN_PER_CHORE, 1e9),
        telling = validator->vehicle->kind->tows ? pieces : 1;
    Segment piece = segment_part(segment, 1.0 / pieces);
    for (int i = 0; i < telling && trial_goes_on(trial); i++) {
        if (i > 0) state = vehicle_advance(validator->vehicle, state, piece);
        Contact contact;
        if (!validator_first_contact(validator, state, piece, &contact)) continue;
        trial_accuse_of_contact(
            trial, contact, vehicle_advance(validator->vehicle, state, segment_part(piece, contact.fraction)),
            driven + (i + contact.fraction) * fabs(piece.length));
        return true;
    }
    return false;
}

void trial_drive(Trial *trial, VehicleState state, Path path) {
    double driven = 0;
    for (int i = 0; i < path.count; i++) {
        if (i > 0) state = vehicle_advance(trial->requirements->vehicle, state, path.segments[i - 1]);
        if (drive_segment(trial, state, path.segments[i], driven)) return;
        driven += fabs(path.segments[i].length);
    }
}

static void spend_effort(Trial *trial, int effort) {
    trial->survey_effort += EFFORT_PER_POSE + effort;
    if (trial->survey_effort < EFFORT_PER_SURVEY_STEP) return;
    trial->survey_effort = 0;
    trial->survey_step *= 4;
    trial->is_coarse = true;
}

// Looks only a little farther than the least gap so far, which is all that can change it.
static double gap_of_vehicle(Trial *trial, VehicleState state) {
    const PathRequirements *requirements = trial->requirements;
    VehiclePart parts[VEHICLE_MAX_PARTS];
    int count = requirements->vehicle->kind->parts(requirements->vehicle, state, parts);
    ObstacleDistance gap = {.distance =
                                clamp(trial->least_gap, 0, vec_length(requirements->map->world->size)) +
                                requirements->vehicle->body.half_width};
    for (int i = 0; i < count && gap.distance > 0; i++) {
        gap = obstacle_distance(&trial->validator.checker, parts[i].body, parts[i].pose, gap.distance);
        spend_effort(trial, gap.work);
    }
    trial->least_gap = min_of(trial->least_gap, gap.distance);
    return gap.distance;
}

static void survey_fold(Trial *trial, VehicleState state) {
    Criterion *fold = &trial->verdict.fold;
    fold->worst = max_of(fold->worst, fabs(vehicle_hitch_angle(trial->requirements->vehicle, state)));
}

void trial_survey_pose(Trial *trial, VehicleState state) {
    survey_fold(trial, state);
    gap_of_vehicle(trial, state);
}

// No point of the vehicle moves farther than this along the segment.
static double farthest_travel(const Vehicle *vehicle, Segment segment) {
    double turn = fabs(segment_heading_change(segment)),
           reach = vehicle->body.is_disc ? 0 : body_bounding_radius(vehicle->body);
    double travel = fabs(segment.length) + turn * reach;
    if (!vehicle->kind->tows) return travel;
    const Trailer *trailer = &vehicle->trailer;
    return max_of(travel, (fabs(segment.length) + turn * fabs(trailer->hitch_offset)) *
                              (1 + body_bounding_radius(trailer->body) / trailer->hitch_to_axle));
}

// A gap that is wider than the least by some amount vouches for that much travel. A wide one need only be
// known to one part in a hundred.
static void survey_segment(Trial *trial, VehicleState state, Segment segment) {
    const Vehicle *vehicle = trial->requirements->vehicle;
    double travel = farthest_travel(vehicle, segment), due = trial->is_coarse ? trial->survey_due : 0;
    while (due < travel && trial_goes_on(trial)) {
        VehicleState reached = vehicle_advance(vehicle, state, segment_part(segment, due / travel));
        survey_fold(trial, reached);
        double gap = gap_of_vehicle(trial, reached);
        due += max_of(gap - trial->least_gap, max_of(trial->survey_step, gap / 50));
    }
    trial->survey_due = due - travel;
}

void trial_survey(Trial *trial, VehicleState state, Path path) {
    for (int i = 0; i < path.count; i++) {
        if (i > 0) state = vehicle_advance(trial->requirements->vehicle, state, path.segments[i - 1]);
        survey_fold(trial, state);
        survey_segment(trial, state, path.segments[i]);
    }
}

void trial_advance(Trial *trial, Path path) {
    trial->verdict.length += path_length(path);
    for (int i = 0; i < path.count; i++) {
        Gear gear = gear_of(path.segments[i]);
        trial->verdict.direction_changes += gear * trial->gear < 0;
        if (gear != GEAR_NONE) trial->gear = gear;
    }
}

Miss miss_between(const Vehicle *vehicle, VehicleState state, VehicleState wanted, Tolerance tolerance) {
    state = vehicle_state_wrapped(state);
    wanted = vehicle_state_wrapped(wanted);
    // Even a path that ends on its goal does so only up to rounding.
    tolerance.position = max_of(tolerance.position, LEAST_TOLERANCE);
    tolerance.heading = max_of(tolerance.heading, LEAST_TOLERANCE);
    Miss miss = {{vec_distance(pose_position(state.pose), pose_position(wanted.pose)), tolerance.position},
                 {0, INFINITY},
                 {0, INFINITY}};
    if (!vehicle->kind->ignores_heading)
        miss.heading =
            (Criterion){fabs(angle_wrap(state.pose.heading - wanted.pose.heading)), tolerance.heading};
    if (vehicle->kind->tows)
        miss.trailer_heading = (Criterion){fabs(angle_wrap(state.trailer_heading - wanted.trailer_heading)),
                                           tolerance.trailer_heading};
    return miss;
}

void trial_compare(Trial *trial, VehicleState state, VehicleState wanted, Miss *miss, FaultKind kind) {
    *miss = miss_between(trial->requirements->vehicle, state, wanted, trial->requirements->tolerance);
    if (!miss_is_tolerated(*miss)) trial_accuse(trial, kind, state, 0, NULL);
}

Verdict trial_end(Trial *trial, VehicleState end) {
    Verdict *verdict = &trial->verdict;
    const PathRequirements *requirements = trial->requirements;
    verdict->stopped = trial->validator.checker.poller.stopped;
    trial_compare(trial, end, requirements->ends_anywhere ? end : requirements->goal, &verdict->goal,
                  FAULT_GOAL_MISSED);

    // The survey samples, so it may step over a graze that the exact test found.
    bool collides = verdict->fault.kind == FAULT_COLLISION;
    verdict->overlap.worst =
        max_of(-trial->least_gap, collides ? nextafter(verdict->overlap.limit, INFINITY) : 0);
    verdict->least_clearance = collides ? 0 : max_of(trial->least_gap, 0);
    return *verdict;
}
