// A grid as bits, so that a straight run of 56 cells is searched in a few instructions (Harabor and Grastien,
// 2014). The columns are kept as well as the rows, so that the same scan serves up and down.
#pragma once

#include <string.h>

#include "engine/planner/planner.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "eight bytes are read as one word, lowest first");

// A word read at any byte holds at least 57 bits from the one that is wanted.
enum { SCAN_CELLS = 56 };

// Rows, or columns. A set bit is a blocked cell. Blocked cells lie all around, so a scan needs no bounds.
typedef struct BitLines {
    uint8_t *first;
    ptrdiff_t stride; // in bytes
} BitLines;

// It holds only the cells. No jumps are worked out in advance.
typedef struct JumpMap {
    BitLines rows, columns;
    size_t bytes;
} JumpMap;

// Makes the JumpMap of a context's grid.
extern const Precomputation jump_map_precomputation;

static inline bool bit_is_blocked(BitLines lines, int line, int position) {
    return lines.first[line * lines.stride + (position >> 3)] >> (position & 7) & 1;
}

// The cells from `position` on. Going forwards, the first is the lowest bit; going backwards, the highest.
static inline uint64_t bits_ahead(const uint8_t *line, int position, int step) {
    uint64_t word;
    memcpy(&word, line + (position >> 3) - (step > 0 ? 0 : 7), sizeof word);
    return step > 0 ? word >> (position & 7) : word << (~position & 7);
}

// The free cells that come just after a blocked one.
static inline uint64_t bits_past_corners(uint64_t blocked, int step) {
    return ~blocked & (step > 0 ? blocked << 1 : blocked >> 1);
}

// How many steps lead from a free cell to the first that is blocked, or beside which a wall has just ended.
static inline int bit_scan(BitLines lines, int line, int position, int step) {
    const uint64_t in_reach = step > 0 ? UINT64_MAX >> (63 - SCAN_CELLS) : UINT64_MAX << (63 - SCAN_CELLS);
    const uint8_t *middle = lines.first + line * lines.stride;
    for (int steps = 0;; steps += SCAN_CELLS, position += step * SCAN_CELLS) {
        uint64_t stops = bits_ahead(middle, position, step) |
                         bits_past_corners(bits_ahead(middle - lines.stride, position, step), step) |
                         bits_past_corners(bits_ahead(middle + lines.stride, position, step), step);
        stops &= in_reach;
        if (stops) return steps + (step > 0 ? __builtin_ctzll(stops) : __builtin_clzll(stops));
    }
}
