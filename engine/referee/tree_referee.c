// Judges each edge of a tree or a roadmap as a whole motion. An edge gives only its two ends, so it is valid
// if any of the usual ways to join them is free.
#include "engine/referee/tree_referee.h"

#include <stdio.h>

// The most overlap that the rounding of the states can excuse, in metres.
#define MAX_OVERLAP 0.025

// Rounding is believed up to two decimals. Coarser numbers are taken as exact.
#define MAX_ROUNDING (1.001 * TWO_DECIMALS)

enum { WORK_PER_EDGE = 1000, CAUSE_BYTES = 200 };

typedef struct Judging {
    const TreeRequirements *requirements;
    const StateGraph *graph;
    MotionValidator validator; // it has the poller, also for an arm
    Arena *arena;
} Judging;

static double believed(double rounding) {
    return rounding <= MAX_ROUNDING ? max_of(rounding, THREE_DECIMALS) : THREE_DECIMALS;
}

// Rounding moves both ends of an edge, and the curve between them.
static double overlap_of(const StateGraph *graph) {
    const Vehicle *vehicle = graph->space->vehicle;
    Digits digits = graph->rounded_as.digits;
    double moved =
        sqrt(2) * believed(digits.position) + believed(digits.heading) * vehicle->kind->lever_arm(vehicle);
    return min_of(min_of(2 * moved, MAX_OVERLAP), body_inner_radius(vehicle_padded_body(vehicle)) / 2);
}

static PathRequirements requirements_from(const Judging *judging, const State *from) {
    return requirements_without_goal(judging->graph->space->vehicle, judging->requirements->map,
                                     from->vehicle, judging->requirements->stop);
}

// Rounding can turn a short arc into a whole loop of the steering function. A list of poses forgives that.
static bool passes_as_poses(Judging *judging, TreeEdge *edge) {
    const StateGraph *graph = judging->graph;
    VehicleState ends[] = {graph->states[edge->from].vehicle, graph->states[edge->to].vehicle};
    PoseList poses = graph->rounded_as;
    poses.states = ends;
    poses.count = 2;
    PathRequirements requirements = requirements_from(judging, &graph->states[edge->from]);
    Verdict verdict = referee_judge_poses(&requirements, poses, judging->arena);
    judging->validator.checker.poller.stopped |= verdict.stopped;
    if (verdict.fault.kind != FAULT_NONE) return false;
    edge->length = verdict.length;
    edge->curve = (Curve){0};
    return true;
}

static void judge_drive(Judging *judging, TreeEdge *edge) {
    const StateSpace *space = judging->graph->space;
    const State *from = &judging->graph->states[edge->from], *to = &judging->graph->states[edge->to];
    Motion motions[STEER_MAX_MOTIONS];
    int count = space->kind->steer(space, from, to, INFINITY, motions, STEER_MAX_MOTIONS);
    edge->length = motions[0].length;
    edge->curve = motions[0].curve;
    edge->is_valid = false;
    if (!validator_state_is_valid(&judging->validator, from->vehicle, NULL) ||
        !validator_state_is_valid(&judging->validator, to->vehicle, NULL))
        return;
    // A car that cannot reverse is the one whose shortest curve may be such a loop.
    bool may_be_loop =
        !space_has(space, ROBOT_REVERSIBLE) && edge->length > space->vehicle->turning_radius * PI;
    edge->is_valid = may_be_loop && passes_as_poses(judging, edge);
    for (int i = 0; i < count && !edge->is_valid; i++) {
        if (!space->kind->motion_is_valid(space, &judging->validator, from, &motions[i])) continue;
        *edge = (TreeEdge){edge->from, edge->to, true, motions[i].length, motions[i].curve};
    }
    if (!edge->is_valid && !may_be_loop && !space_has(space, ROBOT_IS_POINT))
        edge->is_valid = passes_as_poses(judging, edge);
}

