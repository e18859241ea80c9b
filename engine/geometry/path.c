#include "engine/geometry/path.h"

#include "engine/geometry/trig_polynomials.h"

static double sine_over_angle(double angle) {
    if (fabs(angle) > PI / 4) return angle_direction(angle).y / angle;
    double x2 = angle * angle, x4 = x2 * x2;
    return SINE_SERIES(1, x2, x4, x4 * x4);
}

// An arc's chord points along the mean heading and has length s·sin(a)/a, where a is half the heading
// change. Unlike the form with a radius, this stays accurate as the curvature nears zero.
Pose segment_end(Pose start, Segment segment) {
    double half = segment_heading_change(segment) / 2;
    double chord = segment.length * sine_over_angle(half);
    Vec along = angle_direction(start.heading + half);
    return (Pose){start.x + chord * along.x, start.y + chord * along.y, angle_wrap(start.heading + 2 * half)};
}

Pose path_end(Pose start, Path path) {
    for (int i = 0; i < path.count; i++) start = segment_end(start, path.segments[i]);
    return start;
}

double path_length(Path path) {
    double length = 0;
    for (int i = 0; i < path.count; i++) length += fabs(path.segments[i].length);
    return length;
}

int path_direction_changes(Path path) {
    int changes = 0;
    double previous = 0;
    for (int i = 0; i < path.count; i++) {
        double length = path.segments[i].length;
        changes += length * previous < 0;
        if (length != 0) previous = length;
    }
    return changes;
}

Pose path_pose_at(Pose start, Path path, double distance) {
    for (int i = 0; i < path.count; i++) {
        Segment segment = path.segments[i];
        double length = fabs(segment.length);
        if (distance < length) return segment_end(start, segment_part(segment, distance / length));
        start = segment_end(start, segment);
        distance -= length;
    }
    return start;
}

void path_reverse(Path path) {
    for (int front = 0, back = path.count - 1; front <= back; front++, back--) {
        Segment first = path.segments[front];
        path.segments[front] = segment_reversed(path.segments[back]);
        path.segments[back] = segment_reversed(first);
    }
}

bool path_reserve(Path *path, int capacity, Arena *arena) {
    *path = (Path){.segments = ARENA_ALLOC(arena, Segment, capacity)};
    return path->segments != NULL;
}
