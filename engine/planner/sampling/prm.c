// The probabilistic roadmap (PRM).
//
// Problem:   answer many queries in one world, from a graph of free motions that is built once.
// Paper:     Kavraki, Švestka, Latombe and Overmars, "Probabilistic roadmaps for path planning in
//            high-dimensional configuration spaces", 1996.
// Guarantee: it returns the cheapest path that the roadmap holds. More samples make it likelier that there is
//            one, but few of them fall in a narrow passage. It cannot prove that no path exists.
//
//     build:
//         add free states from the sampler, until there are `samples`                       (sampler.c)
//         for each new state, and each of its nearest `neighbours`:
//             if the motion between them is at most `max_edge_length` long, and free:
//                 add it as an edge
//     query:
//         join the start and the goal to a few nodes nearby
//         run A* over the graph (roadmap_search.c)
//         while there is no path, and `samples` was not given:
//             build on to twice as many states, with a few of them near the start and the goal
//             join the start and the goal more widely, and run A* again
//
// A `lazy` roadmap adds its edges without testing them. The search then tests only those that it needs.
//
// Edges have a direction. If the robot can reverse, one motion gives the edges both ways. If it cannot, each
// way has its own motion and its own collision test.
#include "engine/planner/sampling/prm.h"
#include "engine/planner/sampling/cost_refusals.h"

enum { SAMPLES_AUTOMATIC = 0, FIRST_SAMPLES = 500, DRAWS_PER_SAMPLE = 200, WORK_PER_NODE = 64 };
enum { NEW_NODES_PER_END_DRAW = 8 };

// Building

// The draws are limited, because there may be hardly any free space.
static void sample_nodes(PlannerContext *context, Roadmap *roadmap, int samples) {
    while (roadmap->node_count < samples && roadmap->sampler.draws < DRAWS_PER_SAMPLE * samples) {
        if (context_is_interrupted(context)) return;
        State state;
        if (sampler_draw(&roadmap->sampler, context, &state)) roadmap_add_node(context, roadmap, &state);
    }
    roadmap_index_nodes(roadmap);
}

// The start or the goal often lies in a tight spot, such as a parking slot, where hardly any samples fall.
static void sample_near_ends(PlannerContext *context, Roadmap *roadmap, const Problem *problem, int draws) {
    for (int i = 0; i < draws && !context_must_stop(context, WORK_PER_NODE); i++) {
        State state;
        if (sampler_draw_near(context, i % 2 ? &problem->start : &problem->goal, &state))
            roadmap_add_node(context, roadmap, &state);
    }
}

static void try_edge(PlannerContext *context, const Roadmap *roadmap, int from, int to, EdgeList *list) {
    State a = roadmap_state(roadmap, from), b = roadmap_state(roadmap, to);
    Motion motion;
    if (!roadmap_steer(context, roadmap, &a, &b, &motion)) return;
    if (!roadmap->options.lazy && !context_motion_is_valid(context, &a, &motion)) return;

    uint8_t status = roadmap->options.lazy ? LINK_UNTESTED : LINK_FREE;
    float length = (float)motion.length;
    list->edges[list->count++] = (RoadmapEdge){from, {(int16_t)to, status, length}};
    if (roadmap_is_reversible(roadmap))
        list->edges[list->count++] = (RoadmapEdge){to, {(int16_t)from, status, length}};
    if (context->trace)
        trace_edge(context->trace, (TraceEvent){TRACE_EDGE, to, .parent = from}, &a, &b, motion.curve);
}

