// The shape of one rigid part of a vehicle. It is given in the part's own frame: the pose is at (0, 0), and
// the part faces +x.
#pragma once

#include "engine/geometry/outline.h"

// A box from x = -rear to x = front, the disc that fits in it, or a polygon that lies in it.
typedef struct Body {
    double rear, front, half_width;
    bool is_disc;
    const Outline *outline; // NULL unless it is a polygon

    // All that is this near to the box or the polygon belongs to the body too, which rounds its corners. It
    // is negative only for a polygon that has shrunk, and always 0 for a disc.
    double padding;
} Body;

// `rear_overhang` is the distance from the back of the box to the pose.
static inline Body body_box(double length, double width, double rear_overhang) {
    return (Body){rear_overhang, length - rear_overhang, width / 2, .is_disc = false};
}

static inline Body body_disc(double radius) {
    return (Body){radius, radius, radius, .is_disc = true};
}

// The box that holds an outline. Its middle is on the x axis.
Body body_around(const Outline *outline);

// Without the padding.
static inline double body_length(Body body) {
    return body.rear + body.front;
}

// How far the centre of the body's box lies ahead of its pose.
static inline double body_centre_offset(Body body) {
    return (body.front - body.rear) / 2;
}

// A box with sharp corners, or a disc round the pose. These have quicker collision tests.
static inline bool body_is_plain(Body body) {
    return body.is_disc ? body.front == body.rear : !body.outline && body.padding == 0;
}

// The radius of the largest disc that has its centre at the point and lies inside the body. If the point is
// outside, it is negative, and a disc of that size reaches the body. For a polygon it may err downwards.
double body_depth_at(Body body, Vec point);

// The largest disc inside the body, or for a polygon nearly so. Where it does not fit, the body does not.
static inline Disc body_inner_disc(Body body) {
    if (body.outline) {
        Disc inner = body.outline->inner;
        return (Disc){inner.centre, inner.radius + body.padding * (body.padding < 0 ? sqrt(2) : 1)};
    }
    return (Disc){{body_centre_offset(body), 0},
                  min_of(body.half_width, body_length(body) / 2) + body.padding};
}

static inline double body_inner_radius(Body body) {
    return body_inner_disc(body).radius;
}

// An upper bound on the distance from the pose to the body's farthest point.
static inline double body_bounding_radius(Body body) {
    if (body.is_disc) return body.half_width + fabs(body_centre_offset(body));
    return vec_length((Vec){max_of(fabs(body.rear), fabs(body.front)), body.half_width}) +
           max_of(body.padding, 0);
}

// How far the outline moves, at most, for each radian that the body turns in place. Turning a disc about its
// centre does not change its outline.
static inline double body_lever_arm(Body body) {
    return body.is_disc ? fabs(body_centre_offset(body)) : body_bounding_radius(body);
}

// The body with `distance` added on every side. Sharp corners of a box stay sharp, and so grow by more. A
// negative distance shrinks it, but its width stops at 0.
static inline Body body_inflated(Body body, double distance) {
    if (body.outline || body.padding > 0) {
        body.padding += distance;
        if (body.outline || body.padding >= 0) return body;
        distance = body.padding;
    }
    return (Body){body.rear + distance, body.front + distance, max_of(body.half_width + distance, 0),
                  .is_disc = body.is_disc};
}

// All points within `margin` of the body, which is not negative.
static inline Body body_with_margin(Body body, double margin) {
    if (body.is_disc) return body_inflated(body, margin);
    body.padding += margin;
    return body;
}

// Any body, as all the points within `radius` of a polygon. The polygon of a disc has one vertex.
typedef struct RoundedPolygon {
    Vec vertices[OUTLINE_MAX_VERTICES]; // counter-clockwise
    int count;
    double radius;
} RoundedPolygon;

void body_as_polygon(Body body, RoundedPolygon *polygon);
