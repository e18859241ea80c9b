// Hybrid A*, made fast. This is the default planner for vehicles. Read textbook_hybrid_astar.c first.
//
// Problem:   drive a vehicle from one pose to another without touching an obstacle.
// Paper:     Dolgov, Thrun, Montemerlo and Diebel, "Practical search techniques in path planning for
//            autonomous driving", 2008.
// Guarantee: every path is drivable and free of collisions. It is not always the shortest, and the search may
//            miss a path that is finer than its smallest bins.
//
//     grow one tree from the start and one from the goal; in each round:
//         choose a tree, mostly the one with less room
//         repeat: move ← the open move with the least f, preferring coarse levels
//                 test it for collisions, and shorten it if it is blocked
//             until it ends in an open bin
//         node ← the end of the move; close its bin
//         open every move from node, without testing it
//         if an analytic expansion from node to the other tree is free:
//             return the path through both trees
//
// It departs from the textbook in eight ways. The comments below refer to them by number.
//
// 1. Two trees ("both_ends"). Leaving a tight slot is far easier than finding the way in, so a second tree
//    grows back from the goal. The tree that has less room gets most of the rounds.
// 2. Lazy collision tests. Most successors are never expanded. So the open list holds moves, not states,
//    and a move is tested only when it leaves the list.
// 3. Shortened moves ("cut_at_contact"). A blocked move ends just before the obstacle instead of being
//    dropped. That is how a driver gets out of a slot that is shorter than one move.
// 4. Levels of bins ("refinements"). A state whose bin is closed may still enter a bin of half the size,
//    and so on. Coarse levels go first, so the search is fine only where it has to be.
// 5. Reopened bins. A closed bin opens again for a state whose g is clearly lower.
// 6. Analytic expansions from anywhere, and to the other tree. They try few curves, and none that the
//    obstacle heuristic shows to be too short. One that fails only by the trailer's heading is adjusted
//    ("land_trailer").
// 7. A coarse obstacle heuristic first. In a large world, the fine one would take longer than the search.
// 8. Greedier defaults, set in hybrid.c: a weight of 1.5 on h, and fewer and longer moves. Smoothing wins
//    most of the length back. Reversing and changing gear cost extra, so that paths look like a driver's.
#include "engine/planner/hybrid/closed_set.h"
#include "engine/planner/hybrid/hybrid.h"
#include "engine/planner/hybrid/obstacle_heuristic.h"

enum { MAX_LEVELS = HYBRID_MAX_REFINEMENTS + 1 };

// An expanded state, and the move that led to it.
typedef struct Node {
    VehicleState state;
    double fraction;         // how much of the primitive's last segment was driven
    float g;                 // from the tree's root
    float obstacle_distance; // the obstacle heuristic, to the other end of the problem
    int parent;
    uint8_t primitive;
    uint8_t level; // of the closed set
    int8_t gear;
} Node;

// The search from one end. The vehicle will drive each move of the goal's tree the other way round.
typedef struct Tree {
    bool from_goal;
    VehicleState target; // the other end
    Curve primitives[VEHICLE_MAX_PRIMITIVES];
    ClosedSet closed;
    ObstacleHeuristic around_obstacles;
    Heap open[MAX_LEVELS]; // moves, by the level at which their bin was open when we last looked
    int root, latest;      // nodes
} Tree;

typedef struct Search {
    PlannerContext *context;
    const Vehicle *vehicle;
    const Problem *problem;
    int64_t max_expansions;
    const HybridOptions *options;
    Costs costs;
    int primitive_count;
    Node *nodes; // of both trees, in the order of their expansion
    int node_count, node_capacity;
    float *free_fractions; // for each node and primitive: how much of the move is free, or UNTESTED
    Tree trees[2];         // from the start, and from the goal
} Search;

#define UNTESTED (-1.0F)

// The move that led to a node, from its parent.
static Curve move_to(const Tree *tree, const Node *node) {
    Curve move = tree->primitives[node->primitive];
    move.segments[move.count - 1] = segment_part(move.segments[move.count - 1], node->fraction);
    return move;
}

// The heuristic