static ArmFault fault_of_arm(Judging *judging, TreeEdge *edge) {
    State ends[] = {judging->graph->states[edge->from], judging->graph->states[edge->to]};
    ArmRequirements requirements = {judging->requirements->arm, .stop = judging->requirements->stop};
    ArmVerdict verdict = referee_judge_arm_briefly(&requirements, ends, 2);
    judging->validator.checker.poller.stopped |= verdict.stopped;
    edge->length = verdict.length;
    edge->is_valid = verdict.fault.kind == FAULT_NONE;
    return verdict.fault;
}

static const char *verb_of(FaultKind kind) {
    return kind == FAULT_MARGIN ? "comes nearer than the margin to" : "hits";
}

// These two return the state at the fault.
static State explain_arm(Judging *judging, TreeEdge edge, char cause[CAUSE_BYTES]) {
    ArmFault fault = fault_of_arm(judging, &edge);
    if (fault.kind == FAULT_JOINT_LIMIT) {
        (void)snprintf(cause, CAUSE_BYTES, "joint %d is %.3g radians beyond its limit", fault.joint,
                       fault.size);
        return fault.state;
    }
    char other[OBSTACLE_NAME_BYTES];
    arm_contact_name(judging->requirements->arm, fault.contact, other);
    (void)snprintf(cause, CAUSE_BYTES, "link %d %s %s", fault.contact.link, verb_of(fault.kind), other);
    return fault.state;
}

static State explain_drive(Judging *judging, TreeEdge edge, char cause[CAUSE_BYTES]) {
    PathRequirements requirements = requirements_from(judging, &judging->graph->states[edge.from]);
    Fault fault = referee_judge_briefly(&requirements, curve_path(&edge.curve)).fault;
    if (!fault_names_obstacle(fault.kind)) {
        (void)snprintf(cause, CAUSE_BYTES, "no free curve joins them");
        return judging->graph->states[edge.to];
    }
    char obstacle[OBSTACLE_NAME_BYTES];
    obstacle_name(fault.obstacle, fault.is_in_unknown_cell, obstacle);
    (void)snprintf(cause, CAUSE_BYTES, "after %.2f m the %s %s %s", fault.distance, fault.part,
                   verb_of(fault.kind), obstacle);
    return (State){.vehicle = fault.state};
}

static void explain(Judging *judging, TreeVerdict *verdict) {
    const StateGraph *graph = judging->graph;
    TreeEdge edge = graph->edges[verdict->first_invalid];
    char cause[CAUSE_BYTES];
    verdict->state = (graph->space->arm ? explain_arm : explain_drive)(judging, edge, cause);
    (void)snprintf(verdict->detail, TREE_DETAIL_BYTES,
                   "On the edge from state %d to state %d, %s. %d of %d edges %s invalid.", edge.from,
                   edge.to, cause, verdict->invalid_count, graph->edge_count,
                   verdict->invalid_count == 1 ? "is" : "are");
}

TreeVerdict referee_judge_tree(const TreeRequirements *requirements, const StateGraph *graph, Arena *arena) {
    Judging judging = {requirements, graph, .arena = arena};
    if (graph->space->vehicle)
        judging.validator =
            motion_validator_create(graph->space->vehicle, requirements->map, overlap_of(graph));
    StopPoller *poller = &judging.validator.checker.poller;
    *poller = poller_of(requirements->stop);

    TreeVerdict verdict = {0};
    for (int i = 0; i < graph->edge_count && !poll_stop(poller, WORK_PER_EDGE); i++) {
        if (graph->space->arm)
            fault_of_arm(&judging, &graph->edges[i]);
        else
            judge_drive(&judging, &graph->edges[i]);
        if (!graph->edges[i].is_valid && verdict.invalid_count++ == 0) verdict.first_invalid = i;
    }
    if (!poller->stopped && verdict.invalid_count > 0) explain(&judging, &verdict);
    verdict.stopped = poller->stopped;
    if (!verdict.stopped) tree_find_routes(requirements, graph, arena, &verdict);
    return verdict;
}
