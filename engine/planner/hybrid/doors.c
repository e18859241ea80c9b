// The narrowest place between two polygons is always at a corner of one of them. So for each corner, we look
// for an edge that is about one vehicle's width away. The way through is at right angles to that gap.
#include "engine/planner/hybrid/doors.h"

// In widths of the vehicle. The search finds its own way through a wider gap.
#define MAX_DOOR_WIDTH 1.3

enum { BUCKETS_AROUND = 2, WORK_PER_EDGE = 2 };

bool doors_create(Doors *doors, PlannerContext *context) {
    Body body = context->validator.footprints[0].body;
    RoundedPolygon shape;
    body_as_polygon(body, &shape);
    double left = -INFINITY, right = INFINITY;
    for (int i = 0; i < shape.count; i++) {
        left = max_of(left, shape.vertices[i].y + shape.radius);
        right = min_of(right, shape.vertices[i].y - shape.radius);
    }
    const EdgeIndex *edges = &context->validator.checker.map->edges;
    *doors = (Doors){context, left - right, (left + right) / 2, .length = 2.2 * body_bounding_radius(body),
                     .lists = ARENA_ALLOC_ZEROED(context->arena, DoorList, edges->columns * edges->rows)};
    return context_had_memory(context, doors->lists != NULL);
}

Pose door_near_end(const Doors *doors, const Door *door, bool from_goal) {
    return from_goal ? segment_end(door->entry, (Segment){.length = doors->length}) : door->entry;
}

// Adds the way through the middle of a gap in one direction, if the vehicle fits and the way is new.
static void add_door(Doors *doors, DoorList *list, Vec middle, Vec direction) {
    Vec entry = vec_sub(middle, vec_rotate((Vec){doors->length / 2, doors->offset}, direction));
    Door door = {.entry = {entry.x, entry.y, angle_of(direction)}};
    for (int i = list->first; i < doors->count; i++) {
        if (vec_distance(pose_position(doors->doors[i].entry), entry) < doors->width / 4) return;
    }
    MotionValidator *validator = &doors->context->validator;
    Segment through = {.length = doors->length};
    if (!checker_pose_is_free(&validator->checker, &validator->footprints[0], door.entry) ||
        !validator_body_path_is_free(validator, door.entry, (Path){&through, 1}))
        return;

    Door *grown = context_grow(doors->context, doors->doors, doors->count, &doors->capacity, sizeof door);
    if (!grown) return;
    doors->doors = grown;
    grown[doors->count++] = door;
    list->count++;
}

static void add_doors_at_corner(Doors *doors, DoorList *list, Vec corner) {
    PlannerContext *context = doors->context;
    double max_gap = MAX_DOOR_WIDTH * doors->width;
    EdgeCursor cursor = edges_near(&context->validator.checker.map->edges, bounds_around(corner, max_gap),
                                   context_poller(context));
    for (const Edge *edge; (edge = edges_next(&cursor)) && !context_must_stop(context, WORK_PER_EDGE);) {
        Vec opposite = vec_interpolate(edge->from, edge->to, nearest_fraction(corner, edge->from, edge->to));
        double gap = vec_distance(corner, opposite);
        if (gap < doors->width || gap > max_gap || gap == 0) continue;
        Vec across = vec_scale(vec_sub(opposite, corner), 1 / gap),
            middle = vec_interpolate(corner, opposite, 0.5);
        add_door(doors, list, middle, (Vec){-across.y, across.x});
        add_door(doors, list, middle, (Vec){across.y, -across.x});
    }
}

static DoorList doors_in_bucket(Doors *doors, int bucket) {
    DoorList *list = &doors->lists[bucket];
    if (list->is_known) return *list;
    *list = (DoorList){.first = doors->count, .is_known = true};
    const EdgeIndex *index = &doors->context->validator.checker.map->edges;
    for (int i = index->bucket_starts[bucket];
         i < index->bucket_starts[bucket + 1] && !context_is_interrupted(doors->context); i++)
        add_doors_at_corner(doors, list, index->edges[i].from);
    return *list;
}

Door *doors_nearest_unused(Doors *doors, Vec position, bool from_goal) {
    const EdgeIndex *index = &doors->context->validator.checker.map->edges;
    Vec at = vec_scale(position, index->buckets_per_metre);
    int first_column = edge_bucket(at.x - BUCKETS_AROUND, index->columns),
        last_column = edge_bucket(at.x + BUCKETS_AROUND, index->columns),
        last_row = edge_bucket(at.y + BUCKETS_AROUND, index->rows);
    int nearest = -1;
    double least = INFINITY;
    for (int row = edge_bucket(at.y - BUCKETS_AROUND, index->rows); row <= last_row; row++) {
        for (int column = first_column; column <= last_column; column++) {
            DoorList list = doors_in_bucket(doors, row * index->columns + column);
            for (int i = list.first; i < list.first + list.count; i++) {
                const Door *door = &doors->doors[i];
                if (door->is_used[from_goal]) continue;
                double distance =
                    vec_distance(position, pose_position(door_near_end(doors, door, from_goal)));
                if (distance < least) least = distance, nearest = i;
            }
        }
    }
    return nearest < 0 ? NULL : &doors->doors[nearest];
}
