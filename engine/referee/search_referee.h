// The referee for the order in which a search expanded the cells of a grid. docs/searches.md has the rules.
#pragma once

#include "engine/referee/cell_referee.h"

// In the order of the API's choices.
typedef enum SearchAlgorithm { SEARCH_BFS, SEARCH_DFS, SEARCH_DIJKSTRA, SEARCH_ASTAR } SearchAlgorithm;

// What a student says that their program did.
typedef struct CellSearch {
    CellWay way; // the problem, and the way that was returned: no cells if none was found, and no waypoints
    SearchAlgorithm algorithm;
    Heuristic heuristic; // A* only
    double weight;       // A* only
    const Cell *expanded;
    int count;
    bool ignores_way; // the way has a fault of its own, so only the order is judged
} CellSearch;

typedef enum SearchFault {
    SEARCH_FAULT_NONE,
    // `cell` is the one that was expanded.
    SEARCH_FAULT_NOT_START,  // the list begins with another cell
    SEARCH_FAULT_NOT_FREE,   // it is blocked, or outside the grid
    SEARCH_FAULT_NOT_OPEN,   // no expanded cell has a step to it; `other` is an expanded one beside it, or
                             // itself
    SEARCH_FAULT_REPEATED,   // it is listed more often than it can have been pushed
    SEARCH_FAULT_ORDER,      // `other` had to come first
    SEARCH_FAULT_AFTER_GOAL, // the search should have ended
    // The list ends too soon. `cell` is the goal, and `other` had to come next.
    SEARCH_FAULT_GAVE_UP,    // with no way
    SEARCH_FAULT_ENDS_EARLY, // with a way
    // The way steps from `other` to `cell`, but the search did not.
    SEARCH_FAULT_PARENT,
} SearchFault;

typedef struct SearchVerdict {
    bool stopped; // or the arena is full; nothing else here holds
    SearchFault fault;
    int index; // of the wrong expansion; the length of the list if each one in it is right
    Cell cell, other;
    // The f of each; for a search without costs, its number of steps. Infinite if it was not reached. For
    // SEARCH_FAULT_PARENT they are the cell's g, and what it would be by way of `other`.
    double value, other_value;
    bool reopens; // the kind of implementation that fits the list best
} SearchVerdict;

SearchVerdict referee_judge_search(const CellSearch *search, Arena *arena, Stop stop);

typedef struct SearchEvent {
    bool is_expansion; // otherwise the cell joined the open list
    int index;         // of the expansion
    Cell cell;
    double g, f; // infinite for a cell that was not reached
} SearchEvent;

typedef struct SearchObserver {
    void (*observe)(void *context, SearchEvent event);
    void *context;
} SearchObserver;

// Reports the whole list, past any fault, for a picture. False if it is stopped or the arena is full.
bool search_observe(const CellSearch *search, const SearchVerdict *verdict, SearchObserver observer,
                    Arena *arena, Stop stop);

enum { SEARCH_DETAIL_BYTES = 400 };

// A sentence or two about the verdict's fault.
void search_fault_describe(const CellSearch *search, const SearchVerdict *verdict,
                           char detail[SEARCH_DETAIL_BYTES]);
