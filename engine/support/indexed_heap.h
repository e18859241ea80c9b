// A priority queue in which an item's key can change, and from which any item can be removed. It is slower
// than heap.h, but its keys are exact and it never holds an item twice.
#pragma once

#include <string.h>

#include "engine/support/arena.h"

// `second` decides between keys with equal `first`.
typedef struct Key {
    double first, second;
} Key;

typedef struct IndexedEntry {
    Key key;
    int *place;
    int item;
} IndexedEntry;

// Each item has an int of its own, its `place`, which must not move in memory. The heap keeps the index of
// the item's entry there, or 0 if it has none. So the entries begin at index 1.
typedef struct IndexedHeap {
    IndexedEntry *entries;
    int count, capacity;
    Arena *arena;
} IndexedHeap;

static inline bool key_is_less(Key a, Key b) {
    return (a.first < b.first) | ((a.first == b.first) & (a.second < b.second));
}

// The entry with the least key. The heap must not be empty.
static inline IndexedEntry indexed_heap_top(const IndexedHeap *heap) {
    return heap->entries[1];
}

static inline void indexed_heap_store(IndexedHeap *heap, int index, IndexedEntry entry) {
    heap->entries[index] = entry;
    *entry.place = index;
}

// Puts the entry into the empty position `hole`, or as far above or below as its key demands.
static inline void indexed_heap_sift(IndexedHeap *heap, int hole, IndexedEntry entry) {
    const IndexedEntry *entries = heap->entries;
    for (; hole > 1 && key_is_less(entry.key, entries[hole / 2].key); hole /= 2)
        indexed_heap_store(heap, hole, entries[hole / 2]);
    for (int child = 2 * hole; child <= heap->count; hole = child, child *= 2) {
        if (child < heap->count) child += key_is_less(entries[child + 1].key, entries[child].key);
        if (!key_is_less(entries[child].key, entry.key)) break;
        indexed_heap_store(heap, hole, entries[child]);
    }
    indexed_heap_store(heap, hole, entry);
}

static inline bool indexed_heap_grow(IndexedHeap *heap) {
    int capacity = heap->capacity ? 2 * heap->capacity : 256;
    IndexedEntry *entries = ARENA_ALLOC(heap->arena, IndexedEntry, capacity + 1);
    if (!entries) return false;
    if (heap->entries) memcpy(entries + 1, heap->entries + 1, (size_t)heap->count * sizeof *entries);
    heap->entries = entries;
    heap->capacity = capacity;
    return true;
}

// Adds the item, or changes its key. False when the arena is full.
static inline bool indexed_heap_set(IndexedHeap *heap, IndexedEntry entry) {
    if ((!heap->entries || heap->count == heap->capacity) && !indexed_heap_grow(heap)) return false;
    indexed_heap_sift(heap, *entry.place ? *entry.place : ++heap->count, entry);
    return true;
}

// Does nothing if the item is not in the heap.
static inline void indexed_heap_remove(IndexedHeap *heap, int *place) {
    int hole = *place;
    if (!hole || !heap->entries) return;
    *place = 0;
    IndexedEntry last = heap->entries[heap->count--];
    if (hole <= heap->count) indexed_heap_sift(heap, hole, last);
}
