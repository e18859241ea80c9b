// A box and a polygon first touch in one of two ways: a corner of the box meets an edge, or a vertex of the
// polygon meets the box. Each is measured in the frame of the box's centre.
#include "engine/planner/smoothing/near_contacts.h"

// One part of the vehicle at one sample.
typedef struct Placement {
    Vec centre, facing;
    Vec lever; // from the vehicle's pose to the centre
} Placement;

// One part along the whole segment.
typedef struct Sweep {
    int part, samples;
    Vec half_size;
    double padding, range;
    Placement placements[MAX_CONTACT_SAMPLES + 1];
    NearContacts *contacts;
} Sweep;

// `time` counts samples. The point and the normal are in the box's frame.
static void add_contact(const Sweep *sweep, double time, Vec point, Vec normal, double distance) {
    NearContacts *contacts = sweep->contacts;
    double gap = distance - sweep->padding;
    if (gap >= sweep->range) return;
    NearContact *slot = &contacts->items[contacts->count];
    if (contacts->count < MAX_NEAR_CONTACTS) {
        contacts->count++;
    } else {
        slot = contacts->items;
        for (int i = 1; i < MAX_NEAR_CONTACTS; i++) {
            if (contacts->items[i].gap > slot->gap) slot = &contacts->items[i];
        }
        if (slot->gap <= gap) return;
    }
    const Placement *at = &sweep->placements[(int)(time + 0.5)];
    *slot =
        (NearContact){time / sweep->samples, sweep->part, vec_add(at->lever, vec_rotate(point, at->facing)),
                      vec_rotate(normal, at->facing), gap};
}

static Vec corner_towards(const Sweep *sweep, Vec direction) {
    return (Vec){copysign(sweep->half_size.x, direction.x), copysign(sweep->half_size.y, direction.y)};
}

// The unit normal of the line through a point, on the side of the box's centre.
static Vec normal_towards_centre(Vec point, Vec along) {
    return vec_cross(point, along) > 0 ? (Vec){-along.y, along.x} : (Vec){along.y, -along.x};
}

static void corners_against_edge(const Sweep *sweep, int sample, Vec from, Vec along, double length) {
    Vec normal = normal_towards_centre(from, along), nearest = corner_towards(sweep, vec_scale(normal, -1));
    const Vec corners[] = {nearest, {-nearest.x, nearest.y}, {nearest.x, -nearest.y}};
    double centre_distance = -vec_dot(from, normal);
    for (int i = 0; i < (sweep->half_size.y > 0 ? 3 : 2); i++) {
        double distance = centre_distance + vec_dot(corners[i], normal);
        if (distance - sweep->padding >= sweep->range) continue;
        // A corner beyond the edge's line has hit the edge only if the way to it from the centre does.
        Vec foot = distance >= 0 ? corners[i]
                                 : vec_scale(corners[i], centre_distance / (centre_distance - distance));
        double position = vec_dot(vec_sub(foot, from), along);
        if (position >= 0 && position <= length) add_contact(sweep, sample, corners[i], normal, distance);
    }
}

static void vertex_against_sides(const Sweep *sweep, int sample, Vec vertex) {
    Vec outside = {fabs(vertex.x) - sweep->half_size.x, fabs(vertex.y) - sweep->half_size.y};
    double distance = max_of(outside.x, outside.y);
    if (distance - sweep->padding >= sweep->range) return;
    Vec away = outside.x > outside.y ? (Vec){1, 0} : (Vec){0, 1};
    if (outside.x > 0 && outside.y > 0) {
        distance = vec_length(outside);
        away = vec_scale(outside, 1 / distance);
    }
    add_contact(sweep, sample, vertex, (Vec){-copysign(away.x, vertex.x), -copysign(away.y, vertex.y)},
                distance);
}

