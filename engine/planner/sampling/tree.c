#include "engine/planner/sampling/tree.h"

Tree tree_create(PlannerContext *context, const State *root) {
    Tree tree = {.context = context};
    tree_add(&tree, NO_NODE, &(Motion){.to = *root});
    return tree;
}

int tree_add(Tree *tree, int parent, const Motion *motion) {
    PlannerContext *context = tree->context;
    TreeNode *nodes = context_grow(context, tree->nodes, tree->count, &tree->capacity, sizeof *nodes);
    if (!nodes) return NO_NODE;
    tree->nodes = nodes;
    int node = tree->count++;
    nodes[node] = (TreeNode){parent, *motion};
    nearest_add(&tree->index, context, &motion->to, node);

    TraceEvent event = {TRACE_NODE, node, .parent = parent};
    if (parent == NO_NODE) {
        trace_state(context->trace, event, &motion->to);
    } else {
        trace_edge(context->trace, event, tree_state(tree, parent), &motion->to, motion->curve);
    }
    return node;
}

// Parents lead from the last node back to the root, so both forms of the path are filled in backwards.
Plan tree_path_to(const Tree *tree, int last) {
    PlannerContext *context = tree->context;
    const TreeNode *nodes = tree->nodes;
    Plan plan = {.status = PLAN_SOLVED};
    int count = 0;
    for (int node = last; node != NO_NODE; node = nodes[node].parent) {
        plan.length += nodes[node].motion.length;
        count++;
    }
    plan.cost = plan.length;

    if (space_has(&context->space, ROBOT_ON_WHEELS)) {
        if (!context_reserve_path(context, &plan.path, count * CURVE_MAX_SEGMENTS))
            return plan_interrupted(context);
        for (int node = last; node != NO_NODE; node = nodes[node].parent)
            path_append_curve(&plan.path, curve_reversed(nodes[node].motion.curve));
        path_reverse(plan.path);
    } else {
        plan.waypoints = CONTEXT_ALLOC(context, State, count);
        if (!plan.waypoints) return plan_interrupted(context);
        plan.waypoint_count = count;
        for (int node = last; node != NO_NODE; node = nodes[node].parent)
            plan.waypoints[--count] = nodes[node].motion.to;
    }
    return plan;
}
