// Takes the minimum over the nearby edges. Each edge is first transformed into the body's frame, with the
// body's centre at (0, 0).
#include "engine/world/obstacle_distance.h"

// A search for the deepest point of an edge looks at each side of a polygon about this many times.
enum { WORK_PER_DEEPEST = 16 };

static double distance_to_body(Body body, Vec point) {
    if (body.is_disc) return vec_length(point) - body.half_width;
    return vec_length(
        (Vec){max_of(fabs(point.x) - body_length(body) / 2, 0), max_of(fabs(point.y) - body.half_width, 0)});
}

// The point of an edge that is nearest to the body is one of the edge's ends, or the projection onto the edge
// of one of the body's corners or of its centre.
static NearestPoint nearest_point(Body body, Vec from, Vec to) {
    double x = body_length(body) / 2, y = body.half_width;
    const Vec points[] = {{0, 0}, from, to, {x, y}, {x, -y}, {-x, y}, {-x, -y}};
    NearestPoint nearest = {INFINITY, 0};
    for (size_t i = 0; i < (body.is_disc ? 1 : sizeof points / sizeof *points); i++) {
        double fraction = nearest_fraction(points[i], from, to);
        double distance = distance_to_body(body, vec_interpolate(from, to, fraction));
        if (distance < nearest.distance) nearest = (NearestPoint){distance, fraction};
    }
    return nearest;
}

// How much the box must shrink until one of the three axes of the separating axis test separates it from the
// edge. Positive if they overlap.
static double box_overlap(Body box, Vec from, Vec to) {
    Vec middle = vec_interpolate(from, to, 0.5), half = {fabs(to.x - middle.x), fabs(to.y - middle.y)};
    double x = body_length(box) / 2, y = box.half_width;
    double overlap = min_of(x + half.x - fabs(middle.x), y + half.y - fabs(middle.y));
    if (half.x + half.y == 0) return overlap;
    return min_of(overlap, (x * half.y + y * half.x - fabs(vec_cross(middle, vec_sub(to, middle)))) /
                               (half.x + half.y));
}

// The edge is in the frame of the pose.
static NearestPoint nearest_to_outline(const Outline *outline, Vec from, Vec to, int *work) {
    NearestPoint nearest = polygon_nearest_to_segment(outline->vertices, outline->count, from, to);
    *work += outline->count;
    if (nearest.distance > 0 && polygon_depth_at(outline->vertices, outline->count, from) <= 0)
        return nearest;
    NearestPoint deepest = polygon_deepest_of_segment(outline->vertices, outline->count, from, to);
    *work += WORK_PER_DEEPEST * outline->count;
    return deepest.distance < 0 ? deepest : nearest;
}

Obstacle obstacle_at(const World *world, Vec point) {
    if (!world_is_grid(world)) {
        int polygon = world_polygon_at(world, point);
        return (Obstacle){.id = polygon < 0 ? OBSTACLE_WALL : polygon};
    }
    Cell cell = grid_cell_at(&world->grid, point);
    return (Obstacle){grid_contains(&world->grid, cell) ? OBSTACLE_CELLS : OBSTACLE_WALL, cell};
}

// In a grid, the blocked cell is on the left of its edge, so look half a cell to the left.
Obstacle obstacle_of_edge(const World *world, const Edge *edge, double fraction) {
    if (edge->obstacle != OBSTACLE_CELLS) return (Obstacle){.id = edge->obstacle};
    Vec along = vec_sub(edge->to, edge->from),
        point = vec_interpolate(edge->from, edge->to, clamp(fraction, 1e-6, 1 - 1e-6));
    return obstacle_at(world, vec_add(point, vec_scale((Vec){-along.y, along.x},
                                                       world->grid.cell_size / 2 / vec_length(along))));
}

static ObstacleDistance distance_without_padding(CollisionChecker *checker, Body body, Pose pose,
                                                 double within) {
    const CollisionMap *map = checker->map;
    Vec facing = angle_direction(pose.heading), offset = {body_centre_offset(body), 0};
    Vec centre = vec_add(pose_position(pose), vec_scale(facing, offset.x)),
        inside = body.outline ? vec_add(pose_position(pose), vec_rotate(body.outline->inner.centre, facing))
                              : centre;
    bool surely_outside =
        distance_field_at(&map->distance_field, inside) > DISTANCE_FIELD_ERROR * map->distance_field.spacing;
    int work = surely_outside ? 0 : map->world->vertex_count;
    if (poll_stop(&checker->poller, work)) return (ObstacleDistance){.distance = within};
    if (!surely_outside && body.half_width > 0 && world_is_blocked_at(map->world, inside)) {
        return (ObstacleDistance){-body_inner_radius(body), obstacle_at(map->world, inside), work};
    }

    ObstacleDistance result = {.distance = within, .work = work};
    EdgeCursor cursor =
        edges_near(&map->edges, bounds_around(centre, body_length(body) / 2 + body.half_width + within),
                   &checker->poller);
    for (const Edge *edge; (edge = edges_next(&cursor)); result.work++) {
        Vec from = vec_unrotate(vec_sub(edge->from, centre), facing),
            to = vec_unrotate(vec_sub(edge->to, centre), facing);
        double overlap = body.is_disc ? -INFINITY : box_overlap(body, from, to);
        // -overlap is a lower bound on the distance, and cheaper to compute.
        if (!body.is_disc && -overlap >= result.distance) continue;
        NearestPoint nearest;
        if (body.outline) {
            int before = result.work;
            nearest =
                nearest_to_outline(body.outline, vec_add(from, offset), vec_add(to, offset), &result.work);
            if (poll_stop(&checker->poller, result.work - before)) break;
        } else {
            nearest = nearest_point(body, from, to);
            if (overlap > 0) nearest.distance = -overlap;
        }
        if (nearest.distance < result.distance)
            result = (ObstacleDistance){nearest.distance,
                                        obstacle_of_edge(map->world, edge, nearest.fraction), result.work};
    }
    return result;
}

ObstacleDistance obstacle_distance(CollisionChecker *checker, Body body, Pose pose, double within) {
    double padding = body.padding;
    if (padding == 0) return distance_without_padding(checker, body, pose, within);
    body.padding = 0;
    ObstacleDistance result = distance_without_padding(checker, body, pose, within + padding);
    result.distance = result.distance < within + padding ? result.distance - padding : within;
    return result;
}
