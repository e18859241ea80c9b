// The referee for a student's tree or roadmap. docs/searches.md has the rules.
#pragma once

#include "engine/referee/arm_referee.h"

typedef struct TreeEdge {
    int from, to; // indices of states

    // The referee fills in the rest.
    bool is_valid;
    double length;
    Curve curve; // what a robot on wheels drives: a free curve, or the shortest if none is free
} TreeEdge;

// A tree, several trees or a roadmap. Its robot steers exactly.
typedef struct StateGraph {
    const StateSpace *space;
    const State *states;
    int state_count;
    TreeEdge *edges;
    int edge_count;
    PoseList rounded_as; // for a robot on wheels: its `rounding` and `digits` say how coarse the states are
} StateGraph;

typedef struct TreeRequirements {
    const CollisionMap *map; // for a robot on wheels
    const ArmChecker *arm;   // for an arm
    Goal start, goal;
    Tolerance tolerance;
    const State *path; // the states of the path that was sent with it
    int path_count;
    Stop stop;
} TreeRequirements;

enum { TREE_DETAIL_BYTES = 400 };

typedef struct TreeVerdict {
    bool stopped; // or the arena is full; nothing else here holds
    int invalid_count;
    int first_invalid;              // an index of an edge
    State state;                    // where that edge goes wrong
    char detail[TREE_DETAIL_BYTES]; // says so in words
    bool connects;                  // valid edges lead from the start to the goal
    bool holds_path;                // the path runs along edges
} TreeVerdict;

TreeVerdict referee_judge_tree(const TreeRequirements *requirements, const StateGraph *graph, Arena *arena);

// Sets `connects` and `holds_path`, for a graph whose edges have been judged.
void tree_find_routes(const TreeRequirements *requirements, const StateGraph *graph, Arena *arena,
                      TreeVerdict *verdict);

// Whether the state is within the tolerance of the goal.
bool tree_state_reaches(const StateSpace *space, const State *state, const Goal *goal, Tolerance tolerance);
