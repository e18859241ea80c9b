// Measures a process and all its descendants from outside, through /proc.
#pragma once

#include <stdbool.h>
#include <sys/types.h>

enum { USAGE_MAX_PROCESSES = 256 };

typedef struct ProcessTime {
    pid_t pid;
    double seconds;
} ProcessTime;

// Starts as zeroes.
typedef struct Usage {
    double cpu_seconds; // never falls
    double peak_mb;     // the most memory so far
    bool is_runnable;   // at the last look, some thread was running or waited for a core

    ProcessTime alive[USAGE_MAX_PROCESSES]; // at the last look
    int alive_count;
    double ended_seconds; // of the processes that were seen and have ended
} Usage;

void usage_update(Usage *usage, pid_t root);
