#include "engine/vehicle/mover.h"

Mover mover_create(const Vehicle *vehicle, const CollisionMap *map, double overlap) {
    Mover mover = {.vehicle = vehicle, .checker = {.map = map}};
    VehiclePart parts[VEHICLE_MAX_PARTS];
    int count = vehicle->kind->parts(vehicle, (VehicleState){0}, parts);
    for (int i = 0; i < count; i++)
        mover.footprints[i] = footprint_of(body_inflated(parts[i].body, -overlap), map);
    return mover;
}

static bool refuse(Contact *trouble, ContactKind kind, int part) {
    if (trouble) *trouble = (Contact){.kind = kind, .part = part};
    return false;
}

bool mover_can_stand(Mover *mover, VehicleState state, Contact *trouble) {
    const Vehicle *vehicle = mover->vehicle;
    if (vehicle->kind->tows && fabs(vehicle_fold(vehicle, state)) >= vehicle->trailer.max_fold) {
        return refuse(trouble, CONTACT_JACKKNIFE, 0);
    }
    VehiclePart parts[VEHICLE_MAX_PARTS];
    int count = vehicle->kind->parts(vehicle, state, parts);
    for (int i = 0; i < count; i++) {
        if (!checker_pose_is_free(&mover->checker, &mover->footprints[i], parts[i].pose))
            return refuse(trouble, CONTACT_OBSTACLE, i);
    }
    return true;
}

bool mover_can_drive_unhitched(Mover *mover, Pose start, Path path) {
    return checker_path_is_free(&mover->checker, &mover->footprints[0], start, path);
}

bool mover_can_drive(Mover *mover, VehicleState start, Path path) {
    if (!mover_can_drive_unhitched(mover, start.pose, path)) return false;
    const VehicleKind *kind = mover->vehicle->kind;
    for (int i = 0; kind->towed_contact && i < path.count; i++) {
        if (i > 0) start = vehicle_advance(mover->vehicle, start, path.segments[i - 1]);
        if (kind->towed_contact(mover, start, path.segments[i], NULL)) return false;
    }
    return true;
}

bool mover_first_contact(Mover *mover, VehicleState start, Segment segment, Contact *contact) {
    bool met = checker_first_contact(&mover->checker, &mover->footprints[0], start.pose, segment, contact);
    if (!mover->vehicle->kind->towed_contact) return met;

    double driven = met ? contact->fraction : 1;
    if (!mover->vehicle->kind->towed_contact(mover, start, segment_part(segment, driven), contact))
        return met;
    contact->fraction *= driven;
    return true;
}
