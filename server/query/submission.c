#include "server/query/submission.h"

#include "server/codec/path_json.h"

static bool read_path(const Question *question, Reading reading, Arena *arena, Submission *submission,
                      Complaint *complaint) {
    const World *world = question->scene.world;
    if (question->path) {
        View view = view_of(reading.path_frame, world, submission->requirements.vehicle);
        return poses_read(question->path, &view, world, arena, &submission->poses, complaint) ||
               complaint_within(complaint, "path");
    }
    if (!segments_read(question->segments, arena, &submission->path, complaint))
        return complaint_within(complaint, "segments");
    for (int i = 0; reading.mirrors_segments && i < submission->path.count; i++) {
        Segment *segment = &submission->path.segments[i];
        *segment = (Segment){segment->length, -segment->curvature, -segment->turn};
    }
    return true;
}

bool submission_read(const Question *question, Reading reading, PathRequirements requirements, Arena *arena,
                     Submission *submission, Complaint *complaint) {
    const World *world = question->scene.world;
    View view = view_of(reading.frame, world, requirements.vehicle);
    Place start = question->start, goal = question->goal;
    *submission = (Submission){.requirements = requirements};
    if (!place_read(&view, world, "start", question->given_start, &start, complaint) ||
        !place_read(&view, world, "goal", question->given_goal, &goal, complaint) ||
        !read_path(question, reading, arena, submission, complaint))
        return false;
    submission->requirements.start =
        start.is_given || !submission->poses.states ? start.state : submission->poses.states[0];
    submission->requirements.goal = goal.state;
    submission->requirements.ends_anywhere = !goal.is_given;
    submission->requirements.tolerance = question->tolerance;
    return true;
}

Verdict submission_judge(const Submission *submission, Arena *arena) {
    return submission->poses.states ? referee_judge_poses(&submission->requirements, submission->poses, arena)
                                    : referee_judge_segments(&submission->requirements, submission->path);
}
