// Probabilistic shortcutting (Geraerts and Overmars, 2007): pick two places on a path, join them directly,
// and keep the change if it is free and costs less.
#pragma once

#include "engine/planner/cost.h"
#include "engine/planner/problem.h"

// As many rounds as the path's intricacy calls for.
enum { SHORTCUT_ROUNDS_TO_SUIT = -1 };

typedef struct ShortcutOptions {
    int rounds;
    Costs costs;
} ShortcutOptions;

// `path` solves the problem, and so does the result, which is a new path in the query's arena. The result is
// as far as it got if the query is stopped or memory runs out.
Path shortcut_path(PlannerContext *query, const Problem *problem, Path path, ShortcutOptions options);
