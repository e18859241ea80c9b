// A worker's arena: a large range of addresses that costs memory only where a job has written.
#pragma once

#include "engine/support/arena.h"

// Its `memory` is NULL when the system refuses.
Arena scratch_open(size_t capacity);

// Empties the arena for the next job. What a large job touched goes back to the system.
void scratch_reset(Arena *arena);

void scratch_close(Arena *arena);
