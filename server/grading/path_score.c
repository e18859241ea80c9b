#include "server/grading/path_score.h"

#include "engine/robot/trajectory.h"
#include "server/json/writer.h"
#include "server/motion/path_json.h"
#include "server/motion/verdict_json.h"
#include "server/plans/submission.h"

#define WEIGHT_FIELD(name, kind)                                                                             \
    { name, &field_number, (kind) * sizeof(double), .max = 1000 }

const Field weight_fields[] = {
    WEIGHT_FIELD("collision_free", CREDIT_COLLISION_FREE),
    WEIGHT_FIELD("drivable", CREDIT_DRIVABLE),
    WEIGHT_FIELD("position", CREDIT_POSITION),
    WEIGHT_FIELD("heading", CREDIT_HEADING),
    WEIGHT_FIELD("length", CREDIT_LENGTH),
    {0},
};

// A path matches ours if its length is within this share, and so many of its poses are this near.
#define MATCHING_LENGTH 0.05
#define MATCHING_METRES 0.02
enum { POSES_COMPARED = 200, OUR_SAMPLES = 10000 };

// Every path shares its ends with ours, so a few poses show nothing.
enum { LEAST_POSES_COMPARED = 5 };

static bool holds(Criterion criterion) {
    return criterion.worst <= criterion.limit;
}

static double progress_of(const PathRequirements *requirements, const Verdict *verdict) {
    double whole =
        vec_distance(pose_position(requirements->start.pose), pose_position(requirements->goal.pose));
    if (!miss_is_tolerated(verdict->start)) return 0;
    // Otherwise a bare leap from the start to the goal would earn as much as a path that grazes a corner.
    bool drives_through = verdict->overlap.worst > body_inner_radius(requirements->vehicle->body) / 2;
    if (!drives_through && holds(verdict->goal.position)) return 1;
    double left = verdict->goal.position.worst;
    if (drives_through)
        left = max_of(left, vec_distance(pose_position(verdict->fault.state.pose),
                                         pose_position(requirements->goal.pose)));
    return max_of(0, 1 - left / max_of(whole, 1e-9));
}

// Each from 0 to 1, but that of a path shorter than ours is more.
static void earn_shares(const Verdict *verdict, double our_length, double shares[CREDIT_COUNT]) {
    FaultKind fault = verdict->fault.kind;
    bool is_misdriven = fault == FAULT_CURVATURE || fault == FAULT_SLIP || fault == FAULT_JACKKNIFE,
         is_valid = fault == FAULT_NONE;
    shares[CREDIT_COLLISION_FREE] = is_valid || (fault != FAULT_COLLISION && holds(verdict->overlap));
    shares[CREDIT_DRIVABLE] =
        is_valid || (!is_misdriven && verdict->curvature.worst <= verdict->curvature.limit * (1 + 1e-6) &&
                     holds(verdict->slip) && holds(verdict->fold));
    shares[CREDIT_POSITION] = holds(verdict->goal.position);
    shares[CREDIT_HEADING] = miss_is_tolerated(verdict->goal);
    shares[CREDIT_LENGTH] =
        is_valid ? min_of(our_length / max_of(verdict->length, 1e-9), RATING_MAX_RATIO) : 0;
}

static void award(const double weights[CREDIT_COUNT], const double shares[CREDIT_COUNT], double progress,
                  Marks *marks) {
    double whole = 0;
    for (int i = 0; i < CREDIT_COUNT; i++) whole += weights[i];
    json_write_decimal("progress", progress, 4, &marks->details);
    json_begin_object("credit", &marks->details);
    for (int i = 0; i < CREDIT_COUNT; i++) {
        double most = 100 * weights[i] / whole, earned = progress * most * min_of(shares[i], 1);
        marks->score += earned;
        marks->rating += progress * most * shares[i];
        json_begin_object(weight_fields[i].name, &marks->details);
        json_write_decimal("earned", earned, 2, &marks->details);
        json_write_decimal("of", most, 2, &marks->details);
        json_end_object(&marks->details);
    }
    json_end_object(&marks->details);
}

static bool lies_on(Samples way, Vec point) {
    for (int i = 1; i < way.count; i++) {
        Vec from = pose_position(way.states[i - 1].pose),
            step = vec_sub(pose_position(way.states[i].pose), from);
        double along = clamp(vec_dot(vec_sub(point, from), step) / max_of(vec_dot(step, step), 1e-18), 0, 1);
        if (vec_distance(vec_add(from, vec_scale(step, along)), point) <= MATCHING_METRES) return true;
    }
    return false;
}

static bool follows(const Submission *submission, Path ours, Arena *arena) {
    const PathRequirements *requirements = &submission->requirements;
    Samples way =
        trajectory_sample(requirements->vehicle, requirements->start, ours, 0.05, OUR_SAMPLES, arena);
    PoseList poses = submission->poses;
    if (!poses.states) {
        Samples samples = trajectory_sample(requirements->vehicle, requirements->start, submission->path,
                                            0.05, POSES_COMPARED, arena);
        poses = (PoseList){samples.states, .count = samples.count};
    }
    for (int i = 0; i < poses.count; i += 1 + poses.count / POSES_COMPARED)
        if (!lies_on(way, pose_position(poses.states[i].pose))) return false;
    return poses.count >= LEAST_POSES_COMPARED;
}

static bool mark(QueryContext *query_context, const double weights[CREDIT_COUNT], const json_t *reference,
                 const CheckResult *result, Marks *marks) {
    const Verdict *verdict = &result->verdict;
    Path ours;
    if (!segments_read(json_object_get(reference, "segments"), query_context->arena, &ours,
                       &query_context->error))
        return false;
    double shares[CREDIT_COUNT], our_length = path_length(ours);
    char fault[FAULT_DETAIL_BYTES] = "";
    if (!query_context->is_success) fault_describe(verdict, result->submission.poses.states != NULL, fault);
    json_write_flag("valid", query_context->is_success, &marks->details);
    json_write_text("fault", query_context->is_success ? NULL : fault, &marks->details);
    earn_shares(verdict, our_length, shares);
    award(weights, shares, progress_of(&result->submission.requirements, verdict), marks);
    marks->matches_ours = fabs(verdict->length - our_length) <= MATCHING_LENGTH * our_length &&
                          follows(&result->submission, ours, query_context->arena);
    return !marks->details.failed;
}

bool path_score(QueryContext *query_context, const double weights[CREDIT_COUNT], const json_t *reference,
                Marks *marks) {
    CheckResult result;
    bool is_marked =
        judge_check(query_context, &result) && mark(query_context, weights, reference, &result, marks);
    plan_request_free(&result.plan_request);
    return is_marked;
}
