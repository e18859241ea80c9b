// A curve is a path of a few segments, small enough to pass by value. Steering from one pose to another
// gives a curve, and so does each move of a search.
#pragma once

#include "engine/geometry/path.h"

enum { CURVE_MAX_SEGMENTS = 5 };

typedef struct Curve {
    Segment segments[CURVE_MAX_SEGMENTS];
    int count;
} Curve;

// The result points into the curve.
static inline Path curve_path(Curve *curve) {
    return (Path){curve->segments, curve->count};
}

static inline double curve_length(const Curve *curve) {
    return path_length((Path){(Segment *)curve->segments, curve->count});
}

static inline void curve_append(Curve *curve, Segment segment) {
    Path path = curve_path(curve);
    path_append(&path, segment);
    curve->count = path.count;
}

// The same curve, driven from its end to its start.
static inline Curve curve_reversed(Curve curve) {
    path_reverse(curve_path(&curve));
    return curve;
}

// Compares arcs, to within rounding. Two formulas give the same curve when some of its pieces have no length.
static inline bool curves_are_equal(const Curve *a, const Curve *b) {
    if (a->count != b->count) return false;
    for (int i = 0; i < a->count; i++) {
        if (a->segments[i].curvature != b->segments[i].curvature) return false;
        if (fabs(a->segments[i].length - b->segments[i].length) > 1e-9) return false;
    }
    return true;
}

// The path must have room for the curve's segments.
static inline void path_append_curve(Path *path, Curve curve) {
    for (int i = 0; i < curve.count; i++) path_append(path, curve.segments[i]);
}