// Between two samples a vertex may cut a corner of the box, though it is outside at both.
static void vertex_against_corner(const Sweep *sweep, int sample, Vec before, Vec vertex) {
    Vec moved = vec_sub(vertex, before);
    Vec corner = corner_towards(sweep, vec_scale(normal_towards_centre(before, moved), -1));
    double position = vec_dot(vec_sub(corner, before), moved), squared = vec_dot(moved, moved);
    if (position <= 0 || position >= squared) return;
    Vec normal = normal_towards_centre(before, vec_scale(moved, 1 / sqrt(squared)));
    double distance = vec_dot(vec_sub(corner, before), normal);
    if (distance > -min_of(sweep->half_size.x, sweep->half_size.y))
        add_contact(sweep, sample - 1 + position / squared, corner, normal, distance);
}

static void sweep_against_edge(const Sweep *sweep, const Edge *edge) {
    double length = vec_distance(edge->from, edge->to);
    if (length == 0) return;
    Vec along = vec_scale(vec_sub(edge->to, edge->from), 1 / length), before = {0, 0};
    for (int i = 0; i <= sweep->samples; i++) {
        const Placement *at = &sweep->placements[i];
        // Every vertex is the start of some edge.
        Vec vertex = vec_unrotate(vec_sub(edge->from, at->centre), at->facing);
        if (i > 0) {
            corners_against_edge(sweep, i, vertex, vec_unrotate(along, at->facing), length);
            vertex_against_sides(sweep, i, vertex);
            vertex_against_corner(sweep, i, before, vertex);
        }
        before = vertex;
    }
}

static Bounds bounds_of(const Sweep *sweep) {
    Bounds bounds = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    Vec half = sweep->half_size;
    for (const Placement *at = sweep->placements; at <= sweep->placements + sweep->samples; at++) {
        double x = half.x * fabs(at->facing.x) + half.y * fabs(at->facing.y) + sweep->padding + sweep->range;
        double y = half.x * fabs(at->facing.y) + half.y * fabs(at->facing.x) + sweep->padding + sweep->range;
        bounds = (Bounds){{min_of(bounds.low.x, at->centre.x - x), min_of(bounds.low.y, at->centre.y - y)},
                          {max_of(bounds.high.x, at->centre.x + x), max_of(bounds.high.y, at->centre.y + y)}};
    }
    return bounds;
}

void near_contacts_find(PlannerContext *context, VehicleState from, Segment segment, int samples,
                        double range, NearContacts *contacts) {
    const Vehicle *vehicle = context->space.vehicle;
    VehiclePart parts[MAX_CONTACT_SAMPLES + 1][VEHICLE_MAX_PARTS];
    int part_count = vehicle->kind->parts(vehicle, from, parts[0]);
    for (int i = 1; i <= samples; i++)
        vehicle->kind->parts(
            vehicle, vehicle_advance(vehicle, from, segment_part(segment, (double)i / samples)), parts[i]);

    contacts->count = 0;
    Sweep sweep = {.samples = samples, .range = range, .contacts = contacts};
    for (sweep.part = 0; sweep.part < part_count; sweep.part++) {
        Body body = parts[0][sweep.part].body;
        sweep.half_size = (Vec){body_length(body) / 2, body.half_width};
        sweep.padding = body.padding + vehicle->margin;
        for (int i = 0; i <= samples; i++) {
            Pose pose = parts[i][sweep.part].pose;
            Vec facing = angle_direction(pose.heading);
            Vec centre = vec_add(pose_position(pose), vec_scale(facing, body_centre_offset(body)));
            sweep.placements[i] =
                (Placement){centre, facing, vec_sub(centre, pose_position(parts[i][0].pose))};
        }
        EdgeCursor cursor =
            edges_near(&context->validator.checker.map->edges, bounds_of(&sweep), context_poller(context));
        for (const Edge *edge; (edge = edges_next(&cursor)) && !context_must_stop(context, 16 * samples);)
            sweep_against_edge(&sweep, edge);
    }
}
