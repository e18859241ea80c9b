// An overlap cannot be measured past the axis of a link, so depth alone does not tell a clipped corner from a
// sweep through an obstacle. The measure here is the blocked motion: the length in joint space of the motion
// that overlaps. Each part counts with the square of its depth, as a share of half the arm's width.
#include "server/grading/kinds/arm_score.h"

#include "server/grading/answer.h"
#include "server/grading/rubric.h"
#include "server/plans/arm_checking.h"
#include "server/plans/submission.h"

enum { COLLISION_FREE, JOINT_LIMITS, ENDS, LENGTH };

const Field arm_weight_fields[ARM_CRITERION_COUNT + 1] = {
    WEIGHT_FIELD("collision_free", COLLISION_FREE),
    WEIGHT_FIELD("joint_limits", JOINT_LIMITS),
    WEIGHT_FIELD("ends", ENDS),
    WEIGHT_FIELD("length", LENGTH),
};

// In radians. Among thin obstacles, less blocked motion is slight, so that the straight line earns nothing.
#define MOST_SLIGHT_BLOCKED 0.2
#define LEAST_SLIGHT_BLOCKED 0.005
#define SLIGHT_MISS 0.1

// A flaw is severe at this many times its slight size.
enum { SEVERE_RATIO = 3 };

// A tree is slightly wrong if at most this share of its edges are.
#define SLIGHT_BAD_EDGES 0.1
#define NO_TREE_SHARE 0.5

const ArmChecker *arm_checker_for_scores(const Arm *arm, const World *world, CacheLease *lease, Arena *arena,
                                         StopPoller *poller) {
    const CollisionMap *map;
    lease_map_of_spacing(lease, world, arm_map_spacing(world), arena, poller->stop, &map);
    return map ? arm_checker_create(arm, map, arm_reach(arm), arena, poller) : NULL;
}

static double blocked_in_step(const ArmChecker *checker, const State *from, const State *to,
                              StopPoller *poller) {
    const Arm *arm = checker->arm;
    double length = arm_distance(arm, from->values, to->values), reach = arm_reach(arm), blocked = 0;
    // In metres: a bound on how far any point moves, and how far it may move between two samples.
    double travel = reach * length * sqrt(arm->link_count), spacing = max_of(arm->width / 8, reach / 2000);
    for (double at = 0; length > 0 && at < 1 && !poller->stopped;) {
        State state;
        arm_interpolate(arm, from->values, to->values, at, state.values);
        double clearance = arm_clearance(checker, state.values, reach / 8, poller).distance;
        double next = min_of(at + max_of(clearance / 2, spacing) / travel, 1);
        double depth = clearance < -COLLISION_OVERLAP ? min_of(-clearance / (arm->width / 2), 1) : 0;
        blocked += depth * depth * (next - at) * length;
        at = next;
    }
    return blocked;
}

// Stops counting at `most`.
static double blocked_in_path(const ArmChecker *checker, const State *path, int count, double most,
                              StopPoller *poller) {
    double motion = 0;
    for (int i = 1; i < count && motion < most && !poller->stopped; i++)
        motion += blocked_in_step(checker, &path[i - 1], &path[i], poller);
    return motion;
}

// As the referee does, it measures by the joint that is farthest off.
static GoalMiss goal_miss(const Arm *arm, const State *start, const State *goal, double left,
                          double tolerance) {
    double whole = goal_error_of_arm(&(Goal){.state = *goal}, arm, start).heading;
    return (GoalMiss){left, tolerance, min_of(max_of(tolerance, SLIGHT_MISS), whole / 10), whole, "rad"};
}

Difficulty arm_difficulty(const ArmChecker *checker, const State *start, const State *goal, double tolerance,
                          StopPoller *poller) {
    if (blocked_in_step(checker, start, goal, poller) < SEVERE_RATIO * LEAST_SLIGHT_BLOCKED)
        return NEEDS_NO_PLANNING;
    // From here on, a path that stops would earn credit for being near the goal.
    GoalMiss miss = goal_miss(checker->arm, start, goal, 0, tolerance);
    State near_goal;
    arm_interpolate(checker->arm, start->values, goal->values,
                    max_of(1 - goal_miss_severe(miss) / miss.whole, 0), near_goal.values);
    return blocked_in_step(checker, start, &near_goal, poller) >= SEVERE_RATIO * MOST_SLIGHT_BLOCKED
               ? NEEDS_PLANNING
               : BLOCKS_DIRECT_WAY;
}

static void add_collision(const ArmRequirements *wanted, const State *path, int count,
                          const ArmVerdict *verdict, StopPoller *poller, Rubric *rubric) {
    double on_line = blocked_in_step(wanted->checker, wanted->start, wanted->goal, poller);
    double slight = on_line > 0 ? clamp(on_line / SEVERE_RATIO, LEAST_SLIGHT_BLOCKED, MOST_SLIGHT_BLOCKED)
                                : MOST_SLIGHT_BLOCKED;
    double blocked = blocked_in_path(wanted->checker, path, count, SEVERE_RATIO * slight, poller);
    // The samples may step over a graze that the referee found.
    if (verdict->fault.kind == FAULT_COLLISION) blocked = max_of(blocked, COLLISION_OVERLAP);
    rubric_add_flaw(rubric,
                    (Flaw){"The arm moves while it overlaps an obstacle or itself", CRITERION(COLLISION_FREE),
                           "rad", blocked, slight, SEVERE_RATIO * slight, 0});
}

