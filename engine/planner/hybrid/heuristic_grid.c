#include "engine/planner/hybrid/heuristic_grid.h"

enum { TILE_SIDE = 32 };

// The nodes from `first` to `last`, both included. The border has column 0 and row 0.
typedef struct Tile {
    Cell first, last;
} Tile;

bool heuristic_grid_create(HeuristicGrid *grid, PlannerContext *context, HeuristicGridOptions options) {
    const CollisionMap *map = context->validator.checker.map;
    const DistanceField *field = &map->distance_field;
    int coarseness = options.coarseness;
    *grid = (HeuristicGrid){map,
                            context_poller(context),
                            coarseness,
                            .spacing = coarseness * field->spacing,
                            .columns = (field->columns + coarseness - 2) / coarseness + 3,
                            .rows = (field->rows + coarseness - 2) / coarseness + 3};
    int count = grid->columns * grid->rows;
    grid->costs = CONTEXT_ALLOC(context, uint8_t, count);
    grid->distances = CONTEXT_ALLOC(context, float, count);
    if (map->world->grid.costs) grid->cell_costs = CONTEXT_ALLOC(context, float, count);
    if (options.closes_links) grid->closed_links = CONTEXT_ALLOC(context, uint8_t, count);
    if (context_must_stop(context, count / 64)) return false;
    memset(grid->costs, NODE_NOT_FILLED, (size_t)count);

    // In the field's units. A reading may be one unit too low, and none is above the field's range.
    int max_reading = DISTANCE_FIELD_RANGE * DISTANCE_UNITS_PER_SPACING;
    double needed = min_of(options.radius / field->spacing * DISTANCE_UNITS_PER_SPACING - 1, max_reading);
    double half_diagonal = 0.7072 * coarseness * DISTANCE_UNITS_PER_SPACING;
    for (int reading = -max_reading; reading <= max_reading; reading++) {
        // Above 1, the disc fits nowhere in the square around the node.
        double shortfall = max_of(needed - reading, 0) / half_diagonal;
        grid->cost_of_reading[(uint8_t)reading] =
            (uint8_t)(shortfall > 1 ? NODE_BLOCKED : NODE_FREE + shortfall * (NODE_MAX_COST - NODE_FREE));
    }
    return true;
}

static int smaller(int a, int b) {
    return a < b ? a : b;
}

static Cell place_of(const HeuristicGrid *grid, int node) {
    return (Cell){node % grid->columns, node / grid->columns};
}

static Vec position_of(const HeuristicGrid *grid, Cell place) {
    return vec_scale(vec_add((Vec){place.column - 1, place.row - 1}, NODE_SHIFT), grid->spacing);
}

// Our last row and column may lie beyond the field. They use the field's last, which are in the wall too.
static int reading_at(const DistanceField *field, int coarseness, Cell place) {
    return distance_field_units_at(field, smaller((place.column - 1) * coarseness, field->columns - 1),
                                   smaller((place.row - 1) * coarseness, field->rows - 1));
}

// The heuristic reads the distances of a node's neighbours, so those around the tile need a value too.
static void clear_distances(HeuristicGrid *grid, Tile tile) {
    int columns = grid->columns;
    for (int row = tile.first.row; row <= tile.last.row; row++) {
        int first = row * columns + tile.first.column, last = row * columns + tile.last.column;
        for (int node = first; node <= last; node++) grid->distances[node] = UNREACHED;
        if (tile.first.column > 0 && grid->costs[first - 1] == NODE_NOT_FILLED)
            grid->distances[first - 1] = UNREACHED;
        if (tile.last.column < columns - 1 && grid->costs[last + 1] == NODE_NOT_FILLED)
            grid->distances[last + 1] = UNREACHED;
    }
    const int rows_beside[] = {tile.first.row - 1, tile.last.row + 1};
    for (int i = 0; i < 2; i++) {
        int row = rows_beside[i];
        if (row < 0 || row >= grid->rows || grid->costs[row * columns + tile.first.column] != NODE_NOT_FILLED)
            continue;
        for (int column = tile.first.column; column <= tile.last.column; column++)
            grid->distances[row * columns + column] = UNREACHED;
    }
}

static void set_costs(HeuristicGrid *grid, Tile tile) {
    // Copies, since the compiler must assume that writing a byte changes anything else.
    const DistanceField field = grid->map->distance_field;
    int coarseness = grid->coarseness, first = tile.first.column + (tile.first.column == 0),
        last = smaller(tile.last.column, grid->columns - 2);
    for (int row = tile.first.row; row <= tile.last.row; row++) {
        uint8_t *costs = &grid->costs[row * grid->columns];
        memset(&costs[tile.first.column], NODE_BLOCKED, (size_t)(tile.last.column - tile.first.column) + 1);
        if (row == 0 || row == grid->rows - 1) continue;
        for (int column = first; column <= last; column++)
            costs[column] =
                grid->cost_of_reading[(uint8_t)reading_at(&field, coarseness, (Cell){column, row})];
    }
}

