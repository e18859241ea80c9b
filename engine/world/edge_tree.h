// A bounding volume hierarchy: a binary tree of circles round the edges near one place. A search for the
// nearest edge skips each circle that is too far away, and with it all the edges inside. This suits long thin
// bodies, such as the links of an arm. The wall is left out.
#pragma once

#include "engine/world/edge_index.h"

// The nodes are stored in depth-first order. So a search needs no stack: it goes on to the next node to look
// inside a circle, and to the node `after` to skip it.
typedef struct EdgeTreeNode {
    Vec centre;
    double radius;
    int after;
    int first_edge, edge_count; // only a leaf has edges
} EdgeTreeNode;

typedef struct EdgeTree {
    EdgeTreeNode *nodes;
    Edge *edges;
    int node_count, edge_count;
} EdgeTree;

// Takes the edges that come within `radius` of `centre`. If the arena is full or the poller stops, it returns
// false and the tree is empty.
bool edge_tree_build(EdgeTree *tree, const EdgeIndex *index, Vec centre, double radius, Arena *arena,
                     StopPoller *poller);