static double obstacle_distance_of(const Search *search, Tree *tree, VehicleState state) {
    return search->options->obstacle_heuristic ? obstacle_heuristic_at(&tree->around_obstacles, state.pose)
                                               : 0;
}

// f = g + w·h, where h is the greater of the two estimates, as in the textbook.
static float f_of(const Search *search, const Tree *tree, const Node *node, double obstacle_distance) {
    const Vehicle *vehicle = search->vehicle;
    Pose pose = node->state.pose, target = tree->target.pose;
    // The vehicle drives from the start to a node of the goal's tree. Only if it cannot reverse does that
    // matter.
    double steering_distance = tree->from_goal && vehicle->forward_only
                                   ? vehicle->kind->distance(vehicle, target, pose)
                                   : vehicle->kind->distance(vehicle, pose, target);
    return node->g +
           (float)(search->options->heuristic_weight * max_of(obstacle_distance, steering_distance));
}

// The open list (2, 3, 4 and 5)

// A blocked move ends this far before the contact, as a fraction of the move.
#define BACK_OFF 0.002

// The f of a move at a finer level counts as higher. This penalty grows by this factor for each level.
#define LEVEL_PENALTY_GROWTH 4

typedef struct Move {
    int parent, primitive;
    // A blocked move is also tried at half of its free length, since the way out of a tight spot may be to
    // steer one way and then the other.
    bool halved;
} Move;

static int move_index(const Search *search, Move move) {
    return move.parent * search->primitive_count + move.primitive;
}

// A heap holds one int for each entry, so a move is packed into one.
static void push_move(const Search *search, Tree *tree, Move move, int level, float f) {
    if (level <= tree->closed.finest_level)
        context_push(search->context, &tree->open[level], f, 2 * move_index(search, move) + move.halved);
}

static Move pop_move(const Search *search, Tree *tree, int level) {
    int item = heap_pop(&tree->open[level]);
    return (Move){item / 2 / search->primitive_count, item / 2 % search->primitive_count, item % 2};
}

// The node that a move leads to if `fraction` of its last segment is driven.
static Node successor(const Search *search, const Tree *tree, Move move, double fraction) {
    const Curve *primitive = &tree->primitives[move.primitive];
    Node node = search->nodes[move.parent];
    Gear gear = (Gear)node.gear;
    for (int i = 0; i < primitive->count; i++) {
        Segment segment = segment_part(primitive->segments[i], i + 1 < primitive->count ? 1 : fraction);
        node.state = vehicle_advance(search->vehicle, node.state, segment);
        node.g +=
            (float)segment_cost(search->costs, tree->from_goal ? segment_reversed(segment) : segment, &gear);
    }
    // Reopen a closed bin only if the new g is lower by more than one move plus one gear change.
    float reopen_above =
        node.g + (float)(search->options->primitive_size.length + search->costs.direction_change);
    int level = closed_set_open_level(&tree->closed, closed_set_bin(&tree->closed, node.state), reopen_above);
    return (Node){
        node.state,     fraction,    node.g, node.obstacle_distance, move.parent, (uint8_t)move.primitive,
        (uint8_t)level, (int8_t)gear};
}

static bool leads_back_to_parent(const Tree *tree, const Node *node, int primitive) {
    const Curve *last = &tree->primitives[node->primitive], *next = &tree->primitives[primitive];
    if (node->fraction != 1 || last->count + next->count != 2) return false;
    Segment there = last->segments[0], back = next->segments[0];
    return there.length == -back.length && there.turn == -back.turn && there.curvature == back.curvature;
}

// Puts the moves from the tree's latest node on the open list, untested.
static void open_moves(Search *search, Tree *tree) {
    for (Move move = {.parent = tree->latest}; move.primitive < search->primitive_count; move.primitive++) {
        search->free_fractions[move_index(search, move)] = UNTESTED;
        const Node *parent = &search->nodes[move.parent];
        if (leads_back_to_parent(tree, parent, move.primitive)) continue;
        Node node = successor(search, tree, move, 1);
        if (node.level > tree->closed.finest_level) continue;
        // The move may end inside an obstacle, where the heuristic is infinite, and be shortened later. So
        // its distance is at most its parent's plus one move.
        double obstacle_distance = min_of(obstacle_distance_of(search, tree, node.state),
                                          parent->obstacle_distance + search->options->primitive_size.length);
        push_move(search, tree, move, node.level, f_of(search, tree, &node, obstacle_distance));
    }
}

