#include "server/jobs/pool.h"

#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

#include "server/jobs/schedule.h"
#include "server/jobs/scratch.h"
#include "server/support/metrics.h"
#include "server/support/wakeup.h"

enum { DEFAULT_QUEUE_LIMIT = 1024, DEFAULT_ARENA_BYTES = 1 << 30 };

// A higher value would give the workers too little CPU when other programs keep every core busy.
enum { DEFAULT_NICENESS = 10 };

typedef struct LaneCounters {
    uint64_t completed, cancelled, refused;
    double cpu_ms;
} LaneCounters;

typedef struct Worker {
    Pool *pool;
    uv_thread_t thread;
    Arena arena;
} Worker;

struct Pool {
    PoolOptions options;
    Wakeup returns;
    atomic_bool closing;

    uv_mutex_t lock; // guards what follows, up to `finished`
    uv_cond_t work_arrived;
    Schedule schedule;
    LaneCounters counters[JOB_LANE_COUNT];
    JobQueue finished;

    unsigned thread_count;
    Worker threads[];
};

// Call with the lock held. After unlocking, the caller must wake the loop.
static void mark_finished(Pool *pool, Job *job) {
    LaneCounters *counters = &pool->counters[job->lane];
    if (pool->closing) job->cancelled = true;
    *(job->cancelled ? &counters->cancelled : &counters->completed) += 1;
    counters->cpu_ms += job->cpu_ms;
    job_queue_append(&pool->finished, job);
}

double pool_thread_cpu_ms(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

typedef struct Running {
    const Pool *pool;
    const Job *job;
} Running;

static bool should_stop(void *context) {
    const Running *running = context;
    return running->job->cancelled || running->pool->closing;
}

static void run_job(Worker *worker, Job *job) {
    double start_ms = pool_thread_cpu_ms();
    job->run(job->context, &worker->arena, (Stop){should_stop, &(Running){worker->pool, job}});
    job->cpu_ms = pool_thread_cpu_ms() - start_ms;
    scratch_reset(&worker->arena);
}

// With the lock held. NULL when no job may start.
static Job *take_job(Pool *pool) {
    Job *job = pool->closing ? NULL : schedule_next(&pool->schedule);
    if (!job) return NULL;
    schedule_start(&pool->schedule, job);
    if (schedule_next(&pool->schedule)) uv_cond_signal(&pool->work_arrived);
    return job;
}

// NULL when the pool closes.
static Job *wait_for_job(Pool *pool) {
    uv_mutex_lock(&pool->lock);
    Job *job;
    while (!(job = take_job(pool)) && !pool->closing) uv_cond_wait(&pool->work_arrived, &pool->lock);
    uv_mutex_unlock(&pool->lock);
    return job;
}

// Takes the next job before waking the loop. Otherwise the loop would see a free worker and wake the spare
// thread, which would then take the loop's core for a whole time slice.
static Job *finish_and_take_next(Pool *pool, Job *finished) {
    uv_mutex_lock(&pool->lock);
    schedule_end(&pool->schedule, finished);
    mark_finished(pool, finished);
    Job *next = take_job(pool);
    uv_mutex_unlock(&pool->lock);
    wakeup_send(&pool->returns);
    return next;
}

static void work(void *context) {
    Worker *worker = context;
    // On Linux this affects only the calling thread. The loop then gets a core at once, however busy the
    // workers are.
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + worker->pool->options.niceness);
    for (Job *job = NULL; job || (job = wait_for_job(worker->pool));) {
        run_job(worker, job);
        job = finish_and_take_next(worker->pool, job);
    }
}

static void call_done(void *context) {
    Pool *pool = context;
    uv_mutex_lock(&pool->lock);
    Job *job = pool->finished.first;
    pool->finished = (JobQueue){0};
    uv_mutex_unlock(&pool->lock);
    for (Job *next; job; job = next) {
        next = job->next;
        job->done(job->context);
    }
}

static bool start_thread(Pool *pool) {
    Worker *worker = &pool->threads[pool->thread_count];
    *worker = (Worker){.pool = pool, .arena = scratch_open(pool->options.arena_bytes)};
    if (!worker->arena.memory) return false;
    if (uv_thread_create(&worker->thread, work, worker) != 0) {
        scratch_close(&worker->arena);
        return false;
    }
    pool->thread_count++;
    return true;
}

