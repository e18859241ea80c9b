// A search's trace as JSON.
#include "server/json/writer.h"
#include "server/plans/planning.h"
#include "server/plans/roadmap_json.h"

enum { COST_DECIMALS = 4 };

// The state that an event is about is the last of its states.
static State last_state(const Trace *trace, const TraceEvent *event) {
    return trace_event_state(trace, event, event->state_count - 1);
}

// The others are about an edge or a path.
static bool is_about_a_state(TraceEventType type) {
    return type != TRACE_EDGE && type != TRACE_REWIRE && type != TRACE_REMOVE && type != TRACE_PATH &&
           type != TRACE_ELLIPSE;
}

static void write_event(const Planning *planning, const Trace *trace, const TraceEvent *event, Buffer *out) {
    const RobotCodec *codec = planning->codec;
    TraceEventType type = event->type;
    json_begin_object(NULL, out);
    json_write_text("type", trace_event_name(type), out);
    if (event->node != NO_NODE) json_write_integer("node", event->node, out);
    if (event->parent != NO_NODE) json_write_integer("parent", event->parent, out);
    if (event->from_goal) json_write_flag("from_goal", true, out);
    if (is_about_a_state(type)) {
        State state = last_state(trace, event);
        json_write_key("state", out);
        codec->write_state(planning, &state, out);
        if (codec->write_state_details) codec->write_state_details(&state, out);
    }
    if (type == TRACE_EXPAND || type == TRACE_OPEN) {
        json_write_decimal("g", event->g, COST_DECIMALS, out);
        json_write_decimal("f", event->f, COST_DECIMALS, out);
    }
    if (type == TRACE_PATH || type == TRACE_ELLIPSE) json_write_exact("cost", event->g, out);
    if (type == TRACE_PATH || event->parent != NO_NODE) {
        json_write_key("path", out);
        codec->write_polyline(planning, event, out);
    }
    json_end_object(out);
}

static bool adds_to_tree(const TraceEvent *event) {
    return event->type == TRACE_NODE || event->type == TRACE_EXPAND;
}

// The first release had no events. It gave a search's states as lists, and those stay.
static void write_tree_as_lists(const Planning *planning, const Trace *trace, Buffer *out) {
    json_begin_array("expanded", out);
    for (int i = 0; i < trace->count; i++) {
        if (!adds_to_tree(&trace->events[i])) continue;
        State state = last_state(trace, &trace->events[i]);
        planning->codec->write_state(planning, &state, out);
    }
    json_end_array(out);
    if (space_has(&planning->request->space, ROBOT_ON_CELLS)) return;

    json_begin_array("parents", out);
    for (int i = 0; i < trace->count; i++) {
        if (adds_to_tree(&trace->events[i])) json_write_integer(NULL, trace->events[i].parent, out);
    }
    json_end_array(out);
    json_begin_array("from_goal", out);
    for (int i = 0; i < trace->count; i++) {
        if (adds_to_tree(&trace->events[i])) json_write_flag(NULL, trace->events[i].from_goal, out);
    }
    json_end_array(out);
}

void trace_write(const Planning *planning, const Trace *trace, Buffer *out) {
    const PlanRequest *request = planning->request;
    json_begin_object("trace", out);
    plan_options_write("options", &request->options, out);
    json_begin_array("events", out);
    for (int i = 0; i < trace->count; i++) write_event(planning, trace, &trace->events[i], out);
    json_end_array(out);
    json_write_integer("event_count", trace->total, out);

    if (trace->roadmap) {
        json_write_key("roadmap", out);
        roadmap_write(trace->roadmap, &request->view, out);
    } else {
        write_tree_as_lists(planning, trace, out);
    }
    if (planning->plan.status == PLAN_SOLVED && planning->codec->write_raw_path)
        planning->codec->write_raw_path(planning, out);
    json_end_object(out);
}