// The collision test: how much of a move's last segment can be driven. 0 if the move is of no use.
static double free_fraction_of(Search *search, Tree *tree, Move move) {
    MotionValidator *validator = &search->context->validator;
    VehicleState state = search->nodes[move.parent].state;
    Path path = curve_path(&tree->primitives[move.primitive]);
    if (!search->options->cut_at_contact) return validator_path_is_valid(validator, state, path);

    Segment last = path.segments[--path.count];
    if (path.count > 0 && !validator_path_is_valid(validator, state, path)) return 0;
    Contact contact;
    if (!validator_first_contact(validator, vehicle_drive(search->vehicle, state, path), last, &contact))
        return 1;
    return contact.fraction > 4 * BACK_OFF ? contact.fraction - BACK_OFF : 0;
}

// The level whose best move has the least f with its penalty. finest_level + 1 if no move is open.
static int best_open_level(const Search *search, const Tree *tree) {
    int best = tree->closed.finest_level + 1;
    double least = INFINITY, penalty = search->options->primitive_size.length;
    for (int level = 0; level <= tree->closed.finest_level; level++, penalty *= LEVEL_PENALTY_GROWTH) {
        if (tree->open[level].count == 0) continue;
        double f = heap_min_priority(&tree->open[level]) + penalty;
        if (f < least) least = f, best = level;
    }
    return best;
}

// Whether the move can be driven, and ends in a bin that is open at this level. If so, `node` is its end.
static bool try_move(Search *search, Tree *tree, Move move, int level, float f, Node *node) {
    float *free_fraction = &search->free_fractions[move_index(search, move)];
    *node = successor(search, tree, move,
                      *free_fraction == UNTESTED ? 1 : *free_fraction / (move.halved ? 2.0 : 1.0));
    if (*free_fraction == UNTESTED && node->level <= level) {
        *free_fraction = (float)free_fraction_of(search, tree, move);
        if (*free_fraction == 0) return false;
        if (*free_fraction < 1) {
            *node = successor(search, tree, move, *free_fraction);
            push_move(search, tree, (Move){move.parent, move.primitive, .halved = true}, node->level, f);
        }
    }
    if (node->level <= level) return true;
    // The bin was closed while the move waited. It waits again, at a finer level.
    push_move(search, tree, move, node->level, f);
    return false;
}

// Takes moves from the open list until one gives a new node, with its f. False if the list is empty or the
// query is interrupted.
static bool take_best_move(Search *search, Tree *tree, Node *node, float *f) {
    for (;;) {
        int level = best_open_level(search, tree);
        if (level > tree->closed.finest_level || context_must_stop(search->context, WORK_PER_MOVE))
            return false;
        *f = heap_min_priority(&tree->open[level]);
        if (try_move(search, tree, pop_move(search, tree, level), level, *f, node)) return true;
    }
}

// Analytic expansions (6)
//
// Each is a curve from a node of the start's tree to a node of the goal's tree. Every function here that
// returns a bool says whether it has found the whole path, and put it in `path`.

// Where the trees meet, we aim at this many ancestors of the other tree's node.
enum { ANCESTORS_TRIED = 3 };

// In radians. A trailer that is farther than this from the tree's own will not come into line.
#define MAX_TRAILER_DEVIATION 0.6

static int depth_of(const Search *search, int node) {
    int depth = 0;
    for (; search->nodes[node].parent != NO_NODE; node = search->nodes[node].parent) depth++;
    return depth;
}

static void append_path_to_root(const Search *search, const Tree *tree, int node, Path *path) {
    for (; search->nodes[node].parent != NO_NODE; node = search->nodes[node].parent)
        path_append_curve(path, curve_reversed(move_to(tree, &search->nodes[node])));
}

