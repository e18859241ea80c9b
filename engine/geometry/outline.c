#include "engine/geometry/outline.h"

#include <stdlib.h>
#include <string.h>

enum { SEARCH_STEPS = 24 };

// Polygons

double polygon_depth_at(const Vec *vertices, int count, Vec point) {
    double squared = INFINITY;
    bool is_inside = false;
    Vec a = vertices[count - 1];
    for (int i = 0; i < count; a = vertices[i++]) {
        Vec b = vertices[i], gap = vec_sub(point, vec_interpolate(a, b, nearest_fraction(point, a, b)));
        squared = min_of(squared, vec_dot(gap, gap));
        // Count the sides that cross the horizontal line to the right of the point.
        if ((a.y > point.y) != (b.y > point.y))
            is_inside ^= (vec_cross(vec_sub(b, a), vec_sub(point, a)) > 0) == (b.y > a.y);
    }
    return is_inside ? sqrt(squared) : -sqrt(squared);
}

// Where the line through `from` and `to` crosses the side from a to b: 0 at `from`, and 1 at `to`. NAN if it
// does not.
static double crossing_of(Vec from, Vec to, Vec a, Vec b) {
    Vec along = vec_sub(to, from);
    double left_a = vec_cross(along, vec_sub(a, from)), left_b = vec_cross(along, vec_sub(b, from));
    if ((left_a > 0) == (left_b > 0)) return NAN;
    Vec point = vec_interpolate(a, b, left_a / (left_a - left_b));
    return vec_dot(vec_sub(point, from), along) / vec_dot(along, along);
}

static void keep_nearer(NearestPoint *nearest, double distance, double fraction) {
    if (distance < nearest->distance) *nearest = (NearestPoint){distance, fraction};
}

// Two segments that do not cross are nearest at an end of one of them.
NearestPoint polygon_nearest_to_segment(const Vec *vertices, int count, Vec from, Vec to) {
    NearestPoint nearest = {INFINITY, 0};
    Vec a = vertices[count - 1];
    for (int i = 0; i < count; a = vertices[i++]) {
        Vec b = vertices[i];
        double crossing = crossing_of(from, to, a, b), fraction = nearest_fraction(b, from, to);
        if (crossing >= 0 && crossing <= 1) return (NearestPoint){0, crossing};
        keep_nearer(&nearest, vec_distance(b, vec_interpolate(from, to, fraction)), fraction);
        keep_nearer(&nearest, distance_to_line_segment(from, a, b), 0);
        keep_nearer(&nearest, distance_to_line_segment(to, a, b), 1);
    }
    return nearest;
}

// The sides cut the segment into pieces. A ternary search finds the deepest point of each piece inside.
NearestPoint polygon_deepest_of_segment(const Vec *vertices, int count, Vec from, Vec to) {
    double cuts[OUTLINE_MAX_VERTICES + 2] = {0, 1};
    size_t cut_count = 2;
    for (int i = 0; i < count; i++) {
        double crossing = crossing_of(from, to, vertices[i], vertices[(i + 1) % count]);
        if (crossing > 0 && crossing < 1) cuts[cut_count++] = crossing;
    }
    qsort(cuts, cut_count, sizeof *cuts, compare_doubles);

    NearestPoint deepest = {0, 0};
    for (size_t i = 0; i + 1 < cut_count; i++) {
        double low = cuts[i], high = cuts[i + 1];
        if (polygon_depth_at(vertices, count, vec_interpolate(from, to, (low + high) / 2)) <= 0) continue;
        for (int step = 0; step < SEARCH_STEPS; step++) {
            double early = low + (high - low) / 3, late = high - (high - low) / 3;
            double at_early = polygon_depth_at(vertices, count, vec_interpolate(from, to, early)),
                   at_late = polygon_depth_at(vertices, count, vec_interpolate(from, to, late));
            keep_nearer(&deepest, -at_early, early);
            keep_nearer(&deepest, -at_late, late);
            *(at_early < at_late ? &low : &high) = at_early < at_late ? early : late;
        }
    }
    return deepest;
}

// Making an outline

static Vec vertex_at(const Outline *outline, int i) {
    return outline->vertices[(i + outline->count) % outline->count];
}

static bool lies_on_one_line(const Outline *outline) {
    Vec first = outline->vertices[0], along = vec_sub(outline->vertices[1], first);
    for (int i = 2; i < outline->count; i++) {
        if (fabs(vec_cross(along, vec_sub(outline->vertices[i], first))) >
            OUTLINE_MIN_GAP * vec_length(along))
            return false;
    }
    return true;
}

