#include "engine/planner/plan.h"

#include <stdio.h>

#include "engine/planner/sampling/prm_search.h"
#include "engine/planner/smoothing/shortcut.h"

#define EXPLAIN(plan, ...) (void)snprintf((plan)->reason, sizeof(plan)->reason, __VA_ARGS__)

// Our own paths end on the goal but for rounding.
#define ARRIVAL 1e-6

// The write-up's roadmap has edges of up to a fifth of its field's side, and about four turning radii.
static RoadmapOptions roadmap_to_suit(const Vehicle *vehicle, const World *world) {
    double side = sqrt(world->size.x * world->size.y);
    return (RoadmapOptions){.samples = 500,
                            .neighbours = 15,
                            .max_edge_length = max_of(side / 5, 50.0 / 13 * vehicle->turning_radius)};
}

PlanOptions plan_default_options(const Vehicle *vehicle, const World *world) {
    return (PlanOptions){PLANNER_HYBRID_ASTAR, hybrid_default_options(vehicle),
                         roadmap_to_suit(vehicle, world), SHORTCUT_ROUNDS_TO_SUIT};
}

PlanOptions plan_textbook_options(const Vehicle *vehicle, const World *world) {
    return (PlanOptions){PLANNER_HYBRID_ASTAR, hybrid_textbook_options(vehicle),
                         roadmap_to_suit(vehicle, world), 100};
}

void obstacle_name(Obstacle obstacle, char name[OBSTACLE_NAME_BYTES]) {
    if (obstacle.id == OBSTACLE_CELLS) {
        (void)snprintf(name, OBSTACLE_NAME_BYTES, "cell [%d, %d]", obstacle.cell.column, obstacle.cell.row);
    } else if (obstacle.id == OBSTACLE_WALL) {
        (void)snprintf(name, OBSTACLE_NAME_BYTES, "the wall");
    } else {
        (void)snprintf(name, OBSTACLE_NAME_BYTES, "polygon %d", obstacle.id);
    }
}

static void explain_invalid_end(Plan *plan, MotionValidator *validator, VehicleState state, const char *end) {
    Contact contact;
    validator_state_is_valid(validator, state, &contact);
    if (contact.kind == CONTACT_JACKKNIFE) {
        EXPLAIN(plan, "the rig is jackknifed at the %s: its fold is %.3f, and must be under %.3f", end,
                fabs(vehicle_hitch_angle(validator->vehicle, state)), validator->vehicle->trailer.max_fold);
        return;
    }
    VehiclePart parts[VEHICLE_MAX_PARTS];
    validator->vehicle->kind->parts(validator->vehicle, state, parts);
    VehiclePart part = parts[contact.part];
    char obstacle[OBSTACLE_NAME_BYTES];
    obstacle_name(
        obstacle_distance(&validator->checker, part.body, part.pose, body_length(part.body)).obstacle,
        obstacle);
    EXPLAIN(plan, "at the %s, the %s overlaps %s", end, part.name, obstacle);
}

// Whether the vehicle has room to drive its own length in some direction.
static bool can_drive_off(MotionValidator *validator, VehicleState state) {
    const Vehicle *vehicle = validator->vehicle;
    Curve moves[VEHICLE_MAX_PRIMITIVES];
    int count = vehicle->kind->primitives(vehicle, (Stride){body_length(vehicle->body), PI / 4, 3}, moves);
    for (int i = 0; i < count; i++) {
        Path move = curve_path(&moves[i]);
        if (path_length(move) >= body_length(vehicle->body) &&
            validator_path_is_valid(validator, state, move))
            return true;
    }
    return false;
}

// A search may also run out of states in open ground, if its bins are too large for its moves.
static void explain_search(Plan *plan, MotionValidator *validator, const Problem *problem,
                           HybridResult result, int budget) {
    bool at_goal = result.obstruction == OBSTRUCTION_GOAL_BOXED_IN;
    bool is_boxed_in = (at_goal || result.obstruction == OBSTRUCTION_START_BOXED_IN) &&
                       !can_drive_off(validator, at_goal ? problem->goal : problem->start);
    const char *end = at_goal ? "goal" : "start";
    int states = result.reachable_states;
    if (result.status == PLAN_OUT_OF_EXPANSIONS && !is_boxed_in) {
        EXPLAIN(plan, "no path was found in %d expansions", budget);
    } else if (result.status == PLAN_OUT_OF_EXPANSIONS) {
        EXPLAIN(plan, "no path was found in %d expansions; the %s looks boxed in, with %d reachable states",
                budget, end, states);
    } else if (result.obstruction == OBSTRUCTION_WALLED_OFF) {
        EXPLAIN(plan, "the goal is walled off from the start: no gap between them is as wide as the vehicle");
    } else if (result.obstruction == OBSTRUCTION_NO_SHOT_LANDED) {
        EXPLAIN(plan,
                "the search reached %d states, and no last shot from them was free; smaller bins, or a "
                "search from both ends, may find a path",
                states);
    } else if (!is_boxed_in) {
        EXPLAIN(plan,
                "the search from the %s ran out of new states after %d; smaller bins or longer moves may "
                "find a path",
                end, states);
    } else {
        EXPLAIN(plan, "the %s is boxed in: %d %s reachable", end, states,
                states == 1 ? "state is" : "states are");
    }
}

