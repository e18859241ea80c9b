// A start, a goal or an item of a path: a pose, or {"cell": [column, row]}.
#pragma once

#include "engine/referee/goal.h"
#include "server/motion/frame.h"

typedef struct Place {
    bool is_given, is_cell;
    Cell cell;
    VehicleState state; // in the engine's frame; for a cell, its centre if the world is a grid
    bool any_heading;   // it is [x, y], for a vehicle that has a heading
} Place;

#define PLACE_FIELD(name, offset, ...)                                                                       \
    { name, &field_any, offset, .unit = "a pose [x, y, heading], or {\"cell\": [column, row]}", __VA_ARGS__ }

Place place_of_cell(const World *world, Cell cell);

// The layout of the cells that a grid planner uses in this world. It does not say which are blocked.
Grid cells_over(const World *world, double cell_size);

// A NULL value leaves the place as it is.
bool place_read(const View *view, const World *world, const char *name, const json_t *value, Place *place,
                ValidationError *error);

// The same for a goal or a waypoint, which may be [x, y] for any heading.
bool goal_place_read(const View *view, const World *world, const char *name, const json_t *value,
                     Place *place, ValidationError *error);

static inline Goal place_goal(const Place *place, const View *view) {
    return (Goal){
        {.vehicle = place->state}, place->any_heading, place->any_heading ? view->reference_ahead : 0};
}

// Refuses a cell in a world of polygons, where it has no position. `name` is the request's field.
bool place_has_state(const Place *place, const World *world, const char *name, ValidationError *error);

// The cell that holds the place. It may lie outside the grid.
static inline Cell place_cell(const Place *place, const Grid *grid) {
    return place->is_cell ? place->cell : grid_cell_at(grid, pose_position(place->state.pose));
}

// At the cell's centre, with a heading of 0.
static inline VehicleState state_in_cell(const Grid *grid, Cell cell) {
    Vec centre = grid_centre(grid, cell);
    return (VehicleState){.pose = {centre.x, centre.y, 0}};
}
