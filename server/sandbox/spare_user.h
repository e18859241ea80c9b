// Isolation by a user id that nothing else has, for a container in which Paddock is root but cannot make
// namespaces. What the kernel does for bubblewrap at the end of a run is done here by hand.
#pragma once

#include <stdbool.h>
#include <sys/types.h>

// Where each run gets its copy of the Python client.
#define SPARE_USER_CLIENT "/tmp/paddock.whl"

// An id that no process has, or 0. It is random, because containers on one machine share the kernel's count
// of each user's processes.
uid_t spare_user_choose(void);

// Whether the user's files in the folder have this many bytes, or are more than SANDBOX_MAX_FILES.
bool spare_user_has_filled(uid_t user, const char *folder, long long max_bytes);

// Ends all of the user's processes, and removes its files from SANDBOX_WRITABLE_FOLDERS. After a failure, no
// other program may run as this user.
bool spare_user_clean_up(uid_t user);

// A script for the shell. Run as the user, with the paths that must be hidden as its arguments, it fails and
// says why if the user could reach one of them or leave something that spare_user_clean_up would not remove.
extern const char SPARE_USER_CHECK[];
