#include "engine/referee/validation.h"

enum { WORK_PER_PIECE = WORK_BETWEEN_POLLS / 128 };

#define FAULT_KIND_NAME(constant, name) name,
const char *fault_kind_name(FaultKind kind) {
    static const char *const names[] = {FAULT_KINDS(FAULT_KIND_NAME)};
    return names[kind];
}

Validation validation_begin(const PathRequirements *requirements) {
    const Vehicle *vehicle = requirements->vehicle;
    Validation validation = {requirements,
                             motion_validator_create(vehicle, requirements->map, COLLISION_OVERLAP),
                             .sampler = {INFINITY, .step = body_length(vehicle->body) / 500},
                             .allowed_overlap = COLLISION_OVERLAP};
    validation.validator.checker.poller = poller_of(requirements->stop);
    validation.counter.waypoints = requirements->waypoints;
    Verdict *verdict = &validation.verdict;
    verdict->overlap.limit = COLLISION_OVERLAP;
    verdict->curvature.limit = vehicle->turning_radius > 0 ? 1 / vehicle->turning_radius : INFINITY;
    verdict->hitch_angle.limit = vehicle_max_hitch_angle(vehicle);
    verdict->reverse.limit = vehicle->forward_only ? MIN_TOLERANCE : INFINITY;
    return validation;
}

void validation_allow_overlap(Validation *validation, double overlap) {
    CollisionChecker checker = validation->validator.checker;
    validation->validator = motion_validator_create(validation->requirements->vehicle, checker.map, overlap);
    validation->validator.checker = checker;
    validation->allowed_overlap = overlap;
}

bool validation_may_continue(Validation *validation) {
    return !poll_stop(&validation->validator.checker.poller, WORK_PER_PIECE);
}

// Faults

// A long arc is tested a few laps at a time, so that a stop is noticed in between.
#define MAX_TURN_PER_PIECE (8 * PI)

static bool is_earliest(const Validation *validation, double offset) {
    return !validation_has_fault(validation) ||
           validation->verdict.length + offset < validation->verdict.fault.distance;
}

void validation_record_fault(Validation *validation, FaultKind kind, VehicleState state, double offset,
                             const char *part) {
    if (is_earliest(validation, offset))
        validation->verdict.fault =
            (Fault){kind, state, validation->verdict.length + offset, validation->step, .part = part};
}

static void record_contact(Validation *validation, Contact contact, VehicleState state, double offset) {
    if (!is_earliest(validation, offset)) return;
    if (contact.kind == CONTACT_JACKKNIFE) {
        validation_record_fault(validation, FAULT_JACKKNIFE, state, offset, NULL);
        return;
    }
    Collision collision = validator_identify_collision(&validation->validator, state, contact.part);
    bool only_breaks_margin = validation->requirements->vehicle->margin > 0 && collision.distance >= 0;
    validation_record_fault(validation, only_breaks_margin ? FAULT_MARGIN : FAULT_COLLISION, state, offset,
                            collision.part);
    Fault *fault = &validation->verdict.fault;
    fault->obstacle = collision.obstacle;
    fault->is_in_unknown_cell = obstacle_is_unknown(validation->requirements->map->world, collision.obstacle);
    fault->limit = validation->allowed_overlap;
    if (only_breaks_margin) fault->size = collision.distance;
}

void validation_check_state(Validation *validation, VehicleState state) {
    Contact contact;
    if (!validator_state_is_valid(&validation->validator, state, &contact))
        record_contact(validation, contact, state, 0);
}

// Returns whether it found a contact.
static bool check_segment(Validation *validation, VehicleState state, Segment segment, double offset) {
    const Vehicle *vehicle = validation->requirements->vehicle;
    int pieces = 1 + (int)min_of(fabs(segment_heading_change(segment)) / MAX_TURN_PER_PIECE, 1e9);
    Segment piece = segment_part(segment, 1.0 / pieces);
    // After its first lap, a vehicle that tows nothing covers no new ground.
    int pieces_to_test = vehicle->kind->towed_contact ? pieces : 1;
    for (int i = 0; i < pieces_to_test && validation_may_continue(validation); i++) {
        if (i > 0) state = vehicle_advance(vehicle, state, piece);
        Contact contact;
        if (!validator_first_contact(&validation->validator, state, piece, &contact)) continue;
        record_contact(validation, contact,
                       vehicle_advance(vehicle, state, segment_part(piece, contact.fraction)),
                       offset + (i + contact.fraction) * fabs(piece.length));
        return true;
    }
    return false;
}

