// The system calls that an isolated program may not make.
#pragma once

#include <stdbool.h>

// A file in memory that holds the seccomp filter, or -1. A program without a network namespace of its own
// needs `refuses_network`.
int system_call_filter_create(bool refuses_network);

// Puts the calling thread under the filter in this file, for ever. It allocates no memory.
bool system_call_filter_load(int file);
