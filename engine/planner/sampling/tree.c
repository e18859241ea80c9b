#include "engine/planner/sampling/tree.h"

enum { WORK_PER_DESCENDANT = 2 };

static TreeNode *node_to_change(Tree *tree, int node) {
    return (TreeNode *)tree_node(tree, node);
}

static double *values_of(const Tree *tree, int node) {
    int place = node % NODES_PER_BLOCK * tree->context->space.dimension;
    return &tree->blocks[node / NODES_PER_BLOCK].states[place];
}

// NULL for a robot without wheels.
static Curve *curve_of(const Tree *tree, int node) {
    Curve *curves = tree->blocks[node / NODES_PER_BLOCK].curves;
    return curves ? &curves[node % NODES_PER_BLOCK] : NULL;
}

State tree_state(const Tree *tree, int node) {
    static const State zeroes;
    State state = zeroes;
    memcpy(state.values, values_of(tree, node), (size_t)tree->context->space.dimension * sizeof(double));
    return state;
}

Motion tree_motion(const Tree *tree, int node) {
    const Curve *curve = curve_of(tree, node);
    return (Motion){tree_state(tree, node), tree_node(tree, node)->length,
                    curve ? *curve : (Curve){.count = 0}};
}

static bool add_block(Tree *tree) {
    PlannerContext *context = tree->context;
    int count = tree->count / NODES_PER_BLOCK;
    TreeBlock *blocks = context_grow(context, tree->blocks, count, &tree->block_capacity, sizeof *blocks);
    if (!blocks) return false;
    tree->blocks = blocks;
    blocks[count] = (TreeBlock){.nodes = CONTEXT_ALLOC(context, TreeNode, NODES_PER_BLOCK)};
    blocks[count].states = CONTEXT_ALLOC(context, double, NODES_PER_BLOCK * context->space.dimension);
    if (space_has(&context->space, ROBOT_ON_WHEELS))
        blocks[count].curves = CONTEXT_ALLOC(context, Curve, NODES_PER_BLOCK);
    return !context->out_of_memory;
}

// Makes the node a child of `parent`, and records that as an event of the given type.
static void attach(Tree *tree, int node, int parent, const Motion *motion, TraceEventType type) {
    TreeNode *child = node_to_change(tree, node);
    Curve *curve = curve_of(tree, node);
    if (curve) *curve = motion->curve;
    child->parent = parent;

    Trace *trace = tree->context->trace;
    TraceEvent event = {type, node, .parent = parent, .from_goal = tree->from_goal};
    if (parent == NO_NODE) {
        trace_state(trace, event, &motion->to);
        return;
    }
    TreeNode *above = node_to_change(tree, parent);
    child->length = motion->length;
    child->cost = above->cost + motion->length;
    child->next_sibling = above->first_child;
    above->first_child = node;
    if (trace) {
        State from = tree_state(tree, parent);
        trace_edge(trace, event, &from, &motion->to, motion->curve);
    }
}

Tree tree_create(PlannerContext *context, const State *root) {
    Tree tree = {.context = context};
    tree_add(&tree, NO_NODE, &(Motion){.to = *root});
    return tree;
}

Tree tree_create_from_goal(PlannerContext *context, const State *goal) {
    Tree tree = {.context = context, .from_goal = true};
    tree_add(&tree, NO_NODE, &(Motion){.to = *goal});
    return tree;
}

int tree_add(Tree *tree, int parent, const Motion *motion) {
    if (tree->count % NODES_PER_BLOCK == 0 && !add_block(tree)) return NO_NODE;
    int node = tree->count++;
    *node_to_change(tree, node) = (TreeNode){.first_child = NO_NODE, .next_sibling = NO_NODE};
    memcpy(values_of(tree, node), motion->to.values, (size_t)tree->context->space.dimension * sizeof(double));
    attach(tree, node, parent, motion, TRACE_NODE);
    nearest_add(&tree->index, tree->context, &motion->to, node);
    return node;
}

static void detach(Tree *tree, int node) {
    int *link = &node_to_change(tree, tree_node(tree, node)->parent)->first_child;
    while (*link != node) link = &node_to_change(tree, *link)->next_sibling;
    *link = tree_node(tree, node)->next_sibling;
}

// Depth first. The links lead back up, so it needs no stack.
static void update_costs_below(Tree *tree, int top) {
    int64_t work = 0;
    for (int node = tree_node(tree, top)->first_child; node != NO_NODE; work += WORK_PER_DESCENDANT) {
        TreeNode *at = node_to_change(tree, node);
        at->cost = tree_node(tree, at->parent)->cost + at->length;
        node = at->first_child;
        if (node != NO_NODE) continue;
        while (at->next_sibling == NO_NODE && at->parent != top) at = node_to_change(tree, at->parent);
        node = at->next_sibling;
    }
    context_must_stop(tree->context, work);
}

void tree_rewire(Tree *tree, int node, int parent, const Motion *motion) {
    detach(tree, node);
    attach(tree, node, parent, motion, TRACE_REWIRE);
    update_costs_below(tree, node);
}

// Parents lead from the last node back to the root, so both forms of the path are filled in backwards.
Plan tree_path_to(const Tree *tree, int last) {
    PlannerContext *context = tree->context;
    Plan plan = {.status = PLAN_SOLVED};
    plan.cost = plan.length = tree_node(tree, last)->cost;
    int count = 0;
    for (int node = last; node != NO_NODE; node = tree_node(tree, node)->parent) count++;

    if (space_has(&context->space, ROBOT_ON_WHEELS)) {
        if (!context_reserve_path(context, &plan.path, count * CURVE_MAX_SEGMENTS))
            return plan_interrupted(context);
        for (int node = last; node != NO_NODE; node = tree_node(tree, node)->parent)
            path_append_curve(&plan.path, curve_reversed(*curve_of(tree, node)));
        path_reverse(plan.path);
    } else {
        plan.states = CONTEXT_ALLOC(context, State, count);
        if (!plan.states) return plan_interrupted(context);
        plan.state_count = count;
        for (int node = last; node != NO_NODE; node = tree_node(tree, node)->parent)
            plan.states[--count] = tree_state(tree, node);
    }
    return plan;
}
