#include "server/plans/submission.h"

#include "server/motion/path_json.h"

static bool read_path(const PlanRequest *request, Reading reading, Arena *arena, Submission *submission,
                      ValidationError *error) {
    const World *world = request->scene.world;
    if (request->path) {
        View view = view_of(reading.path_frame, world, submission->requirements.vehicle);
        return poses_read(request->path, &view, world, arena, &submission->poses, error) ||
               error_in_field(error, "path");
    }
    if (!segments_read(request->segments, arena, &submission->path, error))
        return error_in_field(error, "segments");
    for (int i = 0; reading.mirrors_segments && i < submission->path.count; i++) {
        Segment *segment = &submission->path.segments[i];
        *segment = (Segment){segment->length, -segment->curvature, -segment->turn};
    }
    return true;
}

bool submission_read(const PlanRequest *request, Reading reading, PathRequirements requirements, Arena *arena,
                     Submission *submission, ValidationError *error) {
    const World *world = request->scene.world;
    View view = view_of(reading.frame, world, requirements.vehicle);
    Place start = request->start, goal = request->goal;
    *submission = (Submission){.requirements = requirements};
    if (!place_read(&view, world, "start", request->given_start, &start, error) ||
        !place_read(&view, world, "goal", request->given_goal, &goal, error) ||
        !read_path(request, reading, arena, submission, error))
        return false;
    submission->requirements.start =
        start.is_given || !submission->poses.states ? start.state : submission->poses.states[0];
    submission->requirements.goal = goal.state;
    submission->requirements.ends_anywhere = !goal.is_given;
    submission->requirements.tolerance = request->tolerance;
    return true;
}

Verdict submission_judge(const Submission *submission, Arena *arena) {
    return submission->poses.states ? referee_judge_poses(&submission->requirements, submission->poses, arena)
                                    : referee_judge_segments(&submission->requirements, submission->path);
}
