#include "engine/game/wildfire/starts.h"

#include <string.h>

#include "engine/game/wildfire/rules.h"
#include "engine/world/region.h"

static bool wumpus_fits(Cell start, const Grid *grid, RuleViolation *violation) {
    if (grid_is_free(grid, start)) return true;
    return report_violation(violation, "wumpus_start",
                            "the Wumpus must start in a free cell, and [%d, %d] is %s", start.column,
                            start.row, grid_contains(grid, start) ? "blocked" : "outside the field");
}

// The truck's outline at its start. One pose does not pay for a collision map, so it is tested by
// separating axes: the field's two and its own two.
typedef struct Outline {
    Vec centre, along;
    Vec half_size;   // along and across
    Vec half_bounds; // in x and y
} Outline;

static Outline start_outline(const WildfireRules *rules) {
    Body body = body_inflated(wildfire_truck_body(rules), -1e-9); // touching is allowed
    Vec along = angle_direction(rules->truck_start.heading), half = {body_length(body) / 2, body.half_width};
    return (Outline){
        vec_add(pose_position(rules->truck_start), vec_scale(along, body_centre_offset(body))),
        along,
        half,
        {fabs(along.x) * half.x + fabs(along.y) * half.y, fabs(along.y) * half.x + fabs(along.x) * half.y}};
}

// Takes a cell that meets the outline's bounds.
static bool outline_overlaps(const Outline *outline, const Grid *grid, Cell cell) {
    Vec offset = vec_unrotate(vec_sub(grid_centre(grid, cell), outline->centre), outline->along);
    double cell_reach = (fabs(outline->along.x) + fabs(outline->along.y)) * grid->cell_size / 2;
    return fabs(offset.x) < outline->half_size.x + cell_reach &&
           fabs(offset.y) < outline->half_size.y + cell_reach;
}

// Otherwise `trouble` is a cell that it overlaps, which may lie outside the field.
static bool start_is_free(const WildfireRules *rules, const Grid *grid, Cell *trouble) {
    Outline outline = start_outline(rules);
    Cell low = grid_cell_at(grid, vec_sub(outline.centre, outline.half_bounds));
    Cell high = grid_cell_at(grid, vec_add(outline.centre, outline.half_bounds));
    *trouble = grid_contains(grid, low) ? high : low;
    if (!grid_contains(grid, *trouble)) return false;
    for (int row = high.row; row <= low.row; row++) {
        for (int column = low.column; column <= high.column; column++) {
            *trouble = (Cell){column, row};
            if (!grid_is_free(grid, *trouble) && outline_overlaps(&outline, grid, *trouble)) return false;
        }
    }
    return true;
}

static bool truck_start_fits(const WildfireRules *rules, const Grid *grid, RuleViolation *violation) {
    Cell trouble;
    if (start_is_free(rules, grid, &trouble)) return true;
    if (grid_contains(grid, trouble)) {
        return report_violation(violation, "truck_start",
                                "the truck must start clear of obstacles, but overlaps cell [%d, %d]",
                                trouble.column, trouble.row);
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

// Marks the largest region, and no other.
static bool *mark_largest_region(const Grid *grid, Arena *arena) {
    bool *marks = ARENA_ALLOC_ZEROED(arena, bool, grid_cell_count(grid));
    int *queue = ARENA_ALLOC(arena, int, grid_cell_count(grid));
    if (!marks || !queue) return NULL;
    int largest = 0, its_cell = 0;
    for (int index = 0; index < grid_cell_count(grid); index++) {
        int size = region_mark(grid, grid_cell(grid, index), marks, queue);
        if (size > largest) largest = size, its_cell = index;
    }
    memset(marks, 0, (size_t)grid_cell_count(grid) * sizeof *marks);
    region_mark(grid, grid_cell(grid, its_cell), marks, queue);
    return marks;
}

static bool is_marked(const Grid *grid, const bool *marks, Cell cell) {
    return grid_contains(grid, cell) && marks[grid_index(grid, cell)];
}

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

// `room` is kept free all round the truck.
static bool place_truck(WildfireRules *rules, const Grid *grid, const bool *marks, double room) {
    static const double headings[] = {PI / 4, 0, PI / 2};
    WildfireRules roomy = *rules;
    roomy.truck_length += 2 * room, roomy.truck_width += 2 * room, roomy.truck_rear_overhang += room;
    for (int distance = 0; distance < grid->columns + grid->rows; distance++) {
        for (int trial = 0; trial < 3 * (distance + 1); trial++) {
            Cell cell = {trial / 3, grid->rows - 1 - (distance - trial / 3)};
            Vec centre = grid_centre(grid, cell);
            roomy.truck_start = (Pose){centre.x, centre.y, headings[trial % 3]};
            if (!is_marked(grid, marks, cell) || !start_is_free(&roomy, grid, &cell)) continue;
            rules->truck_start = roomy.truck_start;
            return true;
        }
    }
    return false;
}

bool wildfire_place_starts(WildfireRules *rules, const World *world, MovableStarts movable, Arena *arena) {
    const Grid *grid = &world->grid;
    // A truck that covers thousands of cells would take too long to try everywhere.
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
