// The work on one plan request. It is the same for every planner. What differs between families of robots,
// namely how the world is prepared and how states and paths are written, is in a RobotCodec.
#pragma once

#include "engine/planner/route/route.h"
#include "server/plans/query.h"
#include "server/plans/waypoints.h"

typedef struct RobotCodec RobotCodec;

typedef struct Planning {
    QueryContext *query;
    const PlanRequest *request;
    const RobotCodec *codec;
    Stop stop;              // the client has gone, or the deadline has come
    Route route;            // without goals if the world could not be prepared
    PlannerContext context; // all zeroes if the world could not be prepared
    Plan plan;
    Arrivals *arrivals;
} Planning;

struct RobotCodec {
    // Prepares the world, and fills in the route and the context. False if that is stopped or memory runs
    // out.
    bool (*prepare)(Planning *);

    // Runs after a plan is solved, unless it is NULL. False if the answer would need too much memory.
    bool (*complete_plan)(Planning *);

    // Adds the robot's own members to the answer: "start", "waypoints" and "goal", and the path if the plan
    // is solved.
    void (*write_plan)(const Planning *, Buffer *out);

    // For the trace: a state, the members that an event has beside its state, and the line that it draws.
    void (*write_state)(const Planning *, const State *, Buffer *out);
    void (*write_state_details)(const State *, Buffer *out); // may be NULL
    void (*write_polyline)(const Planning *, const TraceEvent *, Buffer *out);

    // Adds a solved plan's "raw_path" and "raw_length" to the trace. NULL if its paths are not smoothed.
    void (*write_raw_path)(const Planning *, Buffer *out);
};

extern const RobotCodec vehicle_codec, cell_codec, arm_codec;

// Adds "waypoints", if there are any, and "goal". `write_goal` writes one of the route's goals.
void write_goals(const Planning *planning, void (*write_goal)(const Planning *, int index, Buffer *),
                 Buffer *out);

// Adds the member "trace" to the answer.
void trace_write(const Planning *planning, const Trace *trace, Buffer *out);
