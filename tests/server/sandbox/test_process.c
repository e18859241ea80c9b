// Real programs in the real sandbox. Those that look for files or ports look only for this test's own.
#include "tests/support/suite.h"

#include <arpa/inet.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "server/sandbox/build.h"

typedef struct Run {
    ProcessResult result;
    char output[256]; // its last line
    char log[LOG_HEAD_BYTES + LOG_TAIL_BYTES + 64];
} Run;

static const Limits SMALL = {1, 1.5, .memory_mb = 100, .processes = 12, .disk_mb = 4, .output_mb = 2};

static void keep_result(Run *run, ProcessResult result) {
    run->result = result;
    (void)snprintf(run->log, sizeof run->log, "%.*s", (int)result.log.length,
                   result.log.data ? result.log.data : "");
}

static Run run_program(const Program *program, Limits limits) {
    Run run = {0};
    Process *process = process_start(program, limits, (Stop){0});
    ck_assert_ptr_nonnull(process);
    process_send(process, "21\n", 3);
    process_end_input(process);
    for (Slice line; process_read_line(process, &line);)
        (void)snprintf(run.output, sizeof run.output, "%.*s", SLICE_ARGS(line));
    keep_result(&run, process_finish(process));
    buffer_free(&run.result.log);
    ck_assert_msg(waitpid(-1, NULL, WNOHANG) < 0, "a process is left");
    return run;
}

// `files` has a name and a text for each, and ends with NULL.
static Run run_files(const char *const *files, Limits limits, SandboxOptions options) {
    ValidationError error = {0};
    SourceFiles sources = {0};
    Sandbox sandbox;
    Recipe recipe;
    BuiltProgram built;
    for (; *files; files += 2) ck_assert(source_files_add(&sources, files[0], slice_of(files[1]), &error));
    ck_assert_msg(sandbox_open(&sandbox, options, &error) && recipe_choose(&sources, &recipe, &error), "%s",
                  error.detail);
    Run run = {0};
    if (program_build(&sources, &recipe, &sandbox, (Stop){0}, &built)) {
        run = run_program(&built.program, limits);
    } else {
        keep_result(&run, built.build);
    }
    built_program_free(&built);
    sandbox_close(&sandbox);
    source_files_free(&sources);
    return run;
}

#define FILES(...) ((const char *const[]){__VA_ARGS__, NULL})

static Run run_python(const char *text) {
    return run_files(FILES("mine.py", text), SMALL, (SandboxOptions){0});
}

START_TEST(the_sandbox_works_and_says_so_if_it_does_not) {
    Sandbox sandbox;
    ValidationError error = {0};
    ck_assert(sandbox_open(&sandbox, (SandboxOptions){0}, &error));
    ck_assert_msg(sandbox_works(&sandbox, &error), "%s", error.detail);
    setenv("PATH", "/nowhere", 1);
    ck_assert(!sandbox_works(&sandbox, &error));
    ck_assert_ptr_nonnull(strstr(error.detail, "Cannot run bwrap"));
    sandbox_close(&sandbox);
}

START_TEST(each_language_is_built_and_answers) {
    const char *const *programs[] = {
        FILES("planner.py", "import twice\nopen('notes', 'w')\nprint(twice.of(int(input())))", "twice.py",
              "of = lambda n: 2 * n"),
        FILES("a b.c",
              ("#include <stdio.h>\nint twice(int);\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\", "
               "twice(n)); }"),
              "src/twice.c", "int twice(int n) { return 2 * n; }"),
        FILES("main.cpp",
              ("#include <cstdio>\nextern \"C\" int two();\nint main() { int *n = new int; scanf(\"%d\", n); "
               "printf(\"%d\", two() * *n); }"),
              "two.c", "int two(void) { int new = 2; return new; }"),
        FILES("run", "\xEF\xBB\xBF#!/bin/sh\r\nread n\r\necho $((n * $(cat made))) >/dev/stdout\r\n", "build",
              "echo 2 > made\r\n"),
        FILES("p.c", "int main() { __builtin_printf(\"%d\", N); }", "Makefile",
              "planner: p.c\n\tgcc -DN=42 p.c -o planner\n"),
    };
    Run run = run_files(programs[_i], SMALL, (SandboxOptions){0});
    ck_assert_msg(run.result.end == PROCESS_SUCCEEDED, "%s %.500s", run.result.detail, run.log);
    ck_assert_str_eq(run.output, "42");
}

