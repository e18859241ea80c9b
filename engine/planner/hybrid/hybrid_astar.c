#include "engine/planner/hybrid/hybrid_astar.h"

#include <string.h>

#include "engine/planner/hybrid/hybrid_search.h"

enum { FIRST_NODE_CAPACITY = 512, FEW_STATES = 100, QUICK_FLOOD_NODES = 12000 };

static bool grow_nodes(HybridSearch *search) {
    int count = search->node_count, capacity = count ? 2 * count : FIRST_NODE_CAPACITY;
    Node *nodes = ARENA_ALLOC(search->query->arena, Node, capacity);
    float *drivable = ARENA_ALLOC(search->query->arena, float, capacity * search->primitive_count);
    if (!nodes || !drivable) return false;
    if (count) {
        memcpy(nodes, search->nodes, (size_t)count * sizeof *nodes);
        memcpy(drivable, search->drivable,
               (size_t)count * (size_t)search->primitive_count * sizeof *drivable);
    }
    search->nodes = nodes;
    search->drivable = drivable;
    search->node_capacity = capacity;
    return true;
}

static bool add_node(HybridSearch *search, Tree *tree, Node node) {
    if (search->node_count == search->node_capacity && !grow_nodes(search)) return false;
    node.around = (float)hybrid_way_around(search, tree, node.state);
    tree->latest = search->node_count++;
    search->nodes[tree->latest] = node;

    HybridTrace *trace = search->trace;
    if (trace && trace->count < trace->capacity)
        trace->expansions[trace->count++] = (Expansion){node.state, node.parent, tree->from_goal};
    return true;
}

// One step of A*: take the best of the open list, close its bin, and open its successors.
static PlanStatus expand(HybridSearch *search, Tree *tree) {
    Node node = search->nodes[tree->root];
    if (tree->lattice.count > 0) {
        PlanStatus status = hybrid_take_best_move(search, tree, &node);
        if (status != PLAN_SOLVED) return status;
        if (!add_node(search, tree, node)) return PLAN_OUT_OF_MEMORY;
    }
    search->query->expansions++;
    LatticeEntry holder = {lattice_bin(&tree->lattice, node.state), node.level, tree->latest, node.cost};
    return lattice_claim(&tree->lattice, holder) && hybrid_open_moves(search, tree) ? PLAN_SOLVED
                                                                                    : PLAN_OUT_OF_MEMORY;
}

// The tree that has found much less room than the other, or NULL.
static Tree *confined_tree(HybridSearch *search) {
    int tighter = search->trees[1].lattice.coarse_count < search->trees[0].lattice.coarse_count;
    bool confined =
        2 * search->trees[tighter].lattice.coarse_count < search->trees[!tighter].lattice.coarse_count;
    return confined && search->options->both_ends ? &search->trees[tighter] : NULL;
}

// The trees take turns, but one in a tight spot gets seven in eight.
static Tree *next_tree(HybridSearch *search, int turn) {
    const Tree *confined = confined_tree(search);
    if (confined) return &search->trees[turn % 8 ? confined->from_goal : !confined->from_goal];
    return &search->trees[search->options->both_ends && turn % 2];
}

static HybridResult ended(PlanStatus status) {
    return (HybridResult){.status = status};
}

static HybridResult boxed_in(PlanStatus status, const Tree *tree) {
    if (!tree) return ended(status);
    Obstruction obstruction = tree->from_goal ? OBSTRUCTION_GOAL_BOXED_IN : OBSTRUCTION_START_BOXED_IN;
    return (HybridResult){status, .obstruction = obstruction, .reachable_states = tree->lattice.coarse_count};
}

static HybridResult ran_dry(const HybridSearch *search, const Tree *tree) {
    HybridResult result = boxed_in(PLAN_NO_PATH, tree);
    if (!search->options->both_ends && result.reachable_states > FEW_STATES)
        result.obstruction = OBSTRUCTION_NO_SHOT_LANDED;
    return result;
}

