// Judges a search by running it again, with the student's list deciding each tie.
//
// All four algorithms expand the open cell with the least key, and differ only in that key: the number of
// steps for BFS, g for Dijkstra, g + w h for A*, and for DFS minus the time at which the cell was pushed.
// Cells that one expansion pushes tie, so any order of neighbours passes.
//
//     open the start
//     for each cell in the list:
//         if it is closed: it must be an old entry of the open list
//         otherwise: it must be open, with the least key; close it, and open its neighbours
//     the goal must be the next to expand, or the open list must be empty if no way was returned
//     each step of the way must be one that gave its cell its g
//
// Right implementations differ in whether they open a cell again: A* a closed cell whose g falls, and DFS a
// cell that is on its stack already. So the list is tried both ways. Each try takes O(n log n).
#include "engine/referee/search_referee.h"

#include "engine/support/indexed_heap.h"

// Keys that differ by less than this share tie. It covers floats, and √2 written as 1.4142.
#define RELATIVE_TIE 1e-5

enum { TILE_SIDE = 16, WORK_PER_EXPANSION = 64, NEVER = -1 };

typedef struct Node {
    double g;          // infinite until it is reached; BFS and DFS count steps
    double least_g;    // also counts ways that were found after it was closed
    double expanded_g; // at its latest expansion
    int place;         // in the open list, or 0
    int expanded_at;   // the index of its latest expansion
    int first_pushed_at, last_pushed_at;
    int entries; // how many a program that never looks for duplicates would still have in its open list
} Node;

typedef struct Replay {
    const CellSearch *search;
    const Grid *grid;
    bool reopens;
    SearchObserver observer;
    Node **tiles; // made when first touched, so that a short search of a large map is quick
    int tiles_per_row;
    Node spare; // stands in for any node when the arena is full
    IndexedHeap open;
    StopPoller poller;
    bool is_out_of_memory;
} Replay;

static const Node UNREACHED = {INFINITY, INFINITY, INFINITY, 0, NEVER, NEVER, NEVER, 0};

// The cell is on the grid.
static Node *node_of(Replay *replay, Cell cell) {
    Node **tile = &replay->tiles[cell.row / TILE_SIDE * replay->tiles_per_row + cell.column / TILE_SIDE];
    if (!*tile) {
        *tile = ARENA_ALLOC(replay->open.arena, Node, TILE_SIDE * TILE_SIDE);
        if (!*tile) {
            replay->is_out_of_memory = true;
            replay->spare = UNREACHED;
            return &replay->spare;
        }
        for (int i = 0; i < TILE_SIDE * TILE_SIDE; i++) (*tile)[i] = UNREACHED;
    }
    return &(*tile)[cell.row % TILE_SIDE * TILE_SIDE + cell.column % TILE_SIDE];
}

static bool must_stop(Replay *replay) {
    return replay->is_out_of_memory || poll_stop(&replay->poller, WORK_PER_EXPANSION);
}

static bool uses_costs(const Replay *replay) {
    return replay->search->algorithm == SEARCH_DIJKSTRA || replay->search->algorithm == SEARCH_ASTAR;
}

static bool is_less(const Replay *replay, double a, double b) {
    return uses_costs(replay) ? a * (1 + RELATIVE_TIE) < b : a < b;
}

static double cost_of_step(const Replay *replay, Cell from, Cell to) {
    return uses_costs(replay) ? step_cost(replay->grid, from, to) : 1;
}

static double f_of(Replay *replay, Cell cell) {
    const CellSearch *search = replay->search;
    double g = grid_contains(replay->grid, cell) ? node_of(replay, cell)->g : INFINITY;
    if (search->algorithm != SEARCH_ASTAR) return g;
    return g + search->weight * heuristic_estimate(search->heuristic, replay->grid, cell, search->way.goal);
}

static double key_of(Replay *replay, Cell cell) {
    return replay->search->algorithm == SEARCH_DFS ? -node_of(replay, cell)->last_pushed_at
                                                   : f_of(replay, cell);
}

// The open list must not be empty.
static Cell next_cell(const Replay *replay) {
    return grid_cell(replay->grid, indexed_heap_top(&replay->open).item);
}

static bool may_be_next(Replay *replay, Cell cell) {
    return node_of(replay, cell)->place &&
           !is_less(replay, indexed_heap_top(&replay->open).key.first, key_of(replay, cell));
}

static void report(Replay *replay, bool is_expansion, int index, Cell cell) {
    if (!replay->observer.observe) return;
    double g = grid_contains(replay->grid, cell) ? node_of(replay, cell)->g : INFINITY;
    replay->observer.observe(replay->observer.context,
                             (SearchEvent){is_expansion, index, cell, g, f_of(replay, cell)});
}

static void push(Replay *replay, Cell cell, double g, int index) {
    Node *node = node_of(replay, cell);
    if (replay->is_out_of_memory) return;
    if (isinf(node->g)) node->first_pushed_at = index;
    node->last_pushed_at = index;
    node->g = g;
    IndexedEntry entry = {{key_of(replay, cell), 0}, &node->place, grid_index(replay->grid, cell)};
    if (!indexed_heap_set(&replay->open, entry)) replay->is_out_of_memory = true;
    report(replay, false, index, cell);
}

