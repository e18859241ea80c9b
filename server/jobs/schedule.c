#include "server/jobs/schedule.h"

// `previous` is NULL for the front.
static void queue_insert(JobQueue *queue, Job *previous, Job *job) {
    Job **place = previous ? &previous->next : &queue->first;
    job->next = *place;
    *place = job;
    if (queue->last == previous) queue->last = job;
    queue->length++;
}

// False when the job is not in the queue.
static bool queue_remove(JobQueue *queue, const Job *job) {
    Job *previous = NULL, *found = queue->first;
    for (; found && found != job; found = found->next) previous = found;
    if (!found) return false;
    *(previous ? &previous->next : &queue->first) = found->next;
    if (queue->last == found) queue->last = previous;
    queue->length--;
    return true;
}

void job_queue_append(JobQueue *queue, Job *job) {
    queue_insert(queue, queue->last, job);
}

static unsigned count_running(const Lane *lane, uint64_t owner) {
    unsigned count = 0;
    for (const Job *job = lane->running.first; job; job = job->next) count += job->owner == owner;
    return count;
}

// A job joins the round after the last job of its owner, or the current round if the owner has none.
void schedule_add(Schedule *schedule, Job *job) {
    Lane *lane = &schedule->lanes[job->lane];
    Job *previous = lane->waiting.last;
    if (previous && previous->owner == job->owner) {
        job->round = previous->round + 1;
    } else {
        job->round = lane->round + (count_running(lane, job->owner) > 0);
        previous = NULL;
        for (Job *other = lane->waiting.first; other; other = other->next) {
            if (other->owner == job->owner) job->round = other->round + 1;
            if (other->round <= job->round) previous = other;
        }
    }
    queue_insert(&lane->waiting, previous, job);
}

bool schedule_withdraw(Schedule *schedule, const Job *job) {
    return queue_remove(&schedule->lanes[job->lane].waiting, job);
}

static Job *first_within_share(const Schedule *schedule, const Lane *lane) {
    unsigned most = schedule->workers > 1 ? schedule->workers - 1 : 1;
    Job *job = lane->waiting.first;
    while (job && job->owner && count_running(lane, job->owner) >= most) job = job->next;
    return job;
}

// One owner can get every worker by using both lanes. Then another owner's job may use the spare thread.
static bool is_blocked_by_one_owner(const Schedule *schedule, const Job *job, unsigned busy) {
    uint64_t holder = schedule->lanes[job->lane].running.first->owner;
    unsigned held = 0;
    for (int i = 0; i < JOB_LANE_COUNT; i++) held += count_running(&schedule->lanes[i], holder);
    return busy > 1 && holder && holder != job->owner && held == busy;
}

// Prefers the lane with the fewest running jobs.
Job *schedule_next(const Schedule *schedule) {
    Job *next = NULL;
    unsigned busy = 0;
    for (int i = 0; i < JOB_LANE_COUNT; i++) busy += schedule->lanes[i].running.length;
    for (const Lane *lane = schedule->lanes; lane < schedule->lanes + JOB_LANE_COUNT; lane++) {
        Job *job = first_within_share(schedule, lane);
        if (job &&
            (busy < schedule->workers || !lane->running.first ||
             is_blocked_by_one_owner(schedule, job, busy)) &&
            (!next || lane->running.length < schedule->lanes[next->lane].running.length))
            next = job;
    }
    return next;
}

void schedule_start(Schedule *schedule, Job *job) {
    Lane *lane = &schedule->lanes[job->lane];
    queue_remove(&lane->waiting, job);
    job_queue_append(&lane->running, job);
    if (job->round > lane->round) lane->round = job->round;
}

void schedule_end(Schedule *schedule, const Job *job) {
    queue_remove(&schedule->lanes[job->lane].running, job);
}
