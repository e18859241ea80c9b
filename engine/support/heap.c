// Growing the heap is rare, so it is kept out of the inline functions of heap.h.
#include "engine/support/heap.h"

#include <limits.h>

bool heap_grow(Heap *heap) {
    if (heap->capacity > INT_MAX / 4) return false;
    int capacity = heap->capacity ? 2 * heap->capacity : 512;
    uint64_t *entries = ARENA_ALLOC(heap->arena, uint64_t, capacity);
    if (!entries) return false;
    if (heap->count) memcpy(entries, heap->entries, (size_t)heap->count * sizeof *entries);
    heap->entries = entries;
    heap->capacity = capacity;
    return true;
}
