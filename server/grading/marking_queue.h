// The attempts that are stored and not yet marked. Students take turns, and each student's attempts are
// marked in the order of their arrival. After a restart, the queue is filled again from the store.
#pragma once

#include "server/grading/assignment_routes.h"

typedef struct MarkingQueue MarkingQueue;
typedef struct QueuedAttempt QueuedAttempt;

// NULL when memory runs out.
MarkingQueue *marking_queue_open(Api *api);

// The first is for api_stop, and the second for api_destroy.
void marking_queue_stop(MarkingQueue *queue);
void marking_queue_destroy(MarkingQueue *queue);

// It counts in the student's `hand_ins` until it is destroyed. NULL when memory runs out.
QueuedAttempt *queued_attempt_create(const char *id, ProblemKey problem, Person *student);
void queued_attempt_destroy(QueuedAttempt *attempt);

// Takes an attempt that is on the disk.
void marking_queue_add(MarkingQueue *queue, QueuedAttempt *attempt);

// Answers the request once the attempt with this id is marked or refused. That may be at once.
void marking_queue_await(MarkingQueue *queue, HttpRequest *request, const char *id);
