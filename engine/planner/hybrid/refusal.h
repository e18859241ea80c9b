// When Hybrid A* ends without a path, and what it says then.
#pragma once

#include "engine/planner/planner.h"

// The obstacle heuristic has proved that no path exists.
Plan hybrid_goal_unreachable(void);

// The search from one end of the problem.
typedef struct SearchSummary {
    bool from_goal;
    bool no_other_search_ran; // no search came from the other end
    int states;               // how many it reached, counting one for each bin
} SearchSummary;

// The open list of this search is empty.
Plan hybrid_open_list_empty(PlannerContext *context, const Problem *problem, SearchSummary search);

// The budget is spent, and this search has found much less room than the one from the other end.
Plan hybrid_confined(PlannerContext *context, const Problem *problem, SearchSummary search);

// The room that one tree has found.
typedef struct Room {
    Bounds reached;       // by the tree's poses
    int states;           // as in SearchSummary
    int stalled;          // expansions since `states` last grew
    int next_flood;       // at this value of `stalled`
    int states_at_escape; // when a flood last got out. Another is of no use until the room is much larger.
} Room;

// A search with levels of bins hardly ever runs out of states: it tries ever finer moves in the room that it
// has. This notices when that room has stopped growing, and then looks for a proof that it is closed.
typedef struct StallWatch {
    PlannerContext *context;
    const Problem *problem;
    bool may_give_up;
    Room rooms[2]; // from the start, and from the goal
    Plan refusal;
} StallWatch;

StallWatch stall_watch_start(PlannerContext *context, const Problem *problem, int64_t max_expansions);

// Call it once in each round, with the pose that the round's tree expanded last. Returns whether the search
// should end with the watch's `refusal`.
bool stall_watch_refuses(StallWatch *watch, SearchSummary search, Pose latest);