Pool *pool_open(uv_loop_t *loop, PoolOptions options) {
    if (!options.workers) options.workers = uv_available_parallelism();
    if (!options.queue_limit) options.queue_limit = DEFAULT_QUEUE_LIMIT;
    if (!options.arena_bytes) options.arena_bytes = DEFAULT_ARENA_BYTES;
    if (!options.niceness) options.niceness = DEFAULT_NICENESS;
    // When one lane holds every worker, each other lane still finds a thread.
    unsigned threads = options.workers + (options.has_one_lane ? 0 : JOB_LANE_COUNT - 1);
    Pool *pool = calloc(1, sizeof *pool + threads * sizeof(Worker));
    if (!pool || uv_mutex_init(&pool->lock) != 0 || uv_cond_init(&pool->work_arrived) != 0 ||
        !wakeup_open(&pool->returns, loop, call_done, pool)) {
        free(pool);
        return NULL;
    }
    pool->options = options;
    pool->schedule.workers = options.workers;
    while (pool->thread_count < threads && start_thread(pool)) continue;
    if (pool->thread_count == threads) return pool;
    pool_close(pool);
    return NULL;
}

bool pool_submit(Pool *pool, Job *job) {
    if (pool->closing) return false;
    job->cancelled = false;
    job->cpu_ms = 0;
    const Lane *lane = &pool->schedule.lanes[job->lane];
    uv_mutex_lock(&pool->lock);
    bool accepted = job->lane == JOB_LANE_MATCH || lane->waiting.length < pool->options.queue_limit;
    if (accepted)
        schedule_add(&pool->schedule, job);
    else
        pool->counters[job->lane].refused++;
    bool can_start = schedule_next(&pool->schedule) != NULL;
    uv_mutex_unlock(&pool->lock);
    if (can_start) uv_cond_signal(&pool->work_arrived);
    return accepted;
}

void pool_cancel(Pool *pool, Job *job) {
    job->cancelled = true;
    uv_mutex_lock(&pool->lock);
    if (schedule_withdraw(&pool->schedule, job)) mark_finished(pool, job);
    uv_mutex_unlock(&pool->lock);
    wakeup_send(&pool->returns);
}

unsigned pool_workers(const Pool *pool) {
    return pool->options.workers;
}

PoolLoad pool_load(Pool *pool) {
    PoolLoad load = {0};
    uv_mutex_lock(&pool->lock);
    for (const Lane *lane = pool->schedule.lanes; lane < pool->schedule.lanes + JOB_LANE_COUNT; lane++)
        load = (PoolLoad){load.queued + lane->waiting.length, load.running + lane->running.length};
    uv_mutex_unlock(&pool->lock);
    return load;
}

static void write_lanes(Buffer *out, const char *name, const char *type, const char *help, double match,
                        double request) {
    metrics_family(out, name, type, help);
    metrics_sample(out, name, "lane=\"match\"", match);
    metrics_sample(out, name, "lane=\"request\"", request);
}

void pool_write_metrics(Pool *pool, Buffer *out) {
    uv_mutex_lock(&pool->lock);
    Lane matches = pool->schedule.lanes[JOB_LANE_MATCH], requests = pool->schedule.lanes[JOB_LANE_REQUEST];
    LaneCounters match = pool->counters[JOB_LANE_MATCH], request = pool->counters[JOB_LANE_REQUEST];
    uv_mutex_unlock(&pool->lock);
    metrics_single(out, "paddock_pool_workers", "gauge", "Workers.", pool->options.workers);
    write_lanes(out, "paddock_pool_queued_jobs", "gauge", "Jobs that wait for a worker.",
                matches.waiting.length, requests.waiting.length);
    write_lanes(out, "paddock_pool_running_jobs", "gauge", "Jobs on a worker.", matches.running.length,
                requests.running.length);
    write_lanes(out, "paddock_pool_completed_jobs_total", "counter", "Jobs that ran to their end.",
                (double)match.completed, (double)request.completed);
    write_lanes(out, "paddock_pool_cancelled_jobs_total", "counter", "Jobs that were cancelled.",
                (double)match.cancelled, (double)request.cancelled);
    write_lanes(out, "paddock_pool_refused_jobs_total", "counter", "Jobs that found the queue full.",
                (double)match.refused, (double)request.refused);
    write_lanes(out, "paddock_pool_cpu_seconds_total", "counter", "CPU time in jobs.", match.cpu_ms / 1e3,
                request.cpu_ms / 1e3);
}

static void free_pool(void *context) {
    Pool *pool = context;
    uv_cond_destroy(&pool->work_arrived);
    uv_mutex_destroy(&pool->lock);
    free(pool);
}

void pool_close(Pool *pool) {
    uv_mutex_lock(&pool->lock);
    pool->closing = true;
    uv_cond_broadcast(&pool->work_arrived);
    uv_mutex_unlock(&pool->lock);
    for (unsigned i = 0; i < pool->thread_count; i++) {
        uv_thread_join(&pool->threads[i].thread);
        scratch_close(&pool->threads[i].arena);
    }
    for (Lane *lane = pool->schedule.lanes; lane < pool->schedule.lanes + JOB_LANE_COUNT; lane++)
        while (lane->waiting.first) pool_cancel(pool, lane->waiting.first);
    call_done(pool);
    wakeup_close(&pool->returns, free_pool);
}
