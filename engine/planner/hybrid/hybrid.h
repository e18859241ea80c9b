// Hybrid A* comes in two versions. Read textbook_hybrid_astar.c first: hybrid_astar.c is the same idea, made
// fast. This header has what they share. hybrid.c has the options, and chooses between the two.
#pragma once

#include "engine/planner/hybrid/refusal.h"

enum { HYBRID_MAX_REFINEMENTS = 7, HYBRID_MAX_CURVES = 40, HYBRID_DEFAULT_EXPANSIONS = 120000 };

// The table in hybrid.c describes each of these. The API calls an analytic expansion a "shot".
typedef struct HybridOptions {
    double bin_size, bin_angle;
    PrimitiveSize primitive_size;
    bool obstacle_heuristic;
    double heuristic_weight;
    double analytic_radius; // "shot_radius"
    int analytic_curves;    // "shot_curves"

    // Only the fast version has these.
    bool both_ends;
    int refinements;
    bool cut_at_contact;
    bool adjust_curves; // "land_trailer"
    int restarts;
} HybridOptions;

extern const Planner hybrid_astar_planner;

Plan textbook_hybrid_astar(PlannerContext *context, const Problem *problem, const PlanOptions *options);
Plan fast_hybrid_astar(PlannerContext *context, const Problem *problem, const PlanOptions *options);

void hybrid_search_again(PlannerContext *context, const Problem *problem, const PlanOptions *options,
                         Plan *best);

// The work of computing where one move or curve leads. A collision test counts its own work.
enum { WORK_PER_MOVE = 32 };