// A curve brings the truck to a node of the goal's tree, but leaves the trailer at another angle than that
// node has. Driving forwards shrinks the difference and reversing makes it grow. Only driving on to the goal
// can tell.
static bool trailer_comes_into_line(const Search *search, VehicleState state, int node) {
    const Vehicle *vehicle = search->vehicle;
    for (; search->nodes[node].parent != NO_NODE; node = search->nodes[node].parent) {
        if (vehicle_trailer_error(vehicle, state, search->nodes[node].state) > MAX_TRAILER_DEVIATION ||
            context_must_stop(search->context, WORK_PER_MOVE))
            return false;
        Curve move = curve_reversed(move_to(&search->trees[1], &search->nodes[node]));
        state = vehicle_drive(vehicle, state, curve_path(&move));
    }
    return problem_is_solved_at(search->problem, vehicle, state);
}

static bool try_curve(Search *search, int from, int to, Curve *curve, Path *path) {
    PlannerContext *context = search->context;
    VehicleState state = search->nodes[from].state;
    bool is_exact = search->vehicle->kind->steers_exactly;
    if (!is_exact &&
        !trailer_comes_into_line(search, vehicle_drive(search->vehicle, state, curve_path(curve)), to))
        return false;
    if (!validator_path_is_valid(&context->validator, state, curve_path(curve))) return false;

    size_t mark = context->arena->used;
    if (!context_reserve_path(context, path,
                              (depth_of(search, from) + 1 + depth_of(search, to)) * CURVE_MAX_SEGMENTS))
        return false;
    append_path_to_root(search, &search->trees[0], from, path);
    path_reverse(*path);
    path_append_curve(path, *curve);
    append_path_to_root(search, &search->trees[1], to, path);

    // The moves of the goal's tree were tested with the trailer at other angles, so they need a new test.
    if (is_exact || validator_path_is_valid(&context->validator, search->problem->start.vehicle, *path))
        return true;
    arena_rewind(context->arena, mark);
    return false;
}

// Connects the tree's latest node with a node of the other tree, by a curve of at least `min_length`.
static bool connect_trees(Search *search, const Tree *tree, int other_node, double min_length, Path *path) {
    PlannerContext *context = search->context;
    const VehicleKind *kind = search->vehicle->kind;
    int from = tree->from_goal ? other_node : tree->latest, to = tree->from_goal ? tree->latest : other_node;
    VehicleState from_state = search->nodes[from].state, to_state = search->nodes[to].state;

    Curve curves[HYBRID_MAX_CURVES];
    int count = kind->connect(search->vehicle, from_state.pose, to_state.pose, INFINITY, curves,
                              search->options->analytic_curves);
    if (context_must_stop(context, (int64_t)count * WORK_PER_MOVE)) return false;
    for (int i = 0; i < count; i++) {
        if (curve_length(&curves[i]) >= min_length && try_curve(search, from, to, &curves[i], path))
            return true;
    }

    if (!kind->adjust_curve || !search->options->adjust_curves || count == 0 ||
        curve_length(&curves[0]) < min_length)
        return false;
    Curve adjusted;
    return kind->adjust_curve(&context->validator, &context->random, from_state, to_state,
                              curve_path(&curves[0]), &adjusted) &&
           try_curve(search, from, to, &adjusted, path);
}

static bool should_try_analytic_expansion(Search *search, const Tree *tree) {
    const Node *node = &search->nodes[tree->latest];
    Random *random = &search->context->random;
    double radius = search->options->analytic_radius;
    // A node at a fine level lies close to one that has been tried, so each level halves the probability.
    if (radius == 0) return node->level == 0 || random_below(random, 1 << node->level) == 0;
    double distance = vec_distance(pose_position(node->state.pose), pose_position(tree->target.pose));
    return distance < radius && random_between(random, 0, 1) < 1 - distance / radius;
}

