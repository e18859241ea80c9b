#include "server/grading/kinds/valet_score.h"

#include "engine/robot/trajectory.h"
#include "server/grading/answer.h"
#include "server/grading/rubric.h"
#include "server/json/writer.h"
#include "server/motion/path_json.h"
#include "server/motion/verdict_json.h"
#include "server/plans/submission.h"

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

static bool lies_on(Samples line, Vec point) {
    for (int i = 1; i < line.count; i++) {
        Vec from = pose_position(line.states[i - 1].pose),
            step = vec_sub(pose_position(line.states[i].pose), from);
        double along = clamp(vec_dot(vec_sub(point, from), step) / max_of(vec_dot(step, step), 1e-18), 0, 1);
        if (vec_distance(vec_add(from, vec_scale(step, along)), point) <= MATCHING_METRES) return true;
    }
    return false;
}

static bool follows(const Submission *submission, Path other, Arena *arena) {
    const PathRequirements *requirements = &submission->requirements;
    Samples line =
        trajectory_sample(requirements->vehicle, requirements->start, other, 0.05, OUR_SAMPLES, arena);
    PoseList poses = submission->poses;
    if (!poses.states) {
        Samples samples = trajectory_sample(requirements->vehicle, requirements->start, submission->path,
                                            0.05, POSES_COMPARED, arena);
        poses = (PoseList){samples.states, .count = samples.count};
    }
    for (int i = 0; i < poses.count; i += 1 + poses.count / POSES_COMPARED)
        if (!lies_on(line, pose_position(poses.states[i].pose))) return false;
    return poses.count >= MIN_POSES_COMPARED;
}

// ---- The first scoring, which older assignments keep ----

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