// Joins each node from `first` on to its neighbours.
static void connect_nodes(PlannerContext *context, Roadmap *roadmap, int first) {
    int wanted = roadmap->options.neighbours + 1; // the node itself is among them
    EdgeList list = {CONTEXT_ALLOC(context, RoadmapEdge, 2 * (roadmap->node_count - first) * wanted), 0};
    // A node's farthest neighbour tells whether a pair was already tried from that node.
    KdNeighbour *farthest = CONTEXT_ALLOC(context, KdNeighbour, roadmap->node_count);
    if (!list.edges || !farthest) return;

    for (int node = first; node < roadmap->node_count && !context_must_stop(context, WORK_PER_NODE); node++) {
        State state = roadmap_state(roadmap, node);
        KdNeighbour nearest[ROADMAP_MAX_NEIGHBOURS + 1];
        int found = roadmap_nearest(context, roadmap, &state, wanted, nearest);
        for (int i = 0; i < found; i++) {
            farthest[node] = nearest[i];
            int other = nearest[i].id;
            bool was_tried =
                other >= first && other < node &&
                !neighbour_is_nearer(farthest[other], (KdNeighbour){nearest[i].distance_squared, node});
            if (other == node || was_tried) continue;
            int lower = other < node ? other : node, higher = other + node - lower;
            try_edge(context, roadmap, lower, higher, &list);
            if (!roadmap_is_reversible(roadmap)) try_edge(context, roadmap, higher, lower, &list);
        }
    }
    if (!context_is_interrupted(context)) roadmap_add_edges(context, roadmap, list);
}

// Builds on until the roadmap has so many nodes. `unsolved` is NULL, or a problem that it has no path for.
// False if the query is interrupted.
static bool build(PlannerContext *context, Roadmap *roadmap, int samples, const Problem *unsolved) {
    int first_new = roadmap->node_count;
    if (!roadmap_reserve(context, roadmap, samples)) return false;
    if (unsolved)
        sample_near_ends(context, roadmap, unsolved, (samples - first_new) / NEW_NODES_PER_END_DRAW);
    sample_nodes(context, roadmap, samples);
    size_t mark = context->arena->used;
    connect_nodes(context, roadmap, first_new);
    arena_rewind(context->arena, mark);
    return !context_is_interrupted(context);
}

Roadmap *roadmap_create(PlannerContext *context, RoadmapOptions options) {
    Roadmap *roadmap = roadmap_empty(context, options);
    if (roadmap && build(context, roadmap, options.samples, NULL)) return roadmap;
    roadmap_destroy(roadmap);
    return NULL;
}

// The planner: one roadmap for one query

static Plan query(PlannerContext *context, const Roadmap *roadmap, const Problem *problem,
                  const PlanOptions *options, bool joins_widely) {
    size_t mark = context->arena->used;
    Endpoint start, goal;
    roadmap_join(context, roadmap, &problem->start, FROM_THE_STATE, &start);
    roadmap_join(context, roadmap, &problem->goal, TO_THE_STATE, &goal);
    if (joins_widely) {
        roadmap_join_widely(context, roadmap, FROM_THE_STATE, &start);
        roadmap_join_widely(context, roadmap, TO_THE_STATE, &goal);
    }
    Plan plan = roadmap_search(context, roadmap, &start, &goal, options->costs, options->max_expansions);
    if (plan.status != PLAN_SOLVED) arena_rewind(context->arena, mark);
    return plan;
}

static Plan solve(PlannerContext *context, const Problem *problem, const PlanOptions *options) {
    RoadmapOptions own = *(const RoadmapOptions *)planner_specific_options(options);
    int max_samples = own.samples == SAMPLES_AUTOMATIC ? ROADMAP_MAX_SAMPLES : own.samples;
    if (own.samples == SAMPLES_AUTOMATIC) own.samples = FIRST_SAMPLES;
    Roadmap *roadmap = roadmap_create(context, own);
    if (!roadmap) return plan_interrupted(context);

    Plan plan = query(context, roadmap, problem, options, false);
    for (int samples = own.samples; plan.status == PLAN_NO_PATH && samples < max_samples;) {
        samples = 2 * samples < max_samples ? 2 * samples : max_samples;
        trace_state(context->trace, (TraceEvent){TRACE_RESTART, NO_NODE, .parent = NO_NODE}, &problem->start);
        plan = build(context, roadmap, samples, problem) ? query(context, roadmap, problem, options, true)
                                                         : plan_interrupted(context);
    }

    if (context->trace && space_has(&context->space, ROBOT_ON_WHEELS)) {
        context->trace->roadmap = roadmap;
    } else {
        roadmap_destroy(roadmap);
    }
    return plan;
}

