// What the benchmarks share.
#pragma once

#include <errno.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static inline uint64_t cpu_clock_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (uint64_t)now.tv_sec * 1000000000U + (uint64_t)now.tv_nsec;
}

static inline double ns_since(uint64_t began) {
    return (double)(cpu_clock_ns() - began);
}

static inline void require(bool condition, const char *error) {
    if (condition) return;
    fprintf(stderr, "%s: %s\n", program_invocation_short_name, error);
    exit(EXIT_FAILURE);
}
