// A trace records what a search did, as a list of events that any planner can use. The viewer draws the
// events without knowing which planner made them. Recording never changes a plan.
//
// Every trace_* function that records takes NULL for the trace, and then does nothing.
#pragma once

#include "engine/planner/plan.h"

// Each row: the constant, and its name in the API.
#define TRACE_EVENT_TYPES(X)                                                                                 \
    X(TRACE_SAMPLE, "sample")     /* a state was drawn at random */                                          \
    X(TRACE_NODE, "node")         /* a state joined a tree or a roadmap */                                   \
    X(TRACE_EDGE, "edge")         /* one more edge joins two nodes */                                        \
    X(TRACE_REWIRE, "rewire")     /* a node has a new parent */                                              \
    X(TRACE_EXPAND, "expand")     /* a state left the open list */                                           \
    X(TRACE_PATH, "path")         /* the first path, or a better one */                                      \
    X(TRACE_OPEN, "open")         /* a state joined the open list, or got a lower f there */                 \
    X(TRACE_REMOVE, "remove")     /* an edge that was added untested turned out to be blocked */             \
    X(TRACE_RESTART, "restart")   /* a new search begins at this state, with empty open and closed lists */  \
    X(TRACE_MOVE, "move")         /* the robot moved to this state */                                        \
    X(TRACE_OBSTACLE, "obstacle") /* the robot saw that this cell is blocked */                              \
    X(TRACE_ELLIPSE, "ellipse")   /* samples now come only from where a path could cost less than g */

#define TRACE_EVENT_CONSTANT(constant, name) constant,
typedef enum TraceEventType { TRACE_EVENT_TYPES(TRACE_EVENT_CONSTANT) } TraceEventType;

const char *trace_event_name(TraceEventType type);

enum { NO_NODE = -1 };

typedef struct TraceEvent {
    TraceEventType type;
    int node, parent; // the planner's own numbers, or NO_NODE
    bool from_goal;   // it belongs to a search that runs back from the goal
    double g, f; // of TRACE_EXPAND and TRACE_OPEN; for TRACE_PATH and TRACE_ELLIPSE, g is the path's cost

    // The trace fills in the rest: one state, or the two ends of an edge, or states along a path. If `arcs`
    // is not empty, the robot drives those from the first state. Otherwise it moves straight between them.
    const double *states; // `dimension` values for each
    int state_count;
    Path arcs;
} TraceEvent;

typedef struct Trace {
    TraceEvent *events; // the first ones, in order
    int count, capacity;
    int64_t total; // of all events, including those for which there was no room
    int dimension;
    bool has_frontier; // whether TRACE_OPEN is recorded; there are several for each expansion
    Arena storage;     // for the states and arcs; apart from the search's memory, which may be rewound

    // What trace_clear goes back to.
    int kept_count;
    int64_t kept_total;
    size_t kept_bytes;

    // PRM leaves its whole roadmap here, for the API's "trace.roadmap". The trace's owner destroys it.
    struct Roadmap *roadmap;
} Trace;

// False when the arena is full.
bool trace_create(Trace *trace, const StateSpace *space, int capacity, Arena *arena);

// For a search that starts again. It leaves the events that were there at the last trace_keep.
void trace_clear(Trace *trace);
void trace_keep(Trace *trace);

// Records an event at one state.
void trace_state(Trace *trace, TraceEvent event, const State *state);

// Records an event at `to`, with the edge that leads there. `curve` is empty for a robot without wheels.
void trace_edge(Trace *trace, TraceEvent event, const State *from, const State *to, Curve curve);

// Records the path of a solved plan.
void trace_path(Trace *trace, const State *start, const Plan *plan);

static inline void trace_sample(Trace *trace, const State *state) {
    if (trace) trace_state(trace, (TraceEvent){TRACE_SAMPLE, NO_NODE, .parent = NO_NODE}, state);
}

static inline void trace_open(Trace *trace, const State *state, double g, double f) {
    if (trace && trace->has_frontier)
        trace_state(trace, (TraceEvent){TRACE_OPEN, NO_NODE, NO_NODE, .g = g, .f = f}, state);
}

// `index` is below the event's state_count.
State trace_event_state(const Trace *trace, const TraceEvent *event, int index);
