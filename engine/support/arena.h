// An arena allocator: scratch memory for one job. Allocating only moves an offset forward, and the memory is
// freed all at once. The arena has a fixed capacity, which limits how much memory a job can use.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Only one thread may use an arena at a time. The arena does not own its memory.
typedef struct Arena {
    unsigned char *memory;
    size_t capacity;
    size_t used;
    size_t peak; // the highest value of `used` so far; tells the owner how many pages were written
} Arena;

// `memory` must be aligned like the result of malloc.
Arena arena_from_memory(void *memory, size_t capacity);

// Both return NULL when the arena is full. That is a normal result, which the caller reports as an error.
void *arena_alloc(Arena *arena, size_t count, size_t size);
void *arena_alloc_zeroed(Arena *arena, size_t count, size_t size);

// Frees everything that was allocated since `arena->used` was equal to `mark`.
void arena_rewind(Arena *arena, size_t mark);

// The same, but one block of the arena stays. Returns where it is now.
void *arena_rewind_keeping(Arena *arena, size_t mark, void *block, size_t bytes);

#define ARENA_ALLOC(arena, Type, count) ((Type *)arena_alloc(arena, (size_t)(count), sizeof(Type)))
#define ARENA_ALLOC_ZEROED(arena, Type, count)                                                               \
    ((Type *)arena_alloc_zeroed(arena, (size_t)(count), sizeof(Type)))