static bool analytic_expansion(Search *search, const Tree *tree, Path *path) {
    if (!should_try_analytic_expansion(search, tree)) return false;
    const Node *node = &search->nodes[tree->latest];
    const Tree *other = &search->trees[!tree->from_goal];

    // To the other end. A curve much shorter than the way around the obstacles must run through one.
    double min_length = 0.8 * node->obstacle_distance - 2 * search->options->primitive_size.length;
    if (connect_trees(search, tree, other->root, min_length, path)) return true;
    if (!search->options->both_ends) return false;

    // To the other tree's latest node.
    if (other->latest != other->root && connect_trees(search, tree, other->latest, 0, path)) return true;

    // If the other tree has a node in this same bin, the trees have met. That node is too close for a gentle
    // curve, so we aim at its ancestors.
    int met = closed_set_node_in(&other->closed, closed_set_bin(&other->closed, node->state));
    for (int i = 0; i < ANCESTORS_TRIED && met != NO_NODE; i++) {
        met = search->nodes[met].parent;
        if (met != NO_NODE && connect_trees(search, tree, met, 0, path)) return true;
    }
    return false;
}

// The main loop (1 and 7)

// The tree that has less room gets all but one of this many rounds.
enum { ROUNDS_PER_CYCLE = 8 };

// A coarse obstacle heuristic has about this many nodes. Settling this many nodes takes as long as one
// expansion.
enum { COARSE_HEURISTIC_NODES = 12000, MAX_COARSENESS = 4, NODES_PER_EXPANSION = 40 };

static void trace_latest_node(const Search *search, const Tree *tree, float f) {
    const Node *node = &search->nodes[tree->latest];
    TraceEvent event = {TRACE_EXPAND, tree->latest, node->parent, tree->from_goal, .g = node->g, .f = f};
    State state = {.vehicle = node->state};
    if (node->parent == NO_NODE) {
        event.f = f_of(search, tree, node, node->obstacle_distance);
        trace_state(search->context->trace, event, &state);
    } else {
        State parent = {.vehicle = search->nodes[node->parent].state};
        trace_edge(search->context->trace, event, &parent, &state, move_to(tree, node));
    }
}

// Makes the node the tree's latest. False when the arena is full.
static bool add_node(Search *search, Tree *tree, Node node, float f) {
    int count = search->node_count, capacity = search->node_capacity;
    if (count == capacity) {
        search->free_fractions = context_grow(search->context, search->free_fractions, count, &capacity,
                                              (size_t)search->primitive_count * sizeof(float));
        search->nodes =
            context_grow(search->context, search->nodes, count, &search->node_capacity, sizeof node);
        if (!search->nodes || !search->free_fractions) return false;
    }
    node.obstacle_distance = (float)obstacle_distance_of(search, tree, node.state);
    tree->latest = search->node_count++;
    search->nodes[tree->latest] = node;
    if (search->context->trace) trace_latest_node(search, tree, f);
    return true;
}

// One step of A*. A tree's first step expands its root. False if no move is left or the query is interrupted.
static bool expand_next_node(Search *search, Tree *tree) {
    Node node = search->nodes[tree->root];
    float f;
    if (tree->closed.count > 0 &&
        !(take_best_move(search, tree, &node, &f) && add_node(search, tree, node, f)))
        return false;
    search->context->expansions++;
    closed_set_insert(&tree->closed, (ClosedEntry){closed_set_bin(&tree->closed, node.state), node.level,
                                                   tree->latest, node.g});
    open_moves(search, tree);
    return true;
}

// The tree that has found less than half as much room as the other, or NULL.
static Tree *confined_tree(Search *search) {
    Tree *trees = search->trees;
    int smaller = trees[1].closed.coarse_count < trees[0].closed.coarse_count;
    bool is_confined = 2 * trees[smaller].closed.coarse_count < trees[!smaller].closed.coarse_count;
    return is_confined && search->options->both_ends ? &trees[smaller] : NULL;
}

static Tree *choose_tree(Search *search, int round) {
    const Tree *confined = confined_tree(search);
    if (confined)
        return &search->trees[round % ROUNDS_PER_CYCLE ? confined->from_goal : !confined->from_goal];
    return &search->trees[search->options->both_ends && round % 2];
}

static SearchSummary summary_of(const Search *search, const Tree *tree) {
    return (SearchSummary){tree->from_goal, !search->options->both_ends, tree->closed.coarse_count};
}

