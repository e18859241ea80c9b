#include "server/sandbox/system_calls.h"

#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

// clang-format off
static const int REFUSED[] = {
    // These hold memory that belongs to no process, so it would not be measured.
    SCMP_SYS(memfd_create), SCMP_SYS(memfd_secret), SCMP_SYS(shmget), SCMP_SYS(msgget), SCMP_SYS(semget),
    SCMP_SYS(mq_open),
    // In a new namespace it could mount a folder without a limit. A filter cannot read the flags of clone3,
    // and the C library then uses clone.
    SCMP_SYS(unshare), SCMP_SYS(setns), SCMP_SYS(clone3),
    // A new session gets a share of the processor of its own, whatever its priority.
    SCMP_SYS(setsid),
    // No planner needs these large parts of the kernel.
    SCMP_SYS(io_uring_setup), SCMP_SYS(bpf), SCMP_SYS(perf_event_open), SCMP_SYS(userfaultfd), SCMP_SYS(ptrace),
    SCMP_SYS(keyctl), SCMP_SYS(add_key), SCMP_SYS(request_key),
};
// clang-format on

static bool refuse_flags(scmp_filter_ctx filter, int call, unsigned argument, scmp_datum_t flags) {
    return seccomp_rule_add(filter, SCMP_ACT_ERRNO(EPERM), call, 1,
                            SCMP_CMP(argument, SCMP_CMP_MASKED_EQ, flags, flags)) == 0;
}

// Python's multiprocessing needs local sockets.
static bool refuse_network(scmp_filter_ctx filter, int call) {
    return seccomp_rule_add(filter, SCMP_ACT_ERRNO(EACCES), call, 1, SCMP_A0(SCMP_CMP_NE, AF_UNIX)) == 0;
}

int system_call_filter_create(bool refuses_network) {
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    if (!filter) return -1;
    bool is_made = refuse_flags(filter, SCMP_SYS(clone), 0, CLONE_NEWUSER);
    if (refuses_network)
        is_made = is_made && refuse_network(filter, SCMP_SYS(socket)) &&
                  refuse_network(filter, SCMP_SYS(socketpair));
    for (size_t i = 0; i < sizeof REFUSED / sizeof *REFUSED; i++)
        is_made = is_made && seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), REFUSED[i], 0) == 0;
    int file = is_made ? memfd_create("filter", MFD_CLOEXEC) : -1;
    if (file >= 0 && seccomp_export_bpf(filter, file) != 0) {
        close(file);
        file = -1;
    }
    seccomp_release(filter);
    return file;
}

bool system_call_filter_load(int file) {
    struct sock_filter steps[BPF_MAXINSNS];
    ssize_t length = pread(file, steps, sizeof steps, 0);
    struct sock_fprog filter = {(unsigned short)((size_t)length / sizeof *steps), steps};
    return length > 0 && prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
           prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0;
}
