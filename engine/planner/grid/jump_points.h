// What jump point search knows about the few cells at which it has stopped: a hash table that grows.
#pragma once

#include "engine/support/arena.h"
#include "engine/world/grid.h"

typedef struct JumpPoint {
    double g;   // the cost of the best known path from the start; infinite at first
    int key;    // the cell's index plus 1, or 0 in an empty slot
    int parent; // the key of the jump point before it on that path
    bool closed;
    int8_t dx, dy; // the direction of the last step of that path
} JumpPoint;

typedef struct JumpPoints {
    JumpPoint *slots;
    int bits; // there are 2^bits slots
    int count;
    Arena *arena;
} JumpPoints;

// The slot that holds the key, or else the empty one where it belongs. Fibonacci hashing with linear probing.
static inline JumpPoint *jump_point_find(const JumpPoints *points, int key) {
    uint32_t last = (1U << points->bits) - 1, slot = (uint32_t)key * 0x9e3779b9U >> (32 - points->bits);
    while (points->slots[slot].key != key && points->slots[slot].key != 0) slot = (slot + 1) & last;
    return &points->slots[slot];
}

// False when the arena is full.
static inline bool jump_points_grow(JumpPoints *points) {
    JumpPoints old = *points;
    points->bits = old.slots ? old.bits + 2 : 9;
    points->slots = ARENA_ALLOC_ZEROED(points->arena, JumpPoint, (size_t)1 << points->bits);
    if (!points->slots) return false;
    for (size_t i = 0; old.slots && i < (size_t)1 << old.bits; i++) {
        if (old.slots[i].key) *jump_point_find(points, old.slots[i].key) = old.slots[i];
    }
    return true;
}

// Finds or adds a key above 0. NULL when the arena is full. The table may move, so earlier pointers become
// invalid.
static inline JumpPoint *jump_point_add(JumpPoints *points, int key) {
    if (points->count >= (1 << points->bits) / 2 && !jump_points_grow(points)) return NULL;
    JumpPoint *point = jump_point_find(points, key);
    if (!point->key) {
        *point = (JumpPoint){.g = INFINITY, .key = key};
        points->count++;
    }
    return point;
}
