// A priority queue, used as the open list of every search: a binary min-heap of (priority, item) pairs. On
// equal priorities the lower item comes first, so every search is deterministic.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "engine/support/arena.h"

// Non-negative floats have the same order as their bits read as integers. So an entry is one 64-bit integer,
// with the priority in the high half and the item in the low half, and one comparison orders two entries.
typedef struct Heap {
    uint64_t *entries;
    int count;
    int capacity;
    Arena *arena;
} Heap;

static inline Heap heap_empty(Arena *arena) {
    return (Heap){.arena = arena};
}

// Doubles the capacity. Returns false when the arena is full.
bool heap_grow(Heap *heap);

// Puts the entry into the empty position `hole`, or higher up while it is smaller than the parent.
static inline void heap_sift_up(Heap *heap, int hole, uint64_t entry) {
    while (hole > 0 && entry < heap->entries[(hole - 1) / 2]) {
        heap->entries[hole] = heap->entries[(hole - 1) / 2];
        hole = (hole - 1) / 2;
    }
    heap->entries[hole] = entry;
}

// The priority and the item must not be negative. Returns false when the arena is full.
static inline bool heap_push(Heap *heap, float priority, int item) {
    if (heap->count == heap->capacity && !heap_grow(heap)) return false;
    uint32_t bits;
    memcpy(&bits, &priority, sizeof bits);
    heap_sift_up(heap, heap->count++, (uint64_t)bits << 32 | (uint32_t)item);
    return true;
}

// The heap must not be empty, here and in heap_pop.
static inline float heap_min_priority(const Heap *heap) {
    uint32_t bits = (uint32_t)(heap->entries[0] >> 32);
    float priority;
    memcpy(&priority, &bits, sizeof priority);
    return priority;
}

// Removes and returns the item with the lowest priority. This is the bottom-up method: move the hole at the
// root down to a leaf, then sift the last entry up from there. It is faster than the usual sift-down, because
// the loop has no branch that the processor could mispredict.
static inline int heap_pop(Heap *heap) {
    uint64_t *entries = heap->entries;
    int item = (int)(uint32_t)entries[0], count = --heap->count, hole = 0;
    for (int child = 1; child < count; child = 2 * hole + 1) {
        child += entries[child + 1] < entries[child];
        entries[hole] = entries[child];
        hole = child;
    }
    heap_sift_up(heap, hole, entries[count]);
    return item;
}
