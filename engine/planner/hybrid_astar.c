#include "engine/planner/hybrid_astar.h"

#include <string.h>

#include "engine/planner/hybrid_search.h"

enum { EXPANSIONS_BETWEEN_STOPS = 64, QUICK_FLOOD_NODES = 12000 };

// How far short of a contact a blocked move ends, as a share of the move.
#define BACK_OFF 0.002

static Vec centre_of(const HybridSearch *search, VehicleState state) {
    double ahead = body_centre(search->vehicle->body);
    return vec_add(pose_position(state.pose), vec_scale(angle_direction(state.pose.heading), ahead));
}

static double way_around(const HybridSearch *search, Tree *tree, VehicleState state) {
    return search->options->obstacle_heuristic ? flood_distance(&tree->flood, centre_of(search, state)) : 0;
}

static const Curve *primitive_of(const HybridSearch *search, int parent, int primitive) {
    return &search->primitives[search->nodes[parent].level][primitive];
}

// The node that a move would lead to if nothing were in its way.
static Node child_of(const HybridSearch *search, const Tree *tree, int parent, int primitive,
                     double fraction) {
    const Curve *move = primitive_of(search, parent, primitive);
    Node child = search->nodes[parent];
    Gear gear = (Gear)child.gear;
    for (int i = 0; i < move->count; i++) {
        Segment segment = segment_part(move->segments[i], i + 1 < move->count ? 1 : fraction);
        child.state = vehicle_advance(search->vehicle, child.state, segment);
        child.cost += (float)segment_cost(search->options->costs,
                                          tree->from_goal ? segment_reversed(segment) : segment, &gear);
    }
    return (Node){child.state, fraction,           child.cost, child.around,
                  parent,      (uint8_t)primitive, 0,          (int8_t)gear};
}

// f = g + w·h. One estimate knows the obstacles and the other the steering, so h is the larger of them.
static float priority_of(const HybridSearch *search, Tree *tree, const Node *child) {
    const Vehicle *vehicle = search->vehicle;
    double around =
        lesser(way_around(search, tree, child->state), child->around + search->options->stride.length);
    double estimate = greater(around, vehicle->kind->distance(vehicle, child->state.pose, tree->target.pose));
    return child->cost + (float)(search->options->heuristic_weight * estimate);
}

// Puts the node's moves on the open list. Most will never be taken off it, so their collision tests wait.
static bool open_moves(HybridSearch *search, Tree *tree, int node) {
    for (int primitive = 0; primitive < search->primitive_count; primitive++) {
        Node child = child_of(search, tree, node, primitive, 1);
        int level = lattice_free_level(&tree->lattice, lattice_bin(&tree->lattice, child.state));
        if (level > tree->lattice.finest) continue;
        if (!heap_push(&tree->open[level], priority_of(search, tree, &child),
                       node * search->primitive_count + primitive))
            return false;
    }
    return true;
}

static bool add_node(HybridSearch *search, Tree *tree, Node node) {
    if (search->node_count == search->node_capacity) {
        Node *nodes = ARENA_TAKE(search->query->arena, Node, 2 * search->node_capacity);
        if (!nodes) return false;
        search->nodes = memcpy(nodes, search->nodes, (size_t)search->node_count * sizeof *nodes);
        search->node_capacity *= 2;
    }
    node.around = (float)way_around(search, tree, node.state);
    tree->latest = search->node_count++;
    search->nodes[tree->latest] = node;

    HybridTrace *trace = search->trace;
    if (trace && trace->count < trace->capacity)
        trace->expansions[trace->count++] = (Expansion){node.state, node.parent, tree->from_goal};
    return true;
}

static bool expand_latest(HybridSearch *search, Tree *tree) {
    const Node *node = &search->nodes[tree->latest];
    search->query->expansions++;
    tree->coarse_nodes += node->level == 0;
    return lattice_claim(&tree->lattice, lattice_bin(&tree->lattice, node->state), node->level,
                         tree->latest) &&
           open_moves(search, tree, tree->latest);
}