static void set_cell_costs(HeuristicGrid *grid, Tile tile) {
    const Grid *cells = &grid->map->world->grid;
    for (int row = tile.first.row; row <= tile.last.row; row++) {
        for (int column = tile.first.column; column <= tile.last.column; column++) {
            Cell cell = grid_cell_at(cells, position_of(grid, (Cell){column, row}));
            double cost = grid_contains(cells, cell) ? grid_cost(cells, cell) : 1;
            grid->cell_costs[row * grid->columns + column] = (float)min_of(cost, HEURISTIC_MAX_CELL_COST);
        }
    }
}

static void close_link(HeuristicGrid *grid, Tile tile, Cell place, int link) {
    if (place.column >= tile.first.column && place.column <= tile.last.column &&
        place.row >= tile.first.row && place.row <= tile.last.row)
        grid->closed_links[place.row * grid->columns + place.column] |= (uint8_t)link;
}

// Closes each link that the edge crosses. The ends of the edge are in columns and rows.
static void close_links_across(HeuristicGrid *grid, Tile tile, Vec from, Vec to) {
    double at;
    int last_row = smaller((int)max_of(from.y, to.y), tile.last.row);
    for (int row = (int)max_of(min_of(from.y, to.y), tile.first.row); row <= last_row; row++) {
        if (!crosses_horizontal_line(from, to, row, &at)) continue;
        close_link(grid, tile, (Cell){(int)at, row}, LINK_EAST);
        close_link(grid, tile, (Cell){(int)at + 1, row}, LINK_WEST);
    }
    int last_column = smaller((int)max_of(from.x, to.x), tile.last.column);
    for (int column = (int)max_of(min_of(from.x, to.x), tile.first.column); column <= last_column; column++) {
        if (!crosses_horizontal_line((Vec){from.y, from.x}, (Vec){to.y, to.x}, column, &at)) continue;
        close_link(grid, tile, (Cell){column, (int)at}, LINK_NORTH);
        close_link(grid, tile, (Cell){column, (int)at + 1}, LINK_SOUTH);
    }
}

static void set_closed_links(HeuristicGrid *grid, Tile tile) {
    for (int row = tile.first.row; row <= tile.last.row; row++) {
        memset(&grid->closed_links[row * grid->columns + tile.first.column], 0,
               (size_t)(tile.last.column - tile.first.column) + 1);
    }
    Bounds bounds = {position_of(grid, (Cell){tile.first.column - 1, tile.first.row - 1}),
                     position_of(grid, (Cell){tile.last.column + 1, tile.last.row + 1})};
    Vec origin = position_of(grid, (Cell){0, 0});
    EdgeCursor cursor = edges_near(&grid->map->edges, bounds, grid->poller);
    for (const Edge *edge; (edge = edges_next(&cursor));) {
        close_links_across(grid, tile, vec_scale(vec_sub(edge->from, origin), 1 / grid->spacing),
                           vec_scale(vec_sub(edge->to, origin), 1 / grid->spacing));
    }
}

void heuristic_grid_fill_tile(HeuristicGrid *grid, int node) {
    Cell place = place_of(grid, node);
    Cell first = {place.column / TILE_SIDE * TILE_SIDE, place.row / TILE_SIDE * TILE_SIDE};
    Tile tile = {first,
                 {smaller(first.column + TILE_SIDE, grid->columns) - 1,
                  smaller(first.row + TILE_SIDE, grid->rows) - 1}};
    grid->filled_nodes += (tile.last.column - first.column + 1) * (tile.last.row - first.row + 1);
    clear_distances(grid, tile);
    set_costs(grid, tile);
    if (grid->cell_costs) set_cell_costs(grid, tile);
    if (grid->closed_links) set_closed_links(grid, tile);
    poll_stop(grid->poller, (int64_t)TILE_SIDE * TILE_SIDE);
}

// Whether the ends of the second line segment lie on different sides of the line through the first.
static bool separates(Vec a, Vec b, Vec c, Vec d) {
    Vec along = vec_sub(b, a);
    return (vec_cross(along, vec_sub(c, a)) > 0) != (vec_cross(along, vec_sub(d, a)) > 0);
}

bool heuristic_grid_sees(const HeuristicGrid *grid, Vec point, int node) {
    Vec end = position_of(grid, place_of(grid, node));
    Bounds bounds = {{min_of(point.x, end.x), min_of(point.y, end.y)},
                     {max_of(point.x, end.x), max_of(point.y, end.y)}};
    EdgeCursor cursor = edges_near(&grid->map->edges, bounds, grid->poller);
    for (const Edge *edge; (edge = edges_next(&cursor));) {
        if (separates(point, end, edge->from, edge->to) && separates(edge->from, edge->to, point, end))
            return false;
    }
    return true;
}

bool heuristic_grid_link_is_clear(const HeuristicGrid *grid, int node, int neighbour) {
    Cell place = place_of(grid, node);
    int reading = reading_at(&grid->map->distance_field, grid->coarseness, place);
    return reading > grid->coarseness * DISTANCE_UNITS_PER_SPACING ||
           heuristic_grid_sees(grid, position_of(grid, place), neighbour);
}

// As the disc moves, follow the node that is nearest to its centre. While the spacing is below √2 radii, that
// node and the link to the next one lie inside the disc. In a world of cells it is also enough that each cell
// holds a node.
double heuristic_grid_safe_spacing(const World *world, double radius) {
    return max_of(1.405 * radius, world_is_grid(world) ? world->grid.cell_size * (1 + 1e-9) : 0);
}
