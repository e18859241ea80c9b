#include "server/programs/launcher.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#include <uv.h>

#include "server/programs/job.h"

enum { MS_BETWEEN_LOOKS = 50, MS_TO_END = 2000, MESSAGE_BYTES = 600, PIPE_COUNT = 3 };

bool launcher_open(Launcher *launcher, const char *prefix) {
    char self[PATH_MAX] = {0};
    *launcher = (Launcher){0};
    if (readlink("/proc/self/exe", self, sizeof self - 1) < 0) return false;
    // setpriv has the kernel end the command when the daemon dies. With SIGTERM, srun cancels its job too.
    Buffer text = {0};
    buffer_format(&text, "setpriv --pdeathsig TERM -- %s ", prefix ? prefix : "");
    for (size_t i = 0; i < text.length; i++)
        if (strchr(" \t\r\n", text.data[i])) text.data[i] = '\0';
    buffer_format(&text, "%s%cgrade%c--job%c", self, 0, 0, 0);
    launcher->text = text.data;
    launcher->words = text.failed ? NULL : calloc(text.length, sizeof *launcher->words);
    for (size_t at = 0, count = 0; launcher->words && at < text.length; at += strlen(text.data + at) + 1)
        if (text.data[at]) launcher->words[count++] = text.data + at;
    return launcher->words != NULL;
}

void launcher_close(Launcher *launcher) {
    free(launcher->text);
    free((void *)launcher->words);
}

typedef struct Grader {
    pid_t pid;             // also of its process group
    int pipes[PIPE_COUNT]; // our ends of its standard input, output and error; -1 once closed
    size_t sent;
    Buffer messages; // the end of its standard error
} Grader;

static void close_pipe(int *end) {
    if (*end >= 0) close(*end);
    *end = -1;
}

// Unlike fork, posix_spawn does not copy the daemon's page tables, which would hold up the loop. Returns an
// errno, or 0.
static int spawn(char *const *words, const int theirs[PIPE_COUNT], pid_t *pid) {
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    sigset_t none, all;
    sigemptyset(&none);
    sigfillset(&all);
    posix_spawn_file_actions_init(&actions);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setflags(&attributes,
                             POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
    int failure = 0;
    for (int i = 0; i < PIPE_COUNT && !failure; i++)
        failure = posix_spawn_file_actions_adddup2(&actions, theirs[i], i);
    if (!failure) failure = posix_spawn_file_actions_addclosefrom_np(&actions, PIPE_COUNT);
    if (!failure) failure = posix_spawnp(pid, words[0], &actions, &attributes, words, environ);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    return failure;
}

static int start(char *const *words, Grader *grader) {
    int theirs[PIPE_COUNT] = {-1, -1, -1}, failure = 0;
    for (int i = 0; i < PIPE_COUNT && !failure; i++) {
        int ends[2] = {-1, -1};
        if (pipe2(ends, O_CLOEXEC) != 0) failure = errno;
        theirs[i] = ends[i != STDIN_FILENO];
        grader->pipes[i] = ends[i == STDIN_FILENO];
        if (!failure) (void)fcntl(grader->pipes[i], F_SETFL, O_NONBLOCK);
    }
    if (!failure) failure = spawn(words, theirs, &grader->pid);
    for (int i = 0; i < PIPE_COUNT; i++) close_pipe(&theirs[i]);
    return failure;
}

static void send_some(Grader *grader, const Buffer *input) {
    ssize_t length = write(grader->pipes[0], input->data + grader->sent, input->length - grader->sent);
    if (length > 0) grader->sent += (size_t)length;
    if (grader->sent == input->length || (length < 0 && errno == EPIPE)) close_pipe(&grader->pipes[0]);
}

static void receive_some(int *end, Buffer *into) {
    char chunk[1 << 16];
    ssize_t length = read(*end, chunk, sizeof chunk);
    if (length == 0) close_pipe(end);
    if (length > 0) buffer_append(into, chunk, (size_t)length);
}

static void keep_last_messages(Buffer *messages) {
    if (messages->length <= MESSAGE_BYTES) return;
    memmove(messages->data, messages->data + messages->length - MESSAGE_BYTES, MESSAGE_BYTES);
    messages->length = MESSAGE_BYTES;
}

// It stays a zombie, so that the number of its process group is not given to another.
static bool has_exited(const Grader *grader) {
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)grader->pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

// Waits briefly for something to read or write. False once it has exited and nothing is left to read.
static bool exchange(Grader *grader, const Buffer *input, Buffer *output) {
    int *pipes = grader->pipes;
    struct pollfd files[] = {{pipes[0], POLLOUT, 0}, {pipes[1], POLLIN, 0}, {pipes[2], POLLIN, 0}};
    bool had_exited = has_exited(grader), is_ending = pipes[1] < 0 && pipes[2] < 0;
    int ready = poll(files, PIPE_COUNT, had_exited ? 0 : is_ending ? 1 : MS_BETWEEN_LOOKS);
    if (files[0].revents) send_some(grader, input);
    if (files[1].revents) receive_some(&pipes[1], output);
    if (files[2].revents) receive_some(&pipes[2], &grader->messages);
    keep_last_messages(&grader->messages);
    return !had_exited || ready != 0;
}

// Ends whatever still runs, and returns the status as waitpid gives it.
static int finish(Grader *grader) {
    kill(-grader->pid, SIGTERM);
    for (int waited = 0; waited < MS_TO_END && !has_exited(grader); waited++) uv_sleep(1);
    kill(-grader->pid, SIGKILL);
    int status = 0;
    while (waitpid(grader->pid, &status, 0) < 0 && errno == EINTR) continue;
    return status;
}

static void explain(const Grader *grader, int status, ValidationError *error) {
    const char *text = grader->messages.data;
    int length = (int)grader->messages.length;
    while (length > 0 && text[length - 1] == '\n') length--;
    const int name_length = sizeof "paddock: " - 1; // the message is shown in pages too
    if (length > name_length && memcmp(text, "paddock: ", name_length) == 0)
        text += name_length, length -= name_length;
    if (WIFSIGNALED(status))
        error_set(error, "The grader was ended by signal %d.", WTERMSIG(status));
    else if (length > 0)
        error_set(error, "%.*s", length, text);
    else
        error_set(error, "The grader or its launcher ended with exit status %d.", WEXITSTATUS(status));
}

bool launcher_run(const Launcher *launcher, const Buffer *input, Stop stop, Buffer *output,
                  ValidationError *error) {
    Grader grader = {.pipes = {-1, -1, -1}};
    int failure = start(launcher->words, &grader), status = 0;
    while (!failure && exchange(&grader, input, output) && !stop_requested(stop)) {
        if (output->length > RESULTS_MAX_BYTES) failure = EFBIG;
        if (output->failed) failure = ENOMEM;
    }
    for (int i = 0; i < PIPE_COUNT; i++) close_pipe(&grader.pipes[i]);
    if (grader.pid > 0) status = finish(&grader);

    bool is_stopped = stop_requested(stop);
    if (failure)
        error_set(error, "The grader cannot be run with setpriv: %s.", strerrordesc_np(failure));
    else if (status != 0 && !is_stopped)
        explain(&grader, status, error);
    buffer_free(&grader.messages);
    return !failure && !is_stopped && status == 0;
}
