#include "server/sandbox/sandbox.h"

#include <glob.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "server/sandbox/spare_user.h"
#include "server/sandbox/system_calls.h"

// The working folder lies in /tmp. Python's multiprocessing needs /dev/shm.
const char *const SANDBOX_WRITABLE_FOLDERS[] = {"/tmp", "/dev/shm", NULL};

#define SYSTEM_PATH "/usr/local/bin:/usr/bin:/bin"

Limits limits_for(double cpu_seconds, int memory_mb) {
    return (Limits){cpu_seconds,     2 * cpu_seconds + 2, memory_mb,
                    .processes = 64, .disk_mb = 128,      .output_mb = 64};
}

#define ADD(words, ...) add_words(words, (const char *const[]){__VA_ARGS__, NULL})

static void add_words(Buffer *words, const char *const *list) {
    for (; *list; list++) buffer_append(words, *list, strlen(*list) + 1);
}

// Newer systems have links from these folders into /usr.
static void add_system_folders(Buffer *words) {
    ADD(words, "--ro-bind", "/usr", "/usr");
    static const char *const folders[] = {"/bin", "/sbin", "/lib", "/lib32", "/lib64", NULL};
    for (const char *const *folder = folders; *folder; folder++) {
        char target[PATH_MAX] = {0};
        bool is_link = readlink(*folder, target, sizeof target - 1) > 0;
        ADD(words, is_link ? "--symlink" : "--ro-bind-try", is_link ? target : *folder, *folder);
    }
    // Of /etc, only what compilers and interpreters need to start.
    glob_t found = {0};
    (void)glob("/etc/{alternatives,ld.so.cache,fonts,matplotlibrc,java-*}", GLOB_BRACE, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++) ADD(words, "--ro-bind", found.gl_pathv[i], found.gl_pathv[i]);
    globfree(&found);
}

// bubblewrap's own /dev has /dev/tty, which is the terminal of whoever started Paddock.
static void add_devices(Buffer *words) {
    static const char *const devices[] = {"/dev/null", "/dev/zero", "/dev/random", "/dev/urandom", NULL};
    for (const char *const *device = devices; *device; device++) ADD(words, "--dev-bind", *device, *device);
    ADD(words, "--proc", "/proc", "--symlink", "/proc/self/fd", "/dev/fd", "--symlink", "fd/0", "/dev/stdin",
        "--symlink", "fd/1", "/dev/stdout", "--symlink", "fd/2", "/dev/stderr");
}

// Copies the next path of a list into `path`, without links. Returns false at the end of the list. `path` is
// empty if there is no such file.
static bool next_path(const char **list, char given[PATH_MAX], char path[PATH_MAX]) {
    if (!*list) return false;
    *list += strspn(*list, ":");
    size_t length = strcspn(*list, ":");
    given[0] = '\0';
    strncat(given, *list, length < PATH_MAX ? length : PATH_MAX - 1);
    *list += length;
    if (!realpath(given, path)) path[0] = '\0';
    return length > 0;
}

static bool lies_in(const char *path, const char *folder) {
    size_t length = strlen(folder);
    return length > 0 && strncmp(path, folder, length) == 0 && (path[length] == '/' || !path[length]);
}

static void hide_if_visible(const char *name, SandboxOptions options, Buffer *words) {
    char path[PATH_MAX], given[PATH_MAX], folder[PATH_MAX];
    struct stat status;
    if (!realpath(name, path) || stat(path, &status) != 0) return;
    if (options.uses_spare_user) {
        ADD(words, path);
        return;
    }
    bool is_visible = lies_in(path, "/usr");
    while (next_path(&options.shown, given, folder)) is_visible |= lies_in(path, folder);
    if (!is_visible) return;
    if (S_ISDIR(status.st_mode)) {
        ADD(words, "--tmpfs", path, "--remount-ro", path);
    } else {
        ADD(words, "--ro-bind", "/dev/null", path);
    }
}

// An installed Paddock would plan for the student.
static void hide_secrets(SandboxOptions options, Buffer *words) {
    glob_t found = {0};
    (void)glob("/usr/{,local/}{bin/paddock,lib*/libpaddock.*,lib/*-linux-*/libpaddock.*}", GLOB_BRACE, NULL,
               &found);
    for (size_t i = 0; i < found.gl_pathc; i++) hide_if_visible(found.gl_pathv[i], options, words);
    globfree(&found);
    hide_if_visible("/proc/self/exe", options, words);
    char given[PATH_MAX], path[PATH_MAX];
    for (const char *list = options.hidden; next_path(&list, given, path);)
        hide_if_visible(path, options, words);
}

static bool add_shown_folders(const char *list, Buffer *words, ValidationError *error) {
    Buffer search_path = {0};
    char given[PATH_MAX], path[PATH_MAX];
    while (!error_is_set(error) && next_path(&list, given, path)) {
        if (!path[0] || !path[1] || lies_in(path, "/tmp"))
            error_set(error,
                      "The folder \"%.200s\" cannot be shown to programs. It must exist, and be neither / "
                      "nor in /tmp.",
                      given);
        ADD(words, "--ro-bind", path, path);
        buffer_format(&search_path, "%s/bin:", path);
    }
    ADD(&search_path, SYSTEM_PATH);
    if (!search_path.failed) ADD(words, "--setenv", "PATH", search_path.data);
    words->failed |= search_path.failed;
    buffer_free(&search_path);
    return !error_is_set(error);
}

