// The system calls that an isolated program may not make.
#pragma once

// A file in memory that holds the seccomp filter, or -1.
int system_call_filter_create(void);
