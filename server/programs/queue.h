// Grades the uploads that wait in the store, a few at a time. Students take turns, and first gradings come
// before reruns. The store is the queue, so nothing is lost in a crash.
#pragma once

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
