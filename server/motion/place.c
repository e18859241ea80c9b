#include "server/motion/place.h"

#include "engine/world/raster.h"
#include "server/motion/geometry_json.h"

static const Field cell_fields[] = {
    {"cell", &field_cell, 0, .required = true},
    {0},
};

Place place_of_cell(const World *world, Cell cell) {
    Vec centre = grid_centre(&world->grid, cell);
    return (Place){true, true, cell, .state.pose = {centre.x, centre.y, 0}};
}

Grid cells_over(const World *world, double cell_size) {
    if (world_is_grid(world)) return world->grid;
    return (Grid){(int)raster_side(world->size.x, cell_size), (int)raster_side(world->size.y, cell_size),
                  cell_size, .cells = NULL};
}

bool place_read(const View *view, const World *world, const char *name, const json_t *value, Place *place,
                ValidationError *error) {
    if (!value) return true;
    if (json_is_object(value)) {
        Cell cell = {0};
        if (!fields_read(cell_fields, value, &cell, error)) return false;
        *place = place_of_cell(world, view->frame.y_is_first ? (Cell){cell.row, cell.column} : cell);
        return true;
    }
    VehicleState given = {0};
    if (!view_read_numbers(view, name, value, &given, error)) return false;
    *place = (Place){.is_given = true, .state = view_to_engine(view, given)};
    return true;
}

bool goal_place_read(const View *view, const World *world, const char *name, const json_t *value,
                     Place *place, ValidationError *error) {
    if (view->ignores_heading || json_array_size(value) != 2)
        return place_read(view, world, name, value, place, error);
    // The position is that of the frame's reference point, since the heading is not known yet.
    View of_point = *view;
    of_point.ignores_heading = true;
    of_point.reference_ahead = 0;
    if (!place_read(&of_point, world, name, value, place, error)) return false;
    place->state = (VehicleState){.pose = {place->state.pose.x, place->state.pose.y, 0}};
    place->any_heading = true;
    return true;
}

bool place_has_state(const Place *place, const World *world, const char *name, ValidationError *error) {
    if (!place->is_cell || world_is_grid(world)) return true;
    error_set(error, "A world of polygons has no cells. Give \"%s\" as [x, y, heading].", name);
    return error_in_field(error, name);
}
