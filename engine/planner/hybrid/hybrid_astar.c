// Hybrid A*, made fast. This is the default planner for vehicles. Read textbook_hybrid_astar.c first.
//
// Problem:   drive a vehicle from one pose to another without touching an obstacle.
// Paper:     Dolgov, Thrun, Montemerlo and Diebel, "Practical search techniques in path planning for
//            autonomous driving", 2008.
// Guarantee: every path is drivable and free of collisions. It is not always the cheapest, and the search may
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
//             best ← the path through both trees; stop
//     while best costs much more than h(start), a few times at most:
//         search again with shorter moves, for a path that costs less than best
//     return best
//
// It departs from the textbook in eleven ways. The comments below refer to them by number.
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
// 9. A penalty in h for a long way in reverse. A greedy search would otherwise never turn round.
// 10. Restarts ("restarts"). The first path may be expensive. Each restart is less greedy, and drops every
//    move that cannot beat the best path (Richter, Thayer and Ruml, "The joy of forgetting", 2010).
// 11. Doors. A search that takes long also drives straight through the middle of very narrow gaps.
#include "engine/planner/hybrid/closed_set.h"
#include "engine/planner/hybrid/doors.h"
#include "engine/planner/hybrid/hybrid.h"
#include "engine/planner/hybrid/obstacle_heuristic.h"

enum { MAX_LEVELS = HYBRID_MAX_REFINEMENTS + 1 };

// An expanded state, and the move that led to it.
typedef struct Node {
    VehicleState state;
    const Curve *move;
    double fraction;         // how much of the move's last segment was driven
    float g;                 // from the tree's root
    float obstacle_distance; // the obstacle heuristic, to the other end of the problem
    float reversed;          // metres since the vehicle last drove forwards
    int parent;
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
    const HybridOptions *options;
    CostModel model;
    Vehicle without_reverse; // to ask for curves that only go forwards
    int64_t last_expansion;  // the budget, as a value of the context's count

    // A restart changes these.
    double weight; // of h
    PrimitiveSize move_size;
    double level_penalty_growth;

    int primitive_count;
    Node *nodes; // of both trees, in the order of their expansion
    int node_count, node_capacity;
    float *free_fractions; // for each node and primitive: how much of the move is free, or UNTESTED
    Tree trees[2];         // from the start, and from the goal
    Doors doors;           // its `lists` are NULL until the search looks for doors
    Plan best;             // its cost is infinite until a path is found
} Search;

#define UNTESTED (-1.0F)

// The move that led to a node, from its parent.
static Curve move_to(const Node *node) {
    Curve move = *node->move;
    move.segments[move.count - 1] = segment_part(move.segments[move.count - 1], node->fraction);
    return move;
}

// The heuristic

static double obstacle_distance_of(const Search *search, Tree *tree, VehicleState state) {
    return search->options->obstacle_heuristic ? obstacle_heuristic_at(&tree->around_obstacles, state.pose)
                                               : 0;
}

// The greater of the two estimates, as in the textbook.
static double h_of(const Search *search, const Tree *tree, const Node *node, double obstacle_distance) {
    const Vehicle *vehicle = search->vehicle;
    Pose pose = node->state.pose, target = tree->target.pose;
    // The vehicle drives from the start to a node of the goal's tree. Only if it cannot reverse does that
    // matter.
    double steering_distance = tree->from_goal && vehicle->forward_only
                                   ? vehicle->kind->distance(vehicle, target, pose)
                                   : vehicle->kind->distance(vehicle, pose, target);
    return max_of(obstacle_distance, steering_distance);
}

