// Points and vectors in the plane.
#pragma once

#include <math.h>

typedef struct Vec {
    double x, y;
} Vec;

// Unlike fmin and fmax, these compile to one instruction.
static inline double min_of(double a, double b) {
    return a < b ? a : b;
}

static inline double max_of(double a, double b) {
    return a > b ? a : b;
}

static inline double clamp(double value, double low, double high) {
    return min_of(max_of(value, low), high);
}

// For qsort.
static inline int compare_doubles(const void *a, const void *b) {
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

static inline Vec vec_add(Vec a, Vec b) {
    return (Vec){a.x + b.x, a.y + b.y};
}

static inline Vec vec_sub(Vec a, Vec b) {
    return (Vec){a.x - b.x, a.y - b.y};
}

static inline Vec vec_scale(Vec a, double factor) {
    return (Vec){a.x * factor, a.y * factor};
}

static inline double vec_dot(Vec a, Vec b) {
    return a.x * b.x + a.y * b.y;
}

// Positive if b points to the left of a.
static inline double vec_cross(Vec a, Vec b) {
    return a.x * b.y - a.y * b.x;
}

static inline double vec_length(Vec a) {
    return sqrt(vec_dot(a, a));
}

static inline double vec_distance(Vec a, Vec b) {
    return vec_length(vec_sub(a, b));
}

// `rotation` is the (cos, sin) of the angle.
static inline Vec vec_rotate(Vec a, Vec rotation) {
    return (Vec){a.x * rotation.x - a.y * rotation.y, a.x * rotation.y + a.y * rotation.x};
}

// Rotates by the opposite angle.
static inline Vec vec_unrotate(Vec a, Vec rotation) {
    return (Vec){vec_dot(rotation, a), vec_cross(rotation, a)};
}

static inline Vec vec_interpolate(Vec from, Vec to, double fraction) {
    return vec_add(from, vec_scale(vec_sub(to, from), fraction));
}

// Where the line segment is nearest to the point: 0 at `from`, and 1 at `to`.
static inline double nearest_fraction(Vec point, Vec from, Vec to) {
    Vec along = vec_sub(to, from);
    return clamp(vec_dot(vec_sub(point, from), along) / max_of(vec_dot(along, along), 1e-300), 0, 1);
}

static inline double distance_to_line_segment(Vec point, Vec from, Vec to) {
    return vec_distance(point, vec_interpolate(from, to, nearest_fraction(point, from, to)));
}
