// Builds the tree from the top, by cutting each set of edges across the longer side of its bounding box.
#include "engine/world/edge_tree.h"

// A deeper node is split by count instead of by place, so that no world can make the tree very deep.
enum { LEAF_EDGES = 6, MAX_DEPTH_BY_PLACE = 40, WORK_PER_EDGE = 4 };

static Bounds bounds_of(const Edge *edges, int count) {
    Bounds bounds = {edges->from, edges->from};
    for (const Edge *edge = edges; edge < edges + count; edge++) {
        bounds.low.x = min_of(bounds.low.x, min_of(edge->from.x, edge->to.x));
        bounds.low.y = min_of(bounds.low.y, min_of(edge->from.y, edge->to.y));
        bounds.high.x = max_of(bounds.high.x, max_of(edge->from.x, edge->to.x));
        bounds.high.y = max_of(bounds.high.y, max_of(edge->from.y, edge->to.y));
    }
    return bounds;
}

static double radius_round(Vec centre, const Edge *edges, int count) {
    double squared = 0;
    for (const Edge *edge = edges; edge < edges + count; edge++) {
        Vec from = vec_sub(edge->from, centre), to = vec_sub(edge->to, centre);
        squared = max_of(squared, max_of(vec_dot(from, from), vec_dot(to, to)));
    }
    return sqrt(squared);
}

// Moves the edges whose midpoints lie before `centre` along `axis` to the front, and returns how many.
static int partition(Edge *edges, int count, Vec centre, Vec axis) {
    int before = 0;
    for (int i = 0; i < count; i++) {
        Edge edge = edges[i];
        if (vec_dot(vec_sub(vec_interpolate(edge.from, edge.to, 0.5), centre), axis) >= 0) continue;
        edges[i] = edges[before];
        edges[before++] = edge;
    }
    return before;
}

// NOLINTNEXTLINE(misc-no-recursion): the depth is limited
static void add_subtree(EdgeTree *tree, int first, int count, int depth, StopPoller *poller) {
    if (poll_stop(poller, (int64_t)count * WORK_PER_EDGE)) return;
    Edge *edges = tree->edges + first;
    Bounds bounds = bounds_of(edges, count);
    Vec centre = vec_interpolate(bounds.low, bounds.high, 0.5), size = vec_sub(bounds.high, bounds.low);
    EdgeTreeNode *node = &tree->nodes[tree->node_count++];
    *node = (EdgeTreeNode){centre, radius_round(centre, edges, count), .first_edge = first};
    if (count <= LEAF_EDGES) {
        node->edge_count = count;
    } else {
        int half = partition(edges, count, centre, size.x > size.y ? (Vec){1, 0} : (Vec){0, 1});
        if (half == 0 || half == count || depth > MAX_DEPTH_BY_PLACE) half = count / 2;
        add_subtree(tree, first, half, depth + 1, poller);
        add_subtree(tree, first + half, count - half, depth + 1, poller);
    }
    node->after = tree->node_count;
}

// Returns how many there are. `edges` may be NULL.
static int collect_edges(const EdgeIndex *index, Vec centre, double radius, Edge *edges, StopPoller *poller) {
    EdgeCursor cursor = edges_near(index, bounds_around(centre, radius), poller);
    int count = 0;
    for (const Edge *edge; (edge = edges_next(&cursor));) {
        if (edge->obstacle == OBSTACLE_WALL) continue;
        if (distance_to_line_segment(centre, edge->from, edge->to) > radius) continue;
        if (edges) edges[count] = *edge;
        count++;
    }
    return count;
}

bool edge_tree_build(EdgeTree *tree, const EdgeIndex *index, Vec centre, double radius, Arena *arena,
                     StopPoller *poller) {
    *tree = (EdgeTree){0};
    int count = collect_edges(index, centre, radius, NULL, poller);
    if (count == 0) return !poller->stopped;
    EdgeTree built = {.edges = ARENA_ALLOC(arena, Edge, count), .edge_count = count};
    built.nodes = ARENA_ALLOC(arena, EdgeTreeNode, 2 * count);
    if (!built.edges || !built.nodes) return false;
    collect_edges(index, centre, radius, built.edges, poller);
    add_subtree(&built, 0, count, 0, poller);
    if (!poller->stopped) *tree = built;
    return !poller->stopped;
}
