// Measures a process and all its descendants from outside, through /proc.
#pragma once

#include <stdbool.h>
#include <sys/types.h>

enum { USAGE_MAX_PROCESSES = 256 };

typedef struct ProcessTime {
    pid_t pid;
    double seconds;
} ProcessTime;

// Starts as zeroes, but for the first member.
typedef struct Usage {
    bool root_is_ours; // the first process is a copy of Paddock, so its memory does not count

    double cpu_seconds; // never falls
    double peak_mb;     // the most memory so far
    bool is_runnable;   // at the last look, some thread was running or waited for a core

    ProcessTime alive[USAGE_MAX_PROCESSES]; // at the last look
    int alive_count;
    double ended_seconds; // of the processes that were seen and have ended
} Usage;

void usage_update(Usage *usage, pid_t root);

// The real user id of a process, or 0 if there is no such process.
uid_t usage_user_of(pid_t pid);
