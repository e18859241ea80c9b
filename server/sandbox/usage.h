// Measures a process and all its descendants, or all processes of a user, from outside, through /proc.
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

// With a `user` other than 0, `root` is not used.
void usage_update(Usage *usage, pid_t root, uid_t user);

// Fills in the ids of the user's processes, ended ones too. Returns their count, or -1 if /proc cannot be
// read.
int usage_find_processes(uid_t user, ProcessTime found[USAGE_MAX_PROCESSES]);
