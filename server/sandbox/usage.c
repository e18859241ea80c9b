#include "server/sandbox/usage.h"

#include <dirent.h>
#include <fcntl.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { TEXT_BYTES = 4096 };

// One look at the tree of processes.
typedef struct Look {
    ProcessTime found[USAGE_MAX_PROCESSES];
    int count;
    double children_seconds; // of ended processes whose parents have waited for them
    double total_mb, largest_peak_mb;
    bool is_runnable;
} Look;

// The text is empty if the thread has ended.
static void read_proc(pid_t pid, long thread, const char *name, char text[TEXT_BYTES]) {
    (void)snprintf(text, TEXT_BYTES, "/proc/%d/task/%ld/%s", pid, thread, name);
    int file = open(text, O_RDONLY | O_CLOEXEC);
    ssize_t length = file >= 0 ? read(file, text, TEXT_BYTES - 1) : 0;
    text[length > 0 ? length : 0] = '\0';
    if (file >= 0) close(file);
}

// Fields are numbered as in proc(5). The second is the program's name, which may hold spaces and brackets.
static const char *stat_field(const char *text, int number) {
    const char *at = strrchr(text, ')');
    for (int field = 2; at && field < number; field++) at = strchr(at + 1, ' ');
    return at ? at + 1 : "0";
}

static double status_mb(const char *text, const char *key) {
    const char *at = strstr(text, key);
    return at ? strtod(at + strlen(key), NULL) / 1024 : 0;
}

static double own_seconds(pid_t pid) {
    clockid_t clock;
    struct timespec time;
    if (clock_getcpuclockid(pid, &clock) != 0 || clock_gettime(clock, &time) != 0) return 0;
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static void add_children(Look *look, const char *list) {
    char *end;
    for (long child; (child = strtol(list, &end, 10)) > 0 && look->count < USAGE_MAX_PROCESSES; list = end) {
        bool is_new = true; // a process whose parent has just ended may be listed twice
        for (int i = 0; i < look->count; i++) is_new &= look->found[i].pid != child;
        if (is_new) look->found[look->count++] = (ProcessTime){.pid = (pid_t)child};
    }
}

// The first thread may end before the others, and it then shows no memory. So every thread is asked.
static void look_at(Look *look, ProcessTime *process, bool adds_children) {
    char text[TEXT_BYTES];
    (void)snprintf(text, sizeof text, "/proc/%d/task", process->pid);
    DIR *threads = opendir(text);
    if (!threads) return;
    process->seconds = own_seconds(process->pid);
    double ticks = 0, mb = 0;
    for (const struct dirent *entry; (entry = readdir(threads));) {
        long thread = strtol(entry->d_name, NULL, 10);
        if (thread <= 0) continue;
        read_proc(process->pid, thread, "stat", text);
        look->is_runnable |= strchr("RD", *stat_field(text, 3)) != NULL;
        ticks = fmax(ticks, strtod(stat_field(text, 16), NULL) + strtod(stat_field(text, 17), NULL));
        if (mb == 0) {
            read_proc(process->pid, thread, "status", text);
            mb = status_mb(text, "\nVmRSS:") + status_mb(text, "\nVmSwap:");
            look->largest_peak_mb = fmax(look->largest_peak_mb, status_mb(text, "\nVmHWM:"));
        }
        if (!adds_children) continue;
        read_proc(process->pid, thread, "children", text);
        add_children(look, text);
    }
    closedir(threads);
    look->children_seconds += ticks / (double)sysconf(_SC_CLK_TCK);
    look->total_mb += mb;
}

// The owner of a process's folder would not do, because a process can make that root.
int usage_find_processes(uid_t user, ProcessTime found[USAGE_MAX_PROCESSES]) {
    static const char key[] = "\nUid:";
    DIR *processes = opendir("/proc");
    if (!processes) return -1;
    int count = 0;
    for (const struct dirent *entry; count < USAGE_MAX_PROCESSES && (entry = readdir(processes));) {
        pid_t pid = (pid_t)strtol(entry->d_name, NULL, 10);
        if (pid <= 0) continue;
        char text[TEXT_BYTES];
        read_proc(pid, pid, "status", text);
        const char *at = strstr(text, key);
        if (at && strtoul(at + strlen(key), NULL, 10) == user) found[count++] = (ProcessTime){.pid = pid};
    }
    closedir(processes);
    return count;
}

void usage_update(Usage *usage, pid_t root, uid_t user) {
    // Parents come before their children, so a child that ends meanwhile is never counted twice.
    Look look = {.found = {{.pid = root}}, .count = 1};
    if (user) look.count = usage_find_processes(user, look.found);
    if (look.count < 0) return;
    double alive_seconds = 0;
    for (int i = 0; i < look.count; i++) {
        look_at(&look, &look.found[i], !user);
        alive_seconds += look.found[i].seconds;
    }
    // A parent need not wait for its children, and their time is then in no total of the kernel's.
    for (int i = 0; i < usage->alive_count; i++) {
        bool is_alive = false;
        for (int k = 0; k < look.count; k++) is_alive |= look.found[k].pid == usage->alive[i].pid;
        if (is_alive) continue;
        if (own_seconds(usage->alive[i].pid) == 0) usage->ended_seconds += usage->alive[i].seconds;
    }
    memcpy(usage->alive, look.found, (size_t)look.count * sizeof *look.found);
    usage->alive_count = look.count;
    usage->cpu_seconds =
        fmax(usage->cpu_seconds, alive_seconds + fmax(look.children_seconds, usage->ended_seconds));
    usage->peak_mb = fmax(usage->peak_mb, fmax(look.total_mb, look.largest_peak_mb));
    usage->is_runnable = look.is_runnable;
}