// How much of a move's last segment can be driven; 0 if the move is of no use.
static double drivable_fraction(HybridSearch *search, int parent, int primitive) {
    Mover *mover = &search->query->mover;
    VehicleState state = search->nodes[parent].state;
    Curve move = *primitive_of(search, parent, primitive);
    if (!search->options->cut_at_contact) return mover_can_drive(mover, state, curve_path(&move));

    Path before_last = {move.segments, move.count - 1};
    if (before_last.count > 0 && !mover_can_drive(mover, state, before_last)) return 0;
    Contact contact;
    if (!mover_first_contact(mover, vehicle_drive(search->vehicle, state, before_last),
                             move.segments[move.count - 1], &contact))
        return 1;
    return contact.fraction > 4 * BACK_OFF ? contact.fraction - BACK_OFF : 0;
}

static int coarsest_open_level(const Tree *tree) {
    int level = 0;
    while (level <= tree->lattice.finest && tree->open[level].count == 0) level++;
    return level;
}

static int free_level(const Tree *tree, const Node *node) {
    return lattice_free_level(&tree->lattice, lattice_bin(&tree->lattice, node->state));
}

// Takes the best move that leads somewhere new, at the coarsest level that has one, and makes it the tree's
// latest node. PLAN_NO_PATH when the tree has run dry.
static PlanStatus take_best_move(HybridSearch *search, Tree *tree) {
    for (int level; (level = coarsest_open_level(tree)) <= tree->lattice.finest;) {
        float priority = heap_least_priority(&tree->open[level]);
        int item = heap_pop(&tree->open[level]), parent = item / search->primitive_count,
            primitive = item % search->primitive_count;

        Node child = child_of(search, tree, parent, primitive, 1);
        int child_level = free_level(tree, &child);
        if (child_level <= level) {
            double fraction = drivable_fraction(search, parent, primitive);
            if (fraction == 0) continue;
            if (fraction < 1) {
                child = child_of(search, tree, parent, primitive, fraction);
                child_level = free_level(tree, &child);
            }
        }
        child.level = (uint8_t)child_level;
        if (child_level <= level) return add_node(search, tree, child) ? PLAN_SOLVED : PLAN_OUT_OF_MEMORY;

        // Its bin is taken, but a finer level may yet need it.
        if (child_level <= tree->lattice.finest && !heap_push(&tree->open[child_level], priority, item))
            return PLAN_OUT_OF_MEMORY;
    }
    return PLAN_NO_PATH;
}

static HybridResult ended(PlanStatus status) {
    return (HybridResult){.status = status};
}

static HybridResult boxed_in(const Tree *tree) {
    Obstruction obstruction = tree->from_goal ? OBSTRUCTION_GOAL_BOXED_IN : OBSTRUCTION_START_BOXED_IN;
    return (HybridResult){PLAN_NO_PATH, .obstruction = obstruction, .reachable_states = tree->lattice.count};
}

// A tree that has run dry at the coarsest level while it is still the smaller is the one in a tight spot,
// and gets most of the turns.
static Tree *next_tree(HybridSearch *search, int turn) {
    Tree *trees = search->trees;
    if (!search->options->both_ends) return &trees[0];
    int tighter = trees[1].coarse_nodes < trees[0].coarse_nodes;
    bool confined = 2 * trees[tighter].coarse_nodes < trees[!tighter].coarse_nodes;
    return confined ? &trees[turn % 8 ? tighter : !tighter] : &trees[turn % 2];
}

// A* itself.
static HybridResult run(HybridSearch *search, int max_expansions) {
    for (int expansions = 0; expansions < max_expansions; expansions++) {
        if (expansions % EXPANSIONS_BETWEEN_STOPS == 0 && stop_requested(search->query->stop))
            return ended(PLAN_STOPPED);
        Tree *tree = next_tree(search, expansions);

        PlanStatus status = tree->lattice.count == 0 ? PLAN_SOLVED : take_best_move(search, tree);
        if (status == PLAN_NO_PATH) return boxed_in(tree);
        if (status != PLAN_SOLVED || !expand_latest(search, tree)) return ended(PLAN_OUT_OF_MEMORY);

        HybridResult result = {0};
        result.status = hybrid_last_shot(search, tree, &result.path);
        if (result.status != PLAN_NO_PATH) return result;
    }
    return ended(PLAN_OUT_OF_EXPANSIONS);
}