// Whether reaching a cell with this g puts it on the open list, or moves it there.
static bool is_pushed(const Replay *replay, const Node *node, double g) {
    if (isinf(node->g)) return true;
    if (replay->search->algorithm == SEARCH_DFS) return replay->reopens && node->place;
    return node->place ? g < node->g : replay->reopens && is_less(replay, g, node->g);
}

// The cell is free. An old entry opens nothing: its neighbours have been reached from this cell before.
static void expand(Replay *replay, Cell cell, int index) {
    Node *node = node_of(replay, cell);
    bool was_open = node->place != 0;
    indexed_heap_remove(&replay->open, &node->place);
    node->entries--;
    if (was_open) node->expanded_g = node->g, node->expanded_at = index;
    for (MoveSet moves = allowed_moves(replay->grid, replay->search->way.moves, cell); moves;) {
        Cell to = cell_neighbour(cell, take_move(&moves));
        Node *neighbour = node_of(replay, to);
        neighbour->entries++;
        if (!was_open) continue;
        double g = node->g + cost_of_step(replay, cell, to);
        neighbour->least_g = min_of(neighbour->least_g, g);
        if (is_pushed(replay, neighbour, g)) push(replay, to, g, index);
    }
}

static Replay replay_begin(const CellSearch *search, bool reopens, SearchObserver observer, Arena *arena,
                           Stop stop) {
    const Grid *grid = search->way.grid;
    int across = grid->columns / TILE_SIDE + 1, down = grid->rows / TILE_SIDE + 1;
    Replay replay = {search,
                     grid,
                     reopens,
                     observer,
                     ARENA_ALLOC_ZEROED(arena, Node *, across * down),
                     across,
                     .open.arena = arena,
                     .poller = poller_of(stop)};
    replay.is_out_of_memory = !replay.tiles;
    if (!replay.tiles || !grid_is_free(grid, search->way.start)) return replay;
    push(&replay, search->way.start, 0, NEVER);
    node_of(&replay, search->way.start)->entries = 1;
    return replay;
}

static SearchVerdict fault_at(Replay *replay, SearchFault fault, int index, Cell cell, Cell other) {
    return (SearchVerdict){false,          fault, index, cell, other, f_of(replay, cell), f_of(replay, other),
                           replay->reopens};
}

// An expanded cell among the eight around this one, or else this one.
static Cell expanded_beside(Replay *replay, Cell cell) {
    for (int move = 0; move < MOVE_COUNT; move++) {
        Cell other = cell_neighbour(cell, move);
        if (grid_contains(replay->grid, other) && node_of(replay, other)->expanded_at != NEVER) return other;
    }
    return cell;
}

// Whether a search may stop as soon as it pushes the goal: it may if all steps cost the same.
static bool may_stop_on_push(const Replay *replay) {
    if (!uses_costs(replay)) return true;
    const Grid *grid = replay->grid;
    if (replay->search->way.moves.neighbours != 4) return false;
    double cost = grid_cost(grid, replay->search->way.start);
    for (int i = 0; grid->costs && i < grid_cell_count(grid); i++) {
        if (grid->cells[i] == CELL_FREE && grid->costs[i] != cost) return false;
    }
    return true;
}

// Whether the search may take the goal after so many expansions.
static bool has_found_goal(Replay *replay, int count) {
    Cell goal = replay->search->way.goal;
    if (!grid_is_free(replay->grid, goal) || !node_of(replay, goal)->place) return false;
    return may_be_next(replay, goal) ||
           (node_of(replay, goal)->first_pushed_at == count - 1 && may_stop_on_push(replay));
}

static SearchVerdict judge_expansion(Replay *replay, int index) {
    const CellSearch *search = replay->search;
    Cell cell = search->expanded[index], goal = search->way.goal;
    SearchFault fault = SEARCH_FAULT_NONE;
    Cell other = cell;
    if (index == 0 && !cell_equals(cell, search->way.start)) {
        fault = SEARCH_FAULT_NOT_START;
    } else if (index > 0 && cell_equals(search->expanded[index - 1], goal)) {
        fault = SEARCH_FAULT_AFTER_GOAL;
    } else if (!grid_is_free(replay->grid, cell)) {
        fault = SEARCH_FAULT_NOT_FREE;
    } else if (isinf(node_of(replay, cell)->g)) {
        fault = SEARCH_FAULT_NOT_OPEN;
        other = expanded_beside(replay, cell);
    } else if (!node_of(replay, cell)->place) {
        if (node_of(replay, cell)->entries <= 0) fault = SEARCH_FAULT_REPEATED;
    } else if (!(cell_equals(cell, goal) ? has_found_goal(replay, index) : may_be_next(replay, cell))) {
        fault = SEARCH_FAULT_ORDER;
        other = next_cell(replay);
    }
    return fault_at(replay, fault, index, cell, other);
}

