#include "server/sandbox/process.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/statvfs.h>
#include <sys/wait.h>
#include <unistd.h>
#include <uv.h>

#include "server/sandbox/spare_user.h"
#include "server/sandbox/usage.h"

enum { MS_BETWEEN_LOOKS = 10, MS_BETWEEN_FILE_COUNTS = 100, CHUNK_BYTES = 1 << 16 };

// However busy the machine is, a program ends after this many times its wall time.
enum { MAX_WALL_TIMES = 20 };

struct Process {
    Child child;
    Limits limits;
    Stop stop;
    uid_t spare_user;       // as in Sandbox
    double last_file_count; // a time of day

    Buffer input, output, log;
    size_t sent, taken, searched; // of the input; of the output, as lines; of the output, for a line's end
    bool ends_input;
    size_t written, log_skipped; // bytes

    Usage usage;
    double last_look, waited, idle; // seconds: a time of day, all our waiting, and that with nothing runnable
    ProcessEnd end;
    bool has_ended;
    int exit_code, signal_number;
};

static double now(void) {
    return 1e-9 * (double)uv_hrtime();
}

static void close_file(int *file) {
    if (*file >= 0) close(*file);
    *file = -1;
}

Process *process_start(const Program *program, Limits limits, Stop stop) {
    Process *process = malloc(sizeof *process);
    if (!process) return NULL;
    *process = (Process){
        .limits = limits, .stop = stop, .spare_user = program->sandbox ? program->sandbox->spare_user : 0};
    if (child_spawn(program, limits, &process->child)) return process;
    free(process);
    return NULL;
}

void process_send(Process *process, const void *bytes, size_t length) {
    if (process->child.input >= 0) buffer_append(&process->input, bytes, length);
}

void process_end_input(Process *process) {
    process->ends_input = true;
}

// Keeps the first bytes, and at least the last LOG_TAIL_BYTES.
static void trim_log(Process *process, size_t slack) {
    Buffer *log = &process->log;
    if (log->length <= LOG_HEAD_BYTES + LOG_TAIL_BYTES + slack) return;
    memmove(log->data + LOG_HEAD_BYTES, log->data + log->length - LOG_TAIL_BYTES, LOG_TAIL_BYTES);
    process->log_skipped += log->length - LOG_HEAD_BYTES - LOG_TAIL_BYTES;
    log->length = LOG_HEAD_BYTES + LOG_TAIL_BYTES;
}

void process_log_line(Process *process, Slice line) {
    buffer_append(&process->log, line.begin, slice_length(line));
    buffer_char(&process->log, '\n');
    trim_log(process, CHUNK_BYTES);
}

static bool has_written_too_much(const Process *process) {
    return process->written > (size_t)process->limits.output_mb << 20;
}

// Returns whether it read anything.
static bool read_chunk(Process *process, int *file, Buffer *into) {
    char chunk[CHUNK_BYTES];
    ssize_t length = *file >= 0 ? read(*file, chunk, sizeof chunk) : 0;
    if (length == 0) close_file(file);
    if (length <= 0) return false;
    process->written += (size_t)length;
    buffer_append(into, chunk, (size_t)length);
    trim_log(process, CHUNK_BYTES);
    return true;
}

static void write_input(Process *process) {
    Buffer *input = &process->input;
    if (process->child.input >= 0 && process->sent < input->length) {
        ssize_t length =
            write(process->child.input, input->data + process->sent, input->length - process->sent);
        if (length < 0 && errno == EPIPE) close_file(&process->child.input);
        if (length > 0) process->sent += (size_t)length;
    }
    if (process->sent < input->length || input->failed) return;
    buffer_clear(input);
    process->sent = 0;
    if (process->ends_input) close_file(&process->child.input);
}