int file_in_memory(Slice content) {
    int file = memfd_create("program", MFD_CLOEXEC);
    size_t length = slice_length(content);
    if (file < 0 || length == 0 || write(file, content.begin, length) == (ssize_t)length) return file;
    close(file);
    return -1;
}

static bool prepare_bubblewrap(const char *shown, Buffer *words, ValidationError *error) {
    ADD(words, "bwrap", "--unshare-all", "--unshare-user", "--uid", "65534", "--gid", "65534", "--hostname",
        "paddock", "--die-with-parent", "--clearenv");
    add_system_folders(words);
    add_devices(words);
    return add_shown_folders(shown, words, error);
}

static bool prepare_spare_user(Sandbox *sandbox, ValidationError *error) {
    if (geteuid() != 0) return error_set(error, "Only root can run programs as another user.");
    sandbox->spare_user = spare_user_choose();
    return sandbox->spare_user || error_set(error, "No free user id was found. That needs /proc.");
}

bool sandbox_open(Sandbox *sandbox, SandboxOptions options, ValidationError *error) {
    *error = (ValidationError){0};
    *sandbox = (Sandbox){.filter = system_call_filter_create(options.uses_spare_user),
                         .client = file_in_memory(options.client)};
    Buffer *words = &sandbox->arguments;
    bool is_open = options.uses_spare_user ? prepare_spare_user(sandbox, error)
                                           : prepare_bubblewrap(options.shown, words, error);
    hide_secrets(options, words);
    if (is_open && sandbox->filter < 0) error_set(error, "The filter of system calls could not be made.");
    is_open = is_open && sandbox->filter >= 0 && sandbox->client >= 0 && !words->failed;
    if (!is_open) sandbox_close(sandbox);
    return is_open;
}

void sandbox_close(Sandbox *sandbox) {
    buffer_free(&sandbox->arguments);
    if (sandbox->filter >= 0) close(sandbox->filter);
    if (sandbox->client >= 0) close(sandbox->client);
    sandbox->filter = sandbox->client = -1;
}

static void write_bubblewrap(const Sandbox *sandbox, Limits limits, Buffer *words) {
    buffer_append(words, sandbox->arguments.data, sandbox->arguments.length);
    buffer_format(words, "--seccomp%c%d%c--info-fd%c%d%c", 0, FILTER_FD, 0, 0, INFO_FD, 0);
    buffer_format(words, "--file%c%d%c", 0, CLIENT_FD, 0);
    ADD(words, "/paddock.whl", "--setenv", "PYTHONPATH", "/paddock.whl");
    for (const char *const *folder = SANDBOX_WRITABLE_FOLDERS; *folder; folder++) {
        buffer_format(words, "--size%c%lld%c", 0, (long long)limits.disk_mb << 20, 0);
        ADD(words, "--tmpfs", *folder);
    }
    ADD(words, "--dir", SANDBOX_WORKING_FOLDER, "--chdir", SANDBOX_WORKING_FOLDER, "--remount-ro", "/", "--");
}

void sandbox_write_prefix(const Sandbox *sandbox, Limits limits, Buffer *words) {
    if (!sandbox->spare_user) write_bubblewrap(sandbox, limits, words);
    // The same order of sets in every run, no window for plots, and no thread for each core of the machine.
    ADD(words, "env", "HOME=/tmp", "LANG=C.UTF-8", "PYTHONHASHSEED=0", "MPLBACKEND=Agg", "OMP_NUM_THREADS=1");
    if (sandbox->spare_user) ADD(words, ("PATH=" SYSTEM_PATH), ("PYTHONPATH=" SPARE_USER_CLIENT));
    ADD(words, "sh", "-c");
    // The limit on a file's size counts blocks of 512 bytes. It lies above the one that process.c keeps.
    if (sandbox->spare_user)
        buffer_format(words,
                      "mkdir " SANDBOX_WORKING_FOLDER " && cd " SANDBOX_WORKING_FOLDER
                      " && cat <&%d >" SPARE_USER_CLIENT " && exec %d<&- && ulimit -f %d && ",
                      CLIENT_FD, CLIENT_FD, (limits.disk_mb + 1) * 2048);
    // The kernel counts processes by user namespace, so that limit must be set inside, where bubblewrap has
    // one. The limits on CPU time and memory here are for each process, and lie above those that process.c
    // keeps.
    buffer_format(words,
                  "tar -xmf - <&%d && exec prlimit --nproc=%d --nofile=256 --core=0 --cpu=%.0f --data=%lld "
                  "\"$@\" %d<&-%c",
                  ARCHIVE_FD, limits.processes + !sandbox->spare_user, ceil(limits.cpu_seconds) + 2,
                  (2LL * limits.memory_mb + 1024) << 20, ARCHIVE_FD, 0);
    ADD(words, "sh", "--");
}
