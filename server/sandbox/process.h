// Runs a program within limits, and talks to it through its standard input and output. These calls block, so
// they are not for the daemon's loop. The thread that starts a process must also finish it.
#pragma once

#include "engine/support/stop.h"
#include "server/sandbox/spawn.h"
#include "server/support/text.h"

typedef enum ProcessEnd {
    PROCESS_SUCCEEDED, // it exited with 0, or was still running within its limits
    PROCESS_CRASHED,   // another exit status, or a signal
    PROCESS_OUT_OF_CPU,
    PROCESS_OUT_OF_WALL_TIME,
    PROCESS_OUT_OF_MEMORY,
    PROCESS_OUT_OF_OUTPUT,
    PROCESS_OUT_OF_DISK,
    PROCESS_STOPPED, // by the caller's Stop, or for lack of our own memory; no fault of the program's
} ProcessEnd;

enum { LOG_HEAD_BYTES = 8 << 10, LOG_TAIL_BYTES = 24 << 10, PROCESS_DETAIL_BYTES = 160 };

typedef struct ProcessResult {
    ProcessEnd end;
    char detail[PROCESS_DETAIL_BYTES]; // a sentence for the student; empty if it succeeded
    double cpu_ms, memory_mb;
    Buffer log; // the start and the end of its standard error, without NULs; the caller frees it
} ProcessResult;

typedef struct Process Process;

// NULL, with errno set, if the system has no room for another process.
Process *process_start(const Program *program, Limits limits, Stop stop);

// The bytes are sent while the caller reads, so a program that reads nothing blocks nobody.
void process_send(Process *process, const void *bytes, size_t length);

// The program sees the end of its input after all that was sent.
void process_end_input(Process *process);

// Waits for the next line of standard output. It has no line ending, and lasts until the next call. Returns
// false if there is no more, because the program has ended or passed a limit.
bool process_read_line(Process *process, Slice *line);

// Waits for the program's end, and gives all of its standard output. It lasts until process_finish.
Slice process_read_all(Process *process);

// Adds a line to the log.
void process_log_line(Process *process, Slice line);

// Measures it now.
double process_cpu_ms(Process *process);

// Whether it has been ended for passing a limit, or by the Stop. It takes no new measurement.
bool process_was_ended(const Process *process);

// How much we have held for it since it last took all that was sent.
size_t process_unsent_bytes(const Process *process);

// Ends whatever still runs, and frees the process.
ProcessResult process_finish(Process *process);

// Runs a trivial program in the sandbox. If this machine does not allow that, the error says why.
bool sandbox_works(const Sandbox *sandbox, ValidationError *error);