// The kernel's totals are exact, but they are known only at the end.
static int reap(Process *process, pid_t pid, double inherited_mb) {
    int status = 0;
    struct rusage used = {0};
    while (wait4(pid, &status, 0, &used) < 0 && errno == EINTR) continue;
    double seconds = (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
                     1e-6 * (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec);
    double mb = (double)used.ru_maxrss / 1024;
    process->usage.cpu_seconds = fmax(process->usage.cpu_seconds, seconds);
    if (mb > inherited_mb) process->usage.peak_mb = fmax(process->usage.peak_mb, mb);
    return status;
}

static ProcessEnd limit_passed(const Process *process) {
    const Limits *limits = &process->limits;
    if (process->usage.peak_mb > limits->memory_mb) return PROCESS_OUT_OF_MEMORY;
    if (process->usage.cpu_seconds > limits->cpu_seconds) return PROCESS_OUT_OF_CPU;
    if (has_written_too_much(process)) return PROCESS_OUT_OF_OUTPUT;
    if (process->idle + process->usage.cpu_seconds > limits->wall_seconds ||
        process->waited > MAX_WALL_TIMES * limits->wall_seconds)
        return PROCESS_OUT_OF_WALL_TIME;
    return PROCESS_SUCCEEDED;
}

// A spare user's folders are the machine's own, so its files must be counted one by one.
static bool has_spare_user_filled_disk(Process *process) {
    bool is_full = false;
    for (const char *const *folder = SANDBOX_WRITABLE_FOLDERS; *folder; folder++)
        is_full |=
            spare_user_has_filled(process->spare_user, *folder, (long long)process->limits.disk_mb << 20);
    process->last_file_count = now();
    return is_full;
}

// Ends all its processes. With PROCESS_CRASHED, its exit status decides.
static void end_with(Process *process, ProcessEnd end) {
    if (process->has_ended) return;
    Child *child = &process->child;
    kill(-child->pid, SIGKILL);
    // Until it runs its command, a child shares our memory, and that counts in its peak.
    struct rusage ours;
    getrusage(RUSAGE_SELF, &ours);
    int status = reap(process, child->pid, (double)ours.ru_maxrss / 1024 + 1);
    // bubblewrap has waited for the sandbox's first process only if that failed.
    siginfo_t unused;
    if (child->init && waitid(P_PID, (id_t)child->init, &unused, WEXITED | WNOHANG | WNOWAIT) == 0) {
        kill(child->init, SIGKILL);
        reap(process, child->init, 0);
    }
    if (process->spare_user) {
        if (end == PROCESS_CRASHED && status != 0 && has_spare_user_filled_disk(process))
            end = PROCESS_OUT_OF_DISK;
        if (!spare_user_clean_up(process->spare_user)) end = PROCESS_STOPPED;
    }
    while (!has_written_too_much(process) && (read_chunk(process, &child->output, &process->output) ||
                                              read_chunk(process, &child->errors, &process->log)))
        continue;

    process->exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
    process->signal_number = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    // A shell and bubblewrap report a signal as 128 plus its number.
    if (process->exit_code > 128 && process->exit_code < 128 + SIGSYS)
        process->signal_number = process->exit_code - 128;
    if (end == PROCESS_CRASHED && status == 0) end = PROCESS_SUCCEEDED;
    process->end = end <= PROCESS_CRASHED && limit_passed(process) ? limit_passed(process) : end;
    process->has_ended = true;
}

// A full folder only makes writes fail. But each empty file takes the kernel's memory.
static bool has_filled_disk(Process *process) {
    if (process->spare_user)
        return now() - process->last_file_count >= 1e-3 * MS_BETWEEN_FILE_COUNTS &&
               has_spare_user_filled_disk(process);
    for (const char *const *folder = SANDBOX_WRITABLE_FOLDERS; process->child.init && *folder; folder++) {
        char path[64];
        struct statvfs disk;
        (void)snprintf(path, sizeof path, "/proc/%d/root%s", process->child.init, *folder);
        // While the sandbox is being made, the path may still lead to a folder of the machine's.
        if (statvfs(path, &disk) != 0 || disk.f_blocks * disk.f_frsize != (size_t)process->limits.disk_mb
                                                                              << 20)
            continue;
        if (disk.f_bfree == 0 || disk.f_files - disk.f_ffree > SANDBOX_MAX_FILES) return true;
    }
    return false;
}

static void look(Process *process) {
    usage_update(&process->usage, process->child.pid, process->spare_user);
    process->last_look = now();
    if (stop_requested(process->stop) || process->input.failed || process->output.failed)
        end_with(process, PROCESS_STOPPED);
    else if (has_filled_disk(process))
        end_with(process, PROCESS_OUT_OF_DISK);
    else if (limit_passed(process))
        end_with(process, limit_passed(process));
}

static bool has_exited(const Process *process) {
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)process->child.pid, &info, WEXITED | WNOHANG | WNOWAIT) == 0 &&
           info.si_pid != 0;
}