// Whether `from` can be the parent of `to`. Right implementations keep parents in one of two ways. A* that
// does not reopen a closed cell may still give it a better parent. DFS that pushes a cell again may keep its
// first parent.
static bool may_be_parent(Replay *replay, Cell from, Cell to, bool in_second_way) {
    const Node *parent = node_of(replay, from), *node = node_of(replay, to);
    if (parent->expanded_at == NEVER) return false;
    if (replay->search->algorithm == SEARCH_DFS)
        return parent->expanded_at == (in_second_way ? node->first_pushed_at : node->last_pushed_at);
    double g = in_second_way ? node->least_g : node->g;
    double by_parent = parent->expanded_g + cost_of_step(replay, from, to);
    return !is_less(replay, g, by_parent) && !is_less(replay, by_parent, g);
}

// The first cell of the way that has a wrong parent, or the number of cells.
static int first_wrong_parent(Replay *replay, bool in_second_way) {
    const CellWay *way = &replay->search->way;
    int i = 1;
    while (i < way->count && !must_stop(replay) &&
           (cell_equals(way->cells[i - 1], way->cells[i]) ||
            may_be_parent(replay, way->cells[i - 1], way->cells[i], in_second_way)))
        i++;
    return i;
}

static SearchVerdict judge_way(Replay *replay) {
    const CellSearch *search = replay->search;
    SearchVerdict verdict = {.index = search->count, .reopens = replay->reopens};
    int wrong = search->ignores_way ? search->way.count : first_wrong_parent(replay, false);
    if (wrong == search->way.count || first_wrong_parent(replay, true) == search->way.count) return verdict;
    verdict.fault = SEARCH_FAULT_PARENT;
    verdict.cell = search->way.cells[wrong];
    verdict.other = search->way.cells[wrong - 1];
    verdict.value = node_of(replay, verdict.cell)->g;
    verdict.other_value =
        node_of(replay, verdict.other)->expanded_g + cost_of_step(replay, verdict.other, verdict.cell);
    return verdict;
}

static SearchVerdict judge_end(Replay *replay) {
    const CellSearch *search = replay->search;
    Cell goal = search->way.goal;
    bool lists_goal = search->count > 0 && cell_equals(search->expanded[search->count - 1], goal);
    Cell next = replay->open.count > 0 && !lists_goal ? next_cell(replay) : goal;
    if (search->way.count > 0) {
        return lists_goal || has_found_goal(replay, search->count)
                   ? judge_way(replay)
                   : fault_at(replay, SEARCH_FAULT_ENDS_EARLY, search->count, goal, next);
    }
    // A program may see at once that the goal is blocked.
    bool is_right =
        !lists_goal && (replay->open.count == 0 || (search->count == 0 && !grid_is_free(replay->grid, goal)));
    return fault_at(replay, is_right ? SEARCH_FAULT_NONE : SEARCH_FAULT_GAVE_UP, search->count, goal, next);
}

static SearchVerdict judge(const CellSearch *search, bool reopens, Arena *arena, Stop stop) {
    size_t mark = arena->used;
    Replay replay = replay_begin(search, reopens, (SearchObserver){0}, arena, stop);
    SearchVerdict verdict = {0};
    for (int i = 0; i < search->count && !must_stop(&replay); i++) {
        verdict = judge_expansion(&replay, i);
        if (verdict.fault != SEARCH_FAULT_NONE) break;
        if (!cell_equals(search->expanded[i], search->way.goal)) expand(&replay, search->expanded[i], i);
    }
    if (verdict.fault == SEARCH_FAULT_NONE && !must_stop(&replay)) verdict = judge_end(&replay);
    verdict.stopped = must_stop(&replay);
    arena_rewind(arena, mark);
    return verdict;
}

SearchVerdict referee_judge_search(const CellSearch *search, Arena *arena, Stop stop) {
    SearchVerdict first = judge(search, false, arena, stop);
    bool has_second_kind = search->algorithm == SEARCH_DFS || search->algorithm == SEARCH_ASTAR;
    if (first.stopped || first.fault == SEARCH_FAULT_NONE || !has_second_kind) return first;
    SearchVerdict second = judge(search, true, arena, stop);
    bool fits_better = second.fault == SEARCH_FAULT_NONE || second.index > first.index ||
                       (second.index == first.index && second.fault == SEARCH_FAULT_PARENT);
    return second.stopped || fits_better ? second : first;
}

bool search_observe(const CellSearch *search, const SearchVerdict *verdict, SearchObserver observer,
                    Arena *arena, Stop stop) {
    size_t mark = arena->used;
    Replay replay = replay_begin(search, verdict->reopens, observer, arena, stop);
    for (int i = 0; i < search->count && !must_stop(&replay); i++) {
        Cell cell = search->expanded[i];
        report(&replay, true, i, cell);
        bool is_last_goal = i == search->count - 1 && cell_equals(cell, search->way.goal);
        if (grid_is_free(replay.grid, cell) && !is_last_goal) expand(&replay, cell, i);
    }
    arena_rewind(arena, mark);
    return !must_stop(&replay);
}
