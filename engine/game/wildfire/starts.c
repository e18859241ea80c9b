// Checks the starts of the truck and the Wumpus, and moves them to free places in an imported map.
#include "engine/game/wildfire/rules.h"

#include <string.h>

static bool wumpus_fits(Cell start, const Grid *grid, RuleViolation *violation) {
    if (grid_is_free(grid, start)) return true;
    return report_violation(violation, "wumpus_start",
                            "the Wumpus must start in a free cell, and [%d, %d] is %s", start.column,
                            start.row, grid_contains(grid, start) ? "blocked" : "outside the field");
}

// The truck's body at its start. Building a collision map for one pose would be a waste, so this file uses
// the separating axis test directly: two boxes overlap unless an axis of one of them separates them.
typedef struct OrientedBox {
    Vec centre, axis; // `axis` is the unit vector of the heading
    Vec half_size;    // along the axis and across it
    Vec half_bounds;  // of the axis-aligned bounding box
} OrientedBox;

static OrientedBox start_box(const WildfireRules *rules) {
    Body body = body_inflated(wildfire_truck_body(rules), -1e-9); // touching is allowed
    Vec axis = angle_direction(rules->truck_start.heading), half = {body_length(body) / 2, body.half_width};
    return (OrientedBox){
        vec_add(pose_position(rules->truck_start), vec_scale(axis, body_centre_offset(body))),
        axis,
        half,
        {fabs(axis.x) * half.x + fabs(axis.y) * half.y, fabs(axis.y) * half.x + fabs(axis.x) * half.y}};
}

// Tests the truck's two axes. The cell must overlap the bounding box, which covers the grid's two axes.
static bool box_overlaps_cell(const OrientedBox *box, const Grid *grid, Cell cell) {
    Vec offset = vec_unrotate(vec_sub(grid_centre(grid, cell), box->centre), box->axis);
    double cell_extent = (fabs(box->axis.x) + fabs(box->axis.y)) * grid->cell_size / 2;
    return fabs(offset.x) < box->half_size.x + cell_extent && fabs(offset.y) < box->half_size.y + cell_extent;
}

// If the start is not free, `hit` is a cell that the truck overlaps. That cell may be outside the grid.
static bool start_is_free(const WildfireRules *rules, const Grid *grid, Cell *hit) {
    OrientedBox box = start_box(rules);
    Cell low = grid_cell_at(grid, vec_sub(box.centre, box.half_bounds));
    Cell high = grid_cell_at(grid, vec_add(box.centre, box.half_bounds));
    *hit = grid_contains(grid, low) ? high : low;
    if (!grid_contains(grid, *hit)) return false;
    for (int row = high.row; row <= low.row; row++) {
        for (int column = low.column; column <= high.column; column++) {
            *hit = (Cell){column, row};
            if (!grid_is_free(grid, *hit) && box_overlaps_cell(&box, grid, *hit)) return false;
        }
    }
    return true;
}

static bool truck_start_fits(const WildfireRules *rules, const Grid *grid, RuleViolation *violation) {
    Cell hit;
    if (start_is_free(rules, grid, &hit)) return true;
    if (grid_contains(grid, hit)) {
        return report_violation(violation, "truck_start",
                                "the truck must start clear of obstacles, but overlaps cell [%d, %d]",
                                hit.column, hit.row);
    }
    return report_violation(violation, "truck_start",
                            "the truck must start wholly inside the field, which is %g by %g m",
                            grid->columns * grid->cell_size, grid->rows * grid->cell_size);
}

static bool truck_fits(const WildfireRules *rules, const Grid *grid, RuleViolation *violation) {
    if (rules->truck_rear_overhang > rules->truck_length) {
        return report_violation(violation, "truck_rear_overhang",
                                "must be at most the truck's length, %g, not %g", rules->truck_length,
                                rules->truck_rear_overhang);
    }
    Pose start = rules->truck_start;
    if (!isfinite(start.x) || !isfinite(start.y) || !isfinite(start.heading)) {
        return report_violation(violation, "truck_start", "must be three finite numbers");
    }
    return truck_start_fits(rules, grid, violation);
}

bool wildfire_starts_fit(const WildfireRules *rules, const Grid *grid, RuleViolation *violation) {
    return wumpus_fits(rules->wumpus_start, grid, violation) && truck_fits(rules, grid, violation);
}

// Returns one mark per cell, set only in the largest free region. NULL when the arena is full.
static bool *mark_largest_region(const Grid *grid, Arena *arena) {
    bool *marks = ARENA_ALLOC_ZEROED(arena, bool, grid_cell_count(grid));
    int *queue = ARENA_ALLOC(arena, int, grid_cell_count(grid));
    if (!marks || !queue) return NULL;
    int largest = 0, largest_index = 0;
    for (int index = 0; index < grid_cell_count(grid); index++) {
        int size = grid_mark_region(grid, grid_cell(grid, index), marks, queue);
        if (size > largest) largest = size, largest_index = index;
    }
    memset(marks, 0, (size_t)grid_cell_count(grid) * sizeof *marks);
    grid_mark_region(grid, grid_cell(grid, largest_index), marks, queue);
    return marks;
}

static bool is_marked(const Grid *grid, const bool *marks, Cell cell) {
    return grid_contains(grid, cell) && marks[grid_index(grid, cell)];
}

// Tries the cells in order of their Manhattan distance from the top-right corner.
static void place_wumpus(WildfireRules *rules, const Grid *grid, const bool *marks) {
    for (int distance = 0; distance < grid->columns + grid->rows; distance++) {
        for (int row = 0; row <= distance; row++) {
            Cell cell = {grid->columns - 1 - (distance - row), row};
            if (!is_marked(grid, marks, cell)) continue;
            rules->wumpus_start = cell;
            return;
        }
    }
}

// Tries the cells in order of their Manhattan distance from the bottom-left corner, each with three headings.
// The truck must have `margin` metres of free space on every side.
static bool place_truck(WildfireRules *rules, const Grid *grid, const bool *marks, double margin) {
    static const double headings[] = {PI / 4, 0, PI / 2};
    WildfireRules inflated = *rules;
    inflated.truck_length += 2 * margin, inflated.truck_width += 2 * margin,
        inflated.truck_rear_overhang += margin;
    for (int distance = 0; distance < grid->columns + grid->rows; distance++) {
        for (int i = 0; i < 3 * (distance + 1); i++) {
            Cell cell = {i / 3, grid->rows - 1 - (distance - i / 3)};
            Vec centre = grid_centre(grid, cell);
            inflated.truck_start = (Pose){centre.x, centre.y, headings[i % 3]};
            if (!is_marked(grid, marks, cell) || !start_is_free(&inflated, grid, &cell)) continue;
            rules->truck_start = inflated.truck_start;
            return true;
        }
    }
    return false;
}

bool wildfire_place_starts(WildfireRules *rules, const World *world, MovableStarts movable, Arena *arena) {
    const Grid *grid = &world->grid;
    // Trying a truck that covers thousands of cells at every place would take too long.
    if (!world_is_grid(world) || rules->truck_length + 3 * rules->truck_width > 64 * grid->cell_size)
        return true;
    const bool *marks = mark_largest_region(grid, arena);
    if (!marks) return false;
    if (movable.wumpus) place_wumpus(rules, grid, marks);
    Cell cell = grid_cell_at(grid, pose_position(rules->truck_start));
    bool is_placed = is_marked(grid, marks, cell) && start_is_free(rules, grid, &cell);
    if (movable.truck && !is_placed && !place_truck(rules, grid, marks, rules->truck_width))
        place_truck(rules, grid, marks, 0);
    return true;
}
