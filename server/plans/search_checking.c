#include "server/plans/search_checking.h"

#include <stdio.h>

#include "server/json/writer.h"
#include "server/motion/geometry_json.h"
#include "server/plans/cell_checking.h"

enum { MAX_EXPANDED = 1000000, MAX_WEIGHT = 100, COST_DECIMALS = 4 };

// A short list fits many algorithms by chance.
enum { MIN_EXPANDED_FOR_A_HINT = 5 };

typedef struct RawSearch {
    int algorithm, heuristic;
    double weight;
    const json_t *expanded;
} RawSearch;

static const char *const algorithm_names[] = {"bfs", "dfs", "dijkstra", "astar", NULL};
static const char *const heuristic_names[] = {"octile", "manhattan", "euclidean", "zero", NULL};

static const Field search_fields[] = {
    {"algorithm", &field_choice, offsetof(RawSearch, algorithm), .choices = algorithm_names,
     .required = true},
    {"heuristic", &field_choice, offsetof(RawSearch, heuristic), .choices = heuristic_names},
    {"heuristic_weight", &field_number, offsetof(RawSearch, weight), .max = MAX_WEIGHT},
    {"expanded", &field_array, offsetof(RawSearch, expanded), .max = MAX_EXPANDED, .unit = "cells",
     .required = true},
    {0},
};

static bool read_search(const PlanRequest *request, Arena *arena, CellSearch *search,
                        ValidationError *error) {
    RawSearch raw = {.heuristic = (int)default_heuristic(request->space.moves), .weight = 1};
    if (!fields_read(search_fields, request->search, &raw, error)) return false;
    search->algorithm = (SearchAlgorithm)raw.algorithm;
    search->heuristic = (Heuristic)raw.heuristic;
    search->weight = raw.weight;
    search->count = (int)json_array_size(raw.expanded);
    search->expanded = cells_read(request, "expanded", raw.expanded, arena, error);
    return search->expanded != NULL;
}

static bool is_valid(const CellSearch *search, Arena *arena, Stop stop) {
    SearchVerdict verdict = referee_judge_search(search, arena, stop);
    return !verdict.stopped && verdict.fault == SEARCH_FAULT_NONE;
}

// What a search really does often shows its mistake: Dijkstra that ignores costs is BFS, for example.
static void find_hint(SearchCheck *check, Arena *arena, Stop stop) {
    static const struct {
        SearchAlgorithm algorithm;
        Heuristic heuristic;
        const char *title;
    } others[] = {
        {SEARCH_BFS, HEURISTIC_ZERO, "breadth-first search, which counts steps and not costs"},
        {SEARCH_DIJKSTRA, HEURISTIC_ZERO, "Dijkstra's algorithm, which orders by g alone"},
        {SEARCH_ASTAR, HEURISTIC_MANHATTAN, "A* with the manhattan heuristic and a weight of 1"},
        {SEARCH_ASTAR, HEURISTIC_OCTILE, "A* with the octile heuristic and a weight of 1"},
        {SEARCH_ASTAR, HEURISTIC_EUCLIDEAN, "A* with the euclidean heuristic and a weight of 1"},
        {SEARCH_DFS, HEURISTIC_ZERO, "depth-first search, which takes the cell that was pushed last"},
    };
    if (check->search.count < MIN_EXPANDED_FOR_A_HINT) return;
    for (size_t i = 0; i < sizeof others / sizeof *others; i++) {
        CellSearch other = check->search;
        other.algorithm = others[i].algorithm;
        other.heuristic = others[i].heuristic;
        other.weight = 1;
        if (!is_valid(&other, arena, stop)) continue;
        (void)snprintf(check->hint, sizeof check->hint, "The order would be right for %s.", others[i].title);
        return;
    }
}

bool search_check(QueryContext *query, const PlanRequest *request, const CellWay *way, bool is_way_valid,
                  Stop stop, SearchCheck *check) {
    *check = (SearchCheck){.search = {*way, .ignores_way = !is_way_valid}};
    if (!read_search(request, query->arena, &check->search, &query->error))
        return error_in_field(&query->error, "search");
    check->verdict = referee_judge_search(&check->search, query->arena, stop);
    if (check->verdict.stopped) return false;
    search_fault_describe(&check->search, &check->verdict, check->detail);
    if (check->verdict.fault != SEARCH_FAULT_NONE) find_hint(check, query->arena, stop);
    return !stop_requested(stop);
}

void search_write_fault(const SearchCheck *check, const View *view, Buffer *out) {
    json_begin_object("fault", out);
    json_write_text("kind", "search", out);
    cell_write("cell", check->verdict.cell, out);
    json_write_key("pose", out);
    view_write_state(view, state_in_cell(check->search.way.grid, check->verdict.cell), out);
    json_write_integer("distance", 0, out);
    json_write_integer("step", check->verdict.index, out);
    json_write_text("detail", check->detail, out);
    json_end_object(out);
}

void search_write(const SearchCheck *check, Buffer *out) {
    const SearchVerdict *verdict = &check->verdict;
    bool has_fault = verdict->fault != SEARCH_FAULT_NONE;
    json_begin_object("search", out);
    json_write_flag("valid", !has_fault, out);
    json_write_text("detail", has_fault ? check->detail : NULL, out);
    json_write_integer("expansions", check->search.count, out);
    if (has_fault) {
        json_write_integer("step", verdict->index, out);
        cell_write("cell", verdict->cell, out);
        if (!cell_equals(verdict->cell, verdict->other)) cell_write("other_cell", verdict->other, out);
    }
    if (check->hint[0]) json_write_text("hint", check->hint, out);
    json_end_object(out);
}

typedef struct EventWriter {
    const SearchCheck *check;
    const PlanRequest *request;
    int64_t count;
    Buffer *out;
} EventWriter;

static void write_event(void *context, SearchEvent event) {
    EventWriter *writer = context;
    const PlanRequest *request = writer->request;
    const SearchCheck *check = writer->check;
    if (!event.is_expansion && !request->options.frontier) return;
    if (writer->count++ >= request->options.max_trace) return;
    Buffer *out = writer->out;
    Pose centre = view_from_engine(&request->view, state_in_cell(check->search.way.grid, event.cell)).pose;
    json_begin_object(NULL, out);
    json_write_text("type", trace_event_name(event.is_expansion ? TRACE_EXPAND : TRACE_OPEN), out);
    point_write("state", pose_position(centre), out);
    cell_write("cell", event.cell, out);
    if (isfinite(event.g)) json_write_decimal("g", event.g, COST_DECIMALS, out);
    json_write_decimal("f", event.f, COST_DECIMALS, out);
    if (event.is_expansion && check->verdict.fault != SEARCH_FAULT_NONE &&
        event.index == check->verdict.index)
        json_write_flag("invalid", true, out);
    json_end_object(out);
}

bool search_write_events(const SearchCheck *check, const PlanRequest *request, Arena *arena, Stop stop,
                         Buffer *out) {
    EventWriter writer = {check, request, .out = out};
    json_begin_array("events", out);
    bool is_written =
        search_observe(&check->search, &check->verdict, (SearchObserver){write_event, &writer}, arena, stop);
    json_end_array(out);
    json_write_integer("event_count", writer.count, out);
    return is_written;
}
