// Judges a path of arcs. Its motion is known exactly, so only rounding in the last digits is tolerated.
#include "engine/referee/validation.h"

static void check_curvature(Validation *validation, VehicleState state, Segment segment) {
    Criterion *criterion = &validation->verdict.curvature;
    double curvature = segment.turn != 0 ? INFINITY : segment.length != 0 ? fabs(segment.curvature) : 0;
    criterion->worst = max_of(criterion->worst, curvature);
    if (curvature > criterion->limit * (1 + MIN_TOLERANCE))
        validation_record_fault(validation, FAULT_CURVATURE, state, 0, NULL);
}

static Verdict judge(const PathRequirements *requirements, Path path, bool measures) {
    Validation validation = validation_begin(requirements);
    VehicleState state = vehicle_state_wrapped(requirements->start);
    // Segments begin at the start by definition. This only fills in that part of the verdict.
    validation_check_miss(&validation, state, state, &validation.verdict.start, FAULT_START_MISSED);
    validation_check_state(&validation, state);

    for (int i = 0; i < path.count && validation_may_continue(&validation); i++) {
        Path step = {&path.segments[i], 1};
        validation.step = i;
        validation_check_gear(&validation, state, path.segments[i].length);
        check_curvature(&validation, state, path.segments[i]);
        if (!validation_has_fault(&validation)) validation_check_path(&validation, state, step);
        if (measures) validation_measure_path(&validation, state, step);
        validation_pass_waypoints(&validation, state, step);
        validation_advance(&validation, step);
        state = vehicle_advance(requirements->vehicle, state, path.segments[i]);
    }
    if (measures) validation_measure_state(&validation, state);
    return validation_end(&validation, state);
}

Verdict referee_judge_segments(const PathRequirements *requirements, Path path) {
    return judge(requirements, path, true);
}

Verdict referee_judge_briefly(const PathRequirements *requirements, Path path) {
    return judge(requirements, path, false);
}
