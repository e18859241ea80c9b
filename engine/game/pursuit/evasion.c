// Reaching a cell among chasers.
//
// Problem:   a chaser's moves follow from the robot's. So this is a search over the cells of all of them
// together. Paper:     weighted A*, as in Pohl, "Heuristic search viewed as path finding in a graph", 1970.
// Guarantee: it finds a way that is never caught, if there is one and the search stays within its budget. The
// way is
//            short, but need not be the shortest.
//
//     open = {the present state}
//     while open is not empty:
//         take the state with the least ticks + 2 × the robot's steps to the aim, as if there were no chasers
//         if the robot has won, or all chasers have crashed and leave a way to the aim: return the way here
//         for each move of the robot, waiting included:
//             move the chasers; unless the robot is caught or the state is old, add it to open
#include "engine/game/pursuit/evasion.h"

#include <limits.h>

#include "engine/game/pursuit/step_counts.h"
#include "engine/support/heap.h"

enum {
    HEURISTIC_WEIGHT = 2,
    MAX_NODES = 1 << 15,
    HASH_SLOTS = 2 * MAX_NODES,
    MAX_CELLS_FLOODED = 1 << 22,
    WAIT = MOVE_COUNT
};

typedef struct Node {
    Cell robot;
    int parent;
    int ticks; // from now
    bool has_won;
} Node;

typedef struct Search {
    const PursuitView *view;
    Cell aim;
    Grid grid; // a copy of the belief, in which the wrecks of one node at a time are blocked
    StepCounts to_aim, among_wrecks;
    int cells_flooded;
    Node *nodes;
    int node_count;
    Chaser *chasers; // `chaser_count` for each node
    int chaser_count;
    uint64_t *hashes; // a set of the states so far, with open addressing; 0 is an empty slot
    Heap open;
} Search;

static Chaser *chasers_of(const Search *search, int node) {
    return search->chasers + (size_t)node * (size_t)search->chaser_count;
}

// Returns false if the state of this node was there already.
static bool remember_state(Search *search, int node) {
    uint64_t hash = random_mix((uint64_t)grid_index(&search->grid, search->nodes[node].robot) + 1);
    const Chaser *chasers = chasers_of(search, node);
    for (int i = 0; i < search->chaser_count; i++)
        hash = random_mix(hash + (uint64_t)grid_index(&search->grid, chasers[i].cell) * 2 +
                          chasers[i].has_crashed);
    uint64_t slot = hash % HASH_SLOTS;
    while (search->hashes[slot] && search->hashes[slot] != hash) slot = (slot + 1) % HASH_SLOTS;
    if (search->hashes[slot]) return false;
    search->hashes[slot] = hash;
    return true;
}

// Returns false when the arena is full.
static bool try_move(Search *search, int parent, Cell next) {
    const PursuitView *view = search->view;
    int node = search->node_count, ticks = search->nodes[parent].ticks + 1;
    bool has_won = cell_equals(next, pursuit_destination(&view->rules, view->tick + ticks));
    search->nodes[node] = (Node){next, parent, ticks, has_won};
    Chaser *chasers = memcpy(chasers_of(search, node), chasers_of(search, parent),
                             (size_t)search->chaser_count * sizeof(Chaser));
    if (!has_won && (chasers_step(&search->grid, view->rules.moves, chasers, search->chaser_count, next) ||
                     !remember_state(search, node)))
        return true;
    search->node_count++;
    int h = has_won ? 0 : step_count_at(&search->to_aim, next);
    return heap_push(&search->open, (float)(ticks + HEURISTIC_WEIGHT * h), node);
}

static bool expand(Search *search, int node) {
    Cell cell = search->nodes[node].robot;
    bool has_memory = true;
    chasers_mark_wrecks(chasers_of(search, node), search->chaser_count, &search->grid, CELL_BLOCKED);
    MoveSet moves = allowed_moves(&search->grid, search->view->rules.moves, cell) | 1U << WAIT;
    if (!grid_is_free(&search->grid, search->aim)) moves = 0;
    while (moves && has_memory) {
        int move = take_move(&moves);
        has_memory = try_move(search, node, move == WAIT ? cell : cell_neighbour(cell, move));
    }
    chasers_mark_wrecks(chasers_of(search, node), search->chaser_count, &search->grid, CELL_FREE);
    return has_memory;
}

