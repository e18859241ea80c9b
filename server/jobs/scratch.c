#include "server/jobs/scratch.h"

#include <sys/mman.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#endif

// Ordinary jobs fit in this, so they never wait for the kernel to supply new pages.
enum { KEPT_BYTES = 32 << 20 };

Arena scratch_open(size_t capacity) {
    void *memory =
        mmap(NULL, capacity, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return memory == MAP_FAILED ? (Arena){0} : arena_from_memory(memory, capacity);
}

void scratch_reset(Arena *arena) {
    arena_rewind(arena, 0);
    if (arena->peak > KEPT_BYTES)
        madvise(arena->memory + KEPT_BYTES, arena->peak - KEPT_BYTES, MADV_DONTNEED);
    arena->peak = 0;
}

void scratch_close(Arena *arena) {
#ifdef __SANITIZE_ADDRESS__
    // Otherwise ASan would report errors for the next user of these addresses.
    ASAN_UNPOISON_MEMORY_REGION(arena->memory, arena->capacity);
#endif
    munmap(arena->memory, arena->capacity);
}
