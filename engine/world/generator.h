// Random worlds: grids with tetrominoes (the shapes of four cells from Tetris) as obstacles. The same options
// give the same world on every machine and in every release.
#pragma once

#include "engine/support/random.h"
#include "engine/world/world.h"

enum { GENERATOR_MIN_SIDE = 12, GENERATOR_MAX_SIDE = 512 };
#define GENERATOR_MAX_DENSITY 0.5

typedef struct GeneratorOptions {
    uint64_t seed;
    int columns, rows; // GENERATOR_MIN_SIDE to GENERATOR_MAX_SIDE
    double cell_size;
    double density; // the fraction of cells to block, before the corners are cleared
} GeneratorOptions;

GeneratorOptions wildfire_field_defaults(uint64_t seed);
GeneratorOptions valet_lot_defaults(uint64_t seed);

// Clears the grid, then adds random tetrominoes until at least the fraction `density` of its cells is
// blocked.
void grid_scatter_tetrominoes(Grid *grid, double density, Random *random);

// Each of the following returns a world with one reference, or NULL when memory runs out.

// The bottom-left 5 × 5 cells and the top-right 3 × 3 cells are free, and both lie in the largest free
// region. If 20 attempts do not give such a field, the left column and the top row are cleared to connect
// them.
World *generate_wildfire_field(GeneratorOptions options);

// A parking lot with a free start at the top left and a parking slot at the bottom right. Both are longer for
// a trailer. There may be no path from one to the other.
World *generate_valet_lot(GeneratorOptions options, bool for_trailer);