static void add_misses(const ArmRequirements *wanted, const ArmVerdict *verdict, Rubric *rubric) {
    GoalMiss miss = goal_miss(wanted->checker->arm, wanted->start, wanted->goal, verdict->goal.worst,
                              verdict->goal.limit);
    if (verdict->length <= miss.slight) rubric_add_penalty(rubric, "The arm hardly moves", 0);
    rubric_add_flaw(rubric, (Flaw){"A joint goes past its limit", CRITERION(JOINT_LIMITS), "rad",
                                   verdict->joint_limit.worst - verdict->joint_limit.limit, SLIGHT_MISS,
                                   SEVERE_RATIO * SLIGHT_MISS, 0.5});
    rubric_add_flaw(rubric, (Flaw){"The path begins away from the start", CRITERION(ENDS), "rad",
                                   verdict->start.worst - verdict->start.limit, miss.slight,
                                   SEVERE_RATIO * miss.slight, 0});
    rubric_add_goal_miss(rubric, CRITERION(ENDS), miss);
}

static bool has_item(const json_t *list, const json_t *item) {
    for (size_t i = 0; i < json_array_size(list); i++)
        if (json_equal(json_array_get(list, i), item)) return true;
    return false;
}

// `verdict` is the referee's, on the check's tree. A tree whose path has a graze or a near miss does not
// connect the start to the goal. That fault is counted with the path, so here the path's ends are enough.
static void add_tree(const json_t *check, const json_t *verdict, Rubric *rubric) {
    if (!verdict) {
        rubric_add_penalty(rubric, "The answer has no \"tree\"", NO_TREE_SHARE);
        return;
    }
    const json_t *path = json_object_get(check, "path"),
                 *states = json_object_get(json_object_get(check, "tree"), "states");
    double edges = json_number_value(json_object_get(verdict, "edges"));
    bool holds_path = json_is_true(json_object_get(verdict, "holds_path"));
    bool holds_ends = edges > 0 && has_item(states, json_array_get(path, 0)) &&
                      has_item(states, json_array_get(path, json_array_size(path) - 1));
    if (!holds_path && !holds_ends && !json_is_true(json_object_get(verdict, "connects")))
        rubric_add_penalty(rubric, "The tree does not lead from the start to the goal", NO_TREE_SHARE);
    double slight = max_of(SLIGHT_BAD_EDGES * edges,
                           holds_path ? (double)json_array_size(path) - 1 : min_of(2, edges / 2));
    rubric_add_flaw(rubric, (Flaw){"The tree has edges that are not free", CRITERION(COLLISION_FREE), "edges",
                                   json_number_value(json_object_get(verdict, "invalid_edges")), slight,
                                   2 * slight, NO_TREE_SHARE});
}

static bool mark(QueryContext *query, const PlanRequest *request, ArmTask task, const json_t *reference,
                 Marks *marks) {
    StopPoller poller = poller_of(query->stop);
    const State *path = arm_path_read(request, query->arena, &query->error);
    int count = (int)json_array_size(request->path);
    ArmRequirements wanted = {
        arm_checker_for_scores(request->space.arm, request->scene.world, query->lease, query->arena, &poller),
        &request->arm.start, &request->arm.goal, request->tolerance.heading, .stop = query->stop};
    if (!path || !wanted.checker) return false;
    ArmVerdict verdict = referee_judge_arm_briefly(&wanted, path, count);
    double our_length = json_number_value(json_object_get(reference, "length"));
    Rubric rubric = {ARM_CRITERION_COUNT, .is_valid = verdict.fault.kind == FAULT_NONE,
                     .efficiency = task.allowance * our_length / max_of(verdict.length, 1e-9)};
    for (int i = 0; i < ARM_CRITERION_COUNT; i++)
        rubric.names[i] = arm_weight_fields[i].name, rubric.weights[i] = task.weights[i];
    if (!rubric.is_valid) {
        add_collision(&wanted, path, count, &verdict, &poller, &rubric);
        add_misses(&wanted, &verdict, &rubric);
    }
    json_t *answer = verdict.stopped || poller.stopped ? NULL : verdict_parse(query);
    if (!answer) return false;
    if (task.needs_tree) add_tree(query->document, json_object_get(answer, "tree"), &rubric);
    rubric_score(&rubric, answer, marks);
    // Our planner is random, so another one finds no path of just the same length, unless it is straight.
    marks->matches_ours =
        count > 2 && fabs(verdict.length - our_length) < 1e-6 &&
        our_length > arm_distance(request->space.arm, wanted.start->values, wanted.goal->values) + 1e-6;
    json_decref(answer);
    return true;
}

bool arm_score(QueryContext *query, ArmTask task, const json_t *reference, Marks *marks) {
    CheckResult result;
    bool is_marked = judge_check(query, &result) && mark(query, &result.plan_request, task, reference, marks);
    plan_request_free(&result.plan_request);
    return is_marked;
}
