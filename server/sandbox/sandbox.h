// Isolates a program with bubblewrap. It has no network and is not root. It sees the system's /usr, which it
// cannot change, and its own files in memory. docs/isolation.md has the reasons, and describes the other
// mode, for a container without namespaces.
#pragma once

#include <sys/types.h>

#include "server/json/error.h"
#include "server/support/buffer.h"
#include "server/support/text.h"

typedef struct Limits {
    double cpu_seconds;  // of all its processes together
    double wall_seconds; // not counting the time that it waits for a free core
    int memory_mb;
    int processes; // threads count too; only in a sandbox
    int disk_mb;   // only in a sandbox
    int output_mb; // standard output and standard error together
} Limits;

// The usual limits that go with this much CPU time and memory.
Limits limits_for(double cpu_seconds, int memory_mb);

enum { SANDBOX_MAX_FILES = 20000 };

// The descriptors that bubblewrap must find open.
enum { ARCHIVE_FD = 3, FILTER_FD, CLIENT_FD, INFO_FD, FIRST_UNUSED_FD };

// The folders in which a program can write. Each holds `disk_mb`. Ends with NULL.
extern const char *const SANDBOX_WRITABLE_FOLDERS[];

#define SANDBOX_WORKING_FOLDER "/tmp/program"

// The first two are lists of absolute paths with ':' between them, or NULL.
typedef struct SandboxOptions {
    const char *shown;  // more folders to read, such as a Python environment; each one's bin is on the PATH
    const char *hidden; // folders that must stay hidden even if they lie in /usr or in one of those
    Slice client;       // the wheel from which Python imports paddock; may be empty

    // In place of bubblewrap; see spare_user.h. It needs root, and runs one program at a time. `shown` is not
    // used, and sandbox_works only checks that the user cannot reach what is `hidden`.
    bool uses_spare_user;
} SandboxOptions;

// It never changes once it is open, so threads may share it.
typedef struct Sandbox {
    Buffer arguments; // bubblewrap's, or with a spare user the hidden paths; each ends with a NUL
    uid_t spare_user; // 0 with bubblewrap
    int filter;       // a file in memory with the filter of system calls
    int client;       // a file in memory with the wheel
} Sandbox;

// A descriptor of a file in memory that holds these bytes, or -1.
int file_in_memory(Slice content);

// Starts no process, so it cannot tell whether this machine allows isolation. sandbox_works does.
bool sandbox_open(Sandbox *sandbox, SandboxOptions options, ValidationError *error);
void sandbox_close(Sandbox *sandbox);

// Adds the words that go in front of a command, each ended by a NUL. The command then runs in a folder with
// the files of the tar archive at ARCHIVE_FD.
void sandbox_write_prefix(const Sandbox *sandbox, Limits limits, Buffer *words);
