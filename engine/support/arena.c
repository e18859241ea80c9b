// The arena allocator, and its support for AddressSanitizer.
#include "engine/support/arena.h"

#include <assert.h>
#include <string.h>

// AddressSanitizer sees the whole arena as one allocation. So that it still finds overflows and uses after a
// rewind, we mark freed blocks as invalid ("poisoned"), and also a few bytes after each block.
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
enum { RED_ZONE = 32 };
#else
#define ASAN_POISON_MEMORY_REGION(address, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(address, size) ((void)0)
enum { RED_ZONE = 0 };
#endif

enum { ALIGNMENT = 16 };

Arena arena_from_memory(void *memory, size_t capacity) {
    return (Arena){.memory = memory, .capacity = capacity};
}

void *arena_alloc(Arena *arena, size_t count, size_t size) {
    size_t available = arena->capacity - arena->used, bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > available) return NULL;
    size_t padded = (bytes + RED_ZONE + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (padded > available) return NULL;

    unsigned char *block = arena->memory + arena->used;
    ASAN_POISON_MEMORY_REGION(block, padded);
    ASAN_UNPOISON_MEMORY_REGION(block, bytes);
    arena->used += padded;
    if (arena->used > arena->peak) arena->peak = arena->used;
    return block;
}

void *arena_alloc_zeroed(Arena *arena, size_t count, size_t size) {
    void *block = arena_alloc(arena, count, size);
    return block ? memset(block, 0, count * size) : NULL;
}

void arena_rewind(Arena *arena, size_t mark) {
    assert(mark <= arena->used);
    ASAN_POISON_MEMORY_REGION(arena->memory + mark, arena->used - mark);
    arena->used = mark;
}

void *arena_rewind_keeping(Arena *arena, size_t mark, void *block, size_t bytes) {
    if ((unsigned char *)block < arena->memory + mark) {
        arena_rewind(arena, mark);
        return block;
    }
    ASAN_UNPOISON_MEMORY_REGION(arena->memory + mark, bytes);
    memmove(arena->memory + mark, block, bytes);
    arena_rewind(arena, mark);
    return arena_alloc(arena, 1, bytes);
}
