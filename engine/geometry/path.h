// A path is a list of arcs, driven one after the other from a start pose.
#pragma once

#include <stdbool.h>

#include "engine/geometry/pose.h"
#include "engine/support/arena.h"

// An arc (`turn` is 0) or a turn in place (the other two are 0).
typedef struct Segment {
    double length;    // negative in reverse
    double curvature; // 1 / radius, positive with the centre on the left
    double turn;
} Segment;

// It does not own its segments.
typedef struct Path {
    Segment *segments;
    int count;
} Path;

// The direction of driving. A turn in place has none.
typedef enum Gear { GEAR_REVERSE = -1, GEAR_NONE = 0, GEAR_FORWARD = 1 } Gear;

static inline Gear gear_of(Segment segment) {
    return (Gear)((segment.length > 0) - (segment.length < 0));
}

static inline double segment_heading_change(Segment segment) {
    return segment.length * segment.curvature + segment.turn;
}

// The first `fraction` of the segment.
static inline Segment segment_part(Segment segment, double fraction) {
    return (Segment){segment.length * fraction, segment.curvature, segment.turn * fraction};
}

// The motion that undoes the segment.
static inline Segment segment_reversed(Segment segment) {
    return segment_part(segment, -1);
}

Pose segment_end(Pose start, Segment segment);

Pose path_end(Pose start, Path path);
double path_length(Path path);

// How often the path changes between forward and reverse.
int path_direction_changes(Path path);

// The gear in which the vehicle last drove, after the path. `before` if the path only turns in place.
static inline Gear path_last_gear(Path path, Gear before) {
    for (int i = path.count - 1; i >= 0; i--) {
        if (path.segments[i].length != 0) return gear_of(path.segments[i]);
    }
    return before;
}

// The pose after `distance` metres, or the end if the path is shorter. Turns in place take no distance.
Pose path_pose_at(Pose start, Path path, double distance);

// Whether the two segments could be written as one.
static inline bool segment_continues(Segment first, Segment second) {
    if (first.length == 0) return second.length == 0;
    return first.length * second.length > 0 && first.curvature == second.curvature;
}

// The path must have room for one more segment. An empty segment is dropped, and one that continues the last
// is merged with it.
static inline void path_append(Path *path, Segment segment) {
    if (fabs(segment.length) + fabs(segment.turn) < 1e-11) return;
    if (path->count > 0 && segment_continues(path->segments[path->count - 1], segment)) {
        path->segments[path->count - 1].length += segment.length;
        path->segments[path->count - 1].turn += segment.turn;
    } else {
        path->segments[path->count++] = segment;
    }
}

// Makes the path run from its end to its start.
void path_reverse(Path path);

// Gives `path` room for `capacity` segments and makes it empty. False when the arena is full.
bool path_reserve(Path *path, int capacity, Arena *arena);
