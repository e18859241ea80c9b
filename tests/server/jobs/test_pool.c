#include <sys/mman.h>
#include <unistd.h>

#include "server/jobs/pool.h"
#include "server/jobs/scratch.h"
#include "tests/support/suite.h"

typedef struct Task {
    Job job;
    atomic_int runs;
    int dones, repeats, place;
    bool arena_was_right;
} Task;

enum { ARENA_BYTES = 1 << 20 };

static uv_loop_t loop;
static Pool *pool;
static atomic_int places;

static void run_briefly(void *context, Arena *arena, Stop stop) {
    (void)stop;
    Task *task = context;
    task->arena_was_right =
        arena->used == 0 && arena_alloc_zeroed(arena, 1, 1000) && !arena_alloc(arena, 1, ARENA_BYTES);
    task->place = places++;
    task->runs++;
}

static void run_until_stopped(void *context, Arena *arena, Stop stop) {
    run_briefly(context, arena, stop);
    while (!stop_requested(stop)) uv_sleep(1);
}

static void spin_and_sleep(void *context, Arena *arena, Stop stop) {
    (void)context, (void)arena, (void)stop;
    for (double start = pool_thread_cpu_ms(); pool_thread_cpu_ms() < start + 5;) continue;
    uv_sleep(200);
}

static void finish(void *context) {
    Task *task = context;
    if (task->dones++ < task->repeats) pool_submit(pool, &task->job);
}

static bool submit(Task *task, JobLane lane, void (*run)(void *, Arena *, Stop)) {
    task->job = (Job){.run = run, .done = finish, .context = task, .lane = lane, .owner = task->job.owner};
    return pool_submit(pool, &task->job);
}

static void occupy(Task *task, JobLane lane) {
    ck_assert(submit(task, lane, run_until_stopped));
    while (task->runs == 0) uv_sleep(1);
}

static void await(const Task *task) {
    while (task->dones <= task->repeats) uv_run(&loop, UV_RUN_ONCE);
}

static void start(unsigned workers, unsigned queue_limit) {
    ck_assert_int_eq(uv_loop_init(&loop), 0);
    pool = pool_open(&loop, (PoolOptions){workers, queue_limit, .arena_bytes = ARENA_BYTES});
    ck_assert_ptr_nonnull(pool);
}

static void stop(void) {
    pool_close(pool);
    uv_run(&loop, UV_RUN_DEFAULT);
    ck_assert_int_eq(uv_loop_close(&loop), 0);
}

START_TEST(every_job_comes_back_once_however_it_is_cancelled) {
    enum { COUNT = 300, REPEATS = 20 };
    static Task tasks[COUNT];
    start((unsigned)_i, 0);
    for (int i = 0; i < COUNT; i++) {
        tasks[i].repeats = REPEATS;
        ck_assert(submit(&tasks[i], (JobLane)(i % JOB_LANE_COUNT), run_briefly));
        if (i % 3 == 0) pool_cancel(pool, &tasks[i].job);
    }
    for (int i = 0; i < COUNT; i++) await(&tasks[i]);
    stop();
    for (int i = 0; i < COUNT; i++) {
        ck_assert_int_eq(tasks[i].dones, REPEATS + 1);
        ck_assert(tasks[i].runs == REPEATS + 1 || (i % 3 == 0 && tasks[i].runs == REPEATS));
        ck_assert(tasks[i].arena_was_right && !tasks[i].job.cancelled);
    }
}

START_TEST(a_lane_keeps_its_order_and_its_bound) {
    Task blocker = {0}, first = {0}, cancelled = {0}, last = {0};
    start(1, 2);
    occupy(&blocker, JOB_LANE_REQUEST);
    ck_assert(submit(&first, JOB_LANE_REQUEST, run_briefly));
    ck_assert(submit(&cancelled, JOB_LANE_REQUEST, run_briefly));
    ck_assert(!submit(&last, JOB_LANE_REQUEST, run_briefly));

    pool_cancel(pool, &cancelled.job);
    ck_assert_int_eq(cancelled.dones, 0);
    ck_assert(submit(&last, JOB_LANE_REQUEST, run_briefly));
    await(&cancelled);
    ck_assert(cancelled.job.cancelled && cancelled.runs == 0 && first.runs == 0);

    pool_cancel(pool, &blocker.job);
    await(&last);
    ck_assert(blocker.job.cancelled && blocker.dones == 1);
    ck_assert(first.place == 1 && last.place == 2);
    stop();
}

