#include "engine/planner/plan.h"

#include <stdarg.h>
#include <stdio.h>

#define PLAN_STATUS_NAME(constant, name) name,
const char *plan_status_name(PlanStatus status) {
    static const char *const names[] = {PLAN_STATUSES(PLAN_STATUS_NAME)};
    return names[status];
}

Plan plan_failure(PlanStatus status, const char *format, ...) {
    Plan plan = {.status = status};
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(plan.reason, sizeof plan.reason, format, arguments);
    va_end(arguments);
    return plan;
}

Plan plan_proved_impossible(const char *reason) {
    Plan plan = plan_failure(PLAN_NO_PATH, "%s", reason);
    plan.is_proved = true;
    return plan;
}

Plan plan_out_of_expansions(int64_t expansions) {
    return plan_failure(PLAN_OUT_OF_EXPANSIONS, "no path was found in %lld expansion%s",
                        (long long)expansions, expansions == 1 ? "" : "s");
}