static HybridResult run(HybridSearch *search, int max_expansions) {
    for (int turn = 0; turn < max_expansions; turn++) {
        if (poll_stop(context_poller(search->query), (int64_t)search->primitive_count * WORK_PER_MOVE))
            return ended(PLAN_STOPPED);
        Tree *tree = next_tree(search, turn);
        PlanStatus status = expand(search, tree);
        if (status != PLAN_SOLVED) return status == PLAN_NO_PATH ? ran_dry(search, tree) : ended(status);

        HybridResult result = {0};
        result.status = hybrid_last_shot(search, tree, &result.path);
        if (result.status != PLAN_NO_PATH) return result;
    }
    return boxed_in(PLAN_OUT_OF_EXPANSIONS, confined_tree(search));
}

static bool plant_tree(HybridSearch *search, bool from_goal, int flood_skip) {
    const HybridOptions *options = search->options;
    PlannerContext *query = search->query;
    Tree *tree = &search->trees[from_goal];
    VehicleState root = from_goal ? search->problem->goal : search->problem->start;
    root.pose.heading = angle_wrap(root.pose.heading);

    *tree = (Tree){from_goal, from_goal ? search->problem->start : search->problem->goal,
                   .root = search->node_count};
    tree->lattice = lattice_empty(search->vehicle, options->bin_size, options->bin_angle,
                                  options->refinements, query->arena);
    for (int level = 0; level < HYBRID_LEVELS; level++) tree->open[level] = heap_empty(query->arena);

    double radius = body_inner_radius(query->validator.footprints[0].body);
    if (options->obstacle_heuristic &&
        !flood_start(&tree->flood, query, flood_skip, hybrid_centre(search, tree->target), radius))
        return false;
    return add_node(search, tree, (Node){root, .parent = NO_PARENT});
}

static HybridResult attempt(HybridSearch *search, int flood_skip, int max_expansions) {
    if (search->trace) search->trace->count = 0;
    search->node_count = search->node_capacity = 0;
    if (!plant_tree(search, false, flood_skip) || !plant_tree(search, true, flood_skip))
        return ended(PLAN_OUT_OF_MEMORY);
    if (search->nodes[0].around == INFINITY)
        return (HybridResult){PLAN_NO_PATH, .obstruction = OBSTRUCTION_WALLED_OFF};
    return run(search, max_expansions);
}

static HybridResult find_path(PlannerContext *query, const Problem *problem, const HybridOptions *options,
                              HybridTrace *trace) {
    PlanStatus status = problem_check_ends(problem, &query->validator);
    if (status != PLAN_SOLVED) return ended(status);

    HybridSearch search = {query, query->validator.vehicle, problem, options, .trace = trace};
    search.primitive_count =
        search.vehicle->kind->primitives(search.vehicle, options->stride, search.primitives);

    // A coarse flood is quick, but may leak through thin walls. It gets as many expansions as would take
    // the time of a fine one.
    const DistanceField *clearance = &query->validator.checker.map->distance_field;
    int nodes = clearance->columns * clearance->rows,
        skip = (int)clamp(ceil(sqrt((double)nodes / QUICK_FLOOD_NODES)), 1, 4);
    int quick_expansions = options->obstacle_heuristic && skip > 1
                               ? (int)min_of(nodes / 40.0, options->max_expansions / 2.0)
                               : 0;
    if (quick_expansions > 0) {
        size_t mark = query->arena->used;
        HybridResult result = attempt(&search, skip, quick_expansions);
        if (result.status != PLAN_OUT_OF_EXPANSIONS) return result;
        arena_rewind(query->arena, mark);
    }
    return attempt(&search, 1, options->max_expansions - quick_expansions);
}

HybridResult hybrid_astar(PlannerContext *query, const Problem *problem, const HybridOptions *options,
                          HybridTrace *trace) {
    HybridResult result = find_path(query, problem, options, trace);
    result.status = context_status(query, result.status);
    return result;
}
