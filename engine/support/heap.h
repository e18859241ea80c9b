// The open list of every search: a binary min-heap of (priority, item). The lower item wins a tie.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "engine/support/arena.h"

// A float that is not negative sorts like its bits. So an entry is one integer, with the priority above
// the item, and one comparison orders entries and breaks ties.
typedef struct Heap {
    uint64_t *entries;
    int count;
    int capacity;
    Arena *arena;
} Heap;

static inline Heap heap_empty(Arena *arena) {
    return (Heap){.arena = arena};
}

bool heap_grow(Heap *heap);

static inline void heap_sift_up(Heap *heap, int hole, uint64_t entry) {
    while (hole > 0 && entry < heap->entries[(hole - 1) / 2]) {
        heap->entries[hole] = heap->entries[(hole - 1) / 2];
        hole = (hole - 1) / 2;
    }
    heap->entries[hole] = entry;
}

// Neither argument may be negative. False when the arena is full.
static inline bool heap_push(Heap *heap, float priority, int item) {
    if (heap->count == heap->capacity && !heap_grow(heap)) return false;
    uint32_t bits;
    memcpy(&bits, &priority, sizeof bits);
    heap_sift_up(heap, heap->count++, (uint64_t)bits << 32 | (uint32_t)item);
    return true;
}

static inline float heap_min_priority(const Heap *heap) {
    uint32_t bits = (uint32_t)(heap->entries[0] >> 32);
    float priority;
    memcpy(&priority, &bits, sizeof priority);
    return priority;
}

// Sinks the hole to a leaf before filling it, which takes no branch that depends on the entries.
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