void validation_check_path(Validation *validation, VehicleState state, Path path) {
    double offset = 0;
    for (int i = 0; i < path.count; i++) {
        if (i > 0) state = vehicle_advance(validation->requirements->vehicle, state, path.segments[i - 1]);
        if (check_segment(validation, state, path.segments[i], offset)) return;
        offset += fabs(path.segments[i].length);
    }
}

// Reversing adds up from step to step, so that many tiny steps cannot hide it.
void validation_check_gear(Validation *validation, VehicleState state, double distance) {
    Criterion *reverse = &validation->verdict.reverse;
    validation->reversed = max_of(validation->reversed - distance, 0);
    reverse->worst = max_of(reverse->worst, validation->reversed);
    if (!criterion_is_met(*reverse)) validation_record_fault(validation, FAULT_REVERSE, state, 0, NULL);
}

Miss miss_between(const Vehicle *vehicle, VehicleState state, VehicleState wanted, Tolerance tolerance) {
    state = vehicle_state_wrapped(state);
    wanted = vehicle_state_wrapped(wanted);
    Miss miss = {.position = {vec_distance(pose_position(state.pose), pose_position(wanted.pose)),
                              max_of(tolerance.position, MIN_TOLERANCE)},
                 .heading = {0, INFINITY},
                 .trailer_heading = {0, INFINITY}};
    if (!vehicle->kind->ignores_heading)
        miss.heading = (Criterion){fabs(angle_wrap(state.pose.heading - wanted.pose.heading)),
                                   max_of(tolerance.heading, MIN_TOLERANCE)};
    if (vehicle_trailer(vehicle))
        miss.trailer_heading =
            (Criterion){vehicle_trailer_error(vehicle, state, wanted), tolerance.trailer_heading};
    return miss;
}

static void forgive_rounding(Criterion *criterion, double error) {
    if (!criterion_is_met(*criterion) && criterion->worst <= criterion->limit + error)
        criterion->limit += error;
}

void validation_check_miss(Validation *validation, VehicleState state, VehicleState wanted, Miss *miss,
                           FaultKind kind) {
    *miss =
        miss_between(validation->requirements->vehicle, state, wanted, validation->requirements->tolerance);
    forgive_rounding(&miss->position, validation->end_error.position);
    forgive_rounding(&miss->heading, validation->end_error.heading);
    forgive_rounding(&miss->trailer_heading, validation->end_error.trailer_heading);
    if (!miss_is_tolerated(*miss)) validation_record_fault(validation, kind, state, 0, NULL);
}

// Waypoints

static Tolerance waypoint_tolerance(const Validation *validation) {
    Tolerance asked = validation->requirements->tolerance, rounding = validation->end_error;
    return (Tolerance){max_of(asked.position, MIN_TOLERANCE) + rounding.position,
                       max_of(asked.heading, MIN_TOLERANCE) + rounding.heading,
                       asked.trailer_heading + rounding.trailer_heading};
}

void validation_pass_waypoints(Validation *validation, VehicleState state, Path path) {
    const Vehicle *vehicle = validation->requirements->vehicle;
    double distance = validation->verdict.length;
    for (int i = 0; i < path.count && !waypoints_are_passed(&validation->counter); i++) {
        waypoints_follow(&validation->counter, waypoint_tolerance(validation), vehicle, state,
                         path.segments[i], validation->step, distance, &validation->validator.checker.poller);
        state = vehicle_advance(vehicle, state, path.segments[i]);
        distance += fabs(path.segments[i].length);
    }
}