// A vehicle in reverse must either go on reversing or turn round, and h knows of neither (9). The penalty
// grows as it reverses farther than one move, so that the short moves of parking are not held back. Where a
// metre in reverse costs more than w, f rises without any help.
static double reversing_penalty(const Search *search, const Node *node, double h) {
    Costs costs = search->model.costs;
    if (1 + costs.reverse > search->options->heuristic_weight) return 0;
    double turning_round = costs.direction_change + PI * max_of(search->vehicle->turning_radius, costs.turn);
    return min_of(0.6 * max_of(node->reversed - search->move_size.length, 0),
                  min_of(costs.reverse * h, turning_round));
}

static float f_of(const Search *search, const Node *node, double h) {
    return node->g + (float)(search->weight * (h + reversing_penalty(search, node, h)));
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
static Node child_of(const Search *search, const Tree *tree, int parent, const Curve *move, double fraction) {
    const Node *from = &search->nodes[parent];
    VehicleState state = from->state;
    double g = from->g, reversed = from->reversed;
    Gear gear = (Gear)from->gear;
    for (int i = 0; i < move->count; i++) {
        Segment segment = segment_part(move->segments[i], i + 1 < move->count ? 1 : fraction);
        g += segment_cost(search->model.costs, tree->from_goal ? segment_reversed(segment) : segment, &gear);
        reversed = gear == GEAR_REVERSE ? reversed + fabs(segment.length) : 0;
        if (search->model.depends_on_place) g += place_cost(&search->model, state, segment);
        state = vehicle_advance(search->vehicle, state, segment);
    }
    // Reopen a closed bin only if the new g is lower by more than one move plus one gear change.
    double reopen_above = g + search->move_size.length + search->model.costs.direction_change;
    int level =
        closed_set_open_level(&tree->closed, closed_set_bin(&tree->closed, state), (float)reopen_above);
    return (Node){state,           move,   fraction,       (float)g,    from->obstacle_distance,
                  (float)reversed, parent, (uint8_t)level, (int8_t)gear};
}

static Node successor(const Search *search, const Tree *tree, Move move, double fraction) {
    return child_of(search, tree, move.parent, &tree->primitives[move.primitive], fraction);
}

static bool leads_back_to_parent(const Tree *tree, const Node *node, int primitive) {
    const Curve *last = node->move, *next = &tree->primitives[primitive];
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
                                          parent->obstacle_distance + search->move_size.length);
        double h = h_of(search, tree, &node, obstacle_distance);
        if (node.g + h < search->best.cost) push_move(search, tree, move, node.level, f_of(search, &node, h));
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
    double least = INFINITY, penalty = search->move_size.length;
    for (int level = 0; level <= tree->closed.finest_level;
         level++, penalty *= search->level_penalty_growth) {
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
// returns a bool says whether it has found a cheaper path than `search->best`, and put it there.

// Where the trees meet, we aim at this many ancestors of the other tree's node.
enum { ANCESTORS_TRIED = 3 };

// In radians. A trailer that is farther than this from the tree's own will not come into line.
#define MAX_TRAILER_DEVIATION 0.6

static int depth_of(const Search *search, int node) {
    int depth = 0;
    for (; search->nodes[node].parent != NO_NODE; node = search->nodes[node].parent) depth++;
    return depth;
}

static void append_path_to_root(const Search *search, int node, Path *path) {
    for (; search->nodes[node].parent != NO_NODE; node = search->nodes[node].parent)
        path_append_curve(path, curve_reversed(move_to(&search->nodes[node])));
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
        Curve move = curve_reversed(move_to(&search->nodes[node]));
        state = vehicle_drive(vehicle, state, curve_path(&move));
    }
    return problem_is_solved_at(search->problem, vehicle, state);
}

// The cost of the whole path through both trees and the curve, but for the curve's place_cost.
static double cost_through(const Search *search, int from, int to, Curve *curve) {
    const Node *first = &search->nodes[from], *second = &search->nodes[to];
    Gear gear = (Gear)first->gear;
    double cost = first->g + path_cost(search->model.costs, curve_path(curve), &gear) + second->g;
    return gear * second->gear < 0 ? cost + search->model.costs.direction_change : cost;
}

static bool try_curve(Search *search, int from, int to, Curve *curve) {
    PlannerContext *context = search->context;
    VehicleState state = search->nodes[from].state;
    double cost = cost_through(search, from, to, curve);
    if (cost >= search->best.cost) return false;
    bool is_exact = search->vehicle->kind->steers_exactly;
    if (!is_exact &&
        !trailer_comes_into_line(search, vehicle_drive(search->vehicle, state, curve_path(curve)), to))
        return false;
    if (!validator_path_is_valid(&context->validator, state, curve_path(curve))) return false;
    if (search->model.depends_on_place) cost += path_place_cost(&search->model, state, curve_path(curve));
    if (cost >= search->best.cost) return false;

    size_t mark = context->arena->used;
    Path path;
    if (!context_reserve_path(context, &path,
                              (depth_of(search, from) + 1 + depth_of(search, to)) * CURVE_MAX_SEGMENTS))
        return false;
    append_path_to_root(search, from, &path);
    path_reverse(path);
    path_append_curve(&path, *curve);
    append_path_to_root(search, to, &path);

    // The moves of the goal's tree were tested with the trailer at other angles, so they need a new test.
    if (!is_exact && !validator_path_is_valid(&context->validator, search->problem->start.vehicle, path)) {
        arena_rewind(context->arena, mark);
        return false;
    }
    search->best = (Plan){PLAN_SOLVED, .path = path, .cost = cost};
    return true;
}

// Connects the tree's latest node with a node of the other tree, by a curve of at least `min_length`.
static bool connect_trees(Search *search, const Tree *tree, int other_node, double min_length) {
    PlannerContext *context = search->context;
    const VehicleKind *kind = search->vehicle->kind;
    int from = tree->from_goal ? other_node : tree->latest, to = tree->from_goal ? tree->latest : other_node;
    VehicleState from_state = search->nodes[from].state, to_state = search->nodes[to].state;
    double max_length = search->best.cost - search->nodes[from].g - search->nodes[to].g;
    if (max_length < min_length) return false;

    Curve curves[HYBRID_MAX_CURVES];
    int count = kind->connect(search->vehicle, from_state.pose, to_state.pose, max_length, curves,
                              search->options->analytic_curves);
    if (context_must_stop(context, (int64_t)count * WORK_PER_MOVE) || count == 0) return false;
    bool found = false;
    for (int i = 0; i < count; i++) {
        if (curve_length(&curves[i]) >= min_length) found |= try_curve(search, from, to, &curves[i]);
    }

    // The shortest curves may reverse. A longer one that does not may cost less.
    Curve other;
    if (search->best.cost < INFINITY &&
        whole_path_cost(search->model.costs, curve_path(&curves[0])) > curve_length(&curves[0]) &&
        kind->connect(&search->without_reverse, from_state.pose, to_state.pose, max_length, &other, 1))
        found |= curve_length(&other) >= min_length && try_curve(search, from, to, &other);

    if (found || !kind->adjust_curve || !search->options->adjust_curves ||
        curve_length(&curves[0]) < min_length)
        return found;
    return cost_through(search, from, to, &curves[0]) < search->best.cost &&
           kind->adjust_curve(&context->validator, &context->random, from_state, to_state,
                              curve_path(&curves[0]), &other) &&
           try_curve(search, from, to, &other);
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

static bool analytic_expansion(Search *search, const Tree *tree) {
    if (!should_try_analytic_expansion(search, tree)) return false;
    const Node *node = &search->nodes[tree->latest];
    const Tree *other = &search->trees[!tree->from_goal];

    // To the other end. A curve much shorter than the way around the obstacles must run through one.
    // With cell costs, the obstacle heuristic says nothing about lengths.
    double min_length = search->model.grid ? 0 : 0.8 * node->obstacle_distance - 2 * search->move_size.length;
    if (connect_trees(search, tree, other->root, min_length)) return true;
    if (!search->options->both_ends) return false;

    // To the other tree's latest node.
    if (other->latest != other->root && connect_trees(search, tree, other->latest, 0)) return true;

    // If the other tree has a node in this same bin, the trees have met. That node is too close for a gentle
    // curve, so we aim at its ancestors.
    int met = closed_set_node_in(&other->closed, closed_set_bin(&other->closed, node->state));
    for (int i = 0; i < ANCESTORS_TRIED && met != NO_NODE; i++) {
        met = search->nodes[met].parent;
        if (met != NO_NODE && connect_trees(search, tree, met, 0)) return true;
    }
    return false;
}

// Growing the trees (1 and 11)

// The tree that has less room gets all but one of this many rounds.
enum { ROUNDS_PER_CYCLE = 8 };

// Most searches end sooner than this, and never look for doors.
enum { ROUNDS_BEFORE_DOORS = 100 };

static void trace_latest_node(const Search *search, const Tree *tree, float f) {
    const Node *node = &search->nodes[tree->latest];
    TraceEvent event = {TRACE_EXPAND, tree->latest, node->parent, tree->from_goal, .g = node->g, .f = f};
    State state = {.vehicle = node->state};
    if (node->parent == NO_NODE) {
        event.f = f_of(search, node, h_of(search, tree, node, node->obstacle_distance));
        trace_state(search->context->trace, event, &state);
    } else {
        State parent = {.vehicle = search->nodes[node->parent].state};
        trace_edge(search->context->trace, event, &parent, &state, move_to(node));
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

static void expand_latest_node(Search *search, Tree *tree) {
    const Node *node = &search->nodes[tree->latest];
    search->context->expansions++;
    closed_set_insert(&tree->closed, (ClosedEntry){closed_set_bin(&tree->closed, node->state), node->level,
                                                   tree->latest, node->g});
    open_moves(search, tree);
}

// Expands the end of a free curve from the tree's latest node, even if its bin is closed.
static bool expand_along(Search *search, Tree *tree, Curve curve) {
    Curve *move = CONTEXT_ALLOC(search->context, Curve, 1);
    if (!move) return false;
    *move = curve;
    Node node = child_of(search, tree, tree->latest, move, 1);
    if (node.level > tree->closed.finest_level) node.level = (uint8_t)tree->closed.finest_level;
    if (!add_node(
            search, tree, node,
            f_of(search, &node, h_of(search, tree, &node, obstacle_distance_of(search, tree, node.state)))))
        return false;
    expand_latest_node(search, tree);
    return true;
}

// Drives from the tree's latest node to the nearest door, and through it. Returns whether that was possible.
static bool pass_through_door(Search *search, Tree *tree) {
    PlannerContext *context = search->context;
    const Vehicle *vehicle = search->vehicle;
    if (!search->doors.lists || context->expansions + 2 > search->last_expansion) return false;
    VehicleState state = search->nodes[tree->latest].state;
    Door *door = doors_nearest_unused(&search->doors, pose_position(state.pose), tree->from_goal);
    if (!door) return false;

    Pose near_end = door_near_end(&search->doors, door, tree->from_goal);
    Curve approach, through = {{{.length = search->doors.length}}, 1};
    if (tree->from_goal) {
        if (!vehicle->kind->connect(vehicle, near_end, state.pose, INFINITY, &approach, 1)) return false;
        approach = curve_reversed(approach);
        through = curve_reversed(through);
    } else if (!vehicle->kind->connect(vehicle, state.pose, near_end, INFINITY, &approach, 1)) {
        return false;
    }
    if (!validator_path_is_valid(&context->validator, state, curve_path(&approach)) ||
        !validator_path_is_valid(&context->validator, vehicle_drive(vehicle, state, curve_path(&approach)),
                                 curve_path(&through)))
        return false;
    door->is_used[tree->from_goal] = true;
    return (approach.count == 0 || expand_along(search, tree, approach)) &&
           expand_along(search, tree, through);
}

// One step of A*. A tree's first step expands its root. False if no move is left or the query is interrupted.
static bool expand_next_node(Search *search, Tree *tree) {
    if (tree->closed.count > 0) {
        if (pass_through_door(search, tree)) return true;
        Node node;
        float f;
        if (!take_best_move(search, tree, &node, &f) || !add_node(search, tree, node, f)) return false;
    }
    expand_latest_node(search, tree);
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

// Cuts both trees back to their roots. `scale` multiplies the sizes of moves and bins. False if the query is
// interrupted.
static bool start_trees(Search *search, double scale) {
    const HybridOptions *options = search->options;
    const Vehicle *vehicle = search->vehicle;
    search->move_size = options->primitive_size;
    search->move_size.length *= scale;
    for (int i = 0; i < search->doors.count; i++)
        search->doors.doors[i] = (Door){.entry = search->doors.doors[i].entry};

    for (Tree *tree = search->trees; tree < search->trees + 2; tree++) {
        // The goal's tree must grow in reverse if the vehicle is to drive its moves forwards.
        search->primitive_count = vehicle->kind->primitives(vehicle, search->move_size, tree->primitives);
        for (int i = 0; tree->from_goal && vehicle->forward_only && i < search->primitive_count; i++)
            tree->primitives[i] = curve_reversed(tree->primitives[i]);
        tree->closed = closed_set_with_levels(search->context, scale * options->bin_size, options->bin_angle,
                                              options->refinements);
        for (int level = 0; level < MAX_LEVELS; level++)
            tree->open[level] = heap_empty(search->context->arena);

        tree->root = search->node_count;
        Node root = {search->trees[!tree->from_goal].target, .parent = NO_NODE};
        root.state.pose.heading = angle_wrap(root.state.pose.heading);
        if (!add_node(search, tree, root, 0)) return false;
    }
    return true;
}

// The first path (7)

// A coarse obstacle heuristic has about this many nodes. Settling this many nodes takes as long as one
// expansion.
enum { COARSE_HEURISTIC_NODES = 1500, MAX_COARSENESS = 8, NODES_PER_EXPANSION = 40 };

enum { MIN_COARSE_ROUNDS = 100 };

// False if that proves the goal unreachable, or the query is interrupted.
static bool compute_obstacle_heuristics(Search *search, int coarseness) {
    if (!search->options->obstacle_heuristic) return true;
    ObstacleHeuristic *to_goal = &search->trees[0].around_obstacles;
    Pose start = search->trees[1].target.pose, goal = search->trees[0].target.pose;
    return obstacle_heuristic_create(to_goal, search->context, start, goal, coarseness) &&
           obstacle_heuristic_at(to_goal, start) != INFINITY &&
           obstacle_heuristic_create_like(&search->trees[1].around_obstacles, to_goal, start);
}

// It may use `expansions` more, of the request's `max_expansions`.
static Plan grow_until_trees_meet(Search *search, int64_t expansions, int64_t max_expansions) {
    PlannerContext *context = search->context;
    search->last_expansion = context->expansions + expansions;
    // A coarse obstacle heuristic is quick, but it may see a way through a gap that is too narrow. So it gets
    // only as many rounds as would take the time of computing the fine one.
    const DistanceField *field = &context->validator.checker.map->distance_field;
    double nodes = field->columns * field->rows;
    int coarseness =
        (int)clamp(ceil(sqrt(nodes / COARSE_HEURISTIC_NODES)), FINEST_HEURISTIC_GRID, MAX_COARSENESS);
    if (!compute_obstacle_heuristics(search, coarseness)) return hybrid_goal_unreachable();
    if (search->options->obstacle_heuristic)
        nodes = min_of(nodes, obstacle_heuristic_ground(&search->trees[0].around_obstacles));
    int coarse_rounds = (int)max_of(nodes / NODES_PER_EXPANSION, MIN_COARSE_ROUNDS);
    if (!start_trees(search, 1)) return plan_interrupted(context);

    StallWatch watch = stall_watch_start(context, search->problem, max_expansions);
    for (int round = 0; context->expansions < search->last_expansion; round++) {
        if (context_must_stop(context, (int64_t)search->primitive_count * WORK_PER_MOVE) ||
            (round == ROUNDS_BEFORE_DOORS && !doors_create(&search->doors, context)))
            return plan_interrupted(context);
        Tree *tree = choose_tree(search, round);
        if (stall_watch_refuses(&watch, summary_of(search, tree), search->nodes[tree->latest].state.pose))
            return watch.refusal;

        bool has_grown = expand_next_node(search, tree);
        if (has_grown && analytic_expansion(search, tree)) return search->best;
        if (coarseness > FINEST_HEURISTIC_GRID && (round >= coarse_rounds || !has_grown)) {
            coarseness = FINEST_HEURISTIC_GRID;
            if (!compute_obstacle_heuristics(search, coarseness)) return hybrid_goal_unreachable();
        }
        if (!has_grown) return hybrid_open_list_empty(context, search->problem, summary_of(search, tree));
    }
    const Tree *confined = confined_tree(search);
    return confined ? hybrid_confined(context, search->problem, summary_of(search, confined))
                    : plan_out_of_expansions(context->expansions);
}

// With high costs, a search tries every cheap move at every level before it takes one expensive move. If the
// only way is expensive, that takes too long. So after this many expansions it looks for any path, with the
// usual costs.
enum { EXPANSIONS_WITH_HIGH_COSTS = 3000 };

static bool costs_are_high(const Search *search) {
    Costs costs = search->model.costs;
    return search->model.depends_on_place || costs.reverse > 1 ||
           max_of(costs.direction_change, costs.turn) > body_length(search->vehicle->body);
}

static Plan find_first_path(Search *search, int64_t max_expansions) {
    if (!costs_are_high(search) || max_expansions < 2 * (int64_t)EXPANSIONS_WITH_HIGH_COSTS)
        return grow_until_trees_meet(search, max_expansions, max_expansions);
    PlannerContext *context = search->context;
    int64_t last_expansion = context->expansions + max_expansions;
    Plan plan = grow_until_trees_meet(search, EXPANSIONS_WITH_HIGH_COSTS, max_expansions);
    search->last_expansion = last_expansion;
    if (plan.status == PLAN_SOLVED || plan.is_proved || context_is_interrupted(context)) return plan;

    CostModel model = search->model;
    search->model = (CostModel){driving_costs(search->vehicle), .grid = model.grid};
    plan = grow_until_trees_meet(search, last_expansion - context->expansions, max_expansions);
    search->model = model;
    if (plan.status == PLAN_SOLVED)
        search->best.cost = whole_motion_cost(&model, search->problem->start.vehicle, plan.path);
    return plan;
}

// Cheaper paths (10)

// These are multiples of h at the start. A path below the first is good enough. Above the second, the
// costs are far from what h assumes, and a restart gets more rounds.
#define GOOD_COST 1.17
#define HIGH_COST 3.0
#define GOOD_TRAILER_COST 5.0

// Each restart shortens the moves by this factor, so that it reaches states which the last one missed.
#define RESTART_SCALE 0.8
#define RESTART_WEIGHT 1.2
#define RESTART_LEVEL_PENALTY_GROWTH 2

// A restart gets this many rounds, and more for a long path. For an expensive one it also gets as many as the
// first search took, up to a limit.
enum { RESTART_ROUNDS = 200, MAX_EXTRA_ROUNDS = 2000 };

// Searches until the rounds are used up, or the best path costs at most `good_cost`.
static void restart(Search *search, double scale, double rounds, double good_cost) {
    PlannerContext *context = search->context;
    if (!start_trees(search, scale)) return;
    for (int round = 0; round < rounds && search->best.cost > good_cost; round++) {
        if (context->expansions >= search->last_expansion) search->best.limit = PLAN_OUT_OF_EXPANSIONS;
        if (search->best.limit != PLAN_SOLVED ||
            context_must_stop(context, (int64_t)search->primitive_count * WORK_PER_MOVE))
            return;
        Tree *tree = choose_tree(search, round);
        if (!expand_next_node(search, tree)) return;
        analytic_expansion(search, tree);
    }
}

// A small correction is driven by the shortest curve, unless the request raises a cost. Turning round
// would cost more than it saves.
static bool is_small_correction(const Search *search) {
    const Vehicle *vehicle = search->vehicle;
    Costs costs = search->model.costs, usual = driving_costs(vehicle);
    double shortest =
        vehicle->kind->distance(vehicle, search->problem->start.vehicle.pose, search->trees[0].target.pose);
    return !search->model.depends_on_place && costs.reverse <= usual.reverse &&
           costs.direction_change <= usual.direction_change && shortest < PI * vehicle->turning_radius &&
           path_length(search->best.path) <= shortest + 1e-9;
}

static void look_for_cheaper_paths(Search *search, double h, int64_t first_rounds) {
    // h knows nothing of a trailer, so all its paths cost much more than h. See search_again.c.
    double good_cost = h * (search->vehicle->kind->steers_exactly ? GOOD_COST : GOOD_TRAILER_COST), scale = 1;
    search->best.is_nearly_cheapest = search->best.cost <= GOOD_COST * h;
    if (is_small_correction(search)) return;
    double length = min_of(h, path_length(search->best.path));
    search->weight = min_of(search->weight, RESTART_WEIGHT);
    search->level_penalty_growth = RESTART_LEVEL_PENALTY_GROWTH;

    for (int i = 0; i < search->options->restarts && search->best.cost > good_cost; i++) {
        scale *= RESTART_SCALE;
        double rounds = RESTART_ROUNDS + 2 * length / (scale * search->options->primitive_size.length);
        if (search->best.cost > HIGH_COST * h) rounds += min_of((double)first_rounds, MAX_EXTRA_ROUNDS);
        // With far fewer rounds than the first search needed, it would find nothing.
        if (3 * rounds < (double)first_rounds || search->best.limit != PLAN_SOLVED ||
            context_is_interrupted(search->context))
            return;
        restart(search, scale, rounds, good_cost);
    }
}

Plan fast_hybrid_astar(PlannerContext *context, const Problem *problem, const PlanOptions *options) {
    Search search; // large, so only what is read before it is written is set
    search.context = context;
    search.vehicle = context->space.vehicle;
    search.problem = problem;
    search.options = planner_specific_options(options);
    search.model = cost_model_create(options->costs, &context->validator);
    search.without_reverse = *search.vehicle;
    search.without_reverse.forward_only = true;
    search.weight = search.options->heuristic_weight;
    search.level_penalty_growth = LEVEL_PENALTY_GROWTH;
    search.nodes = NULL;
    search.free_fractions = NULL;
    search.node_count = search.node_capacity = 0;
    search.doors = (Doors){0};
    search.best = (Plan){.cost = INFINITY};
    for (int i = 0; i < 2; i++) {
        search.trees[i].from_goal = i == 1;
        search.trees[i].target = i == 1 ? problem->start.vehicle : problem->goal.vehicle;
    }

    int64_t before = context->expansions;
    Plan plan = find_first_path(&search, options->max_expansions);
    if (plan.status != PLAN_SOLVED) return plan;
    Tree *tree = &search.trees[0];
    const Node *start = &search.nodes[tree->root];
    double h = h_of(&search, tree, start, obstacle_distance_of(&search, tree, start->state));
    look_for_cheaper_paths(&search, h, context->expansions - before);
    search.best.estimate = h;
    return search.best;
}
