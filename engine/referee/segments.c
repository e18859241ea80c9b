// Judges a path of arcs. The motion is known exactly, so nothing is forgiven but rounding in the last digits.
#include "engine/referee/validation.h"

#define CURVATURE_SLACK 1e-6

static void judge_steering(Trial *trial, VehicleState state, Segment segment) {
    Criterion *curvature = &trial->verdict.curvature;
    double bend = segment.turn != 0 ? INFINITY : segment.length != 0 ? fabs(segment.curvature) : 0;
    curvature->worst = max_of(curvature->worst, bend);
    if (bend > curvature->limit * (1 + CURVATURE_SLACK)) trial_accuse(trial, FAULT_CURVATURE, state, 0, NULL);
}

static Verdict judge(const PathRequirements *requirements, Path path, bool surveys) {
    Trial trial = trial_begin(requirements);
    VehicleState state = vehicle_state_wrapped(requirements->start);
    trial_compare(&trial, state, state, &trial.verdict.start, FAULT_START_MISSED);
    trial_stand(&trial, state);

    for (int i = 0; i < path.count && trial_goes_on(&trial); i++) {
        Path step = {&path.segments[i], 1};
        trial.step = i;
        judge_steering(&trial, state, path.segments[i]);
        if (!trial_has_fault(&trial)) trial_drive(&trial, state, step);
        if (surveys) trial_survey(&trial, state, step);
        trial_advance(&trial, step);
        state = vehicle_advance(requirements->vehicle, state, path.segments[i]);
    }
    if (surveys) trial_survey_pose(&trial, state);
    return trial_end(&trial, state);
}

Verdict referee_judge_segments(const PathRequirements *requirements, Path path) {
    return judge(requirements, path, true);
}

Verdict referee_judge_briefly(const PathRequirements *requirements, Path path) {
    return judge(requirements, path, false);
}