START_TEST(owners_take_turns) {
    Task blocker = {0}, tasks[6] = {0};
    static const int owners[] = {1, 1, 1, 2, 2, 3}, expected[] = {1, 4, 6, 2, 5, 3};
    start(1, 0);
    occupy(&blocker, JOB_LANE_REQUEST);
    for (int i = 0; i < 6; i++) {
        tasks[i].job.owner = (uint64_t)owners[i];
        ck_assert(submit(&tasks[i], JOB_LANE_REQUEST, run_briefly));
    }
    pool_cancel(pool, &blocker.job);
    for (int i = 0; i < 6; i++) await(&tasks[i]);
    for (int i = 0; i < 6; i++) ck_assert_int_eq(tasks[i].place, expected[i]);
    stop();
}

START_TEST(one_owner_never_holds_every_worker) {
    Task flood[4] = {0}, other = {.job.owner = 2, .repeats = 10};
    start((unsigned)_i, 0);
    for (int i = 0; i < _i; i++) flood[i].job.owner = 1;
    for (int i = 0; i < _i - 1; i++) occupy(&flood[i], JOB_LANE_REQUEST);
    ck_assert(submit(&flood[_i - 1], JOB_LANE_REQUEST, run_until_stopped));
    ck_assert(submit(&other, JOB_LANE_REQUEST, run_briefly));
    await(&other);
    ck_assert_int_eq(flood[_i - 1].runs, 0);
    stop();
}

START_TEST(neither_lane_starves_the_other) {
    JobLane busy = (JobLane)_i, other = (JobLane)(1 - _i);
    Task blockers[3] = {0}, task = {.repeats = 10};
    start(2, 0);
    occupy(&blockers[0], busy);
    occupy(&blockers[1], busy);
    ck_assert(submit(&blockers[2], busy, run_until_stopped));
    ck_assert(submit(&task, other, run_briefly));
    await(&task);
    ck_assert_int_eq(blockers[2].runs, 0);
    stop();
}

START_TEST(matches_are_never_refused_and_closing_returns_them_all) {
    Task tasks[50] = {0};
    start(1, 1);
    occupy(&tasks[0], JOB_LANE_MATCH);
    for (int i = 1; i < 50; i++) {
        tasks[i].repeats = 1;
        ck_assert(submit(&tasks[i], JOB_LANE_MATCH, run_until_stopped));
    }
    Buffer metrics = {0};
    pool_write_metrics(pool, &metrics);
    buffer_char(&metrics, '\0');
    ck_assert_ptr_nonnull(strstr(metrics.data, "\npaddock_pool_queued_jobs{lane=\"match\"} 49\n"));
    buffer_free(&metrics);
    stop();
    for (int i = 0; i < 50; i++) ck_assert(tasks[i].dones == 1 && tasks[i].job.cancelled);
}

START_TEST(a_job_is_charged_its_cpu_time_and_not_its_sleep) {
    Task task = {0};
    start(1, 0);
    ck_assert(submit(&task, JOB_LANE_REQUEST, spin_and_sleep));
    await(&task);
    ck_assert(task.job.cpu_ms >= 5 && task.job.cpu_ms < 200);
    stop();
}

START_TEST(an_arena_that_the_system_refuses_is_an_error) {
    ck_assert_int_eq(uv_loop_init(&loop), 0);
    ck_assert_ptr_null(pool_open(&loop, (PoolOptions){.arena_bytes = (size_t)1 << 62}));
    uv_run(&loop, UV_RUN_DEFAULT);
    ck_assert_int_eq(uv_loop_close(&loop), 0);
}

static bool is_resident(unsigned char *page) {
    unsigned char state;
    ck_assert_int_eq(mincore(page, 1, &state), 0);
    return state & 1;
}

START_TEST(a_large_job_gives_its_pages_back) {
    enum { LARGE = 100 << 20 };
    Arena arena = scratch_open(1 << 30);
    unsigned char *block = arena_alloc(&arena, LARGE + 1, 1);
    ck_assert(!is_resident(block + LARGE));
    block[0] = block[LARGE] = 1;
    ck_assert(is_resident(block + LARGE));
    scratch_reset(&arena);
    ck_assert(is_resident(block) && !is_resident(block + LARGE));
    scratch_close(&arena);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, every_job_comes_back_once_however_it_is_cancelled, 1, 5);
    tcase_add_test(tests, a_lane_keeps_its_order_and_its_bound);
    tcase_add_test(tests, owners_take_turns);
    tcase_add_loop_test(tests, one_owner_never_holds_every_worker, 2, 5);
    tcase_add_loop_test(tests, neither_lane_starves_the_other, 0, JOB_LANE_COUNT);
    tcase_add_test(tests, matches_are_never_refused_and_closing_returns_them_all);
    tcase_add_test(tests, a_job_is_charged_its_cpu_time_and_not_its_sleep);
    tcase_add_test(tests, an_arena_that_the_system_refuses_is_an_error);
    tcase_add_test(tests, a_large_job_gives_its_pages_back);
}
