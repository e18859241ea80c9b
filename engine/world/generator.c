// Users store and share seeds. So the tables here, and the order in which random numbers are used, must never
// change.
#include "engine/world/generator.h"

#include <stdlib.h>
#include <string.h>

enum { TETROMINO_KINDS = 7, TETROMINO_CELLS = 4 };
enum { TRUCK_CORNER = 5, WUMPUS_CORNER = 3, MAX_ATTEMPTS = 20 };

typedef struct Tetromino {
    int columns, rows;
    Cell cells[TETROMINO_CELLS];
} Tetromino;

static const Tetromino tetrominoes[TETROMINO_KINDS] = {
    {4, 1, {{0, 0}, {1, 0}, {2, 0}, {3, 0}}}, // I
    {2, 2, {{0, 0}, {1, 0}, {0, 1}, {1, 1}}}, // O
    {3, 2, {{0, 0}, {1, 0}, {2, 0}, {1, 1}}}, // T
    {3, 2, {{1, 0}, {2, 0}, {0, 1}, {1, 1}}}, // S
    {3, 2, {{0, 0}, {1, 0}, {1, 1}, {2, 1}}}, // Z
    {3, 2, {{0, 0}, {0, 1}, {1, 1}, {2, 1}}}, // J
    {3, 2, {{2, 0}, {0, 1}, {1, 1}, {2, 1}}}, // L
};

// A quarter turn clockwise.
static Tetromino tetromino_rotated(Tetromino piece) {
    Tetromino rotated = {.columns = piece.rows, .rows = piece.columns};
    for (int i = 0; i < TETROMINO_CELLS; i++) {
        rotated.cells[i] = (Cell){piece.rows - 1 - piece.cells[i].row, piece.cells[i].column};
    }
    return rotated;
}

// Adds a random tetromino at a random place. Returns how many of its cells were free before.
static int drop_tetromino(Grid *grid, Random *random) {
    Tetromino piece = tetrominoes[random_below(random, TETROMINO_KINDS)];
    for (int turns = random_below(random, 4); turns > 0; turns--) piece = tetromino_rotated(piece);
    int left = random_below(random, grid->columns - piece.columns + 1);
    int top = random_below(random, grid->rows - piece.rows + 1);

    int blocked = 0;
    for (int i = 0; i < TETROMINO_CELLS; i++) {
        int index = grid_index(grid, (Cell){left + piece.cells[i].column, top + piece.cells[i].row});
        blocked += grid->cells[index] == CELL_FREE;
        grid->cells[index] = CELL_BLOCKED;
    }
    return blocked;
}

static void fill_rectangle(Grid *grid, Cell top_left, int columns, int rows, Occupancy occupancy) {
    for (int row = top_left.row; row < top_left.row + rows; row++) {
        memset(&grid->cells[grid_index(grid, (Cell){top_left.column, row})], (int)occupancy, (size_t)columns);
    }
}

void grid_scatter_tetrominoes(Grid *grid, double density, Random *random) {
    fill_rectangle(grid, (Cell){0, 0}, grid->columns, grid->rows, CELL_FREE);
    // Subtract a little, because rounding may put the product just above a whole number.
    double wanted = density * grid_cell_count(grid) - 1e-9;
    for (int blocked = 0; blocked < wanted;) blocked += drop_tetromino(grid, random);
}

static bool corners_share_largest_region(const Grid *grid, bool *marks, int *queue) {
    memset(marks, 0, (size_t)grid_cell_count(grid) * sizeof *marks);
    int size = grid_mark_region(grid, (Cell){0, grid->rows - 1}, marks, queue);
    if (!marks[grid_index(grid, (Cell){grid->columns - 1, 0})]) return false;
    for (int index = 0; index < grid_cell_count(grid); index++) {
        if (!marks[index] && grid_mark_region(grid, grid_cell(grid, index), marks, queue) > size)
            return false;
    }
    return true;
}

static void fill_wildfire_field(Grid *grid, GeneratorOptions options, bool *marks, int *queue) {
    Random random = random_from_seed(options.seed);
    for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
        grid_scatter_tetrominoes(grid, options.density, &random);
        fill_rectangle(grid, (Cell){0, grid->rows - TRUCK_CORNER}, TRUCK_CORNER, TRUCK_CORNER, CELL_FREE);
        fill_rectangle(grid, (Cell){grid->columns - WUMPUS_CORNER, 0}, WUMPUS_CORNER, WUMPUS_CORNER,
                       CELL_FREE);
        if (corners_share_largest_region(grid, marks, queue)) return;
    }
    // In a dense or narrow field, random attempts might never connect the corners.
    fill_rectangle(grid, (Cell){0, 0}, 1, grid->rows, CELL_FREE);
    fill_rectangle(grid, (Cell){0, 0}, grid->columns, 1, CELL_FREE);
}

GeneratorOptions wildfire_field_defaults(uint64_t seed) {
    return (GeneratorOptions){.seed = seed, .columns = 50, .rows = 50, .cell_size = 5, .density = 0.1};
}

GeneratorOptions valet_lot_defaults(uint64_t seed) {
    return (GeneratorOptions){.seed = seed, .columns = 12, .rows = 12, .cell_size = 3, .density = 0.1};
}

World *generate_wildfire_field(GeneratorOptions options) {
    size_t cells = (size_t)options.columns * (size_t)options.rows;
    bool *marks = malloc(cells * sizeof *marks);
    int *queue = malloc(cells * sizeof *queue);
    World *world =
        marks && queue ? world_create_grid(options.columns, options.rows, options.cell_size) : NULL;
    if (world) fill_wildfire_field(&world->grid, options, marks, queue);
    free(marks);
    free(queue);
    return world;
}

World *generate_valet_lot(GeneratorOptions options, bool for_trailer) {
    World *world = world_create_grid(options.columns, options.rows, options.cell_size);
    if (!world) return NULL;
    Grid *grid = &world->grid;
    Random random = random_from_seed(options.seed);
    grid_scatter_tetrominoes(grid, options.density, &random);

    // Clear the start and the area around the slot. Then block the cells in front of the slot and behind it.
    int kerb = grid->rows - 1;
    fill_rectangle(grid, (Cell){0, 0}, for_trailer ? 4 : 2, 1, CELL_FREE);
    fill_rectangle(grid, (Cell){grid->columns - 6, kerb - 1}, 6, 2, CELL_FREE);
    fill_rectangle(grid, (Cell){grid->columns - 2, kerb}, 2, 1, CELL_BLOCKED);
    if (!for_trailer) fill_rectangle(grid, (Cell){grid->columns - 6, kerb}, 2, 1, CELL_BLOCKED);
    return world;
}