// Only at the end of the path is it known that a waypoint was missed.
static void check_waypoints(Validation *validation, VehicleState end) {
    const WaypointCounter *counter = &validation->counter;
    Verdict *verdict = &validation->verdict;
    validation_pass_waypoints(validation, end, (Path){&(Segment){0}, 1});
    verdict->waypoints_passed = counter->passed;
    if (waypoints_are_passed(counter) || validation_has_fault(validation)) return;
    Tolerance error = counter->error, limit = waypoint_tolerance(validation);
    verdict->waypoint = (Miss){{error.position, limit.position},
                               {error.heading, limit.heading},
                               {error.trailer_heading, limit.trailer_heading}};
    verdict->fault =
        (Fault){FAULT_WAYPOINT_MISSED, counter->nearest.vehicle, counter->distance, .step = counter->step};
}

// Measurements

// Work is counted in edges of obstacles. Each time that this much is done, the step between samples grows
// fourfold. That bounds the work for any path in any world.
enum { WORK_PER_SAMPLE = 200, WORK_BEFORE_STEP_GROWS = 5000000 };

static void count_sampling_work(ClearanceSampler *sampler, int work) {
    sampler->work += WORK_PER_SAMPLE + work;
    if (sampler->work < WORK_BEFORE_STEP_GROWS) return;
    sampler->work = 0;
    sampler->step *= 4;
    sampler->step_has_grown = true;
}

// The depth of the fault is the greatest until the vehicle leaves that obstacle.
static void measure_depth(Validation *validation, ObstacleDistance nearest, Body body) {
    Fault *fault = &validation->verdict.fault;
    if (fault->kind != FAULT_COLLISION || validation->has_left_obstacle) return;
    if (nearest.distance >= 0 || nearest.obstacle.id != fault->obstacle.id) return;
    fault->size = max_of(fault->size, -nearest.distance);
    fault->may_be_larger |= -nearest.distance >= 0.99 * body_inner_radius(body);
}

// Looks only a little farther than the minimum so far, since nothing beyond that can lower it.
static double measure_clearance(Validation *validation, VehicleState state) {
    const Vehicle *vehicle = validation->requirements->vehicle;
    ClearanceSampler *sampler = &validation->sampler;
    VehiclePart parts[VEHICLE_MAX_PARTS];
    int count = vehicle->kind->parts(vehicle, state, parts);
    double clearance =
        clamp(sampler->min_clearance, 0, vec_length(validation->requirements->map->world->size)) +
        vehicle->body.half_width;
    for (int i = 0; i < count && clearance > 0; i++) {
        ObstacleDistance nearest =
            obstacle_distance(&validation->validator.checker, parts[i].body, parts[i].pose, clearance);
        clearance = nearest.distance;
        count_sampling_work(sampler, nearest.work);
        measure_depth(validation, nearest, parts[i].body);
    }
    const Fault *fault = &validation->verdict.fault;
    validation->has_left_obstacle |= clearance > 0 && fault->size > fault->limit;
    sampler->min_clearance = min_of(sampler->min_clearance, clearance);
    return clearance;
}

static void measure_hitch_angle(Validation *validation, VehicleState state) {
    Criterion *angle = &validation->verdict.hitch_angle;
    angle->worst = max_of(angle->worst, fabs(vehicle_hitch_angle(validation->requirements->vehicle, state)));
}

void validation_measure_state(Validation *validation, VehicleState state) {
    measure_hitch_angle(validation, state);
    measure_clearance(validation, state);
}

// If the clearance here exceeds the minimum so far by d, the next d metres cannot lower it, so we skip them.
// We also skip a fiftieth of the clearance, since a large one need not be exact.
static void measure_segment(Validation *validation, VehicleState state, Segment segment) {
    const Vehicle *vehicle = validation->requirements->vehicle;
    ClearanceSampler *sampler = &validation->sampler;
    double travel = vehicle->kind->max_travel(vehicle, segment);
    double next = sampler->step_has_grown ? sampler->next_sample : 0;
    while (next < travel && validation_may_continue(validation)) {
        VehicleState sample = vehicle_advance(vehicle, state, segment_part(segment, next / travel));
        measure_hitch_angle(validation, sample);
        double clearance = measure_clearance(validation, sample);
        next += max_of(clearance - sampler->min_clearance, max_of(sampler->step, clearance / 50));
    }
    sampler->next_sample = next - travel;
}

