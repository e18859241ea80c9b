// The work on one plan request. It is the same for every planner. What differs between families of robots,
// namely how the world is prepared and how states and paths are written, is in a RobotCodec.
#pragma once

#include "server/plans/plan_request.h"
#include "server/plans/query.h"

typedef struct RobotCodec RobotCodec;

typedef struct Planning {
    QueryContext *query;
    const PlanRequest *request;
    const RobotCodec *codec;
    Stop stop; // the client has gone, or the deadline has come
    Problem problem;
    PlannerContext context; // all zeroes if the world could not be prepared
    Plan plan;
} Planning;

struct RobotCodec {
    // Prepares the world, and fills in the problem and the context. False if that is stopped or memory runs
    // out.
    bool (*prepare)(Planning *);

    // Runs after a plan is solved, unless it is NULL. False if the answer would need too much memory.
    bool (*complete_plan)(Planning *);

    // Adds the robot's own members to the answer: "start" and "goal", and the path if the plan is solved.
    void (*write_plan)(const Planning *, Buffer *out);

    // For the trace: a state, the members that an event has beside its state, and the line that it draws.
    void (*write_state)(const Planning *, const State *, Buffer *out);
    void (*write_state_details)(const State *, Buffer *out); // may be NULL
    void (*write_polyline)(const Planning *, const TraceEvent *, Buffer *out);

    // Adds a solved plan's "raw_path" and "raw_length" to the trace. NULL if its paths are not smoothed.
    void (*write_raw_path)(const Planning *, Buffer *out);
};

extern const RobotCodec vehicle_codec, cell_codec, arm_codec;

// Adds the member "trace" to the answer.
void trace_write(const Planning *planning, const Trace *trace, Buffer *out);