// Waits briefly for something to read or write, and keeps the limits.
static void exchange(Process *process) {
    Child *child = &process->child;
    write_input(process);
    struct pollfd files[] = {{child->output, POLLIN, 0},
                             {child->errors, POLLIN, 0},
                             {process->sent < process->input.length ? child->input : -1, POLLOUT, 0}};
    double began = now();
    bool is_ending = child->output < 0 && child->errors < 0;
    poll(files, sizeof files / sizeof *files, is_ending ? 1 : MS_BETWEEN_LOOKS);
    if (files[1].revents) read_chunk(process, &child->errors, &process->log);
    if (files[0].revents) read_chunk(process, &child->output, &process->output);

    double ended = now();
    if (ended - process->last_look >= 1e-3 * MS_BETWEEN_LOOKS || has_written_too_much(process)) look(process);
    process->waited += ended - began;
    // A longer pause was our own wait for a core.
    if (!process->usage.is_runnable) process->idle += fmin(ended - began, 2e-3 * MS_BETWEEN_LOOKS);
    if (!process->has_ended && has_exited(process)) end_with(process, PROCESS_CRASHED);
}

bool process_read_line(Process *process, Slice *line) {
    Buffer *output = &process->output;
    for (;;) {
        size_t unsearched = output->length - process->searched;
        const char *end = unsearched ? memchr(output->data + process->searched, '\n', unsearched) : NULL;
        bool is_last = !end && process->has_ended && process->end <= PROCESS_CRASHED;
        if (end || (is_last && process->taken < output->length)) {
            *line = (Slice){output->data + process->taken, end ? end : output->data + output->length};
            process->taken = process->searched = (size_t)(line->end - output->data) + (end != NULL);
            if (line->end > line->begin && line->end[-1] == '\r') line->end--;
            return true;
        }
        if (process->has_ended) return false;
        if (process->taken)
            memmove(output->data, output->data + process->taken, output->length - process->taken);
        process->searched = output->length -= process->taken;
        process->taken = 0;
        exchange(process);
    }
}

Slice process_read_all(Process *process) {
    while (!process->has_ended) exchange(process);
    const Buffer *output = &process->output;
    return output->data ? (Slice){output->data + process->taken, output->data + output->length}
                        : slice_of("");
}

double process_cpu_ms(Process *process) {
    if (!process->has_ended) look(process);
    return 1e3 * process->usage.cpu_seconds;
}

bool process_was_ended(const Process *process) {
    return process->has_ended && process->end > PROCESS_CRASHED;
}

size_t process_unsent_bytes(const Process *process) {
    return process->input.length;
}

// One request for very much memory is refused at once, so no measurement shows it.
static bool log_ends_with_memory_error(const Buffer *log) {
    size_t length = log->length < 400 ? log->length : 400;
    for (const char *const *name = (const char *const[]){"MemoryError", "bad_alloc", NULL}; length && *name;
         name++)
        if (memmem(log->data + log->length - length, length, *name, strlen(*name))) return true;
    return false;
}

static void describe(const Process *process, ProcessResult *result) {
    const Limits *limits = &process->limits;
    char *text = result->detail;
    size_t size = sizeof result->detail;
    if (result->end == PROCESS_CRASHED && process->signal_number)
        (void)snprintf(text, size, "It was ended by signal %d: %s.", process->signal_number,
                       sigdescr_np(process->signal_number) ? sigdescr_np(process->signal_number) : "unknown");
    else if (result->end == PROCESS_CRASHED)
        (void)snprintf(text, size, "It ended with exit status %d.", process->exit_code);
    else if (result->end == PROCESS_OUT_OF_CPU)
        (void)snprintf(text, size, "It used more than %g s of CPU time.", limits->cpu_seconds);
    else if (result->end == PROCESS_OUT_OF_WALL_TIME)
        (void)snprintf(text, size,
                       "It took more than %g s. It may be waiting for input, or may not flush its output.",
                       limits->wall_seconds);
    else if (result->end == PROCESS_OUT_OF_MEMORY)
        (void)snprintf(text, size, "It needed more than %d MB of memory.", limits->memory_mb);
    else if (result->end == PROCESS_OUT_OF_OUTPUT)
        (void)snprintf(text, size, "It printed more than %d MB.", limits->output_mb);
    else if (result->end == PROCESS_OUT_OF_DISK)
        (void)snprintf(text, size, "It wrote more than %d MB or %d files.", limits->disk_mb,
                       SANDBOX_MAX_FILES);
    else if (result->end == PROCESS_STOPPED)
        (void)snprintf(text, size, "Paddock stopped it.");
}

