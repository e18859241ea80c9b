// Hybrid A*'s open list. It holds moves rather than states: most are never taken, so each costs only its
// place in a heap, and its collision test waits until its turn comes.
#include "engine/planner/hybrid/hybrid_search.h"

// How far short of a contact a blocked move ends, as a share of the move.
#define BACK_OFF 0.002

// Each finer level must promise this many times more of a saving before it gets a turn.
#define HANDICAP_GROWTH 4

#define UNTESTED (-1.0F)

typedef struct Move {
    int parent, primitive;
    // A blocked move is also offered at half of what can be driven, since the way out of a tight spot may
    // be to steer one way and then the other.
    bool halved;
} Move;

static int move_index(const HybridSearch *search, Move move) {
    return move.parent * search->primitive_count + move.primitive;
}

static bool offer(const HybridSearch *search, Tree *tree, Move move, int level, float priority) {
    int item = 2 * move_index(search, move) + move.halved;
    return level > tree->lattice.finest || heap_push(&tree->open[level], priority, item);
}

static Move move_of(const HybridSearch *search, int item) {
    return (Move){item / 2 / search->primitive_count, item / 2 % search->primitive_count, item % 2};
}

// Where a move leads if `fraction` of its last segment is driven.
static Node outcome(const HybridSearch *search, const Tree *tree, Move move, double fraction) {
    const Curve *primitive = &search->primitives[move.primitive];
    Node node = search->nodes[move.parent];
    Gear gear = (Gear)node.gear;
    for (int i = 0; i < primitive->count; i++) {
        Segment segment = segment_part(primitive->segments[i], i + 1 < primitive->count ? 1 : fraction);
        node.state = vehicle_advance(search->vehicle, node.state, segment);
        node.cost += (float)segment_cost(search->options->costs,
                                         tree->from_goal ? segment_reversed(segment) : segment, &gear);
    }
    // A bin is opened again for a state that got there with a whole move and a change of direction to spare.
    float outdone =
        node.cost + (float)(search->options->stride.length + search->options->costs.direction_change);
    int level = lattice_free_level(&tree->lattice, lattice_bin(&tree->lattice, node.state), outdone);
    return (Node){node.state,     fraction,    node.cost, node.around, move.parent, (uint8_t)move.primitive,
                  (uint8_t)level, (int8_t)gear};
}

// f = g + w·h. One estimate knows the obstacles and the other the steering, so h is the larger of them.
// A move that ends in an obstacle may yet be cut short, so it inherits its parent's way around.
static float priority_of(const HybridSearch *search, Tree *tree, const Node *node) {
    const Vehicle *vehicle = search->vehicle;
    double around =
        min_of(hybrid_way_around(search, tree, node->state), node->around + search->options->stride.length);
    double estimate = max_of(around, vehicle->kind->distance(vehicle, node->state.pose, tree->target.pose));
    return node->cost + (float)(search->options->heuristic_weight * estimate);
}

// Driving a whole primitive back again would only lead to the parent.
static bool undoes(const HybridSearch *search, const Node *node, int primitive) {
    const Curve *came = &search->primitives[node->primitive], *goes = &search->primitives[primitive];
    if (node->fraction != 1 || came->count + goes->count != 2) return false;
    Segment there = came->segments[0], back = goes->segments[0];
    return there.length == -back.length && there.turn == -back.turn && there.curvature == back.curvature;
}

bool hybrid_open_moves(HybridSearch *search, Tree *tree) {
    for (Move move = {.parent = tree->latest}; move.primitive < search->primitive_count; move.primitive++) {
        search->drivable[move_index(search, move)] = UNTESTED;
        if (undoes(search, &search->nodes[move.parent], move.primitive)) continue;
        Node node = outcome(search, tree, move, 1);
        if (node.level <= tree->lattice.finest &&
            !offer(search, tree, move, node.level, priority_of(search, tree, &node)))
            return false;
    }
    return true;
}

// How much of a move's last segment can be driven; 0 if the move is of no use.
static double drivable_fraction(HybridSearch *search, Move move) {
    MotionValidator *validator = &search->query->validator;
    VehicleState state = search->nodes[move.parent].state;
    Path path = curve_path(&search->primitives[move.primitive]);
    if (!search->options->cut_at_contact) return validator_path_is_valid(validator, state, path);

    Segment last = path.segments[--path.count];
    if (path.count > 0 && !validator_path_is_valid(validator, state, path)) return 0;
    Contact contact;
    if (!validator_first_contact(validator, vehicle_drive(search->vehicle, state, path), last, &contact))
        return 1;
    return contact.fraction > 4 * BACK_OFF ? contact.fraction - BACK_OFF : 0;
}

// Past the finest level when nothing is open.
static int best_open_level(const HybridSearch *search, const Tree *tree) {
    int best = tree->lattice.finest + 1;
    double least = INFINITY, handicap = search->options->stride.length;
    for (int level = 0; level <= tree->lattice.finest; level++, handicap *= HANDICAP_GROWTH) {
        if (tree->open[level].count == 0) continue;
        double priority = heap_min_priority(&tree->open[level]) + handicap;
        if (priority < least) least = priority, best = level;
    }
    return best;
}

// PLAN_NO_PATH when the move is blocked, or leads to a bin that is taken at this level.
static PlanStatus try_move(HybridSearch *search, Tree *tree, Move move, int level, float priority,
                           Node *node) {
    float *drivable = &search->drivable[move_index(search, move)];
    *node = outcome(search, tree, move, *drivable == UNTESTED ? 1 : *drivable / (move.halved ? 2.0 : 1.0));
    if (*drivable == UNTESTED && node->level <= level) {
        *drivable = (float)drivable_fraction(search, move);
        if (*drivable == 0) return PLAN_NO_PATH;
        if (*drivable < 1) {
            *node = outcome(search, tree, move, *drivable);
            Move half = {move.parent, move.primitive, .halved = true};
            if (!offer(search, tree, half, node->level, priority)) return PLAN_OUT_OF_MEMORY;
        }
    }
    if (node->level <= level) return PLAN_SOLVED;
    return offer(search, tree, move, node->level, priority) ? PLAN_NO_PATH
                                                            : PLAN_OUT_OF_MEMORY; // a finer level may need it
}

PlanStatus hybrid_take_best_move(HybridSearch *search, Tree *tree, Node *node) {
    PlanStatus status = PLAN_NO_PATH;
    for (int level;
         status == PLAN_NO_PATH && (level = best_open_level(search, tree)) <= tree->lattice.finest;) {
        if (poll_stop(context_poller(search->query), WORK_PER_MOVE)) return PLAN_STOPPED;
        float priority = heap_min_priority(&tree->open[level]);
        status = try_move(search, tree, move_of(search, heap_pop(&tree->open[level])), level, priority, node);
    }
    return status;
}