START_TEST(a_failed_build_gives_the_compilers_message) {
    Run run = run_files(FILES("p.c", "int main() { return missing; }"), SMALL, (SandboxOptions){0});
    ck_assert_int_eq(run.result.end, PROCESS_CRASHED);
    ck_assert_ptr_nonnull(strstr(run.log, "p.c:1:"));
}

static const struct {
    const char *text;
    ProcessEnd end;
    const char *words; // of the detail
} MISTAKES[] = {
    {"while True: pass", PROCESS_OUT_OF_CPU, "1 s of CPU"},
    {"import time\ntime.sleep(99)", PROCESS_OUT_OF_WALL_TIME, "1.5 s"},
    {"raise ValueError", PROCESS_CRASHED, "exit status 1"},
    {"import os\nos.abort()", PROCESS_CRASHED, "Aborted"},
    {"while True: print('x' * 9999, end='')", PROCESS_OUT_OF_OUTPUT, "2 MB"},
    {"import sys\nwhile True: print('x' * 9999, file=sys.stderr)", PROCESS_OUT_OF_OUTPUT, "2 MB"},
    {"a = []\nwhile True: a.append(b'x' * 10**6)", PROCESS_OUT_OF_MEMORY, "100 MB"},
    {"bytearray(10**11)", PROCESS_OUT_OF_MEMORY, "100 MB"},
    {"import os, time\nos.fork(); os.fork()\na = b'x' * 40_000_000\ntime.sleep(9)", PROCESS_OUT_OF_MEMORY,
     "100 MB"},
    {"import os, time\nos.system('cat /dev/zero > big')\ntime.sleep(9)", PROCESS_OUT_OF_DISK, "4 MB"},
    {"import time\nfor i in range(21000): open(str(i), 'w')\ntime.sleep(9)", PROCESS_OUT_OF_DISK, "files"},
    // Children that nobody waits for, each within the limit.
    {"import os, signal, time\nsignal.signal(signal.SIGCHLD, signal.SIG_IGN)\nfor i in range(9):\n"
     "  if os.fork() == 0:\n    while time.process_time() < 0.3: pass\n    os._exit(0)\n"
     "  try: os.wait()\n  except OSError: pass",
     PROCESS_OUT_OF_CPU, "1 s of CPU"},
};

START_TEST(each_mistake_has_its_status) {
    Run run = run_python(MISTAKES[_i].text);
    ck_assert_msg(run.result.end == MISTAKES[_i].end && strstr(run.result.detail, MISTAKES[_i].words),
                  "%s %.500s", run.result.detail, run.log);
}

START_TEST(it_has_only_so_many_processes) {
    Run run = run_python("import os, time\nfor count in range(1, 40):\n  try:\n    if os.fork() == 0: "
                         "os.execvp('sleep', ['sleep', '99'])\n"
                         "  except OSError: break\n  time.sleep(0.01)\nprint(count)");
    ck_assert_msg(run.result.end == PROCESS_SUCCEEDED, "%s", run.result.detail);
    ck_assert_str_eq(run.output, "12");
}

START_TEST(time_and_memory_agree_with_its_own_count) {
    Run run = run_python("import time\na = b'x' * (50 << 20)\nwhile time.process_time() < 0.3: pass");
    ck_assert_double_eq_tol(run.result.cpu_ms, 370, 70);
    ck_assert_double_eq_tol(run.result.memory_mb, 60, 10);
}