static bool plant_tree(HybridSearch *search, bool from_goal, int flood_skip) {
    const HybridOptions *options = search->options;
    Query *query = search->query;
    Tree *tree = &search->trees[from_goal];
    VehicleState root = from_goal ? search->problem->goal : search->problem->start;
    root.pose.heading = angle_wrap(root.pose.heading);

    tree->from_goal = from_goal;
    tree->target = from_goal ? search->problem->start : search->problem->goal;
    tree->lattice = lattice_empty(search->vehicle, options->bin_size, options->bin_angle,
                                  options->refinements, query->arena);
    for (int level = 0; level < HYBRID_LEVELS; level++) tree->open[level] = heap_empty(query->arena);
    tree->root = search->node_count;
    double radius = body_inner_radius(query->mover.footprints[0].body);
    if (options->obstacle_heuristic &&
        !flood_start(&tree->flood, &query->mover.collider.map->clearance, flood_skip,
                     centre_of(search, tree->target), radius, query->arena))
        return false;
    return add_node(search, tree, (Node){root, .parent = NO_PARENT});
}

// Finer levels make shorter moves.
static bool make_primitives(HybridSearch *search) {
    search->primitives = arena_take(search->query->arena, HYBRID_LEVELS, sizeof *search->primitives);
    Stride stride = search->options->stride;
    for (int level = 0; search->primitives && level <= search->options->refinements; level++) {
        search->primitive_count =
            search->vehicle->kind->primitives(search->vehicle, stride, search->primitives[level]);
        stride.length *= 0.7;
        stride.turn *= 0.7;
    }
    return search->primitives != NULL;
}

static HybridResult attempt(Query *query, const Problem *problem, const HybridOptions *options,
                            HybridTrace *trace, int flood_skip, int max_expansions) {
    HybridSearch search = {query,   query->mover.vehicle, problem,
                           options, .node_capacity = 512, .trace = trace};
    if (trace) trace->count = 0;
    search.nodes = ARENA_TAKE(query->arena, Node, search.node_capacity);
    if (!search.nodes || !make_primitives(&search) || !plant_tree(&search, false, flood_skip) ||
        !plant_tree(&search, true, flood_skip))
        return ended(PLAN_OUT_OF_MEMORY);
    if (search.nodes[0].around == INFINITY)
        return (HybridResult){PLAN_NO_PATH, .obstruction = OBSTRUCTION_WALLED_OFF};
    return run(&search, max_expansions);
}

HybridResult hybrid_astar(Query *query, const Problem *problem, const HybridOptions *options,
                          HybridTrace *trace) {
    PlanStatus status = problem_check_ends(problem, &query->mover);
    if (status != PLAN_SOLVED) return ended(status);

    // A coarse flood is quick, but may leak through thin walls. It gets as many expansions as would take
    // the time of a fine one.
    const Clearance *clearance = &query->mover.collider.map->clearance;
    int nodes = clearance->columns * clearance->rows,
        skip = (int)clamp(ceil(sqrt((double)nodes / QUICK_FLOOD_NODES)), 1, 4);
    int quick_expansions = nodes / 40;
    if (!options->obstacle_heuristic || skip == 1 || quick_expansions >= options->max_expansions / 2)
        quick_expansions = 0;
    if (quick_expansions > 0) {
        size_t mark = query->arena->used;
        HybridResult result = attempt(query, problem, options, trace, skip, quick_expansions);
        if (result.status != PLAN_OUT_OF_EXPANSIONS) return result;
        arena_rewind(query->arena, mark);
    }
    return attempt(query, problem, options, trace, 1, options->max_expansions - quick_expansions);
}
