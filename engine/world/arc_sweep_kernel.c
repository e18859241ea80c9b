// The exact phase of checking an arc: continuous collision detection between a moving body and edges.
//
// Along an arc, the body rotates rigidly about the arc's centre. So the first contact is either a corner of
// the body crossing an edge, or a corner of an obstacle crossing a side of the body. The second case is the
// first one with the motion reversed. Both ask when a moving point crosses a line segment.
//
// All coordinates are in the frame of the start pose. For an arc with turn w and length l, a point p starts
// with the velocity v = (l - w·p.y, w·p.x). After a fraction f of the arc, let u = tan(f·w/2) / (w/2). Then
//
//     p(u) = p + (u·v + u²·(w/2)·J·v) / (1 + u²·(w/2)²),      where J rotates by 90° to the left.
//
// So the time at which p meets a line or a circle is a root of a quadratic in u. The formula uses neither the
// centre nor the radius. It therefore also works for straight lines, nearly straight arcs and turns in place.
//
// A body with a margin is all the points within a radius r of a polygon. Then each line moves out by r, and
// there is a third kind of contact: a corner of the body comes within r of a corner of an obstacle.
#include "engine/world/arc_kernels.h"

#include "engine/support/simd.h"

// Tolerances, so that rounding cannot let a point pass between two edges, or hide a contact at the very
// start.
#define EPSILON 1e-10
#define HULL_MARGIN 1e-8

typedef struct Sweep {
    double length, turn;
    double end; // u at the end of the arc
} Sweep;

// Four points and their velocities.
typedef struct MovingPoints {
    Doubles x, y, velocity_x, velocity_y;
} MovingPoints;

// Four line segments. Each is the part of the line n·p = offset where t·p is from `low` to `high`. n is the
// normal, and the tangent t is n rotated to the left.
typedef struct LineSegments {
    Doubles normal_x, normal_y, offset, low, high;
} LineSegments;

typedef struct Roots {
    Doubles first, second; // NaN where there is no root
} Roots;

// The roots of a·u² + b·u + c. Unlike the school formula, this form stays precise when a is small.
SIMD_INLINE Roots roots_of(Doubles a, Doubles b, Doubles c) {
    Doubles q = -0.5 * (b + doubles_flip_sign(doubles_sqrt(b * b - 4 * a * c), (Longs)b));
    return (Roots){c / q, q / a};
}

// u in the lanes where it lies on the arc and the condition holds, and infinity in the others.
SIMD_INLINE Doubles u_if_on_arc(const Sweep *sweep, Doubles u, Longs condition) {
    return doubles_select((u >= -EPSILON) & (u <= sweep->end) & condition, u, doubles_broadcast(INFINITY));
}

SIMD_INLINE MovingPoints moving_points(Doubles x, Doubles y, double length, double turn) {
    return (MovingPoints){x, y, length - turn * y, turn * x};
}

// In each lane, the smallest u at which the point crosses the line segment, or infinity if it never does.
SIMD_INLINE Doubles first_crossing(const Sweep *sweep, double turn, MovingPoints points, LineSegments lines) {
    double half = turn / 2;
    Doubles normal_offset = lines.normal_x * points.x + lines.normal_y * points.y - lines.offset;
    Doubles tangent_offset = lines.normal_x * points.y - lines.normal_y * points.x;
    Doubles normal_speed = lines.normal_x * points.velocity_x + lines.normal_y * points.velocity_y;
    Doubles tangent_speed = lines.normal_x * points.velocity_y - lines.normal_y * points.velocity_x;
    Roots roots = roots_of(half * (half * normal_offset - tangent_speed), normal_speed, normal_offset);

    // A root is a crossing of the infinite line. It counts only if it lies between the segment's ends.
    Doubles earliest = doubles_broadcast(INFINITY), below = lines.low - tangent_offset,
            above = lines.high - tangent_offset;
    for (int i = 0; i < 2; i++) {
        Doubles u = i ? roots.second : roots.first, tangent = u * half;
        Doubles tangent_travel = u * (tangent_speed + tangent * normal_speed),
                divisor = 1 + tangent * tangent;
        earliest = doubles_min(
            earliest,
            u_if_on_arc(sweep, u, (tangent_travel >= below * divisor) & (tangent_travel <= above * divisor)));
    }
    return earliest;
}