static void search_lattice(Plan *plan, PlannerContext *query, const Problem *problem,
                           const PlanOptions *options, PlanTrace trace) {
    HybridResult result = hybrid_astar(query, problem, &options->hybrid, trace.expansions);
    plan->status = result.status;
    plan->raw = result.path;
    if (result.status == PLAN_NO_PATH || result.status == PLAN_OUT_OF_EXPANSIONS)
        explain_search(plan, &query->validator, problem, result, options->hybrid.max_expansions);
}

static void search_roadmap(Plan *plan, PlannerContext *query, const Problem *problem,
                           const PlanOptions *options, PlanTrace trace) {
    Roadmap *roadmap = roadmap_create(query, options->roadmap);
    if (!roadmap) {
        plan->status = PLAN_OUT_OF_MEMORY;
        return;
    }
    Ramps start, goal;
    bool start_joins = roadmap_join(query, roadmap, problem->start.pose, &start);
    bool goal_joins = roadmap_join(query, roadmap, problem->goal.pose, &goal);
    RoadmapSearchOptions search = {options->hybrid.costs, options->hybrid.max_expansions};
    plan->status = roadmap_search(query, roadmap, &start, &goal, search, &plan->raw);
    if (plan->status == PLAN_OUT_OF_EXPANSIONS)
        EXPLAIN(plan, "no path was found in %d expansions", search.max_expansions);
    const char *cause = !start_joins  ? "the start joins no node of"
                        : !goal_joins ? "the goal joins no node of"
                                      : "start and goal lie in different parts of";
    if (plan->status == PLAN_NO_PATH)
        EXPLAIN(plan, "%s this roadmap of %d; more samples, or Hybrid A*, may find a path", cause,
                roadmap->node_count);
    if (trace.roadmap) {
        *trace.roadmap = roadmap;
    } else {
        roadmap_destroy(roadmap);
    }
}

// PLAN_NO_PATH if the referee finds a fault.
static PlanStatus judge(PlannerContext *query, const Problem *problem, Path *path) {
    const Vehicle *vehicle = query->validator.vehicle;
    if (vehicle->kind->ignores_heading && path->count > 0 && path->segments[path->count - 1].length == 0)
        path->count--;
    PathRequirements requirements = {vehicle,
                                     query->validator.checker.map,
                                     problem->start,
                                     problem->goal,
                                     .tolerance = {ARRIVAL, ARRIVAL, problem->trailer_tolerance},
                                     .stop = context_poller(query)->stop};
    Verdict verdict = referee_judge_briefly(&requirements, *path);
    return verdict.stopped ? PLAN_STOPPED : verdict.fault.kind == FAULT_NONE ? PLAN_SOLVED : PLAN_NO_PATH;
}

static void finish(Plan *plan, PlannerContext *query, const Problem *problem, const PlanOptions *options) {
    plan->path = shortcut_path(query, problem, plan->raw,
                               (ShortcutOptions){options->shortcuts, options->hybrid.costs});
    plan->status = judge(query, problem, &plan->path);
    if (plan->status != PLAN_NO_PATH) return;
    plan->path = plan->raw;
    plan->status = judge(query, problem, &plan->path);
    if (plan->status == PLAN_NO_PATH)
        EXPLAIN(plan, "the path that was found did not pass the referee; another seed may do better");
}

Plan plan_path(PlannerContext *query, const Problem *problem, const PlanOptions *options, PlanTrace trace) {
    if (trace.roadmap) *trace.roadmap = NULL;
    Plan plan = {.status = problem_check_ends(problem, &query->validator)};
    if (plan.status == PLAN_INVALID_START)
        explain_invalid_end(&plan, &query->validator, problem->start, "start");
    if (plan.status == PLAN_INVALID_GOAL)
        explain_invalid_end(&plan, &query->validator, problem->goal, "goal");

    if (plan.status == PLAN_SOLVED)
        (options->planner == PLANNER_PRM ? search_roadmap : search_lattice)(&plan, query, problem, options,
                                                                            trace);
    if (plan.status == PLAN_SOLVED) finish(&plan, query, problem, options);

    plan.status = context_status(query, plan.status);
    if (plan.status == PLAN_STOPPED) EXPLAIN(&plan, "the time ran out");
    if (plan.status == PLAN_OUT_OF_MEMORY) EXPLAIN(&plan, "the search ran out of memory");
    if (plan.status != PLAN_SOLVED) plan.path = plan.raw = (Path){0};
    return plan;
}
