// A path short enough to pass by value: a direct connection between two poses.
#pragma once

#include "engine/geometry/path.h"

enum { CURVE_MAX_SEGMENTS = 5 };

typedef struct Curve {
    Segment segments[CURVE_MAX_SEGMENTS];
    int count;
} Curve;

static inline Path curve_path(Curve *curve) {
    return (Path){curve->segments, curve->count};
}

static inline void curve_append(Curve *curve, Segment segment) {
    Path path = curve_path(curve);
    path_append(&path, segment);
    curve->count = path.count;
}
