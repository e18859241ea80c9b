// What each collision filter and the vector code buy, found by turning it off. Neither may change an answer.
// Usage: PORTABLE=filters_bench-built-without-AVX2 filters_bench
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/bench/workload.h"

enum { ROADMAP = SET_COUNT, CURVES, WORK_COUNT, PROBLEMS = 21 };

typedef enum Variant { WHOLE, NO_FREE, NO_BLOCKED, NO_FILTER, NO_AVX2, VARIANT_COUNT } Variant;

static const Handicap handicaps[] = {[NO_FREE] = {.no_free_filter = true},
                                     [NO_BLOCKED] = {.no_blocked_filter = true},
                                     [NO_FILTER] = {true, true}};

typedef struct Job {
    int work, seed;
} Job;

static Run run_curves(uint64_t seed) {
    static Pose poses[CURVE_POSES];
    draw_curve_poses(poses, seed);
    uint64_t began = cpu_clock_ns();
    double length = sum_of_curve_lengths(poses);
    return (Run){true, ns_since(began) / 1e6, .length = length};
}

static Run run_job(Job job, Handicap handicap, Arena *arena) {
    if (job.work == CURVES) return run_curves((uint64_t)job.seed);
    Task task =
        task_generate(job.work == ROADMAP ? FIRETRUCK : (ProblemSet)job.work, (uint64_t)job.seed, arena);
    Run run = job.work == ROADMAP ? run_roadmap(&task, WILDFIRE_ROADMAP, handicap, arena)
                                  : run_plan(&task, handicap, arena);
    world_release(task.world);
    return run;
}

// The build without AVX2 is a second process, which reads jobs and writes runs on its standard input.
typedef struct Twin {
    pid_t process;
    int socket;
} Twin;

static void serve_as_twin(Arena *arena) {
    for (Job job; read(STDIN_FILENO, &job, sizeof job) == sizeof job;) {
        Run run = run_job(job, (Handicap){0}, arena);
        require(write(STDIN_FILENO, &run, sizeof run) == sizeof run, "cannot answer");
    }
}

static Twin twin_start(char *program) {
    require(program, "PORTABLE must name this program as built with -DKERNEL_PORTABLE_ONLY");
    int ends[2];
    require(socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) == 0, "cannot make a socket");
    Twin twin = {fork(), ends[0]};
    require(twin.process >= 0, "cannot fork");
    if (twin.process > 0) return close(ends[1]), twin;
    dup2(ends[1], STDIN_FILENO);
    execl(program, program, "--twin", NULL);
    _exit(EXIT_FAILURE);
}

static Run twin_run(Twin twin, Job job) {
    Run run = {0};
    require(write(twin.socket, &job, sizeof job) == sizeof job &&
                read(twin.socket, &run, sizeof run) == sizeof run,
            "the build without AVX2 did not answer");
    return run;
}

// The quicker of two, so that no variant pays for warming the processor's caches.
static Run run_variant(Job job, Variant variant, Twin twin, Arena *arena) {
    Run runs[2];
    for (int i = 0; i < 2; i++)
        runs[i] = variant == NO_AVX2 ? twin_run(twin, job) : run_job(job, handicaps[variant], arena);
    return runs[runs[1].ms < runs[0].ms];
}

static void measure(Job job, Twin twin, Figures columns[VARIANT_COUNT], Arena *arena) {
    if (!run_job(job, (Handicap){0}, arena).solved) return;
    Run whole = run_variant(job, WHOLE, twin, arena);
    figures_add(&columns[WHOLE], whole.ms);
    for (Variant variant = NO_FREE; variant < VARIANT_COUNT; variant++) {
        Run run = run_variant(job, variant, twin, arena);
        require(run.length == whole.length && run.edges == whole.edges, "an answer changed");
        figures_add(&columns[variant], run.ms / whole.ms);
    }
}

static void print_row(int work, Twin twin, Arena *arena) {
    Figures columns[VARIANT_COUNT] = {0};
    for (int seed = 1; seed <= PROBLEMS; seed++) measure((Job){work, seed}, twin, columns, arena);
    const char *name = work == CURVES    ? "20,000 Reeds-Shepp lengths"
                       : work == ROADMAP ? "The Wildfire roadmap"
                                         : set_names[work];
    printf("| %s | %.3g ms |", name, figures_median(&columns[WHOLE]));
    for (Variant variant = NO_FREE; variant < VARIANT_COUNT; variant++)
        printf(work == CURVES && variant != NO_AVX2 ? " |" : " %.2f× |", figures_median(&columns[variant]));
    putchar('\n');
}

int main(int argc, char **argv) {
    Arena arena = bench_arena();
    if (argc > 1 && strcmp(argv[1], "--twin") == 0) {
        serve_as_twin(&arena);
    } else {
        Twin twin = twin_start(getenv("PORTABLE"));
        puts("| Median time | With all | Without \"surely free\" | Without \"surely blocked\" | "
             "Without either | Without AVX2 |\n|---|--:|--:|--:|--:|--:|");
        for (int work = 0; work < WORK_COUNT; work++) print_row(work, twin, &arena);
        close(twin.socket);
        waitpid(twin.process, NULL, 0);
    }
    free(arena.memory);
    return EXIT_SUCCESS;
}
