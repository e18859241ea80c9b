// How a query ended. Every planner answers in these terms.
#pragma once

// Each row: the constant, and its name in the API.
#define PLAN_STATUSES(X)                                                                                     \
    X(PLAN_SOLVED, "solved")                                                                                 \
    X(PLAN_INVALID_START, "invalid_start")                                                                   \
    X(PLAN_INVALID_GOAL, "invalid_goal")                                                                     \
    X(PLAN_NO_PATH, "no_path")                                                                               \
    X(PLAN_OUT_OF_EXPANSIONS, "budget_exhausted")                                                            \
    X(PLAN_OUT_OF_MEMORY, "budget_exhausted")                                                                \
    X(PLAN_STOPPED, "budget_exhausted")

#define PLAN_STATUS_CONSTANT(constant, name) constant,
typedef enum PlanStatus { PLAN_STATUSES(PLAN_STATUS_CONSTANT) } PlanStatus;

#define PLAN_STATUS_NAME(constant, name) name,
static inline const char *plan_status_name(PlanStatus status) {
    static const char *const names[] = {PLAN_STATUSES(PLAN_STATUS_NAME)};
    return names[status];
}
