// The state of one Hybrid A* search, shared by its main loop and its last shots.
#pragma once

#include "engine/planner/flood.h"
#include "engine/planner/hybrid_astar.h"
#include "engine/planner/lattice.h"
#include "engine/support/heap.h"

enum { NO_PARENT = -1, HYBRID_LEVELS = HYBRID_MAX_REFINEMENTS + 1 };

// An expanded state, and the move that led to it.
typedef struct Node {
    VehicleState state;
    double fraction; // how much of the move's last segment was driven
    float cost;      // from the tree's root
    float around;    // the way to the other end around obstacles
    int parent;
    uint8_t primitive;
    uint8_t level;
    int8_t gear;
} Node;

// A search from one end. The tree from the goal makes each move as the vehicle would undo it.
typedef struct Tree {
    bool from_goal;
    VehicleState target; // the other end
    Lattice lattice;
    Flood flood;
    // Moves that are waiting, by the level that they led to when last looked at. An item is
    // parent × primitive count + primitive, so a move costs no memory beyond its place here.
    Heap open[HYBRID_LEVELS];
    int root, latest; // nodes
    int coarse_nodes; // how many hold a bin at the coarsest level: a measure of the room it has found
} Tree;

typedef struct HybridSearch {
    Query *query;
    const Vehicle *vehicle;
    const Problem *problem;
    const HybridOptions *options;
    Curve (*primitives)[VEHICLE_MAX_PRIMITIVES]; // for the nodes of each level
    int primitive_count;
    Node *nodes; // of both trees, in the order of their expansion
    int node_count, node_capacity;
    Tree trees[2];
    HybridTrace *trace;
} HybridSearch;

static inline Tree *hybrid_other_tree(HybridSearch *search, const Tree *tree) {
    return &search->trees[!tree->from_goal];
}

// The move that led to a node, from its parent.
static inline Curve hybrid_move_to(const HybridSearch *search, const Node *node) {
    Curve move = search->primitives[search->nodes[node->parent].level][node->primitive];
    move.segments[move.count - 1] = segment_part(move.segments[move.count - 1], node->fraction);
    return move;
}

// Tries to finish by a direct connection from the tree's latest node. PLAN_NO_PATH when none works.
PlanStatus hybrid_last_shot(HybridSearch *search, Tree *tree, Path *path);