static const Option roadmap_options[] = {
    {"samples", "Samples",
     "How many free states the roadmap has. 0 begins with 500, and doubles them until there is a path.",
     OPTION_INT, OWN_OPTION(RoadmapOptions, samples), SAMPLES_AUTOMATIC, .max = ROADMAP_MAX_SAMPLES},
    {"sampler", "Sampler",
     "Where the states lie: at random (uniform), evenly for any seed (halton), near obstacles (gaussian) or "
     "in narrow places (bridge). The last two draw one state in four uniformly.",
     OPTION_CHOICE, OWN_OPTION(RoadmapOptions, sampler), SAMPLER_UNIFORM, .choices = sampler_names},
    {"lazy", "Lazy edges", "Test an edge only when the search wants to use it. The path costs the same.",
     OPTION_BOOL, OWN_OPTION(RoadmapOptions, lazy), .default_value = false},
    {"neighbours", "Neighbours", "How many of the nearest states each state tries to join.", OPTION_INT,
     OWN_OPTION(RoadmapOptions, neighbours), 15, .min = 1, .max = ROADMAP_MAX_NEIGHBOURS},
    {"max_edge_length", "Longest edge", "No edge is longer than this. For an arm it is in radians.",
     OPTION_DOUBLE, OWN_OPTION(RoadmapOptions, max_edge_length), SCALED, .min = 1e-5, .max = WORLD_MAX_EXTENT,
     .unit = "metres"},
    {"max_expansions", "Most expansions", "The search of the roadmap gives up after this many expansions.",
     OPTION_INT64, SHARED_OPTION(max_expansions), 120000, .min = 1, .max = 2000000},
    {"preset", "Preset",
     "With \"textbook\", reversing and changing gear cost nothing extra, and smoothing takes 100 rounds.",
     OPTION_CHOICE, SHARED_OPTION(preset), PRESET_DEFAULT, .choices = preset_names},
    {0},
};

// Wildfire's roadmap has edges of up to a fifth of the field's side, and 50 m for a turning radius of 13 m. A
// vehicle that cannot reverse may need a whole circle more.
static double longest_edge_on_wheels(const Vehicle *vehicle, Vec world_size) {
    double length = max_of(sqrt(world_size.x * world_size.y) / 5, 50.0 / 13 * vehicle->turning_radius);
    return vehicle->forward_only ? length + 2 * PI * vehicle->turning_radius : length;
}

// With many joints even the nearest states are far away, so an arm's edges may have any length.
static void scale_defaults(PlanOptions *options, const StateSpace *space) {
    const Vehicle *vehicle = space->vehicle;
    RoadmapOptions *own = own_options_to_change(options);
    own->max_edge_length =
        vehicle ? longest_edge_on_wheels(vehicle, space->world->size) : space_extent(space);
    if (vehicle) options->costs = driving_costs(vehicle);
    if (options->preset == PRESET_TEXTBOOK) apply_textbook_costs(options);
}

static const char *refusal(const StateSpace *space, const PlanOptions *options) {
    Costs costs = options->costs;
    if (space->vehicle ||
        (costs.reverse == 0 && costs.direction_change == 0 && costs.turn == 0 && costs.clearance == 0))
        return refuse_cell_costs_for_arm(space, options);
    return "An arm's cost is the length of its motion. Leave out \"reverse_cost\", "
           "\"direction_change_cost\", "
           "\"turn_cost\" and \"clearance\", which are for robots on wheels.";
}

const Planner prm_planner = {
    .name = "prm",
    .title = "Roadmap (PRM)",
    .guarantee = "It finds the cheapest path that its random roadmap holds. It may miss a narrow passage, "
                 "and cannot prove that there is no path.",
    .needs = ROBOT_STEERS_EXACTLY,
    .options = {roadmap_options, cost_options, smoothing_options, sampling_options},
    .scale_defaults = scale_defaults,
    .refusal = refusal,
    .solve = solve,
};
