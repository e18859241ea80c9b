#include "engine/planner/trace.h"

#include <string.h>

// Storage for each event beyond its two states: a curve, and padding. Paths get the spare bytes. Memory that
// is never written costs nothing.
enum { BYTES_PER_EVENT = 256, SPARE_BYTES = 1 << 20 };

#define TRACE_EVENT_NAME(constant, name) name,
const char *trace_event_name(TraceEventType type) {
    static const char *const names[] = {TRACE_EVENT_TYPES(TRACE_EVENT_NAME)};
    return names[type];
}

static size_t state_bytes(const Trace *trace) {
    return (size_t)trace->dimension * sizeof(double);
}

bool trace_create(Trace *trace, const StateSpace *space, int capacity, Arena *arena) {
    *trace = (Trace){ARENA_ALLOC(arena, TraceEvent, capacity), .capacity = capacity,
                     .dimension = space->dimension};
    size_t bytes = (size_t)capacity * (BYTES_PER_EVENT + 2 * state_bytes(trace)) + SPARE_BYTES;
    trace->storage = arena_from_memory(arena_alloc(arena, bytes, 1), bytes);
    return trace->events && trace->storage.memory;
}

void trace_clear(Trace *trace) {
    if (!trace) return;
    trace->count = trace->kept_count;
    trace->total = trace->kept_total;
    arena_rewind(&trace->storage, trace->kept_bytes);
}

void trace_keep(Trace *trace) {
    trace->kept_count = trace->count;
    trace->kept_total = trace->total;
    trace->kept_bytes = trace->storage.used;
}

// Adds the event with a copy of its arcs, and returns the room for its states. NULL if the trace is full.
// Once one event is left out, so are all later ones.
static double *add_event(Trace *trace, TraceEvent event, int state_count, Path arcs) {
    bool is_complete = trace->total++ == trace->count;
    if (!is_complete || trace->count == trace->capacity) return NULL;
    double *states = arena_alloc(&trace->storage, (size_t)state_count, state_bytes(trace));
    if (!states || !path_reserve(&event.arcs, arcs.count, &trace->storage)) return NULL;
    for (int i = 0; i < arcs.count; i++) event.arcs.segments[event.arcs.count++] = arcs.segments[i];
    event.states = states;
    event.state_count = state_count;
    trace->events[trace->count++] = event;
    return states;
}

static void store_state(const Trace *trace, double *states, int index, const State *state) {
    if (states) memcpy(states + index * trace->dimension, state, state_bytes(trace));
}

void trace_state(Trace *trace, TraceEvent event, const State *state) {
    if (trace) store_state(trace, add_event(trace, event, 1, (Path){0}), 0, state);
}

void trace_edge(Trace *trace, TraceEvent event, const State *from, const State *to, Curve curve) {
    if (!trace) return;
    double *states = add_event(trace, event, 2, curve_path(&curve));
    store_state(trace, states, 0, from);
    store_state(trace, states, 1, to);
}

// Whether a path of cells begins, ends or changes direction at this one.
static bool is_corner(const Plan *plan, int index) {
    if (index == 0 || index == plan->cell_count - 1) return true;
    const Cell *cell = &plan->cells[index];
    return cell[-1].column + cell[1].column != 2 * cell->column ||
           cell[-1].row + cell[1].row != 2 * cell->row;
}

void trace_path(Trace *trace, const State *start, const Plan *plan) {
    if (!trace) return;
    int count = 1;
    for (int i = 1; i < plan->cell_count; i++) count += is_corner(plan, i);
    if (plan->state_count > 0) count = plan->state_count;

    TraceEvent event = {TRACE_PATH, NO_NODE, NO_NODE, .g = plan->cost};
    double *states = add_event(trace, event, count, plan->path);
    store_state(trace, states, 0, start);
    for (int i = 1, stored = 1; i < plan->cell_count && plan->state_count == 0; i++) {
        if (is_corner(plan, i)) store_state(trace, states, stored++, &(State){.cell = plan->cells[i]});
    }
    for (int i = 1; i < plan->state_count; i++) store_state(trace, states, i, &plan->states[i]);
}

State trace_event_state(const Trace *trace, const TraceEvent *event, int index) {
    State state = {0};
    memcpy(&state, event->states + index * trace->dimension, state_bytes(trace));
    return state;
}
