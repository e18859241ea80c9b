#include "server/plans/tree_checking.h"

#include "engine/referee/rounding.h"
#include "server/json/writer.h"
#include "server/motion/geometry_json.h"

enum { MAX_STATES = 200000, MAX_EDGES = 500000 };

typedef struct RawTree {
    const json_t *states, *parents, *edges;
} RawTree;

static const Field tree_fields[] = {
    {"states", &field_array, offsetof(RawTree, states), .min = 1, .max = MAX_STATES, .unit = "states",
     .required = true},
    {"parents", &field_array, offsetof(RawTree, parents), .max = MAX_STATES, .unit = "indices"},
    {"edges", &field_array, offsetof(RawTree, edges), .max = MAX_EDGES, .unit = "edges"},
    {0},
};

static bool refuse_item(const char *list, size_t index, ValidationError *error) {
    error_in_item(error, index);
    return error_in_field(error, list);
}

// They are in the frame of the path.
static bool read_states(const json_t *list, Arena *arena, TreeCheck *check, ValidationError *error) {
    const PlanRequest *request = check->request;
    size_t count = json_array_size(list);
    State *states = ARENA_ALLOC_ZEROED(arena, State, count);
    VehicleState *given = ARENA_ALLOC_ZEROED(arena, VehicleState, count);
    if (!states || !given) return false;
    View view = view_of(request->path_frame, request->scene.world, check->space.vehicle);
    for (size_t i = 0; i < count; i++) {
        const json_t *item = json_array_get(list, i);
        if (check->space.arm
                ? !joints_read(&request->arm.path_view, "Each item of \"states\"", item, &states[i], error)
                : !view_read_numbers(&view, "states", item, &given[i], error))
            return refuse_item("states", i, error);
        if (!check->space.arm) states[i].vehicle = vehicle_state_wrapped(view_to_engine(&view, given[i]));
    }
    check->graph = (StateGraph){&check->space, states, (int)count, .rounded_as.count = (int)count};
    if (!check->space.arm)
        poses_find_rounding(
            &check->graph.rounded_as, given,
            (PoseUnits){view.frame.scale, view.frame.in_degrees ? PI / 180 : 1, view.reference_ahead});
    return true;
}

static bool read_index(const json_t *value, int least, int count, int *index) {
    double number = json_number_value(value);
    if (!json_is_number(value) || number != floor(number) || number < least || number >= count) return false;
    *index = (int)number;
    return true;
}

// Follows the parents of each state to its root. Refuses a cycle, which rewiring can make by mistake.
static bool find_roots(const int *parents, int count, int *roots, ValidationError *error) {
    enum { UNKNOWN = -1, ON_THE_WAY = -2 };
    for (int i = 0; i < count; i++) roots[i] = parents[i] == NO_NODE ? i : UNKNOWN;
    for (int i = 0; i < count; i++) {
        int top = i;
        for (; roots[top] == UNKNOWN; top = parents[top]) roots[top] = ON_THE_WAY;
        if (roots[top] == ON_THE_WAY) {
            error_set(error, "The parents of state %d lead back to it, so this is not a tree.", top);
            return refuse_item("parents", (size_t)top, error);
        }
        for (int at = i; roots[at] == ON_THE_WAY; at = parents[at]) roots[at] = roots[top];
    }
    return true;
}

// A root is null, -1, or its own parent.
static bool read_parents(const json_t *list, int count, int *parents, ValidationError *error) {
    if (list && (int)json_array_size(list) != count) {
        error_set(error, "\"parents\" needs one item for each of the %d states, not %zu. A root's is null.",
                  count, json_array_size(list));
        return error_in_field(error, "parents");
    }
    for (int i = 0; i < count; i++) {
        const json_t *item = json_array_get(list, (size_t)i);
        parents[i] = NO_NODE;
        if (item && !json_is_null(item) && !read_index(item, NO_NODE, count, &parents[i])) {
            error_set(error, "A parent must be the index of a state, from 0 to %d, or null for a root.",
                      count - 1);
            return refuse_item("parents", (size_t)i, error);
        }
        if (parents[i] == i) parents[i] = NO_NODE;
    }
    return true;
}

// In a tree that grows from the goal, the robot moves from each state to its parent.
static bool add_edges_to_parents(const json_t *list, const TreeRequirements *wanted, Arena *arena,
                                 TreeCheck *check, ValidationError *error) {
    StateGraph *graph = &check->graph;
    int count = graph->state_count;
    int *parents = ARENA_ALLOC(arena, int, count), *roots = ARENA_ALLOC(arena, int, count);
    bool *is_from_goal = ARENA_ALLOC(arena, bool, count);
    if (!parents || !roots || !is_from_goal || !read_parents(list, count, parents, error) ||
        !find_roots(parents, count, roots, error))
        return false;
    for (int i = 0; i < count; i++) {
        const State *root = &graph->states[roots[i]];
        is_from_goal[i] = list && tree_state_reaches(graph->space, root, &wanted->goal, wanted->tolerance) &&
                          !tree_state_reaches(graph->space, root, &wanted->start, wanted->tolerance);
        if (parents[i] == NO_NODE) continue;
        graph->edges[graph->edge_count++] =
            is_from_goal[i] ? (TreeEdge){i, .to = parents[i]} : (TreeEdge){parents[i], .to = i};
    }
    check->parents = parents;
    check->is_from_goal = is_from_goal;
    check->parent_edge_count = graph->edge_count;
    return true;
}

