// Finds out whether a tree or a roadmap leads from the start to the goal, and whether a path runs along it.
#include <stdlib.h>
#include <string.h>

#include "engine/referee/tree_referee.h"

// A state of the path and one of the tree are the same if they differ by no more than two decimals explain.
#define SAME_STATE ((Tolerance){0.015, 0.011, 0.011})

// Between two states a path may be this much longer than their edge, and so many metres more.
#define LENGTH_FACTOR 1.01
#define LENGTH_SLACK 0.05

enum { END_OF_LINKS = -1, WORK_PER_STATE = 32 };

// One direction of an edge, in the list of those that leave a state.
typedef struct Link {
    int to, next;
    const TreeEdge *edge;
} Link;

typedef struct Routes {
    const TreeRequirements *requirements;
    const StateGraph *graph;
    int *first_links; // by state
    Link *links;
    int link_count;
    StopPoller poller;
} Routes;

bool tree_state_reaches(const StateSpace *space, const State *state, const Goal *goal, Tolerance tolerance) {
    return error_is_within(space->arm ? goal_error_of_arm(goal, space->arm, state)
                                      : goal_error(goal, space->vehicle, state->vehicle),
                           tolerance);
}

static int compare_states(const void *a, const void *b) {
    const double *first = (*(const State *const *)a)->values, *second = (*(const State *const *)b)->values;
    for (int i = 0; i < STATE_MAX_DIMENSION; i++) {
        if (first[i] != second[i]) return first[i] < second[i] ? -1 : 1;
    }
    return 0;
}

// Two trees meet in a state that both have. So equal states count as one, and this gives each the index of
// that one. NULL when the arena is full.
static int *merge_equal_states(const StateGraph *graph, Arena *arena) {
    int *merged = ARENA_ALLOC(arena, int, graph->state_count);
    const State **sorted = ARENA_ALLOC(arena, const State *, graph->state_count);
    if (!merged || !sorted) return NULL;
    for (int i = 0; i < graph->state_count; i++) sorted[i] = &graph->states[i];
    qsort((void *)sorted, (size_t)graph->state_count, sizeof *sorted, compare_states);
    for (int i = 0, first = 0; i < graph->state_count; i++) {
        if (compare_states((const void *)&sorted[first], (const void *)&sorted[i]) != 0) first = i;
        merged[sorted[i] - graph->states] = (int)(sorted[first] - graph->states);
    }
    return merged;
}

static void add_link(Routes *routes, int from, int to, const TreeEdge *edge) {
    if (from == to) return;
    routes->links[routes->link_count] = (Link){to, routes->first_links[from], edge};
    routes->first_links[from] = routes->link_count++;
}

static bool link_states(Routes *routes, Arena *arena) {
    const StateGraph *graph = routes->graph;
    const int *merged = merge_equal_states(graph, arena);
    routes->first_links = ARENA_ALLOC(arena, int, graph->state_count);
    routes->links = ARENA_ALLOC(arena, Link, 2 * graph->edge_count);
    if (!merged || !routes->first_links || !routes->links) return false;
    for (int i = 0; i < graph->state_count; i++) routes->first_links[i] = END_OF_LINKS;
    for (const TreeEdge *edge = graph->edges; edge < graph->edges + graph->edge_count; edge++) {
        add_link(routes, merged[edge->from], merged[edge->to], edge);
        if (space_has(graph->space, ROBOT_REVERSIBLE))
            add_link(routes, merged[edge->to], merged[edge->from], edge);
    }
    return true;
}

static bool reaches(Routes *routes, int state, const Goal *goal, Tolerance tolerance) {
    return !poll_stop(&routes->poller, WORK_PER_STATE) &&
           tree_state_reaches(routes->graph->space, &routes->graph->states[state], goal, tolerance);
}

// Breadth-first search. Both arrays have an item for each state.
static bool connects(Routes *routes, int *queue, bool *is_queued) {
    const TreeRequirements *wanted = routes->requirements;
    int count = 0;
    for (int i = 0; i < routes->graph->state_count; i++) {
        is_queued[i] = reaches(routes, i, &wanted->start, wanted->tolerance);
        if (is_queued[i]) queue[count++] = i;
    }
    for (int i = 0; i < count; i++) {
        if (reaches(routes, queue[i], &wanted->goal, wanted->tolerance)) return true;
        for (int at = routes->first_links[queue[i]]; at != END_OF_LINKS; at = routes->links[at].next) {
            const Link *link = &routes->links[at];
            if (!link->edge->is_valid || is_queued[link->to]) continue;
            is_queued[link->to] = true;
            queue[count++] = link->to;
        }
    }
    return false;
}

static double chord(const StateSpace *space, const State *a, const State *b) {
    return space->arm ? arm_distance(space->arm, a->values, b->values)
                      : vec_distance(pose_position(a->vehicle.pose), pose_position(b->vehicle.pose));
}

// Follows the path from item to item, and keeps the states of the tree that it has passed. An item is on the
// tree if an edge leads to it from one of those, and the path has not gone farther than that edge does.
// `passed` has an item for each state, and so has `passed_at`: the distance along the path, or NAN.
static bool holds_path(Routes *routes, int *passed, double *passed_at) {
    const TreeRequirements *wanted = routes->requirements;
    int count = 0;
    for (int i = 0; i < routes->graph->state_count; i++) {
        passed_at[i] = reaches(routes, i, &(Goal){.state = wanted->path[0]}, SAME_STATE) ? 0 : NAN;
        if (passed_at[i] == 0) passed[count++] = i;
    }
    double distance = 0;
    for (int item = 1; item < wanted->path_count && count > 0 && !routes->poller.stopped; item++) {
        Goal here = {.state = wanted->path[item]};
        distance += chord(routes->graph->space, &wanted->path[item - 1], &here.state);
        for (int i = count - 1; i >= 0; i--) {
            int from = passed[i];
            bool may_be_on_edge = reaches(routes, from, &here, SAME_STATE);
            for (int at = routes->first_links[from]; at != END_OF_LINKS; at = routes->links[at].next) {
                const Link *link = &routes->links[at];
                if (poll_stop(&routes->poller, 1)) return false;
                if (distance - passed_at[from] > LENGTH_FACTOR * link->edge->length + LENGTH_SLACK) continue;
                may_be_on_edge = true;
                if (!reaches(routes, link->to, &here, SAME_STATE)) continue;
                if (isnan(passed_at[link->to])) passed[count++] = link->to;
                passed_at[link->to] = distance;
            }
            if (may_be_on_edge) continue;
            passed_at[from] = NAN;
            passed[i] = passed[--count];
        }
    }
    Goal end = {.state = wanted->path[wanted->path_count - 1]};
    for (int i = 0; i < count; i++) {
        if (reaches(routes, passed[i], &end, SAME_STATE)) return true;
    }
    return false;
}

void tree_find_routes(const TreeRequirements *requirements, const StateGraph *graph, Arena *arena,
                      TreeVerdict *verdict) {
    size_t mark = arena->used;
    Routes routes = {requirements, graph, .poller = poller_of(requirements->stop)};
    int *list = ARENA_ALLOC(arena, int, graph->state_count);
    bool *is_queued = ARENA_ALLOC(arena, bool, graph->state_count);
    double *passed_at = ARENA_ALLOC(arena, double, graph->state_count);
    bool has_memory = list && is_queued && passed_at && link_states(&routes, arena);
    verdict->connects = has_memory && connects(&routes, list, is_queued);
    verdict->holds_path = has_memory && holds_path(&routes, list, passed_at);
    verdict->stopped = !has_memory || routes.poller.stopped;
    arena_rewind(arena, mark);
}