// The same edge in all four lanes. The normal is as long as the edge, not of length 1, which saves a square
// root.
SIMD_INLINE LineSegments lines_of_edge(Vec from, Vec to) {
    Vec along = vec_sub(to, from), normal = {along.y, -along.x};
    double tolerance = EPSILON * (fabs(along.x) + fabs(along.y));
    return (LineSegments){doubles_broadcast(normal.x), doubles_broadcast(normal.y),
                          doubles_broadcast(vec_dot(normal, from)),
                          doubles_broadcast(vec_dot(along, from) - tolerance),
                          doubles_broadcast(vec_dot(along, to) + tolerance)};
}

SIMD_INLINE MovingPoints corners_of(const Sweep *sweep, const Body *box) {
    return moving_points((Doubles){box->front, box->front, -box->rear, -box->rear},
                         (Doubles){1, -1, 1, -1} * box->half_width, sweep->length, sweep->turn);
}

// Tests the box's four corners against the edge, and the edge's first end against the box's four sides. The
// other end is the first end of another edge.
SIMD_INLINE Doubles box_hits_edge(const Sweep *sweep, const Body *box, Vec from, Vec to) {
    double front = box->front, rear = box->rear, side = box->half_width;
    MovingPoints vertex =
        moving_points(doubles_broadcast(from.x), doubles_broadcast(from.y), -sweep->length, -sweep->turn);
    LineSegments sides = {{1, -1, 0, 0},
                          {0, 0, 1, -1},
                          {front, rear, side, side},
                          (Doubles){-side, -side, -front, -rear} - EPSILON,
                          (Doubles){side, side, rear, front} + EPSILON};
    return doubles_min(first_crossing(sweep, sweep->turn, corners_of(sweep, box), lines_of_edge(from, to)),
                       first_crossing(sweep, -sweep->turn, vertex, sides));
}

// A disc hits an edge when its centre crosses a parallel segment one radius away on either side, or comes
// within one radius of the edge's first end. For that end, |p(u) - from|² = r² gives the quadratic below.
SIMD_INLINE Doubles disc_hits_edge(const Sweep *sweep, double radius, Vec from, Vec to) {
    LineSegments lines = lines_of_edge(from, to);
    lines.offset += (Doubles){1, -1, 1, -1} * (radius * vec_distance(from, to));
    Doubles at_side = first_crossing(
        sweep, sweep->turn,
        moving_points(doubles_broadcast(0), doubles_broadcast(0), sweep->length, sweep->turn), lines);

    double c = vec_dot(from, from) - radius * radius, length = sweep->length, turn = sweep->turn;
    double a = c * turn * turn / 4 - turn * length * from.y + length * length;
    Roots roots =
        roots_of(doubles_broadcast(a), doubles_broadcast(-2 * length * from.x), doubles_broadcast(c));
    Doubles u = __builtin_shufflevector(roots.first, roots.second, 0, 1, 4, 5);
    return doubles_min(at_side, u_if_on_arc(sweep, u, ~(Longs){0}));
}

// Four vertices of a polygon, and the side that leads from each to the next, moved out by the radius.
typedef struct FourVertices {
    MovingPoints vertices;
    LineSegments sides;
} FourVertices;

// Fills up the last four by starting over. A side of length 0 gets a normal of NaN, and so is never crossed.
SIMD_INLINE FourVertices four_vertices(const Sweep *sweep, const RoundedPolygon *polygon, int first) {
    Doubles x = {0}, y = {0}, next_x = {0}, next_y = {0};
    for (int lane = 0, i = first; lane < 4; lane++) {
        x[lane] = polygon->vertices[i].x, y[lane] = polygon->vertices[i].y;
        i = i + 1 < polygon->count ? i + 1 : 0;
        next_x[lane] = polygon->vertices[i].x, next_y[lane] = polygon->vertices[i].y;
    }
    Doubles along_x = next_x - x, along_y = next_y - y;
    Doubles length = doubles_sqrt(along_x * along_x + along_y * along_y);
    Doubles normal_x = along_y / length, normal_y = -along_x / length, low = normal_x * y - normal_y * x;
    return (FourVertices){moving_points(x, y, sweep->length, sweep->turn),
                          {normal_x, normal_y, normal_x * x + normal_y * y + polygon->radius, low - EPSILON,
                           low + length + EPSILON}};
}

