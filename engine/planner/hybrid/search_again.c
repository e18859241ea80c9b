// Looks for a cheaper path for a trailer, after the first has been smoothed.
//
// Smoothing may halve the cost of a trailer's path, or hardly change it. So the search cannot tell which path
// will be good, and we judge each one after smoothing. One that is still expensive mostly has a manoeuvre in
// the wrong place. A search that is less greedy, and has other moves, often finds a better place.
#include "engine/planner/hybrid/hybrid.h"

// A search gets this many expansions for each h by which the path costs more than is good, within these
// limits.
#define EXPANSIONS_PER_H 3000.0
enum { MIN_EXPANSIONS = 500, MAX_EXPANSIONS = 3000 };

typedef struct Variant {
    double weight, move_scale;
    double good_cost; // a multiple of h at the start. A path below it needs no such search
} Variant;

static const Variant variants[] = {{1, 1.5, 2.05}, {1.2, 0.8, 2.55}};

void hybrid_search_again(PlannerContext *context, const Problem *problem, const PlanOptions *options,
                         Plan *best) {
    const HybridOptions *first = planner_specific_options(options);
    double h = best->estimate;
    if (!vehicle_trailer(context->space.vehicle) || options->shortcuts == 0 || h <= 0) return;

    Trace *trace = context->trace; // it shows only the first search
    context->trace = NULL;
    int64_t first_expansions = context->expansions;
    for (int i = 0; i < first->restarts && i < (int)(sizeof variants / sizeof *variants); i++) {
        double excess = best->cost / h - variants[i].good_cost;
        double budget = min_of(MIN_EXPANSIONS + excess * EXPANSIONS_PER_H, MAX_EXPANSIONS);
        if (excess <= 0 || 2 * budget < (double)first_expansions || best->limit != PLAN_SOLVED ||
            context_is_interrupted(context))
            break;
        if ((double)context->expansions + budget > (double)options->max_expansions) break;

        PlanOptions other = *options;
        HybridOptions *own = own_options_to_change(&other);
        other.max_expansions = (int64_t)budget;
        own->restarts = 0;
        own->heuristic_weight = min_of(own->heuristic_weight, variants[i].weight);
        own->primitive_size.length *= variants[i].move_scale;
        own->bin_size *= variants[i].move_scale;

        size_t mark = context->arena->used;
        Plan plan = fast_hybrid_astar(context, problem, &other);
        if (plan.status == PLAN_SOLVED) plan_smooth(context, problem, options, &plan);
        if (plan.status == PLAN_SOLVED && plan.cost < best->cost) {
            best->path = plan.path;
            best->length = plan.length;
            best->cost = plan.cost;
        } else {
            arena_rewind(context->arena, mark);
        }
    }
    context->trace = trace;
}
