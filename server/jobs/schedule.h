// Which job runs next: lanes share the workers, and owners take turns. It knows nothing of threads.
#pragma once

#include "server/jobs/job.h"

typedef struct JobQueue {
    Job *first, *last;
    unsigned length;
} JobQueue;

typedef struct Lane {
    JobQueue waiting, running;
    uint64_t round; // of the job that started last
} Lane;

typedef struct Schedule {
    unsigned workers;
    Lane lanes[JOB_LANE_COUNT];
} Schedule;

void job_queue_append(JobQueue *queue, Job *job);

void schedule_add(Schedule *schedule, Job *job);

// False when the job is not waiting.
bool schedule_withdraw(Schedule *schedule, const Job *job);

// NULL when no job may start.
Job *schedule_next(const Schedule *schedule);

void schedule_start(Schedule *schedule, Job *job);
void schedule_end(Schedule *schedule, const Job *job);