static bool has_no_chasers(const Search *search, int node) {
    return chasers_have_all_crashed(chasers_of(search, node), search->chaser_count);
}

// Once the chasers are gone, only their wrecks can keep the robot from the aim.
static bool can_reach_aim(Search *search, int node) {
    chasers_mark_wrecks(chasers_of(search, node), search->chaser_count, &search->grid, CELL_BLOCKED);
    step_counts_fill(&search->among_wrecks, search->nodes[node].robot, INT_MAX);
    chasers_mark_wrecks(chasers_of(search, node), search->chaser_count, &search->grid, CELL_FREE);
    search->cells_flooded += search->among_wrecks.count;
    return step_count_at(&search->among_wrecks, search->aim) != UNREACHED;
}

static bool is_within_budget(const Search *search) {
    return search->node_count + WAIT < MAX_NODES && search->cells_flooded < MAX_CELLS_FLOODED;
}

static bool search_create(Search *search, const PursuitView *view, Cell aim, Arena *arena) {
    size_t cells = (size_t)grid_cell_count(&view->belief);
    *search = (Search){view, aim, view->belief, .node_count = 1, .open = heap_empty(arena)};
    search->grid.cells = ARENA_ALLOC(arena, uint8_t, cells);
    search->nodes = ARENA_ALLOC(arena, Node, MAX_NODES);
    search->chasers = ARENA_ALLOC(arena, Chaser, MAX_NODES * view->chaser_count);
    search->hashes = ARENA_ALLOC_ZEROED(arena, uint64_t, HASH_SLOTS);
    if (!search->grid.cells || !search->nodes || !search->chasers || !search->hashes ||
        !step_counts_create(&search->to_aim, &view->belief, view->rules.moves, arena) ||
        !step_counts_create(&search->among_wrecks, &search->grid, view->rules.moves, arena))
        return false;
    memcpy(search->grid.cells, view->belief.cells, cells);
    step_counts_fill(&search->to_aim, aim, INT_MAX);
    search->nodes[0] = (Node){.robot = view->robot};
    for (int i = 0; i < view->chaser_count; i++)
        if (!view->chasers[i].has_crashed) search->chasers[search->chaser_count++] = view->chasers[i];
    return heap_push(&search->open, 0, 0);
}

PlayStatus plan_evasion(const PursuitView *view, Cell aim, Arena *arena, Stop stop, Order *order,
                        bool *is_safe) {
    Search search;
    if (!search_create(&search, view, aim, arena)) return PLAY_OUT_OF_MEMORY;
    int end = 0, expansions = 0;
    *is_safe = false;
    while (search.open.count > 0 && is_within_budget(&search) && !*is_safe) {
        if (++expansions % 256 == 0 && stop_requested(stop)) return PLAY_STOPPED;
        int node = heap_pop(&search.open);
        bool is_alone = has_no_chasers(&search, node);
        *is_safe = search.nodes[node].has_won || (is_alone && can_reach_aim(&search, node));
        if (*is_safe || search.nodes[node].ticks > search.nodes[end].ticks) end = node;
        if (!*is_safe && !is_alone && !expand(&search, node)) return PLAY_OUT_OF_MEMORY;
    }

    Cell *steps = ARENA_ALLOC(arena, Cell, search.nodes[end].ticks);
    if (!steps) return PLAY_OUT_OF_MEMORY;
    for (int node = end; node > 0; node = search.nodes[node].parent)
        steps[search.nodes[node].ticks - 1] = search.nodes[node].robot;
    *order = (Order){.steps = steps, .step_count = search.nodes[end].ticks, .expansions = expansions};
    return PLAY_OK;
}
