// The state of one Hybrid A* search, shared by its main loop, its moves and its last shots.
#pragma once

#include "engine/planner/hybrid/closed_set.h"
#include "engine/planner/hybrid/hybrid_astar.h"
#include "engine/planner/hybrid/obstacle_heuristic.h"
#include "engine/support/heap.h"

enum { NO_PARENT = -1, HYBRID_LEVELS = HYBRID_MAX_REFINEMENTS + 1 };

// For working out where one move or curve leads. Its collision test counts its own work.
enum { WORK_PER_MOVE = 32 };

// A state, and the move that led to it.
typedef struct Node {
    VehicleState state;
    double fraction; // how much of the primitive's last segment was driven
    float cost;      // from the tree's root
    float around;    // the way to the other end around obstacles
    int parent;
    uint8_t primitive;
    uint8_t level; // of the lattice
    int8_t gear;
} Node;

// A search from one end. The tree from the goal makes each move as the vehicle would undo it.
typedef struct Tree {
    bool from_goal;
    VehicleState target; // the other end
    Lattice lattice;
    Flood flood;
    Heap open[HYBRID_LEVELS]; // moves that are waiting, by the level that they led to when last looked at
    int root, latest;         // nodes
} Tree;

typedef struct HybridSearch {
    PlannerContext *query;
    const Vehicle *vehicle;
    const Problem *problem;
    const HybridOptions *options;
    Curve primitives[VEHICLE_MAX_PRIMITIVES];
    int primitive_count;
    Node *nodes;     // of both trees, in the order of their expansion
    float *drivable; // for each node and primitive, how much can be driven; negative until that is asked
    int node_count, node_capacity;
    Tree trees[2];
    HybridTrace *trace;
} HybridSearch;

// The flood is for the largest disc inside the body, and this is that disc's centre.
static inline Vec hybrid_centre(const HybridSearch *search, VehicleState state) {
    double ahead = body_centre_offset(search->vehicle->body);
    if (ahead == 0) return pose_position(state.pose);
    return vec_add(pose_position(state.pose), vec_scale(angle_direction(state.pose.heading), ahead));
}

static inline double hybrid_way_around(const HybridSearch *search, Tree *tree, VehicleState state) {
    return search->options->obstacle_heuristic ? flood_distance(&tree->flood, hybrid_centre(search, state))
                                               : 0;
}

// The move that led to a node, from its parent.
static inline Curve hybrid_move_to(const HybridSearch *search, const Node *node) {
    Curve move = search->primitives[node->primitive];
    move.segments[move.count - 1] = segment_part(move.segments[move.count - 1], node->fraction);
    return move;
}

// Puts the moves from the tree's latest node on the open list. False when the arena is full.
bool hybrid_open_moves(HybridSearch *search, Tree *tree);

// Takes moves off the open list until one can be driven and leads somewhere new. PLAN_SOLVED gives the node
// that it leads to, and PLAN_NO_PATH means that the tree has run dry.
PlanStatus hybrid_take_best_move(HybridSearch *search, Tree *tree, Node *node);

// Tries to finish by a direct connection from the tree's latest node. PLAN_NO_PATH when none works.
PlanStatus hybrid_last_shot(HybridSearch *search, Tree *tree, Path *path);
