// The shape of one rigid part of a vehicle. It is given in the part's own frame: the pose is at (0, 0), and
// the part faces +x.
#pragma once

#include <stdbool.h>

#include "engine/geometry/vec.h"

// A box from x = -rear to x = front, or the disc that fits in it.
typedef struct Body {
    double rear, front, half_width;
    bool is_disc;
} Body;

// `rear_overhang` is the distance from the back of the box to the pose.
static inline Body body_box(double length, double width, double rear_overhang) {
    return (Body){rear_overhang, length - rear_overhang, width / 2, false};
}

static inline Body body_disc(double radius) {
    return (Body){radius, radius, radius, true};
}

static inline double body_length(Body body) {
    return body.rear + body.front;
}

// How far the body's centre lies ahead of its pose.
static inline double body_centre_offset(Body body) {
    return (body.front - body.rear) / 2;
}

// The radius of the largest disc inside the body.
static inline double body_inner_radius(Body body) {
    return min_of(body.half_width, body_length(body) / 2);
}

// The distance from the pose to the body's farthest point.
static inline double body_bounding_radius(Body body) {
    if (body.is_disc) return body.half_width;
    return vec_length((Vec){max_of(fabs(body.rear), fabs(body.front)), body.half_width});
}

// The body with `margin` added on every side. A negative margin shrinks it, but its width stops at 0.
static inline Body body_inflated(Body body, double margin) {
    return (Body){body.rear + margin, body.front + margin, max_of(body.half_width + margin, 0), body.is_disc};
}