// The smallest u at which each point comes within the radius of the centre: |p(u) - centre|² = r².
SIMD_INLINE Doubles first_approach(const Sweep *sweep, MovingPoints points, Vec centre, double radius) {
    double half = sweep->turn / 2;
    Doubles x = points.x - centre.x, y = points.y - centre.y, vx = points.velocity_x, vy = points.velocity_y;
    Doubles c = x * x + y * y - radius * radius;
    Roots roots =
        roots_of(half * (half * c + 2 * (y * vx - x * vy)) + vx * vx + vy * vy, 2 * (x * vx + y * vy), c);
    return doubles_min(u_if_on_arc(sweep, roots.first, ~(Longs){0}),
                       u_if_on_arc(sweep, roots.second, ~(Longs){0}));
}

// All three kinds of contact, for four vertices and their sides.
SIMD_INLINE Doubles vertices_hit_edge(const Sweep *sweep, const FourVertices *four, double radius, Vec from,
                                      Vec to) {
    MovingPoints corner =
        moving_points(doubles_broadcast(from.x), doubles_broadcast(from.y), -sweep->length, -sweep->turn);
    LineSegments left = lines_of_edge(from, to), right = left;
    double offset = radius * vec_distance(from, to);
    left.offset -= offset;
    right.offset += offset;
    Doubles u = doubles_min(first_crossing(sweep, -sweep->turn, corner, four->sides),
                            first_crossing(sweep, sweep->turn, four->vertices, left));
    if (radius == 0) return u;
    return doubles_min(u, doubles_min(first_crossing(sweep, sweep->turn, four->vertices, right),
                                      first_approach(sweep, four->vertices, from, radius)));
}

// The arc of a corner lies in the triangle made by its two ends and the point where their tangents meet. So
// the body stays inside the convex hull of 4 × 3 points. Most edges miss that hull, and need no roots.
typedef struct Hull {
    Doubles x[3], y[3];
    Bounds bounds;
} Hull;

SIMD_INLINE double lower_bound(Doubles a, Doubles b, Doubles c) {
    return doubles_reduce_min(doubles_min(a, doubles_min(b, c))) - HULL_MARGIN;
}

SIMD_INLINE Hull hull_of(const Sweep *sweep, const Body *body) {
    MovingPoints corners = corners_of(sweep, body);
    double tangent = sweep->end * sweep->turn / 2, scale = sweep->end / (1 + tangent * tangent);
    Doubles x0 = corners.x, x1 = x0 + sweep->end / 2 * corners.velocity_x;
    Doubles y0 = corners.y, y1 = y0 + sweep->end / 2 * corners.velocity_y;
    Doubles x2 = x0 + scale * (corners.velocity_x - tangent * corners.velocity_y);
    Doubles y2 = y0 + scale * (corners.velocity_y + tangent * corners.velocity_x);
    return (Hull){{x0, x1, x2},
                  {y0, y1, y2},
                  {{lower_bound(x0, x1, x2), lower_bound(y0, y1, y2)},
                   {-lower_bound(-x0, -x1, -x2), -lower_bound(-y0, -y1, -y2)}}};
}

