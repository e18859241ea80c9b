// Scratch memory for one job: take what you need, and give it all back at once.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Belongs to one thread at a time. The memory is the caller's.
typedef struct Arena {
    unsigned char *memory;
    size_t capacity;
    size_t used;
    size_t peak; // the most ever used, so that the owner knows how many pages were touched
} Arena;

// `memory` is aligned as malloc's is.
Arena arena_from_memory(void *memory, size_t capacity);

// NULL when the arena is full. That is an answer to report, not a reason to stop the program.
void *arena_alloc(Arena *arena, size_t count, size_t size);
void *arena_alloc_zeroed(Arena *arena, size_t count, size_t size);

// Gives back everything taken since `arena->used` was `mark`.
void arena_rewind(Arena *arena, size_t mark);

#define ARENA_ALLOC(arena, Type, count) ((Type *)arena_alloc(arena, (size_t)(count), sizeof(Type)))
#define ARENA_ALLOC_ZEROED(arena, Type, count)                                                               \
    ((Type *)arena_alloc_zeroed(arena, (size_t)(count), sizeof(Type)))
