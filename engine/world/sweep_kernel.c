// Along an arc a body turns rigidly about the arc's centre. So its first contact is one of its corners
// crossing an edge or, seen from the body, an obstacle's corner crossing one of its sides.
//
// Everything is seen from the start pose. With turn w and length l, a point p sets off with velocity
// v = (l - w·p.y, w·p.x). Once a fraction f of the stretch is done, write u = tan(f·w/2) / (w/2). Then
//
//     p(u) = p + (u·v + u²·(w/2)·J·v) / (1 + u²·(w/2)²),      J being a quarter turn,
//
// so meeting a line or a circle is a quadratic in u. It names no centre and no radius, and so it holds
// for straights, for arcs that are all but straight, and for turns in place alike.
#include "engine/world/sweep_kernel.h"

#include "engine/support/simd.h"

// Rounding must not let a point slip between two edges, or past a contact at the very start.
#define SLACK 1e-10
#define HULL_MARGIN 1e-8

typedef struct Sweep {
    double length, turn;
    double end; // u at the end of the stretch
} Sweep;

// Four points and their velocities.
typedef struct Movers {
    Doubles x, y, speed_x, speed_y;
} Movers;

// Four lines n·p = offset, of which the part with t·p from `low` to `high` counts; t is n turned left.
typedef struct Fences {
    Doubles normal_x, normal_y, offset, low, high;
} Fences;

typedef struct Roots {
    Doubles first, second; // not numbers where there are none
} Roots;

// Of a·u² + b·u + c, in the form that loses no digits when a is small.
SIMD_INLINE Roots roots_of(Doubles a, Doubles b, Doubles c) {
    Doubles q = -0.5 * (b + doubles_flip_sign(doubles_sqrt(b * b - 4 * a * c), (Longs)b));
    return (Roots){c / q, q / a};
}

SIMD_INLINE Doubles if_in_time(const Sweep *sweep, Doubles u, Longs also) {
    return doubles_select((u >= -SLACK) & (u <= sweep->end) & also, u, doubles_broadcast(INFINITY));
}

SIMD_INLINE Movers movers_at(Doubles x, Doubles y, double length, double turn) {
    return (Movers){x, y, length - turn * y, turn * x};
}

// For each lane, the least u at which the point crosses the fence, or infinity.
SIMD_INLINE Doubles cross_fences(const Sweep *sweep, double turn, Movers points, Fences fences) {
    double half = turn / 2;
    Doubles gap = fences.normal_x * points.x + fences.normal_y * points.y - fences.offset;
    Doubles place = fences.normal_x * points.y - fences.normal_y * points.x;
    Doubles closing = fences.normal_x * points.speed_x + fences.normal_y * points.speed_y;
    Doubles sliding = fences.normal_x * points.speed_y - fences.normal_y * points.speed_x;
    Roots roots = roots_of(half * (half * gap - sliding), closing, gap);

    Doubles earliest = doubles_broadcast(INFINITY), below = fences.low - place, above = fences.high - place;
    for (int i = 0; i < 2; i++) {
        Doubles u = i ? roots.second : roots.first, tangent = u * half;
        Doubles slid = u * (sliding + tangent * closing), divisor = 1 + tangent * tangent;
        earliest = doubles_min(earliest,
                               if_in_time(sweep, u, (slid >= below * divisor) & (slid <= above * divisor)));
    }
    return earliest;
}

// The edge in all four lanes. Its normal keeps the edge's length, which saves a square root.
SIMD_INLINE Fences fences_along(Vec from, Vec to) {
    Vec along = vec_sub(to, from), normal = {along.y, -along.x};
    double slack = SLACK * (fabs(along.x) + fabs(along.y));
    return (Fences){doubles_broadcast(normal.x), doubles_broadcast(normal.y),
                    doubles_broadcast(vec_dot(normal, from)), doubles_broadcast(vec_dot(along, from) - slack),
                    doubles_broadcast(vec_dot(along, to) + slack)};
}

SIMD_INLINE Movers corners_of(const Sweep *sweep, const Body *box) {
    return movers_at((Doubles){box->front, box->front, -box->rear, -box->rear},
                     (Doubles){1, -1, 1, -1} * box->half_width, sweep->length, sweep->turn);
}

SIMD_INLINE Doubles box_meets_edge(const Sweep *sweep, const Body *box, Vec from, Vec to) {
    double front = box->front, rear = box->rear, side = box->half_width;
    Movers vertex =
        movers_at(doubles_broadcast(from.x), doubles_broadcast(from.y), -sweep->length, -sweep->turn);
    Fences sides = {{1, -1, 0, 0},
                    {0, 0, 1, -1},
                    {front, rear, side, side},
                    (Doubles){-side, -side, -front, -rear} - SLACK,
                    (Doubles){side, side, rear, front} + SLACK};
    return doubles_min(cross_fences(sweep, sweep->turn, corners_of(sweep, box), fences_along(from, to)),
                       cross_fences(sweep, -sweep->turn, vertex, sides));
}