// False if the bounding boxes are apart, or if all twelve points are on one side of the edge's line.
SIMD_INLINE bool hull_may_overlap(const Hull *hull, Vec from, Vec to) {
    if (!edge_overlaps_bounds(&(Edge){from, to, 0}, hull->bounds)) return false;
    Vec along = vec_sub(to, from);
    Doubles a = along.x * hull->y[0] - along.y * hull->x[0], b = along.x * hull->y[1] - along.y * hull->x[1],
            c = along.x * hull->y[2] - along.y * hull->x[2];
    double line = vec_cross(along, from), margin = HULL_MARGIN * (fabs(along.x) + fabs(along.y));
    return longs_any(doubles_min(a, doubles_min(b, c)) <= line + margin) &
           longs_any(doubles_max(a, doubles_max(b, c)) >= line - margin);
}

static Sweep sweep_of(const Arc *arc) {
    double half = arc->turn / 2;
    if (fabs(half) < 1e-8) return (Sweep){arc->length, arc->turn, 1};
    Vec direction = angle_direction(half);
    return (Sweep){arc->length, arc->turn, direction.y / (direction.x * half)};
}

// Converts u back to the fraction f of the arc.
static double fraction_at(const Sweep *sweep, double u) {
    double half = sweep->turn / 2;
    return clamp(fabs(half) < 1e-8 ? u : angle_of((Vec){1, u * half}) / half, 0, 1);
}

// The same as arc_hits_edge, for a body that is not plain. `edge` is the cursor's first.
static __attribute__((noinline)) bool polygon_hits_edge(EdgeCursor *cursor, const Edge *edge,
                                                        const Body *body, const Arc *arc, Contact *first) {
    Sweep sweep = sweep_of(arc);
    double padding = max_of(body->padding, 0);
    Hull hull = hull_of(&sweep, &(Body){body->rear + padding, body->front + padding,
                                        body->half_width + padding, .is_disc = false});
    RoundedPolygon polygon;
    FourVertices groups[OUTLINE_MAX_VERTICES / 4];
    int group_count = 0;
    const Edge *hit = NULL;
    for (; edge; edge = edges_next(cursor)) {
        Vec from = vec_unrotate(vec_sub(edge->from, arc->position), arc->facing);
        Vec to = vec_unrotate(vec_sub(edge->to, arc->position), arc->facing);
        if (!hull_may_overlap(&hull, from, to)) continue;
        if (group_count == 0) {
            body_as_polygon(*body, &polygon);
            for (int i = 0; i < polygon.count; i += 4)
                groups[group_count++] = four_vertices(&sweep, &polygon, i);
        }
        if (poll_stop(cursor->poller, polygon.count)) break;
        for (int i = 0; i < group_count; i++) {
            Doubles u = vertices_hit_edge(&sweep, &groups[i], polygon.radius, from, to);
            if (!longs_any(u < INFINITY)) continue;
            if (!first) return true;
            sweep.end = doubles_reduce_min(u);
            hit = edge;
        }
    }
    if (hit) *first = (Contact){CONTACT_OBSTACLE, fraction_at(&sweep, sweep.end), hit, 0};
    return hit != NULL;
}

bool KERNEL_DEFINE(arc_hits_edge)(EdgeCursor *cursor, const Body *body, const Arc *arc, Contact *first) {
    const Edge *edge = edges_next(cursor), *hit = NULL;
    if (!edge) return false;
    if (!body_is_plain(*body)) return polygon_hits_edge(cursor, edge, body, arc, first);

    Sweep sweep = sweep_of(arc);
    Hull hull = hull_of(&sweep, body);
    for (; edge; edge = edges_next(cursor)) {
        Vec from = vec_unrotate(vec_sub(edge->from, arc->position), arc->facing);
        Vec to = vec_unrotate(vec_sub(edge->to, arc->position), arc->facing);
        if (!hull_may_overlap(&hull, from, to)) continue;
        Doubles u = body->is_disc ? disc_hits_edge(&sweep, body->half_width, from, to)
                                  : box_hits_edge(&sweep, body, from, to);
        if (!longs_any(u < INFINITY)) continue;
        if (!first) return true;
        sweep.end = doubles_reduce_min(u); // from now on, only an earlier contact counts
        hit = edge;
    }
    if (hit) *first = (Contact){CONTACT_OBSTACLE, fraction_at(&sweep, sweep.end), hit, 0};
    return hit != NULL;
}
