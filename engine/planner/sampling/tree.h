// A tree of motions that grows from one state, for any robot that steers exactly. Sampling planners build on
// it.
#pragma once

#include "engine/planner/sampling/nearest.h"

// Nodes are numbered from 0, which is the root. A link to no node is NO_NODE.
typedef struct TreeNode {
    double length; // of the motion from the parent
    double cost;   // the length of the whole path from the root
    int parent, first_child, next_sibling;
} TreeNode;

// Nodes are stored in blocks, so that a growing tree copies none. A state takes only as much room as its
// dimension needs.
enum { NODES_PER_BLOCK = 128 };

typedef struct TreeBlock {
    TreeNode *nodes;
    double *states; // `dimension` values for each
    Curve *curves;  // NULL unless ROBOT_ON_WHEELS
} TreeBlock;

typedef struct Tree {
    PlannerContext *context;
    TreeBlock *blocks;
    int count; // of nodes
    int block_capacity;
    NearestIndex index;
    bool from_goal; // the robot moves towards the root, so each motion is the reverse of what it does
} Tree;

// If the arena is full, these three add nothing and the context remembers it.
Tree tree_create(PlannerContext *context, const State *root);
Tree tree_create_from_goal(PlannerContext *context, const State *goal);
int tree_add(Tree *tree, int parent, const Motion *motion); // returns the new node, or NO_NODE

// Gives a node a new parent, and updates the costs of the node and its descendants. The motion leads from
// that parent, which must not be one of them.
void tree_rewire(Tree *tree, int node, int parent, const Motion *motion);

static inline const TreeNode *tree_node(const Tree *tree, int node) {
    return &tree->blocks[(unsigned)node / NODES_PER_BLOCK].nodes[(unsigned)node % NODES_PER_BLOCK];
}

State tree_state(const Tree *tree, int node);
Motion tree_motion(const Tree *tree, int node); // from its parent

// The node with the shortest motion to the state, or from it in a tree from the goal. In a large tree it
// may be one that is a little farther.
static inline int tree_nearest(const Tree *tree, const State *state) {
    return nearest_find(&tree->index, tree->context, tree->from_goal ? FROM_THE_STATE : TO_THE_STATE, state);
}

// The solved plan that leads from the root to a node.
Plan tree_path_to(const Tree *tree, int last);