void validation_measure_path(Validation *validation, VehicleState state, Path path) {
    for (int i = 0; i < path.count; i++) {
        if (i > 0) state = vehicle_advance(validation->requirements->vehicle, state, path.segments[i - 1]);
        measure_hitch_angle(validation, state);
        measure_segment(validation, state, path.segments[i]);
    }
}

void validation_advance(Validation *validation, Path path) {
    validation->verdict.length += path_length(path);
    for (int i = 0; i < path.count; i++) {
        Gear gear = gear_of(path.segments[i]);
        validation->verdict.direction_changes += gear * validation->gear < 0;
        if (gear != GEAR_NONE) validation->gear = gear;
    }
}

static Criterion first_unmet(const Miss *miss) {
    return !criterion_is_met(miss->position)  ? miss->position
           : !criterion_is_met(miss->heading) ? miss->heading
                                              : miss->trailer_heading;
}

// For all faults but a collision, the size is the worst along the whole path.
static void set_fault_size(Verdict *verdict, const Vehicle *vehicle) {
    Fault *fault = &verdict->fault;
    const Miss *miss = fault->kind == FAULT_START_MISSED      ? &verdict->start
                       : fault->kind == FAULT_WAYPOINT_MISSED ? &verdict->waypoint
                                                              : &verdict->goal;
    Criterion size;
    if (fault->kind == FAULT_CURVATURE) {
        size = (Criterion){1 / verdict->curvature.worst, vehicle->turning_radius};
    } else if (fault->kind == FAULT_JACKKNIFE) {
        size = verdict->hitch_angle;
        size.worst = max_of(size.worst, size.limit);
        fault->is_angle = true;
    } else if (fault->kind == FAULT_SLIP || fault->kind == FAULT_REVERSE) {
        size = fault->kind == FAULT_SLIP ? verdict->slip : verdict->reverse;
    } else {
        size = first_unmet(miss);
        fault->is_angle = criterion_is_met(miss->position);
    }
    fault->size = size.worst;
    fault->limit = size.limit;
}

// The samples may step over the place where the exact test found the margin broken.
static void set_margin(Verdict *verdict, double margin) {
    Fault *fault = &verdict->fault;
    verdict->margin.limit = fault->kind == FAULT_MARGIN ? fault->limit : verdict->overlap.limit;
    if (fault->kind == FAULT_MARGIN) {
        double at_most = max_of(margin - fault->limit - COLLISION_OVERLAP, 0);
        fault->size = min_of(min_of(fault->size, at_most), verdict->least_clearance);
        fault->limit = margin;
        verdict->least_clearance = fault->size;
    }
    verdict->margin.worst = max_of(margin - verdict->least_clearance, 0);
}

Verdict validation_end(Validation *validation, VehicleState end) {
    Verdict *verdict = &validation->verdict;
    const PathRequirements *requirements = validation->requirements;
    check_waypoints(validation, end);
    verdict->stopped = validation->validator.checker.poller.stopped;
    Goal goal = {{.vehicle = requirements->goal}, requirements->any_heading, requirements->goal_ahead};
    validation_check_miss(validation, end, requirements->ends_anywhere ? end : goal_state_for(&goal, end),
                          &verdict->goal, FAULT_GOAL_MISSED);

    // The samples may step over a slight collision that the exact test found.
    bool collides = verdict->fault.kind == FAULT_COLLISION;
    double min_clearance = validation->sampler.min_clearance;
    Fault *fault = &verdict->fault;
    verdict->overlap.worst = max_of(-min_clearance, 0);
    if (collides) {
        double least_depth = fault->limit + COLLISION_OVERLAP;
        verdict->overlap = (Criterion){max_of(-min_clearance, least_depth), fault->limit};
        if (isfinite(min_clearance)) fault->size = max_of(fault->size, least_depth);
    } else if (fault->kind != FAULT_NONE && fault->kind != FAULT_MARGIN) {
        set_fault_size(verdict, requirements->vehicle);
    }
    verdict->least_clearance = collides ? 0 : max_of(min_clearance, 0);
    if (requirements->vehicle->margin > 0) set_margin(verdict, requirements->vehicle->margin);
    return *verdict;
}
