#include "engine/planner/grid/jump_map.h"

#include <stdlib.h>

// A scan may read a word beyond the lines that frame the grid.
enum { MARGIN_BYTES = 8 };

// Each line ends with at least one blocked bit, which is also the wall before the start of the next line.
static size_t line_bytes(int length) {
    return (size_t)length / 8 + 1;
}

static size_t lines_bytes(int count, int length) {
    return ((size_t)count + 2) * line_bytes(length) + 2 * (size_t)MARGIN_BYTES;
}

static BitLines lines_over(uint8_t *memory, int length) {
    return (BitLines){memory + MARGIN_BYTES + line_bytes(length), (ptrdiff_t)line_bytes(length)};
}

// Packs up to eight cells into the bits of one byte. The multiplication moves the lowest bit of each byte of
// the word into the word's top byte.
static uint8_t pack_cells(const uint8_t *cells, int count) {
    const uint64_t lowest_bits = 0x0101010101010101U;
    uint64_t word = lowest_bits;
    memcpy(&word, cells, (size_t)count);
    _Static_assert(CELL_FREE == 0 && CELL_BLOCKED == 1 && CELL_UNKNOWN == 2, "either low bit blocks");
    return (uint8_t)(((word | word >> 1) & lowest_bits) * 0x0102040810204080U >> 56);
}

static void fill_rows(BitLines rows, const Grid *grid, StopPoller *poller) {
    int whole = grid->columns / 8;
    for (int row = 0; row < grid->rows && !poll_stop(poller, 1 + whole); row++) {
        const uint8_t *cells = grid->cells + grid_index(grid, (Cell){0, row});
        uint8_t *line = rows.first + row * rows.stride;
        for (int i = 0; i < whole; i++) line[i] = pack_cells(cells + 8 * i, 8);
        line[whole] = pack_cells(cells + 8 * whole, grid->columns % 8);
    }
}

// Mirrors 8 × 8 bits in their diagonal: first within squares of 2, then of 4, then of 8.
static uint64_t transposed(uint64_t block) {
    static const uint64_t upper_right[] = {0x00aa00aa00aa00aaU, 0x0000cccc0000ccccU, 0x00000000f0f0f0f0U};
    for (int level = 0; level < 3; level++) {
        int distance = 7 << level;
        uint64_t differing = (block ^ block >> distance) & upper_right[level];
        block ^= differing | differing << distance;
    }
    return block;
}

static void transpose_block(JumpMap *map, const Grid *grid, Cell corner) {
    uint8_t bytes[8];
    for (int i = 0, row = corner.row; i < 8; i++, row++)
        bytes[i] = row < grid->rows ? map->rows.first[row * map->rows.stride + corner.column / 8] : UINT8_MAX;
    uint64_t block;
    memcpy(&block, bytes, sizeof block);
    block = transposed(block);
    for (int i = 0, column = corner.column; i < 8 && column < grid->columns; i++, column++)
        map->columns.first[column * map->columns.stride + corner.row / 8] = (uint8_t)(block >> 8 * i);
}

static void *jump_map_create(PlannerContext *context) {
    const Grid *grid = context->validator.grid;
    size_t row_bytes = lines_bytes(grid->rows, grid->columns);
    size_t bit_bytes = row_bytes + lines_bytes(grid->columns, grid->rows);
    JumpMap *map = malloc(sizeof *map + bit_bytes);
    if (!map) return NULL;
    uint8_t *bits = memset(map + 1, UINT8_MAX, bit_bytes);
    *map = (JumpMap){lines_over(bits, grid->columns), lines_over(bits + row_bytes, grid->rows),
                     sizeof *map + bit_bytes};
    StopPoller *poller = context_poller(context);
    fill_rows(map->rows, grid, poller);
    for (int row = 0; row < grid->rows && !poll_stop(poller, grid->columns); row += 8) {
        for (int column = 0; column < grid->columns; column += 8)
            transpose_block(map, grid, (Cell){column, row});
    }
    if (!poller->stopped) return map;
    free(map);
    return NULL;
}

static size_t jump_map_bytes(const void *map) {
    return ((const JumpMap *)map)->bytes;
}

const Precomputation jump_map_precomputation = {jump_map_create, jump_map_bytes, free};
