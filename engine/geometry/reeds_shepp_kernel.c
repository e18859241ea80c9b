// A shape's four versions sit in the four lanes of a vector.
//
// Each formula follows the centre of the turning circle. At heading h, with e(h) pointing ahead and n(h) to
// the left, a straight of length u moves the centre by u·e(h), and a change from a left to a right turn
// moves it by -2·n(h). The moves must add up to the gap between the first and the last centre. The gap's
// length gives the middle part, its bearing the first arc, and the goal's heading the last arc.
#include "engine/geometry/reeds_shepp_kernel.h"

#include "engine/geometry/angle_simd.h"

// From the start's turning circle to the goal's.
typedef struct Gap {
    Doubles squared, length, bearing;
    Doubles tangent;       // √(length² - 4), the straight that crosses between the circles
    Doubles tangent_angle; // atan2(2, tangent)
} Gap;

typedef struct Goal {
    Doubles heading;
    Gap same;     // to the circle that turns the same way as the first
    Gap opposite; // to the one that turns the other way
} Goal;

typedef struct Solutions {
    ShapeLengths *shapes; // NULL when only the least length is wanted
    Doubles least;
} Solutions;

// A square root that treats a value within rounding of 0 as 0. Otherwise a curve whose circles just touch
// would be lost, or would gain a straight of 1e-8. A really negative value gives NaN, which marks a shape as
// impossible.
SIMD_INLINE Doubles root(Doubles squared) {
    return doubles_sqrt(doubles_or_zero(doubles_abs(squared) > 1e-13, squared));
}

// There are four gaps: left to left, right to right, left to right and right to left. They are computed in
// the four lanes of one vector. These two functions copy the right lane to each version of a shape.
SIMD_INLINE Doubles of_same(Doubles gaps) {
    return __builtin_shufflevector(gaps, gaps, 0, 1, 0, 1);
}

SIMD_INLINE Doubles of_opposite(Doubles gaps) {
    return __builtin_shufflevector(gaps, gaps, 2, 3, 2, 3);
}

SIMD_INLINE Doubles bearing_of_versions(Doubles bearing) {
    return (Doubles){0, 0, PI, PI} + (Doubles){1, 1, -1, -1} * bearing;
}

SIMD_INLINE double small_angle(double angle) {
    return fabs(angle) > 100 ? angle_wrap(angle) : angle;
}

SIMD_INLINE Goal goal_seen_from(const Pose *from, const Pose *to, double radius) {
    double start_heading = small_angle(from->heading), heading = small_angle(to->heading) - start_heading;
    Doubles directions = angles_directions(start_heading, heading);
    Vec offset = vec_scale(vec_sub(pose_position(*to), pose_position(*from)), 1 / radius);
    Vec goal = vec_unrotate(offset, (Vec){directions[0], directions[1]});

    Doubles x = goal.x + (Doubles){-1, 1, 1, -1} * directions[3];
    Doubles y = (Doubles){1, -1, 1, -1} * goal.y + ((Doubles){1, 1, -1, -1} * directions[2] - 1);
    Doubles squared = x * x + y * y, length = doubles_sqrt(squared), bearing = angles_of(x, y);
    Doubles tangent = root(squared - 4), tangent_angle = angles_of_positive(tangent, doubles_broadcast(2));
    return (Goal){
        .heading = (Doubles){1, -1, -1, 1} * heading,
        .same = {of_same(squared), of_same(length), bearing_of_versions(of_same(bearing)), of_same(tangent),
                 of_same(tangent_angle)},
        .opposite = {of_opposite(squared), of_opposite(length), bearing_of_versions(of_opposite(bearing)),
                     of_opposite(tangent), of_opposite(tangent_angle)},
    };
}

// `between` is the length of all that lies between the first arc and the last.
SIMD_INLINE void record_shape(Solutions *solutions, Shape shape, Doubles first, Doubles middle, Doubles last,
                              Doubles between) {
    first = angles_wrap(first);
    last = angles_wrap(last);
    Doubles total = doubles_abs(first) + doubles_abs(last) + between;
    solutions->least = doubles_min(total, solutions->least);
    if (!solutions->shapes) return;

    total = doubles_min(total, doubles_broadcast(INFINITY));
    memcpy(solutions->shapes[shape].first, &first, sizeof first);
    memcpy(solutions->shapes[shape].middle, &middle, sizeof middle);
    memcpy(solutions->shapes[shape].last, &last, sizeof last);
    memcpy(solutions->shapes[shape].total, &total, sizeof total);
}

