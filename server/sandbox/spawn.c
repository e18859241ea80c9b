#include "server/sandbox/spawn.h"

#include <errno.h>
#include <fcntl.h>
#include <jansson.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "server/sandbox/system_calls.h"

enum { NOBODY = 65534, LOWEST_PRIORITY = 19, CANNOT_RUN = 127 };

// Each reader needs a position of its own in the file, which dup would not give.
static int reopen(int file) {
    char path[32];
    (void)snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    return open(path, O_RDONLY | O_CLOEXEC);
}

static _Noreturn void fail_in_child(const char *what, const char *name) {
    const char *parts[] = {what, name, ": ", strerrordesc_np(errno), "\n"};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        if (write(STDERR_FILENO, parts[i], strlen(parts[i])) < 0) break;
    _exit(CANNOT_RUN);
}

// The kernel does not limit root's processes. The C library's calls would wait for threads that a child
// lacks.
static void give_up_root(uid_t user) {
    for (int file = 0; file <= STDERR_FILENO; file++) // so that it can open /dev/stdout
        if (fchown(file, user, user) != 0) fail_in_child("Cannot change", " the user");
    if (syscall(SYS_setgroups, 0, NULL) != 0 || syscall(SYS_setgid, user) != 0 ||
        syscall(SYS_setuid, user) != 0)
        fail_in_child("Cannot change", " the user");
}

// In a session of its own it cannot open the terminal of whoever started Paddock. INFO_FD closes when the
// command starts, and only from then on is the memory its own.
static void become_spare_user(uid_t user) {
    if (setsid() < 0 || chdir("/") != 0) fail_in_child("Cannot start", " a session");
    give_up_root(user);
    if (!system_call_filter_load(FILTER_FD)) fail_in_child("Cannot filter", " system calls");
    close(FILTER_FD);
    fcntl(INFO_FD, F_SETFD, FD_CLOEXEC);
}

// Runs after fork in a program with threads, so it may not allocate memory. files[i] becomes descriptor i.
static _Noreturn void become(char *const *words, const Sandbox *sandbox, int *files, pid_t parent) {
    int count = sandbox ? FIRST_UNUSED_FD : ARCHIVE_FD;
    // If the machine runs out of memory, the kernel ends this process first.
    int score = open("/proc/self/oom_score_adj", O_WRONLY | O_CLOEXEC);
    if (score >= 0 && write(score, "1000", 4) < 0) close(score);
    for (int i = 0; i < count; i++) files[i] = fcntl(files[i], F_DUPFD_CLOEXEC, count);
    for (int i = 0; i < count; i++)
        if (files[i] < 0 || dup2(files[i], i) < 0) _exit(CANNOT_RUN);
    closefrom(count);

    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    (void)signal(SIGPIPE, SIG_DFL);
    setpriority(PRIO_PROCESS, 0, LOWEST_PRIORITY);
    if (sandbox && sandbox->spare_user) {
        become_spare_user(sandbox->spare_user);
    } else {
        setpgid(0, 0);
        if (sandbox && geteuid() == 0) give_up_root(NOBODY);
    }
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) _exit(CANNOT_RUN);
    // A program in the sandbox can read the environment that bubblewrap started with.
    execvpe(words[0], words, sandbox ? (char *[]){NULL} : environ);
    fail_in_child("Cannot run ", words[0]);
}

// bubblewrap writes one JSON object and closes the pipe. If it fails early, or is not used, nothing is
// written.
static pid_t read_init_pid(int info) {
    json_t *document = json_loadfd(info, 0, NULL);
    pid_t pid = (pid_t)json_integer_value(json_object_get(document, "child-pid"));
    json_decref(document);
    return pid;
}

// Pointers to the words of a buffer, each of which ends with a NUL.
static char **list_words(const Buffer *text) {
    char **words = text->failed ? NULL : calloc(text->length + 1, sizeof *words);
    for (size_t at = 0, count = 0; words && at < text->length; at += strlen(text->data + at) + 1)
        words[count++] = text->data + at;
    return words;
}

static void close_all(const int *files, int count) {
    for (int i = 0; i < count; i++)
        if (files[i] >= 0) close(files[i]);
}

// The child reads from descriptor 0, and writes to the others.
static bool open_pipe(int number, int *theirs, int *ours) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) return false;
    theirs[number] = ends[number != STDIN_FILENO];
    ours[number] = ends[number == STDIN_FILENO];
    return number == INFO_FD || fcntl(ours[number], F_SETFL, O_NONBLOCK) == 0;
}

bool child_spawn(const Program *program, Limits limits, Child *child) {
    (void)signal(SIGPIPE, SIG_IGN);
    const Sandbox *sandbox = program->sandbox;
    Buffer text = {0};
    if (sandbox) sandbox_write_prefix(sandbox, limits, &text);
    // Python would hold back its answers until it ends. The second tells the client to use the pipes.
    buffer_format(&text, "env%cPYTHONUNBUFFERED=1%cPADDOCK_GRADER=1%c", 0, 0, 0);
    for (const char *const *word = program->command; *word; word++)
        buffer_append(&text, *word, strlen(*word) + 1);
    char **words = list_words(&text);

    int theirs[FIRST_UNUSED_FD], ours[FIRST_UNUSED_FD];
    for (int i = 0; i < FIRST_UNUSED_FD; i++) theirs[i] = ours[i] = -1;
    bool is_ready = words && open_pipe(STDIN_FILENO, theirs, ours) &&
                    open_pipe(STDOUT_FILENO, theirs, ours) && open_pipe(STDERR_FILENO, theirs, ours);
    if (is_ready && sandbox) {
        theirs[ARCHIVE_FD] = reopen(program->archive);
        theirs[FILTER_FD] = reopen(sandbox->filter);
        theirs[CLIENT_FD] = reopen(sandbox->client);
        is_ready = theirs[ARCHIVE_FD] >= 0 && theirs[FILTER_FD] >= 0 && theirs[CLIENT_FD] >= 0 &&
                   open_pipe(INFO_FD, theirs, ours);
        // Some containers lack this. Their first process then collects a spare user's orphans.
        is_ready = is_ready && (prctl(PR_SET_CHILD_SUBREAPER, 1) == 0 || sandbox->spare_user);
    }
    pid_t parent = getpid(), pid = is_ready ? fork() : -1;
    if (pid == 0) become(words, sandbox, theirs, parent);

    int cause = errno;
    close_all(theirs, FIRST_UNUSED_FD);
    if (pid > 0) {
        if (!sandbox) setpgid(pid, pid); // the child may not have done so yet; for a sandbox, we wait below
        *child = (Child){pid, sandbox ? read_init_pid(ours[INFO_FD]) : 0, ours[0], ours[1], ours[2]};
        close_all(&ours[INFO_FD], 1);
    } else {
        close_all(ours, FIRST_UNUSED_FD);
    }
    free((void *)words);
    buffer_free(&text);
    errno = cause;
    return pid > 0;
}