static bool add_edges(const json_t *list, StateGraph *graph, ValidationError *error) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        TreeEdge edge = {0};
        if (json_array_size(item) != 2 ||
            !read_index(json_array_get(item, 0), 0, graph->state_count, &edge.from) ||
            !read_index(json_array_get(item, 1), 0, graph->state_count, &edge.to)) {
            error_set(error, "An edge must be [from, to]: the indices of two states, from 0 to %d.",
                      graph->state_count - 1);
            return refuse_item("edges", i, error);
        }
        graph->edges[graph->edge_count++] = edge;
    }
    return true;
}

static bool read_tree(const TreeRequirements *wanted, Arena *arena, TreeCheck *check,
                      ValidationError *error) {
    RawTree raw = {0};
    if (!space_has(&check->space, ROBOT_STEERS_EXACTLY))
        return error_set(error,
                         "No single curve brings a %s to an exact state, so two states do not say what an "
                         "edge is. Leave \"tree\" out.",
                         check->space.robot_type);
    if (!fields_read(tree_fields, check->request->tree, &raw, error)) return false;
    if (!raw.parents && !raw.edges)
        return error_set(error,
                         "Give \"parents\" for a tree, or \"edges\" for a roadmap, beside \"states\".");
    if (!read_states(raw.states, arena, check, error)) return false;
    check->graph.edges =
        ARENA_ALLOC(arena, TreeEdge, json_array_size(raw.states) + json_array_size(raw.edges));
    return check->graph.edges && add_edges_to_parents(raw.parents, wanted, arena, check, error) &&
           add_edges(raw.edges, &check->graph, error);
}

bool tree_check(QueryContext *query, const PlanRequest *request, const Vehicle *vehicle,
                const TreeRequirements *requirements, TreeCheck *check) {
    *check = (TreeCheck){request,
                         .space = vehicle ? vehicle_space(vehicle, request->scene.world) : request->space};
    if (!read_tree(requirements, query->arena, check, &query->error))
        return error_in_field(&query->error, "tree");
    check->verdict = referee_judge_tree(requirements, &check->graph, query->arena);
    return !check->verdict.stopped;
}

static void write_state(const char *key, const TreeCheck *check, const State *state, Buffer *out) {
    if (key) json_write_key(key, out);
    if (check->space.arm)
        joints_write(NULL, &check->request->arm.view, state, out);
    else
        view_write_state(&check->request->view, state->vehicle, out);
}

void tree_write_fault(const TreeCheck *check, Buffer *out) {
    json_write_flag("valid", false, out);
    json_begin_object("fault", out);
    json_write_text("kind", "tree", out);
    write_state("pose", check, &check->verdict.state, out);
    json_write_integer("distance", 0, out);
    json_write_integer("step", check->verdict.first_invalid, out);
    json_write_text("detail", check->verdict.detail, out);
    json_end_object(out);
}

void tree_write(const TreeCheck *check, Buffer *out) {
    const TreeVerdict *verdict = &check->verdict;
    json_begin_object("tree", out);
    json_write_flag("valid", verdict->invalid_count == 0, out);
    json_write_text("detail", verdict->invalid_count > 0 ? verdict->detail : NULL, out);
    json_write_integer("states", check->graph.state_count, out);
    json_write_integer("edges", check->graph.edge_count, out);
    json_write_integer("invalid_edges", verdict->invalid_count, out);
    if (verdict->invalid_count > 0) {
        const TreeEdge *edge = &check->graph.edges[verdict->first_invalid];
        json_write_numbers("first_invalid_edge", (double[]){edge->from, edge->to}, 2, out);
    }
    json_write_flag("connects", verdict->connects, out);
    json_write_flag("holds_path", verdict->holds_path, out);
    json_end_object(out);
}

static void write_line(const TreeCheck *check, const TreeEdge *edge, Buffer *out) {
    const State *from = &check->graph.states[edge->from];
    Curve curve = edge->curve;
    json_write_key("path", out);
    if (curve.count > 0) {
        path_write_polyline(&check->request->view, from->vehicle.pose, curve_path(&curve), out);
    } else {
        json_begin_array(NULL, out);
        write_state(NULL, check, from, out);
        write_state(NULL, check, &check->graph.states[edge->to], out);
        json_end_array(out);
    }
    if (!edge->is_valid) json_write_flag("invalid", true, out);
}

static void write_node(const TreeCheck *check, int node, const TreeEdge *to_parent, Buffer *out) {
    json_begin_object(NULL, out);
    json_write_text("type", trace_event_name(TRACE_NODE), out);
    json_write_integer("node", node, out);
    if (to_parent) json_write_integer("parent", check->parents[node], out);
    if (check->is_from_goal[node]) json_write_flag("from_goal", true, out);
    write_state("state", check, &check->graph.states[node], out);
    if (to_parent) write_line(check, to_parent, out);
    json_end_object(out);
}

static void write_edge(const TreeCheck *check, const TreeEdge *edge, Buffer *out) {
    json_begin_object(NULL, out);
    json_write_text("type", trace_event_name(TRACE_EDGE), out);
    json_write_integer("node", edge->to, out);
    json_write_integer("parent", edge->from, out);
    write_line(check, edge, out);
    json_end_object(out);
}

// States and edges keep their own orders. An edge comes as soon as both its states are there.
void tree_write_events(const TreeCheck *check, Buffer *out) {
    const StateGraph *graph = &check->graph;
    const TreeEdge *to_parent = graph->edges, *edge = graph->edges + check->parent_edge_count,
                   *end = graph->edges + graph->edge_count;
    int total = graph->state_count + (int)(end - edge), node = 0;
    json_begin_array("events", out);
    for (int i = 0; i < total && i < check->request->options.max_trace; i++) {
        if (edge < end && edge->from < node && edge->to < node) {
            write_edge(check, edge++, out);
        } else {
            write_node(check, node, check->parents[node] == NO_NODE ? NULL : to_parent++, out);
            node++;
        }
    }
    json_end_array(out);
    json_write_integer("event_count", total, out);
}