// Each comment gives the gap as seen at heading t, the end of the first arc, with a straight of length u.
SIMD_INLINE void solve_shapes_with_a_straight(Solutions *solutions, const Goal *goal) {
    Gap same = goal->same, opposite = goal->opposite;
    Doubles heading = goal->heading;

    Doubles t = same.bearing, u = same.length; // (u, 0)
    record_shape(solutions, SHAPE_LSL, t, u, heading - t, u);

    t = opposite.bearing + opposite.tangent_angle, u = opposite.tangent; // (u, -2)
    record_shape(solutions, SHAPE_LSR, t, u, t - heading, u);

    t = same.bearing + same.tangent_angle + PI / 2, u = same.tangent - 2; // (-2, -2 - u)
    record_shape(solutions, SHAPE_LRqSL, t, u, heading - PI / 2 - t, doubles_abs(u) + PI / 2);

    t = same.bearing + same.tangent_angle; // (u + 2, -2)
    record_shape(solutions, SHAPE_LSRqL, t, u, heading + PI / 2 - t, doubles_abs(u) + PI / 2);

    t = opposite.bearing + PI / 2, u = opposite.length - 2; // (0, -2 - u)
    record_shape(solutions, SHAPE_LRqSR, t, u, t + (PI / 2 - heading), doubles_abs(u) + PI / 2);

    t = opposite.bearing; // (u + 2, 0)
    record_shape(solutions, SHAPE_LSLqR, t, u, t + (PI / 2 - heading), doubles_abs(u) + PI / 2);

    t = opposite.bearing + opposite.tangent_angle + PI / 2, u = opposite.tangent - 4; // (-2, -4 - u)
    record_shape(solutions, SHAPE_LRqSLqR, t, u, t - heading, doubles_abs(u) + PI);
}

// The lanes (a₀, a₁, b₀, b₁). Versions driven backwards have the same middle arcs, so two shapes can share a
// vector.
SIMD_INLINE Doubles side_by_side(Doubles a, Doubles b) {
    return __builtin_shufflevector(a, b, 0, 1, 6, 7);
}

// Each comment gives the gap for middle arcs of length u.
SIMD_INLINE void solve_shapes_of_arcs(Solutions *solutions, const Goal *goal) {
    Gap same = goal->same, opposite = goal->opposite;
    Doubles cosine = side_by_side(same.length / 4, (2 + opposite.length) / 4),
            sine = root(1 - cosine * cosine);
    Doubles arccosine =
        angles_of_positive(cosine, sine) + 0 * sine; // adding 0 * sine passes on a NaN in the sine

    Doubles u = PI - 2 * of_same(arccosine), t = same.bearing + PI - u / 2; // -4·sin(u/2)·e(t + u/2)
    record_shape(solutions, SHAPE_LRL, t, u, goal->heading - t - u, u);

    u = of_opposite(arccosine), t = opposite.bearing + PI / 2 + u; // (2 - 4·cos u)·n(t - u)
    record_shape(solutions, SHAPE_LRLR_ONE_CUSP, t, u, t - 2 * u - goal->heading, 2 * u);

    // -4·n(t) + 2·n(t + u), whose square is 20 - 16·cos u. Arcs past a quarter circle are never the shortest.
    cosine = (20 - opposite.squared) / 16, sine = root(1 - cosine * cosine) + 0 * root(cosine);
    Doubles angles = angles_of_positive(side_by_side(doubles_abs(cosine), 2 - cosine), sine) + 0 * sine;
    u = of_same(angles), t = opposite.bearing + PI / 2 + of_opposite(angles);
    record_shape(solutions, SHAPE_LRLR_TWO_CUSPS, t, u, t - goal->heading, 2 * u);
}

SIMD_INLINE int solve(const Pose *from, const Pose *to, double radius, Solutions *solutions) {
    Goal goal = goal_seen_from(from, to, radius);
    solve_shapes_with_a_straight(solutions, &goal);
    // The shapes that have only arcs cannot join circles whose centres are more than √20 radii apart.
    if (!longs_any(doubles_min(goal.same.squared, goal.opposite.squared) < 20.001)) return SHAPE_LRL;
    solve_shapes_of_arcs(solutions, &goal);
    return SHAPE_COUNT;
}

double KERNEL_DEFINE(reeds_shepp_min_length)(const Pose *from, const Pose *to, double radius) {
    Solutions solutions = {NULL, doubles_broadcast(INFINITY)};
    solve(from, to, radius, &solutions);
    return doubles_reduce_min(solutions.least);
}

int KERNEL_DEFINE(reeds_shepp_solve)(const Pose *from, const Pose *to, double radius,
                                     ShapeLengths shapes[SHAPE_COUNT]) {
    return solve(from, to, radius, &(Solutions){.shapes = shapes});
}

int KERNEL_DEFINE(reeds_shepp_find_shortest)(const ShapeLengths *shapes, int shape_count) {
    Doubles least = doubles_broadcast(INFINITY), numbers = {0, 1, 2, 3}, best = numbers;
    for (int shape = 0; shape < shape_count; shape++, numbers += (double)VERSION_COUNT) {
        Doubles total;
        memcpy(&total, shapes[shape].total, sizeof total);
        best = doubles_select(total < least, numbers, best);
        least = doubles_min(total, least);
    }
    return (int)doubles_reduce_min(doubles_select(least == doubles_reduce_min(least), best, numbers));
}
