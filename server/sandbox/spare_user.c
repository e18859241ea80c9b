#include "server/sandbox/spare_user.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sodium.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "server/sandbox/sandbox.h"
#include "server/sandbox/usage.h"

// systemd keeps these ids for users that exist only while a service runs, so no account has one.
enum { FIRST_ID = 61184, ID_COUNT = 4336 };

// Without protected hard links, the user could put a name in /tmp whose file is not its own. To find's
// -type, a device that is mounted on a file is a file.
const char SPARE_USER_CHECK[] =
    "refuse() { echo \"$1\" >&2; exit 1; }\n"
    "for path; do\n"
    "  if [ -r \"$path\" ] || [ -x \"$path\" ]; then refuse \"programs could read $path\"; fi\n"
    "done\n"
    "if grep -qs 0 /proc/sys/fs/protected_hardlinks; then refuse 'fs.protected_hardlinks is 0'; fi\n"
    "found=$(find / \\( -path /proc -o -path /sys \\) -prune -o \\( -path /tmp -o -path /dev/shm \\) -perm "
    "-1000 \\\n"
    "  -o ! -type l \\( -writable -o -uid \"$(id -u)\" \\) -exec test ! -c {} \\; -print -prune "
    "2>/dev/null)\n"
    "[ -n \"$found\" ] || refuse 'find does not work, since it misses the working folder'\n"
    "echo \"$found\" | while read -r path; do case $path in\n"
    "  " SANDBOX_WORKING_FOLDER " | " SPARE_USER_CLIENT ") ;;\n"
    "  *) refuse \"programs could write to $path\" ;;\n"
    "esac; done\n";

// ---- Processes ----

// Whether the user has no process, once we have collected those that have ended and are our children.
static bool has_no_processes(uid_t user) {
    ProcessTime found[USAGE_MAX_PROCESSES];
    int count = usage_find_processes(user, found), collected = 0;
    for (int i = 0; i < count; i++) collected += waitpid(found[i].pid, NULL, WNOHANG) == found[i].pid;
    return collected == count;
}

uid_t spare_user_choose(void) {
    for (int tries = 0; tries < 10; tries++) {
        uid_t user = FIRST_ID + randombytes_uniform(ID_COUNT);
        if (has_no_processes(user)) return user;
    }
    return 0;
}

static int wait_for(pid_t pid, int options) {
    int status = -1;
    while (waitpid(pid, &status, options) < 0 && errno == EINTR) continue;
    return status;
}

// kill(-1) from a process of the user reaches all its others at once, so none escapes by forking. They may
// end or stop that process first, and the next round then deals with it.
static bool end_processes(uid_t user) {
    enum { MAX_ROUNDS = 5000, MICROSECONDS_BETWEEN = 2000 };
    for (int round = 0; round < MAX_ROUNDS; round++) {
        pid_t pid = fork();
        if (pid == 0) {
            if (syscall(SYS_setuid, user) != 0 || syscall(SYS_setuid, 0) == 0) _exit(EXIT_FAILURE);
            kill(-1, SIGKILL);
            _exit(EXIT_SUCCESS);
        }
        if (pid > 0 && wait_for(pid, WUNTRACED) == 0 && has_no_processes(user)) return true;
        usleep(MICROSECONDS_BETWEEN);
    }
    return false;
}

// ---- Files ----

// How much more the user may have.
typedef struct Room {
    long long bytes;
    int files;
} Room;

// Closes the descriptor. The program may be changing these folders, so no link is followed.
// NOLINTNEXTLINE(misc-no-recursion): the depth is limited
static bool fits(int descriptor, uid_t user, int depth, Room *room) {
    enum { MAX_DEPTH = 128 };
    DIR *folder = descriptor >= 0 ? fdopendir(descriptor) : NULL;
    if (!folder) return descriptor < 0 || close(descriptor) == 0;
    bool has_room = depth < MAX_DEPTH;
    for (const struct dirent *entry; has_room && (entry = readdir(folder));) {
        const char *name = entry->d_name;
        struct stat status;
        if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0 ||
            fstatat(descriptor, name, &status, AT_SYMLINK_NOFOLLOW) != 0 || status.st_uid != user)
            continue;
        room->bytes -= 512LL * status.st_blocks;
        has_room =
            room->bytes > 0 && --room->files >= 0 &&
            (!S_ISDIR(status.st_mode) ||
             fits(openat(descriptor, name, O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC), user, depth + 1, room));
    }
    closedir(folder);
    return has_room;
}

bool spare_user_has_filled(uid_t user, const char *folder, long long max_bytes) {
    return !fits(open(folder, O_DIRECTORY | O_CLOEXEC), user, 0, &(Room){max_bytes, SANDBOX_MAX_FILES});
}

// rm copes with folders of any depth.
static bool remove_files(uid_t user, const char *folder) {
    char id[16];
    (void)snprintf(id, sizeof id, "%u", user);
    const char *words[] = {"find",  folder, "-maxdepth", "1",  "-uid", id,
                           "-exec", "rm",   "-rf",       "{}", "+",    NULL};
    pid_t pid;
    return access(folder, F_OK) != 0 ||
           (posix_spawnp(&pid, words[0], NULL, NULL, (char *const *)words, environ) == 0 &&
            wait_for(pid, 0) == 0);
}

bool spare_user_clean_up(uid_t user) {
    bool is_clean = end_processes(user);
    for (const char *const *folder = SANDBOX_WRITABLE_FOLDERS; is_clean && *folder; folder++)
        is_clean = remove_files(user, *folder);
    return is_clean;
}