// The fraction of each credit that is earned, from 0 to 1. For a path shorter than allowed, that of length is
// above 1.
static void compute_fractions(const Verdict *verdict, double allowed_length, double fractions[CREDIT_COUNT]) {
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
        is_valid ? min_of(allowed_length / max_of(verdict->length, 1e-9), RATING_MAX_RATIO) : 0;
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

static void score_as_at_first(const CheckResult *result, const double weights[CREDIT_COUNT],
                              double allowed_length, Marks *marks) {
    const Verdict *verdict = &result->verdict;
    bool is_valid = verdict->fault.kind == FAULT_NONE;
    double fractions[CREDIT_COUNT];
    char fault[FAULT_DETAIL_BYTES] = "";
    if (!is_valid) fault_describe(verdict, result->submission.poses.states != NULL, fault);
    json_write_flag("valid", is_valid, &marks->details);
    json_write_text("fault", is_valid ? NULL : fault, &marks->details);
    compute_fractions(verdict, allowed_length, fractions);
    add_up_credit(weights, fractions, progress_of(&result->submission.requirements, verdict), marks);
}

// ---- The newest scoring ----

#define SLIGHT_ANGLE (10 * PI / 180)
#define SLIGHT_CURVATURE_PERCENT 10

// A flaw is severe at this many times its slight size.
enum { SEVERE_RATIO = 3 };

// In metres. For most vehicles it is an eighth of the width.
static double slight_overlap(const Vehicle *vehicle) {
    return body_inner_radius(vehicle->body) / 4;
}

static GoalMiss goal_miss(const PathRequirements *wanted, Criterion position) {
    double whole = vec_distance(pose_position(wanted->start.pose), pose_position(wanted->goal.pose));
    double slight = max_of(position.limit, body_length(wanted->vehicle->body) / 10);
    return (GoalMiss){position.worst, position.limit, slight, whole, "m"};
}

static bool goes_through_obstacle(const PathRequirements *wanted, Curve curve) {
    // A little more than is severe, because the same curve is measured a little differently as a list of
    // poses.
    return referee_judge_segments(wanted, curve_path(&curve)).overlap.worst >=
           (SEVERE_RATIO + 0.5) * slight_overlap(wanted->vehicle);
}

// The curve up to where a path that stops would earn credit for being near the goal.
static Curve part_far_from_goal(const PathRequirements *wanted, Curve curve) {
    Tolerance near = {goal_miss_severe(goal_miss(wanted, (Criterion){.limit = wanted->tolerance.position})),
                      0, 0};
    Goal goal = {{.vehicle = wanted->goal}, .any_heading = true};
    StopPoller poller = poller_of(wanted->stop);
    VehicleState state = wanted->start;
    for (int i = 0; i < curve.count; i++) {
        double arrival = goal_first_arrival(&goal, near, wanted->vehicle, state, curve.segments[i], &poller);
        state = vehicle_advance(wanted->vehicle, state, curve.segments[i]);
        if (arrival == NO_ARRIVAL) continue;
        curve.segments[i] = segment_part(curve.segments[i], arrival);
        curve.count = i + 1;
    }
    return curve;
}

// Turn, drive straight, and turn again. For a car that is not drivable, but it would still earn some credit.
static Curve straight_line(Pose from, Pose to) {
    Vec line = vec_sub(pose_position(to), pose_position(from));
    return (Curve){{{.turn = angle_wrap(angle_of(line) - from.heading)},
                    {.length = vec_length(line)},
                    {.turn = angle_wrap(to.heading - angle_of(line))}},
                   3};
}

Difficulty path_difficulty(const PathRequirements *wanted) {
    // The first two are the straight line and the shortest curve. A student's steering may miss that one.
    enum { MOST_DIRECT = 2, MAX_CURVES = 6 };
    Vehicle vehicle = vehicle_unhitched(wanted->vehicle); // a trailer cannot follow a turn in place
    PathRequirements alone = *wanted;
    alone.vehicle = &vehicle;
    Pose start = wanted->start.pose, goal = wanted->goal.pose;
    Curve curves[MAX_CURVES] = {straight_line(start, goal)};
    int count = 1 + wanted->vehicle->kind->connect(wanted->vehicle, start, goal, INFINITY, &curves[1],
                                                   MAX_CURVES - 1);
    Difficulty difficulty = NEEDS_PLANNING;
    for (int i = 0; i < count && (i < MOST_DIRECT || difficulty == NEEDS_PLANNING); i++) {
        if (goes_through_obstacle(&alone, part_far_from_goal(&alone, curves[i]))) continue;
        if (i < MOST_DIRECT && !goes_through_obstacle(&alone, curves[i])) return NEEDS_NO_PLANNING;
        difficulty = BLOCKS_DIRECT_WAY;
    }
    return difficulty;
}

static double excess(Criterion criterion) {
    return criterion.worst - criterion.limit;
}

static void add_motion_flaws(const Vehicle *vehicle, const Verdict *verdict, Rubric *rubric) {
    double slight = slight_overlap(vehicle), severe = SEVERE_RATIO * slight;
    unsigned drivable = CRITERION(CREDIT_DRIVABLE);
    if (!criterion_is_met(verdict->overlap))
        rubric_add_flaw(rubric, (Flaw){"The vehicle overlaps an obstacle", CRITERION(CREDIT_COLLISION_FREE),
                                       "m", verdict->overlap.worst, slight, severe, 0});
    // The referee cannot follow a leap sideways, so that might go through anything.
    rubric_add_flaw(rubric, (Flaw){"The wheels slip sideways", drivable, "m", excess(verdict->slip), slight,
                                   SEVERE_RATIO * severe, 0});
    Criterion curvature = verdict->curvature;
    if (curvature.worst > curvature.limit * (1 + MIN_TOLERANCE))
        rubric_add_flaw(rubric, (Flaw){"The path turns too tightly", drivable,
                                       isfinite(curvature.worst) ? "per cent" : NULL,
                                       100 * excess(curvature) / curvature.limit, SLIGHT_CURVATURE_PERCENT,
                                       100, 0.5});
    rubric_add_flaw(rubric, (Flaw){"The trailer jackknifes", drivable, "rad", excess(verdict->hitch_angle),
                                   SLIGHT_ANGLE, SEVERE_RATIO * SLIGHT_ANGLE, 0.5});
    rubric_add_flaw(
        rubric, (Flaw){"The vehicle reverses", drivable, "m", excess(verdict->reverse), slight, severe, 0.5});
}

static void add_heading_miss(const char *description, Criterion heading, double least_share, Rubric *rubric) {
    double slight = max_of(heading.limit, SLIGHT_ANGLE);
    rubric_add_flaw(rubric, (Flaw){description, CRITERION(CREDIT_HEADING), "rad", excess(heading), slight,
                                   SEVERE_RATIO * slight, least_share});
}

static void add_misses(const PathRequirements *wanted, const Verdict *verdict, Rubric *rubric) {
    GoalMiss miss = goal_miss(wanted, verdict->goal.position);
    unsigned both = CRITERION(CREDIT_POSITION) | CRITERION(CREDIT_HEADING);
    if (verdict->length <= miss.slight) rubric_add_penalty(rubric, "The vehicle hardly moves", 0);
    rubric_add_flaw(rubric,
                    (Flaw){"The path begins away from the start", both, "m", excess(verdict->start.position),
                           miss.slight, SEVERE_RATIO * miss.slight, 0});
    add_heading_miss("The path begins with the wrong heading", verdict->start.heading, 0.5, rubric);
    add_heading_miss("The trailer begins with the wrong heading", verdict->start.trailer_heading, 0.5,
                     rubric);
    rubric_add_goal_miss(rubric, both, miss);
    add_heading_miss("The path ends with the wrong heading", verdict->goal.heading, 1, rubric);
    add_heading_miss("The trailer ends with the wrong heading", verdict->goal.trailer_heading, 1, rubric);
}

static bool is_unplanned(const Submission *submission, Arena *arena) {
    const PathRequirements *wanted = &submission->requirements;
    Curve line = straight_line(wanted->start.pose, wanted->goal.pose), shortest = line;
    wanted->vehicle->kind->connect(wanted->vehicle, wanted->start.pose, wanted->goal.pose, INFINITY,
                                   &shortest, 1);
    return (submission->poses.states && submission->poses.count <= 2) ||
           follows(submission, curve_path(&line), arena) || follows(submission, curve_path(&shortest), arena);
}

static bool score_by_rubric(const QueryContext *query, const CheckResult *result,
                            const double weights[CREDIT_COUNT], double allowed_length, Marks *marks) {
    const Verdict *verdict = &result->verdict;
    Rubric rubric = {CREDIT_COUNT, .is_valid = verdict->fault.kind == FAULT_NONE,
                     .efficiency = allowed_length / max_of(verdict->length, 1e-9)};
    for (int i = 0; i < CREDIT_COUNT; i++)
        rubric.names[i] = weight_fields[i].name, rubric.weights[i] = weights[i];
    if (!rubric.is_valid) {
        add_motion_flaws(&result->vehicle, verdict, &rubric);
        if (is_unplanned(&result->submission, query->arena)) rubric_add_no_planning(&rubric);
        add_misses(&result->submission.requirements, verdict, &rubric);
    }
    json_t *answer = verdict_parse(query);
    if (!answer) return false;
    rubric_score(&rubric, answer, marks);
    json_decref(answer);
    return true;
}

static bool mark(QueryContext *query_context, const Assignment *assignment,
                 const double weights[CREDIT_COUNT], const json_t *reference, const CheckResult *result,
                 Marks *marks) {
    const Verdict *verdict = &result->verdict;
    Path ours;
    if (!segments_read(json_object_get(reference, "segments"), query_context->arena, &ours,
                       &query_context->error))
        return false;
    double our_length = path_length(ours), allowed_length = assignment->allowance * our_length;
    if (assignment->scoring == SCORING_FIRST)
        score_as_at_first(result, weights, allowed_length, marks);
    else if (!score_by_rubric(query_context, result, weights, allowed_length, marks))
        return false;
    marks->matches_ours = fabs(verdict->length - our_length) <= MATCHING_LENGTH * our_length &&
                          follows(&result->submission, ours, query_context->arena);
    return !marks->details.failed;
}

bool path_score(QueryContext *query_context, const Assignment *assignment, const double weights[CREDIT_COUNT],
                const json_t *reference, Marks *marks) {
    CheckResult result;
    bool is_marked = judge_check(query_context, &result) &&
                     mark(query_context, assignment, weights, reference, &result, marks);
    plan_request_free(&result.plan_request);
    return is_marked;
}
