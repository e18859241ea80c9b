#include "engine/planner/smoothing/waypoint_shortcut.h"

enum { WORK_PER_WAYPOINT = 64 };

// Leaves out each waypoint whose neighbours a valid motion joins.
void shortcut_waypoints(PlannerContext *context, Plan *plan, int rounds) {
    State *kept = rounds == 0 ? NULL : ARENA_ALLOC(context->arena, State, plan->waypoint_count);
    if (!kept) return;
    int count = 0;
    plan->length = 0;
    for (int i = 0; i < plan->waypoint_count; i++) {
        if (i > 0 && i + 1 < plan->waypoint_count && !context_must_stop(context, WORK_PER_WAYPOINT)) {
            Motion motion = space_shortest_motion(&context->space, &kept[count - 1], &plan->waypoints[i + 1]);
            if (context_motion_is_valid(context, &kept[count - 1], &motion)) continue;
        }
        if (i > 0)
            plan->length +=
                space_shortest_motion(&context->space, &kept[count - 1], &plan->waypoints[i]).length;
        kept[count++] = plan->waypoints[i];
    }
    plan->waypoints = kept;
    plan->waypoint_count = count;
    plan->cost = plan->length;
}
