#include "engine/robot/motion_validator.h"

#include <stdio.h>

MotionValidator motion_validator_create(const Vehicle *vehicle, const CollisionMap *map, double overlap) {
    MotionValidator validator = {.vehicle = vehicle, .checker = {.map = map}};
    VehiclePart parts[VEHICLE_MAX_PARTS];
    int count = vehicle->kind->parts(vehicle, (VehicleState){0}, parts);
    for (int i = 0; i < count; i++)
        validator.footprints[i] =
            footprint_of(body_inflated(body_with_margin(parts[i].body, vehicle->margin), -overlap), map);
    return validator;
}

// Always false.
static bool report_invalid(Contact *contact, ContactKind kind, int part) {
    if (contact) *contact = (Contact){.kind = kind, .part = part};
    return false;
}

bool validator_state_is_valid(MotionValidator *validator, VehicleState state, Contact *contact) {
    const Vehicle *vehicle = validator->vehicle;
    if (fabs(vehicle_hitch_angle(vehicle, state)) >= vehicle_max_hitch_angle(vehicle))
        return report_invalid(contact, CONTACT_JACKKNIFE, 0);
    VehiclePart parts[VEHICLE_MAX_PARTS];
    int count = vehicle->kind->parts(vehicle, state, parts);
    for (int i = 0; i < count; i++) {
        if (!checker_pose_is_free(&validator->checker, &validator->footprints[i], parts[i].pose))
            return report_invalid(contact, CONTACT_OBSTACLE, i);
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
    const VehicleKind *kind = validator->vehicle->kind;
    bool body_hits =
        checker_first_contact(&validator->checker, &validator->footprints[0], start.pose, segment, contact);
    if (!kind->towed_contact) return body_hits;

    // A towed part matters only if it hits something before the main body does.
    double driven = body_hits ? contact->fraction : 1;
    if (!kind->towed_contact(validator, start, segment_part(segment, driven), contact)) return body_hits;
    contact->fraction *= driven;
    return true;
}

Collision validator_identify_collision(MotionValidator *validator, VehicleState state, int part) {
    VehiclePart parts[VEHICLE_MAX_PARTS];
    validator->vehicle->kind->parts(validator->vehicle, state, parts);
    Body body = parts[part].body;
    ObstacleDistance nearest = obstacle_distance(&validator->checker, body, parts[part].pose,
                                                 body_length(body) + validator->vehicle->margin);
    return (Collision){parts[part].name, nearest.obstacle, nearest.distance};
}

bool obstacle_is_unknown(const World *world, Obstacle obstacle) {
    const Grid *grid = &world->grid;
    return obstacle.id == OBSTACLE_CELLS && grid_contains(grid, obstacle.cell) &&
           grid->cells[grid_index(grid, obstacle.cell)] == CELL_UNKNOWN;
}

void obstacle_name(Obstacle obstacle, bool is_unknown, char name[OBSTACLE_NAME_BYTES]) {
    if (obstacle.id == OBSTACLE_CELLS) {
        (void)snprintf(name, OBSTACLE_NAME_BYTES, "%scell [%d, %d]", is_unknown ? "unknown " : "",
                       obstacle.cell.column, obstacle.cell.row);
    } else if (obstacle.id == OBSTACLE_WALL) {
        (void)snprintf(name, OBSTACLE_NAME_BYTES, "the wall");
    } else {
        (void)snprintf(name, OBSTACLE_NAME_BYTES, "polygon %d", obstacle.id);
    }
}