// False if the query is interrupted.
static bool start_tree(Search *search, bool from_goal, int coarseness) {
    PlannerContext *context = search->context;
    const HybridOptions *options = search->options;
    const Vehicle *vehicle = search->vehicle;
    VehicleState start = search->problem->start.vehicle, goal = search->problem->goal.vehicle;

    Tree *tree = &search->trees[from_goal];
    tree->from_goal = from_goal;
    tree->target = from_goal ? start : goal;
    tree->root = search->node_count;
    tree->closed =
        closed_set_with_levels(context, options->bin_size, options->bin_angle, options->refinements);
    for (int level = 0; level < MAX_LEVELS; level++) tree->open[level] = heap_empty(context->arena);

    // The goal's tree must grow in reverse if the vehicle is to drive its moves forwards.
    search->primitive_count = vehicle->kind->primitives(vehicle, options->primitive_size, tree->primitives);
    if (from_goal && vehicle->forward_only) {
        for (int i = 0; i < search->primitive_count; i++)
            tree->primitives[i] = curve_reversed(tree->primitives[i]);
    }
    if (options->obstacle_heuristic &&
        !obstacle_heuristic_create(&tree->around_obstacles, context, (from_goal ? goal : start).pose, tree->target.pose, coarseness))
        return false;

    Node root = {from_goal ? goal : start, .parent = NO_NODE};
    root.state.pose.heading = angle_wrap(root.state.pose.heading);
    return add_node(search, tree, root, 0);
}

static Plan run_search(Search *search, int coarseness, int max_expansions) {
    PlannerContext *context = search->context;
    trace_clear(context->trace);
    search->node_count = search->node_capacity = 0;
    if (!start_tree(search, false, coarseness) || !start_tree(search, true, coarseness))
        return plan_interrupted(context);
    if (search->nodes[0].obstacle_distance == INFINITY) return hybrid_goal_unreachable();

    StallWatch watch = stall_watch_start(context, search->problem, search->max_expansions);
    for (int round = 0; round < max_expansions; round++) {
        if (context_must_stop(context, (int64_t)search->primitive_count * WORK_PER_MOVE))
            return plan_interrupted(context);
        Tree *tree = choose_tree(search, round);
        if (stall_watch_refuses(&watch, summary_of(search, tree), search->nodes[tree->latest].state.pose))
            return watch.refusal;
        if (!expand_next_node(search, tree))
            return hybrid_open_list_empty(context, search->problem, summary_of(search, tree));
        Path path;
        if (analytic_expansion(search, tree, &path)) return (Plan){PLAN_SOLVED, .path = path};
    }
    const Tree *confined = confined_tree(search);
    return confined ? hybrid_confined(context, search->problem, summary_of(search, confined))
                    : plan_out_of_expansions(context->expansions);
}

Plan fast_hybrid_astar(PlannerContext *context, const Problem *problem, const PlanOptions *options) {
    Search search; // large, and run_search sets the rest
    search.context = context;
    search.vehicle = context->space.vehicle;
    search.problem = problem;
    search.max_expansions = options->max_expansions;
    search.options = planner_specific_options(options);
    search.costs = options->costs;
    search.nodes = NULL;
    search.free_fractions = NULL;
    int budget = (int)options->max_expansions;

    // A coarse obstacle heuristic is quick, but it may see a way through a thin wall and mislead the search.
    // So it gets only as many expansions as would take the time of computing the fine one. Then we start
    // again.
    const DistanceField *field = &context->validator.checker.map->distance_field;
    double nodes = field->columns * field->rows;
    int coarseness =
        (int)clamp(ceil(sqrt(nodes / COARSE_HEURISTIC_NODES)), FINEST_HEURISTIC_GRID, MAX_COARSENESS);
    int coarse_budget = (int)min_of(nodes / NODES_PER_EXPANSION, budget / 2.0);
    if (search.options->obstacle_heuristic && coarseness > FINEST_HEURISTIC_GRID && coarse_budget > 0) {
        size_t mark = context->arena->used;
        Plan plan = run_search(&search, coarseness, coarse_budget);
        if (plan.status != PLAN_OUT_OF_EXPANSIONS) return plan;
        arena_rewind(context->arena, mark);
        budget -= coarse_budget;
    }
    return run_search(&search, FINEST_HEURISTIC_GRID, budget);
}
