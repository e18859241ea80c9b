// Seeded fields of tetrominoes. The same options give the same field on every machine and in every release.
#pragma once

#include "engine/world/world.h"

enum { FIELD_MIN_SIDE = 12, FIELD_MAX_SIDE = 512 };
#define FIELD_MAX_DENSITY 0.5

typedef struct FieldOptions {
    uint64_t seed;
    int columns, rows; // FIELD_MIN_SIDE to FIELD_MAX_SIDE
    double cell_size;
    double density; // the least share of cells that is blocked before corners are cleared; 0 to the maximum
} FieldOptions;

FieldOptions wildfire_field_defaults(uint64_t seed);
FieldOptions valet_lot_defaults(uint64_t seed);

// Each returns one reference, or NULL when memory runs out.

// The bottom-left 5 × 5 cells and the top-right 3 × 3 are free, and lie in the largest free region. Where
// 20 draws do not bring that about, the left column and the top row are cleared to join them.
World *generate_wildfire_field(FieldOptions options);

// A start at the top left and a slot at the bottom right, each longer for a trailer. There may be no way
// from one to the other.
World *generate_valet_lot(FieldOptions options, bool for_trailer);
