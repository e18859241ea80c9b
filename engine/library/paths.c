// The functions of paddock.h that work on paths.
#include "engine/library/internal.h"

#include <stdlib.h>

#include "engine/geometry/reeds_shepp.h"

struct PaddockPath {
    Vehicle vehicle;
    VehicleState start;
    double length;
    size_t count;
    PaddockSegment segments[];
};

PaddockPath *library_copy_path(const Vehicle *vehicle, VehicleState start, Path path, PaddockError *error) {
    size_t count = (size_t)path.count;
    PaddockPath *copy = library_made(malloc(sizeof *copy + count * sizeof *copy->segments), error);
    if (!copy) return NULL;
    *copy = (PaddockPath){*vehicle, start, path_length(path), count};
    for (size_t i = 0; i < count; i++)
        copy->segments[i] =
            (PaddockSegment){path.segments[i].length, path.segments[i].curvature, path.segments[i].turn};
    return copy;
}

PaddockPath *paddock_steer(PaddockPose start, PaddockPose goal, double turning_radius, PaddockError *error) {
    const Vehicle *car = vehicle_preset("car");
    if (!library_accept_ends(car, start, goal, error) || !library_accept_radius(turning_radius, error))
        return NULL;
    VehicleState from = library_state(car, start);
    Curve curve = reeds_shepp_shortest(from.pose, library_state(car, goal).pose, turning_radius);
    return library_copy_path(car, from, curve_path(&curve), error);
}

const PaddockSegment *paddock_path_segments(const PaddockPath *path, size_t *count) {
    *count = path->count;
    return path->segments;
}

double paddock_path_length(const PaddockPath *path) {
    return path->length;
}

PaddockPose paddock_path_pose_at(const PaddockPath *path, double distance) {
    VehicleState state = path->start;
    double left = distance >= path->length ? INFINITY : distance;
    for (size_t i = 0; i < path->count && left > 0; i++) {
        Segment segment = library_segment(path->segments[i]);
        double length = fabs(segment.length);
        state = vehicle_advance(&path->vehicle, state,
                                length > left ? segment_part(segment, left / length) : segment);
        left -= length;
    }
    return (PaddockPose){state.pose.x, state.pose.y, state.pose.heading, state.trailer_heading};
}

void paddock_path_free(PaddockPath *path) {
    free(path);
}
