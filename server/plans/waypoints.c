#include "server/plans/waypoints.h"

static bool read_place(const PlanRequest *request, const View *view, int index, Place *place,
                       ValidationError *error) {
    const json_t *item = json_array_get(request->waypoints, (size_t)index);
    *place = (Place){0};
    if (json_is_number(item))
        return error_set(error,
                         "Each item of \"waypoints\" must be a list of its own, as in [[4, 2], [6, 3, 0]].");
    if (!goal_place_read(view, request->scene.world, "waypoints", item, place, error)) return false;
    // A cell has no heading.
    place->any_heading |= place->is_cell && !view->ignores_heading;
    return true;
}

static bool read_joints(const PlanRequest *request, int index, State *state, ValidationError *error) {
    return joints_read(&request->arm.view, "Each item of \"waypoints\"",
                       json_array_get(request->waypoints, (size_t)index), state, error);
}

static bool is_readable(const PlanRequest *request, int index, ValidationError *error) {
    if (request->space.arm) return read_joints(request, index, &(State){0}, error);
    Place place;
    if (!read_place(request, &request->view, index, &place, error)) return false;
    bool needs_state = plan_request_vehicle(request) || request->path || request->segments;
    return !needs_state || !place.is_cell || world_is_grid(request->scene.world) ||
           error_set(error, "A world of polygons has no cells. Give each waypoint as [x, y] or as a pose.");
}

bool waypoints_are_readable(const PlanRequest *request, ValidationError *error) {
    for (int i = 0; i < waypoint_count(request); i++) {
        if (is_readable(request, i, error)) continue;
        error_in_item(error, (size_t)i);
        return error_in_field(error, "waypoints");
    }
    return true;
}

// The waypoints were read once, so that cannot fail now.
static Place place_at(const PlanRequest *request, const View *view, int index) {
    Place place = request->goal;
    if (index < waypoint_count(request)) read_place(request, view, index, &place, &(ValidationError){0});
    return place;
}

Goal *goals_of_vehicle(const PlanRequest *request, const View *view, Arena *arena) {
    Goal *goals = ARENA_ALLOC(arena, Goal, waypoint_count(request) + 1);
    for (int i = 0; goals && i <= waypoint_count(request); i++) {
        Place place = place_at(request, view, i);
        goals[i] = place_goal(&place, view);
    }
    return goals;
}

Goal *goals_of_arm(const PlanRequest *request, Arena *arena) {
    Goal *goals = ARENA_ALLOC(arena, Goal, waypoint_count(request) + 1);
    for (int i = 0; goals && i <= waypoint_count(request); i++) {
        goals[i] = (Goal){.state = request->arm.goal};
        if (i < waypoint_count(request)) read_joints(request, i, &goals[i].state, &(ValidationError){0});
    }
    return goals;
}

Goal *goals_on_grid(const PlanRequest *request, const Grid *grid, Arena *arena) {
    Goal *goals = ARENA_ALLOC(arena, Goal, waypoint_count(request) + 1);
    for (int i = 0; goals && i <= waypoint_count(request); i++) {
        Place place = place_at(request, &request->view, i);
        goals[i] = (Goal){.state.cell = place_cell(&place, grid)};
    }
    return goals;
}
