// A tree of motions that grows from the start, for any robot that steers exactly. Sampling planners build on
// it.
#pragma once

#include "engine/planner/sampling/nearest.h"

typedef struct TreeNode {
    int parent;    // NO_NODE for the root
    Motion motion; // from the parent; its `to` is this node's state
} TreeNode;

typedef struct Tree {
    PlannerContext *context;
    TreeNode *nodes;
    int count, capacity;
    NearestIndex index;
} Tree;

// If the arena is full, these two add nothing and the context remembers it.
Tree tree_create(PlannerContext *context, const State *root);
int tree_add(Tree *tree, int parent, const Motion *motion); // returns the new node, or NO_NODE

// The pointer holds until the next node is added.
static inline const State *tree_state(const Tree *tree, int node) {
    return &tree->nodes[node].motion.to;
}

// The node with the shortest motion to the state.
static inline int tree_nearest(const Tree *tree, const State *state) {
    return nearest_find(&tree->index, tree->context, TO_THE_STATE, state);
}

// The solved plan that leads from the root to a node.
Plan tree_path_to(const Tree *tree, int last);