static Buffer finished_log(Process *process) {
    trim_log(process, 0);
    const Buffer *raw = &process->log;
    Buffer log = {0};
    for (size_t i = 0; i < raw->length; i++) {
        if (i == LOG_HEAD_BYTES && process->log_skipped)
            buffer_format(&log, "\n[%zu bytes are left out]\n", process->log_skipped);
        if (raw->data[i]) buffer_char(&log, raw->data[i]);
    }
    return log;
}

ProcessResult process_finish(Process *process) {
    if (!process->has_ended) look(process);
    end_with(process, has_exited(process) ? PROCESS_CRASHED : PROCESS_SUCCEEDED);
    ProcessResult result = {process->end, .cpu_ms = 1e3 * process->usage.cpu_seconds,
                            .memory_mb = process->usage.peak_mb, .log = finished_log(process)};
    if (result.end == PROCESS_CRASHED && log_ends_with_memory_error(&result.log))
        result.end = PROCESS_OUT_OF_MEMORY;
    describe(process, &result);
    close_file(&process->child.input);
    close_file(&process->child.output);
    close_file(&process->child.errors);
    buffer_free(&process->input);
    buffer_free(&process->output);
    buffer_free(&process->log);
    free(process);
    return result;
}

bool sandbox_works(const Sandbox *sandbox, ValidationError *error) {
    enum { EMPTY_TAR_BYTES = 10240, MAX_WORDS = 64, SECONDS_TO_SEARCH_ALL_FILES = 60 };
    // Without this file, the processes that a program starts could not be measured.
    if (!sandbox->spare_user && access("/proc/thread-self/children", R_OK) != 0)
        return error_set(error, "Programs cannot be measured here: the kernel lacks CONFIG_PROC_CHILDREN.");
    const char *words[MAX_WORDS] = {"sh", "-c", sandbox->spare_user ? SPARE_USER_CHECK : "true", "sh"};
    const Buffer *hidden = &sandbox->arguments;
    for (size_t at = 0, count = 4; sandbox->spare_user && at < hidden->length;
         at += strlen(hidden->data + at) + 1) {
        if (count == MAX_WORDS - 1) return error_set(error, "There are too many paths to hide.");
        words[count++] = hidden->data + at;
    }
    Limits limits = limits_for(sandbox->spare_user ? SECONDS_TO_SEARCH_ALL_FILES : 5, 256);
    Program program = {words, sandbox, memfd_create("empty", MFD_CLOEXEC)};
    Process *process = program.archive >= 0 && ftruncate(program.archive, EMPTY_TAR_BYTES) == 0
                           ? process_start(&program, limits, (Stop){0})
                           : NULL;
    if (!process) error_set(error, "No program can be started: %s.", strerrordesc_np(errno));
    close_file(&program.archive);
    if (!process) return false;
    process_read_all(process);
    ProcessResult result = process_finish(process);
    Slice cause = slice_of(result.detail);
    if (result.log.length)
        lines_take(&(Lines){.rest = {result.log.data, result.log.data + result.log.length}}, &cause);
    if (result.end != PROCESS_SUCCEEDED)
        error_set(error, "Programs cannot be isolated here (%.*s). %sSee docs/isolation.md.",
                  (int)(slice_length(cause) < 300 ? slice_length(cause) : 300), cause.begin,
                  sandbox->spare_user ? "" : "That needs bubblewrap 0.7 or later, and user namespaces. ");
    buffer_free(&result.log);
    return result.end == PROCESS_SUCCEEDED;
}
