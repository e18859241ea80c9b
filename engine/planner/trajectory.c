#include "engine/planner/trajectory.h"

// From two poses more than half a circle apart, nobody could tell which way round the vehicle went.
#define MOST_TURN_PER_SAMPLE (PI / 2)

double segment_seconds(const Vehicle *vehicle, Segment segment) {
    return fabs(segment.length) / vehicle->speed +
           (vehicle->turn_rate > 0 ? fabs(segment.turn) / vehicle->turn_rate : 0);
}

double trajectory_seconds(const Vehicle *vehicle, Path path) {
    double seconds = 0;
    for (int i = 0; i < path.count; i++) seconds += segment_seconds(vehicle, path.segments[i]);
    return seconds;
}

static int pieces_of(const Vehicle *vehicle, Segment segment, double interval) {
    double for_turn = lesser(fabs(segment_heading_change(segment)), 2 * PI) / MOST_TURN_PER_SAMPLE;
    return (int)greater(1, ceil(greater(segment_seconds(vehicle, segment) / interval, for_turn)));
}

Samples trajectory_sample(const Vehicle *vehicle, VehicleState start, Path path, double step, int most,
                          Arena *arena) {
    double interval = greater(step / vehicle->speed, trajectory_seconds(vehicle, path) / most);
    size_t count = 1;
    for (int i = 0; i < path.count; i++) count += (size_t)pieces_of(vehicle, path.segments[i], interval);
    Samples samples = {ARENA_TAKE(arena, VehicleState, count), 0};
    if (!samples.states) return samples;

    samples.states[samples.count++] = start;
    for (int i = 0; i < path.count; i++) {
        int pieces = pieces_of(vehicle, path.segments[i], interval);
        for (int piece = 1; piece <= pieces; piece++) {
            samples.states[samples.count++] =
                vehicle_advance(vehicle, start, segment_part(path.segments[i], (double)piece / pieces));
        }
        start = samples.states[samples.count - 1];
    }
    return samples;
}