START_TEST(it_reaches_no_file_port_or_variable_of_ours) {
    char folder[] = "/var/tmp/paddock-XXXXXX", secret[64], text[80];
    ck_assert(mkdtemp(folder) && chmod(folder, 0755) == 0);
    (void)snprintf(secret, sizeof secret, "%s/data", folder);
    ck_assert_int_eq(mkdir(secret, 0755), 0);
    (void)snprintf(text, sizeof text, "%s/token", secret);
    ck_assert_int_eq(mkdir(text, 0755), 0);
    setenv("PADDOCK_TOKEN", "secret", 1);
    int listener = socket(AF_INET, SOCK_STREAM, 0);
    struct sockaddr_in address = {AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    ck_assert(bind(listener, (struct sockaddr *)&address, size) == 0 && listen(listener, 1) == 0 &&
              getsockname(listener, (struct sockaddr *)&address, &size) == 0);

    char program[1024];
    (void)snprintf(
        program, sizeof program,
        "import os, socket, subprocess\nprint(*map(int, [os.path.exists('%s'), os.path.exists('%s'), "
        "socket.socket().connect_ex(('127.0.0.1', %d)) == 0, os.getuid() == 0, os.access('/', os.W_OK), "
        "'secret' in subprocess.getoutput('cat /proc/*/environ')]))",
        folder, text, ntohs(address.sin_port));
    Run plain = run_python(program),
        shown = run_files(FILES("p.py", program), SMALL, (SandboxOptions){.shown = folder}),
        hidden =
            run_files(FILES("p.py", program), SMALL, (SandboxOptions){.shown = folder, .hidden = secret});
    Run free = run_program(&(Program){.command = FILES("/usr/bin/python3", "-c", program)}, SMALL);
    ck_assert(rmdir(text) == 0 && rmdir(secret) == 0 && rmdir(folder) == 0 && close(listener) == 0);
    ck_assert_str_eq(plain.output, "0 0 0 0 0 0");
    ck_assert_str_eq(shown.output, "1 1 0 0 0 0");
    ck_assert_str_eq(hidden.output, "1 0 0 0 0 0");
    ck_assert_msg(strncmp(free.output, "1 1 1", 5) == 0, "without the sandbox: %s", free.output);
}

START_TEST(the_log_keeps_its_start_and_its_end) {
    Run run = run_python("import sys\nfor i in range(50000): sys.stderr.write(f'line {i}\\0\\n')");
    ck_assert(strstr(run.log, "line 0\n") == run.log && strstr(run.log, "bytes are left out") &&
              strstr(run.log, "line 49999\n"));
}

START_TEST(it_answers_each_line_and_need_not_read) {
    Process *process = process_start(
        &(Program){.command = FILES("sh", "-c", "read a; echo $a; read b; echo $b; exec sleep 99")}, SMALL,
        (Stop){0});
    static char much[1 << 20];
    Slice line;
    process_send(process, "one\n", 4);
    ck_assert(process_read_line(process, &line) && slice_equals_nocase(line, "one"));
    process_send(process, "two\n", 4);
    process_send(process, much, sizeof much);
    ck_assert(process_read_line(process, &line) && slice_equals_nocase(line, "two"));
    ProcessResult result = process_finish(process);
    ck_assert_int_eq(result.end, PROCESS_SUCCEEDED);
    buffer_free(&result.log);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_sandbox_works_and_says_so_if_it_does_not);
    tcase_add_loop_test(tests, each_language_is_built_and_answers, 0, 5);
    tcase_add_test(tests, a_failed_build_gives_the_compilers_message);
    tcase_add_loop_test(tests, each_mistake_has_its_status, 0, sizeof MISTAKES / sizeof *MISTAKES);
    tcase_add_test(tests, it_has_only_so_many_processes);
    tcase_add_test(tests, time_and_memory_agree_with_its_own_count);
    tcase_add_test(tests, it_reaches_no_file_port_or_variable_of_ours);
    tcase_add_test(tests, the_log_keeps_its_start_and_its_end);
    tcase_add_test(tests, it_answers_each_line_and_need_not_read);
}
