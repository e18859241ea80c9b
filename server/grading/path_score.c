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

// A path counts as a copy of ours if its length differs by at most this fraction, and its poses by at most
// this distance.
#define MATCHING_LENGTH 0.05
#define MATCHING_METRES 0.02
enum { POSES_COMPARED = 200, OUR_SAMPLES = 10000 };

// Every valid path has the same start and goal as ours, so a path of very few poses is never called a copy.
enum { MIN_POSES_COMPARED = 5 };

static double progress_of(const PathRequirements *requirements, const Verdict *verdict) {
    double whole =
        vec_distance(pose_position(requirements->start.pose), pose_position(requirements->goal.pose));
    if (!miss_is_tolerated(verdict->start)) return 0;
    // A path through an obstacle counts only up to that obstacle. Otherwise [start, goal] would score as well
    // as a path that just touches a corner.
    bool drives_through = verdict->overlap.worst > body_inner_radius(requirements->vehicle->body) / 2;
    if (!drives_through && criterion_is_met(verdict->goal.position)) return 1;
    double left = verdict->goal.position.worst;
    if (drives_through)
        left = max_of(left, vec_distance(pose_position(verdict->fault.state.pose),
                                         pose_position(requirements->goal.pose)));
    return max_of(0, 1 - left / max_of(whole, 1e-9));
}

// The fraction of each credit that is earned, from 0 to 1. For a path shorter than ours, that of length is
// above 1.
static void compute_fractions(const Verdict *verdict, double our_length, double fractions[CREDIT_COUNT]) {
    FaultKind fault = verdict->fault.kind;
    bool is_undrivable = fault == FAULT_CURVATURE || fault == FAULT_SLIP || fault == FAULT_JACKKNIFE ||
                         fault == FAULT_REVERSE,
         is_valid = fault == FAULT_NONE;
    fractions[CREDIT_COLLISION_FREE] =
        is_valid || (fault != FAULT_COLLISION && criterion_is_met(verdict->overlap));
    fractions[CREDIT_DRIVABLE] =
        is_valid || (!is_undrivable && verdict->curvature.worst <= verdict->curvature.limit * (1 + 1e-6) &&
                     criterion_is_met(verdict->slip) && criterion_is_met(verdict->hitch_angle) &&
                     criterion_is_met(verdict->reverse));
    fractions[CREDIT_POSITION] = criterion_is_met(verdict->goal.position);
    fractions[CREDIT_HEADING] = miss_is_tolerated(verdict->goal);
    fractions[CREDIT_LENGTH] =
        is_valid ? min_of(our_length / max_of(verdict->length, 1e-9), RATING_MAX_RATIO) : 0;
}

static void add_up_credit(const double weights[CREDIT_COUNT], const double fractions[CREDIT_COUNT],
                          double progress, Marks *marks) {
    double whole = 0;
    for (int i = 0; i < CREDIT_COUNT; i++) whole += weights[i];
    json_write_decimal("progress", progress, 4, &marks->details);
    json_begin_object("credit", &marks->details);
    for (int i = 0; i < CREDIT_COUNT; i++) {
        double most = 100 * weights[i] / whole, earned = progress * most * min_of(fractions[i], 1);
        marks->score += earned;
        marks->rating += progress * most * fractions[i];
        json_begin_object(weight_fields[i].name, &marks->details);
        json_write_decimal("earned", earned, 2, &marks->details);
        json_write_decimal("of", most, 2, &marks->details);
        json_end_object(&marks->details);
    }
    json_end_object(&marks->details);
}

static bool lies_on(Samples our_path, Vec point) {
    for (int i = 1; i < our_path.count; i++) {
        Vec from = pose_position(our_path.states[i - 1].pose),
            step = vec_sub(pose_position(our_path.states[i].pose), from);
        double along = clamp(vec_dot(vec_sub(point, from), step) / max_of(vec_dot(step, step), 1e-18), 0, 1);
        if (vec_distance(vec_add(from, vec_scale(step, along)), point) <= MATCHING_METRES) return true;
    }
    return false;
}

static bool follows_our_path(const Submission *submission, Path ours, Arena *arena) {
    const PathRequirements *requirements = &submission->requirements;
    Samples our_path =
        trajectory_sample(requirements->vehicle, requirements->start, ours, 0.05, OUR_SAMPLES, arena);
    PoseList poses = submission->poses;
    if (!poses.states) {
        Samples samples = trajectory_sample(requirements->vehicle, requirements->start, submission->path,
                                            0.05, POSES_COMPARED, arena);
        poses = (PoseList){samples.states, .count = samples.count};
    }
    for (int i = 0; i < poses.count; i += 1 + poses.count / POSES_COMPARED)
        if (!lies_on(our_path, pose_position(poses.states[i].pose))) return false;
    return poses.count >= MIN_POSES_COMPARED;
}

static bool mark(QueryContext *query_context, const double weights[CREDIT_COUNT], const json_t *reference,
                 const CheckResult *result, Marks *marks) {
    const Verdict *verdict = &result->verdict;
    Path ours;
    if (!segments_read(json_object_get(reference, "segments"), query_context->arena, &ours,
                       &query_context->error))
        return false;
    double fractions[CREDIT_COUNT], our_length = path_length(ours);
    char fault[FAULT_DETAIL_BYTES] = "";
    if (!query_context->is_success) fault_describe(verdict, result->submission.poses.states != NULL, fault);
    json_write_flag("valid", query_context->is_success, &marks->details);
    json_write_text("fault", query_context->is_success ? NULL : fault, &marks->details);
    compute_fractions(verdict, our_length, fractions);
    add_up_credit(weights, fractions, progress_of(&result->submission.requirements, verdict), marks);
    marks->matches_ours = fabs(verdict->length - our_length) <= MATCHING_LENGTH * our_length &&
                          follows_our_path(&result->submission, ours, query_context->arena);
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