// Neighbours share a vertex. They touch only if one folds back onto the other.
static bool sides_touch(const Outline *outline, int first, int second) {
    Vec a = vertex_at(outline, first), b = vertex_at(outline, first + 1);
    Vec c = vertex_at(outline, second), d = vertex_at(outline, second + 1);
    double gap = second == first + 1
                     ? min_of(distance_to_line_segment(a, c, d), distance_to_line_segment(d, a, b))
                 : second == first + outline->count - 1
                     ? min_of(distance_to_line_segment(b, c, d), distance_to_line_segment(c, a, b))
                     : polygon_nearest_to_segment((Vec[]){a, b}, 2, c, d).distance;
    return gap < OUTLINE_MIN_GAP;
}

static OutlineFlaw find_flaw(const Outline *outline) {
    for (int i = 0; i < outline->count; i++) {
        if (vec_distance(vertex_at(outline, i), vertex_at(outline, i + 1)) < OUTLINE_MIN_GAP)
            return (OutlineFlaw){OUTLINE_SHORT_SIDE, .first = i};
    }
    if (lies_on_one_line(outline)) return (OutlineFlaw){.status = OUTLINE_FLAT};
    for (int i = 0; i < outline->count; i++) {
        for (int j = i + 1; j < outline->count; j++) {
            if (sides_touch(outline, i, j)) return (OutlineFlaw){OUTLINE_CROSSES, i, j};
        }
    }
    return (OutlineFlaw){.status = OUTLINE_OK};
}

static Vec inward_normal(const Outline *outline, int side) {
    Vec along = vec_sub(vertex_at(outline, side + 1), vertex_at(outline, side));
    return vec_scale((Vec){-along.y, along.x}, (outline->is_clockwise ? -1 : 1) / vec_length(along));
}

// How far it is from a point of the outline to the side that lies opposite, in a direction of length 1.
static double distance_across(const Outline *outline, Vec point, Vec direction) {
    double least = INFINITY;
    for (int i = 0; i < outline->count; i++) {
        double distance =
            crossing_of(point, vec_add(point, direction), vertex_at(outline, i), vertex_at(outline, i + 1));
        if (distance > OUTLINE_MIN_GAP / 2) least = min_of(least, distance);
    }
    return least;
}

// Returns whether the disc at this centre is larger by more than the factor, and so was kept.
static bool keep_larger_disc(Outline *outline, Vec centre, double factor) {
    double radius = polygon_depth_at(outline->vertices, outline->count, centre);
    if (!(radius > factor * outline->inner.radius)) return false;
    outline->inner = (Disc){centre, radius};
    return true;
}

// Tries the pose and the middle of the way across from each side, and then climbs from the best of them. The
// pose wins a near tie, because a disc there does not move when the vehicle turns in place.
static void find_inner_disc(Outline *outline) {
    const double factor = 1.01;
    keep_larger_disc(outline, (Vec){0, 0}, factor);
    for (int i = 0; i < outline->count; i++) {
        Vec middle = vec_interpolate(vertex_at(outline, i), vertex_at(outline, i + 1), 0.5),
            normal = inward_normal(outline, i);
        double across = distance_across(outline, middle, normal);
        if (isfinite(across))
            keep_larger_disc(outline, vec_add(middle, vec_scale(normal, across / 2)), factor);
    }
    const Vec moves[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}};
    double step = outline->inner.radius;
    for (int round = 0; round < SEARCH_STEPS; round++) {
        bool has_moved = false;
        for (size_t i = 0; i < sizeof moves / sizeof *moves; i++)
            has_moved |=
                keep_larger_disc(outline, vec_add(outline->inner.centre, vec_scale(moves[i], step)), factor);
        if (!has_moved) step /= 2;
    }
}

// A vertex moves along the bisector of its two sides, and less than a third of the way across.
static Shrinking shrinking_of(const Outline *outline, int i) {
    Vec sum = vec_add(inward_normal(outline, i - 1), inward_normal(outline, i));
    Vec bisector = vec_scale(sum, 1 / vec_length(sum));
    double speed = min_of(2 / vec_length(sum), sqrt(2));
    double most = min_of(0.3 * distance_across(outline, vertex_at(outline, i), bisector) / speed,
                         outline->inner.radius / 2);
    return (Shrinking){(float)(bisector.x * speed), (float)(bisector.y * speed), (float)most};
}

OutlineFlaw outline_create(Outline *outline, const Vec *vertices, int count) {
    *outline = (Outline){.count = count};
    memcpy(outline->vertices, vertices, (size_t)count * sizeof *vertices);
    OutlineFlaw flaw = find_flaw(outline);
    if (flaw.status != OUTLINE_OK) return flaw;

    double twice_area = 0;
    for (int i = 0; i < count; i++) twice_area += vec_cross(vertex_at(outline, i), vertex_at(outline, i + 1));
    outline->is_clockwise = twice_area < 0;
    find_inner_disc(outline);
    if (outline->inner.radius < OUTLINE_MIN_INNER_RADIUS) return (OutlineFlaw){.status = OUTLINE_FLAT};
    for (int i = 0; i < count; i++) outline->shrinking[i] = shrinking_of(outline, i);
    return flaw;
}
