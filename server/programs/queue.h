// Grades the uploads that wait in the store, a few at a time. Students take turns, and first gradings come
// before reruns. The store is the queue, so nothing is lost in a crash.
#pragma once

#include "server/programs/launcher.h"
#include "server/programs/waiters.h"

typedef struct ProgramQueue ProgramQueue;

// On failure it writes the reason to `error`. Stop and destroy what it returns even then, unless that is
// NULL.
ProgramQueue *program_queue_open(Api *api, Buffer *error);

// Call it after uploads have been stored, queued again or deleted.
void program_queue_wake(ProgramQueue *queue);

// The first is for api_stop, and the second for api_destroy.
void program_queue_stop(ProgramQueue *queue);
void program_queue_destroy(ProgramQueue *queue);

// Why no program can be run now, or NULL.
const char *program_queue_trouble(const ProgramQueue *queue);

// As openapi.yaml's Grader.
void program_queue_write(const char *key, const ProgramQueue *queue, Buffer *out);
void program_queue_write_metrics(const ProgramQueue *queue, Buffer *out);

// The queue answers each of them once its upload is graded or deleted. NULL once the queue has stopped.
ProgramWaiters *program_queue_waiters(ProgramQueue *queue);

// ---- Other work, for the graders that no upload needs ----

typedef struct Borrower {
    bool (*wants_grader)(const void *context); // call program_queue_wake when this becomes true
    void (*take_grader)(void *context);
    void *context;
} Borrower;

// What a borrower needs to run a job. The pool has a free thread for each grader that was lent.
typedef struct Graders {
    Pool *pool;
    const Launcher *launcher;
    const char *shown, *hidden; // as in SandboxOptions
} Graders;

// There is one borrower.
Graders program_queue_lend(ProgramQueue *queue, Borrower borrower);

// `stored` says how storing the job's outcome went, or is NULL if there was none. Wake the queue afterwards.
void program_queue_take_back(ProgramQueue *queue, bool job_has_failed, const StoreResult *stored);
