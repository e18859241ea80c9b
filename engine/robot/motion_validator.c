#include "engine/robot/motion_validator.h"

MotionValidator motion_validator_create(const Vehicle *vehicle, const CollisionMap *map, double overlap) {
    MotionValidator validator = {.vehicle = vehicle, .checker = {.map = map}};
    VehiclePart parts[VEHICLE_MAX_PARTS];
    int count = vehicle->kind->parts(vehicle, (VehicleState){0}, parts);
    for (int i = 0; i < count; i++)
        validator.footprints[i] = footprint_of(body_inflated(parts[i].body, -overlap), map);
    return validator;
}

static bool refuse(Contact *trouble, ContactKind kind, int part) {
    if (trouble) *trouble = (Contact){.kind = kind, .part = part};
    return false;
}

bool validator_state_is_valid(MotionValidator *validator, VehicleState state, Contact *trouble) {
    const Vehicle *vehicle = validator->vehicle;
    if (vehicle->kind->tows && fabs(vehicle_hitch_angle(vehicle, state)) >= vehicle->trailer.max_fold) {
        return refuse(trouble, CONTACT_JACKKNIFE, 0);
    }
    VehiclePart parts[VEHICLE_MAX_PARTS];
    int count = vehicle->kind->parts(vehicle, state, parts);
    for (int i = 0; i < count; i++) {
        if (!checker_pose_is_free(&validator->checker, &validator->footprints[i], parts[i].pose))
            return refuse(trouble, CONTACT_OBSTACLE, i);
    }
    return true;
}

bool validator_body_path_is_free(MotionValidator *validator, Pose start, Path path) {
    return checker_path_is_free(&validator->checker, &validator->footprints[0], start, path);
}

bool validator_path_is_valid(MotionValidator *validator, VehicleState start, Path path) {
    if (!validator_body_path_is_free(validator, start.pose, path)) return false;
    const VehicleKind *kind = validator->vehicle->kind;
    for (int i = 0; kind->towed_contact && i < path.count; i++) {
        if (i > 0) start = vehicle_advance(validator->vehicle, start, path.segments[i - 1]);
        if (kind->towed_contact(validator, start, path.segments[i], NULL)) return false;
    }
    return true;
}

bool validator_first_contact(MotionValidator *validator, VehicleState start, Segment segment,
                             Contact *contact) {
    bool met =
        checker_first_contact(&validator->checker, &validator->footprints[0], start.pose, segment, contact);
    if (!validator->vehicle->kind->towed_contact) return met;

    double driven = met ? contact->fraction : 1;
    if (!validator->vehicle->kind->towed_contact(validator, start, segment_part(segment, driven), contact))
        return met;
    contact->fraction *= driven;
    return true;
}