// A disc meets an edge when its centre crosses a fence one radius to either side, or comes within one
// radius of the corner. For the corner c, |p(u) - c|² = r² works out as the quadratic below.
SIMD_INLINE Doubles disc_meets_edge(const Sweep *sweep, double radius, Vec from, Vec to) {
    Fences fences = fences_along(from, to);
    fences.offset += (Doubles){1, -1, 1, -1} * (radius * vec_distance(from, to));
    Doubles at_side = cross_fences(
        sweep, sweep->turn, movers_at(doubles_broadcast(0), doubles_broadcast(0), sweep->length, sweep->turn),
        fences);

    double c = vec_dot(from, from) - radius * radius, length = sweep->length, turn = sweep->turn;
    double a = c * turn * turn / 4 - turn * length * from.y + length * length;
    Roots roots =
        roots_of(doubles_broadcast(a), doubles_broadcast(-2 * length * from.x), doubles_broadcast(c));
    Doubles u = __builtin_shufflevector(roots.first, roots.second, 0, 1, 4, 5);
    return doubles_min(at_side, if_in_time(sweep, u, ~(Longs){0}));
}

// A corner's arc lies in the triangle of its two ends and the point where their tangents meet. So the body
// stays within the convex hull of twelve points, and most edges can be ruled out without a root.
typedef struct Hull {
    Doubles x[3], y[3];
    Bounds bounds;
} Hull;

SIMD_INLINE double least_of(Doubles a, Doubles b, Doubles c) {
    return doubles_reduce_min(doubles_min(a, doubles_min(b, c))) - HULL_MARGIN;
}

SIMD_INLINE Hull hull_of(const Sweep *sweep, const Body *body) {
    Movers corners = corners_of(sweep, body);
    double tangent = sweep->end * sweep->turn / 2, scale = sweep->end / (1 + tangent * tangent);
    Doubles x0 = corners.x, x1 = x0 + sweep->end / 2 * corners.speed_x;
    Doubles y0 = corners.y, y1 = y0 + sweep->end / 2 * corners.speed_y;
    Doubles x2 = x0 + scale * (corners.speed_x - tangent * corners.speed_y);
    Doubles y2 = y0 + scale * (corners.speed_y + tangent * corners.speed_x);
    return (Hull){
        {x0, x1, x2},
        {y0, y1, y2},
        {{least_of(x0, x1, x2), least_of(y0, y1, y2)}, {-least_of(-x0, -x1, -x2), -least_of(-y0, -y1, -y2)}}};
}

SIMD_INLINE bool hull_may_meet(const Hull *hull, Vec from, Vec to) {
    if (!edge_meets_bounds(&(Edge){from, to, 0}, hull->bounds)) return false;
    Vec along = vec_sub(to, from);
    Doubles a = along.x * hull->y[0] - along.y * hull->x[0], b = along.x * hull->y[1] - along.y * hull->x[1],
            c = along.x * hull->y[2] - along.y * hull->x[2];
    double line = vec_cross(along, from), margin = HULL_MARGIN * (fabs(along.x) + fabs(along.y));
    return longs_any(doubles_min(a, doubles_min(b, c)) <= line + margin) &
           longs_any(doubles_max(a, doubles_max(b, c)) >= line - margin);
}

static Sweep sweep_of(const Stretch *stretch) {
    double half = stretch->turn / 2;
    if (fabs(half) < 1e-8) return (Sweep){stretch->length, stretch->turn, 1};
    Vec direction = angle_direction(half);
    return (Sweep){stretch->length, stretch->turn, direction.y / (direction.x * half)};
}

static double fraction_at(const Sweep *sweep, double u) {
    double half = sweep->turn / 2;
    return clamp(fabs(half) < 1e-8 ? u : angle_of((Vec){1, u * half}) / half, 0, 1);
}

bool KERNEL_DEFINE(sweep_meets_edge)(EdgeCursor *cursor, const Body *body, const Stretch *stretch,
                                     Contact *first) {
    const Edge *edge = edges_next(cursor), *hit = NULL;
    if (!edge) return false;

    Sweep sweep = sweep_of(stretch);
    Hull hull = hull_of(&sweep, body);
    for (; edge; edge = edges_next(cursor)) {
        Vec from = vec_unrotate(vec_sub(edge->from, stretch->position), stretch->facing);
        Vec to = vec_unrotate(vec_sub(edge->to, stretch->position), stretch->facing);
        if (!hull_may_meet(&hull, from, to)) continue;
        Doubles u = body->is_disc ? disc_meets_edge(&sweep, body->half_width, from, to)
                                  : box_meets_edge(&sweep, body, from, to);
        if (!longs_any(u < INFINITY)) continue;
        if (!first) return true;
        sweep.end = doubles_reduce_min(u); // from here on, only an earlier contact counts
        hit = edge;
    }
    if (hit) *first = (Contact){CONTACT_OBSTACLE, fraction_at(&sweep, sweep.end), hit, 0};
    return hit != NULL;
}
