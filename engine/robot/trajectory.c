#include "engine/robot/trajectory.h"

// From two poses more than half a circle apart, nobody could tell which way round the vehicle went.
#define MAX_TURN_PER_SAMPLE (PI / 2)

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
    double for_turn = min_of(fabs(segment_heading_change(segment)), 2 * PI) / MAX_TURN_PER_SAMPLE;
    return (int)max_of(1, ceil(max_of(segment_seconds(vehicle, segment) / interval, for_turn)));
}

Sampler sampler_start(const Vehicle *vehicle, VehicleState start, Path path, double step, int max_count) {
    return (Sampler){vehicle, path,
                     max_of(step / vehicle->speed, trajectory_seconds(vehicle, path) / max_count), start,
                     .segment = -1};
}

bool sampler_next(Sampler *sampler, VehicleState *state) {
    if (sampler->segment >= sampler->path.count) return false;
    *state = sampler->segment_start;
    if (sampler->segment >= 0) {
        Segment part = segment_part(sampler->path.segments[sampler->segment],
                                    (double)++sampler->piece / sampler->pieces);
        *state = vehicle_advance(sampler->vehicle, sampler->segment_start, part);
    }
    if (sampler->piece == sampler->pieces && ++sampler->segment < sampler->path.count) {
        sampler->segment_start = *state;
        sampler->piece = 0;
        sampler->pieces =
            pieces_of(sampler->vehicle, sampler->path.segments[sampler->segment], sampler->interval);
    }
    return true;
}

Samples trajectory_sample(const Vehicle *vehicle, VehicleState start, Path path, double step, int max_count,
                          Arena *arena) {
    Sampler sampler = sampler_start(vehicle, start, path, step, max_count);
    size_t count = 1;
    for (int i = 0; i < path.count; i++)
        count += (size_t)pieces_of(vehicle, path.segments[i], sampler.interval);
    Samples samples = {ARENA_ALLOC(arena, VehicleState, count), 0};
    while (samples.states && sampler_next(&sampler, &samples.states[samples.count])) samples.count++;
    return samples;
}
