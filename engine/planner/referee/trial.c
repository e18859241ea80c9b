#include "engine/planner/referee/trial.h"

enum { MOST_SURVEYED_POSES = 100000, POSES_BETWEEN_STOPS = 64 };

#define FAULT_KIND_NAME(constant, name) name,
const char *fault_kind_name(FaultKind kind) {
    static const char *const names[] = {FAULT_KINDS(FAULT_KIND_NAME)};
    return names[kind];
}

Trial trial_begin(const Course *course, double travel) {
    const Vehicle *vehicle = course->vehicle;
    Trial trial = {course, .least_gap = INFINITY};
    trial.survey_step = greater(body_length(vehicle->body) / 500, travel / MOST_SURVEYED_POSES);
    trial.verdict.overlap.limit = COLLISION_OVERLAP;
    trial.verdict.curvature.limit = vehicle->turning_radius > 0 ? 1 / vehicle->turning_radius : INFINITY;
    trial.verdict.fold.limit = vehicle->kind->tows ? vehicle->trailer.max_fold : INFINITY;
    return trial;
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
    trial->course->vehicle->kind->parts(trial->course->vehicle, state, parts);
    VehiclePart part = parts[contact.part];
    trial_accuse(trial, FAULT_COLLISION, state, beyond, part.name);
    trial->verdict.fault.obstacle =
        gap_at(trial->course->map, part.body, part.pose, body_length(part.body)).obstacle;
}

void trial_stand(Trial *trial, Mover *mover, VehicleState state) {
    Contact contact;
    if (!mover_can_stand(mover, state, &contact)) trial_accuse_of_contact(trial, contact, state, 0);
}

void trial_drive(Trial *trial, Mover *mover, VehicleState state, Path path) {
    double driven = 0;
    for (int i = 0; i < path.count; i++) {
        Contact contact;
        if (mover_first_contact(mover, state, path.segments[i], &contact)) {
            Segment part = segment_part(path.segments[i], contact.fraction);
            trial_accuse_of_contact(trial, contact, vehicle_advance(mover->vehicle, state, part),
                                    driven + fabs(part.length));
            return;
        }
        if (i + 1 < path.count) state = vehicle_advance(mover->vehicle, state, path.segments[i]);
        driven += fabs(path.segments[i].length);
    }
}

// Looks only a little farther than the least gap so far, which is all that can change it.
static double gap_of_vehicle(Trial *trial, VehicleState state) {
    const Vehicle *vehicle = trial->course->vehicle;
    if (++trial->surveyed % POSES_BETWEEN_STOPS == 0 && stop_requested(trial->course->stop))
        trial->verdict.stopped = true;
    trial->verdict.fold.worst = greater(trial->verdict.fold.worst, fabs(vehicle_fold(vehicle, state)));

    VehiclePart parts[VEHICLE_MAX_PARTS];
    int count = vehicle->kind->parts(vehicle, state, parts);
    double gap =
        clamp(trial->least_gap, 0, vec_length(trial->course->map->world->size)) + vehicle->body.half_width;
    for (int i = 0; i < count && gap > 0; i++)
        gap = gap_at(trial->course->map, parts[i].body, parts[i].pose, gap).distance;
    trial->least_gap = lesser(trial->least_gap, gap);
    return gap;
}

void trial_survey_pose(Trial *trial, VehicleState state) {
    gap_of_vehicle(trial, state);
}

// No point of the vehicle moves farther than this along the segment.
static double farthest_travel(const Vehicle *vehicle, Segment segment) {
    double turn = fabs(segment_heading_change(segment)),
           reach = vehicle->body.is_disc ? 0 : body_reach(vehicle->body);
    double travel = fabs(segment.length) + turn * reach;
    if (!vehicle->kind->tows) return travel;
    const Trailer *trailer = &vehicle->trailer;
    return greater(travel, (fabs(segment.length) + turn * fabs(trailer->hitch_offset)) *
                               (1 + body_reach(trailer->body) / trailer->hitch_to_axle));
}

// A gap that is wider than the least by some amount vouches for that much travel.
void trial_survey(Trial *trial, VehicleState state, Path path) {
    const Vehicle *vehicle = trial->course->vehicle;
    for (int i = 0; i < path.count; i++) {
        Segment segment = path.segments[i];
        double travel = farthest_travel(vehicle, segment);
        for (double done = 0; done < travel && !trial->verdict.stopped;) {
            double gap =
                gap_of_vehicle(trial, vehicle_advance(vehicle, state, segment_part(segment, done / travel)));
            done +=
                greater(gap - trial->least_gap, greater(trial->survey_step, travel / MOST_SURVEYED_POSES));
        }
        state = vehicle_advance(vehicle, state, segment);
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
    *miss = miss_between(trial->course->vehicle, state, wanted, trial->course->tolerance);
    if (!miss_is_tolerated(*miss)) trial_accuse(trial, kind, state, 0, NULL);
}

Verdict trial_end(Trial *trial, VehicleState end) {
    Verdict *verdict = &trial->verdict;
    const Course *course = trial->course;
    trial_compare(trial, end, course->ends_anywhere ? end : course->goal, &verdict->goal, FAULT_GOAL_MISSED);

    // The survey samples, so it may step over a graze that the exact test found.
    bool collides = verdict->fault.kind == FAULT_COLLISION;
    verdict->overlap.worst =
        greater(-trial->least_gap, collides ? nextafter(verdict->overlap.limit, INFINITY) : 0);
    verdict->least_clearance = collides ? 0 : greater(trial->least_gap, 0);
    return *verdict;
}
