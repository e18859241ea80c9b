// Brings what the store has back into memory: the store reads its rows, a worker builds on them, and the loop
// admits the result. Those who want the same thing share one recall, and only a few run at once.
#pragma once

#include "server/codec/complaint.h"
#include "server/host/pool.h"
#include "server/store/store.h"
#include <sys/queue.h>

enum { RECALL_ID_BYTES = 41 };

typedef struct Host Host;
typedef struct Recall Recall;

typedef enum RecallOutcome { RECALL_ADMITTED, RECALL_MISSING, RECALL_NO_ROOM, RECALL_FAILED } RecallOutcome;

// Its owner keeps it until `done`, which is called once. `failure` explains RECALL_FAILED.
typedef struct Seeker {
    void (*done)(void *context, RecallOutcome outcome, const char *failure);
    void *context;
    LIST_ENTRY(Seeker) link;
} Seeker;

typedef struct RecallKind {
    size_t size;                            // of the struct that begins with the Recall
    void (*ask)(Recall *, Transaction *);   // it is missing if the first statement finds no row
    bool (*build)(Recall *, Arena *, Stop); // on a worker; on failure a complaint, or else memory ran out
    const char *(*subject)(const Recall *); // the id of what was built
    bool (*admit)(Recall *);                // false if there is no room
    void (*clear)(Recall *);                // frees what was built, and leaves zeroes
} RecallKind;

struct Recall {
    const RecallKind *kind;
    Host *host;
    char id[RECALL_ID_BYTES];
    Receipt receipt;
    Complaint complaint;

    bool is_active, is_built;
    Buffer departed; // ids of what left memory meanwhile, each with its NUL
    Job job;
    LIST_HEAD(, Seeker) seekers;
    TAILQ_ENTRY(Recall) link;
};

typedef TAILQ_HEAD(Recalls, Recall) Recalls;

// `seeker` may be NULL, and a failure is then logged.
void recall(Host *host, const RecallKind *kind, const char *id, Seeker *seeker);

// Something leaves memory. A recall that read it earlier may have old rows, and starts again.
void recalls_note_departure(Host *host, const char *id);

// The id of a match, of a round or of a series. A series comes with all its rounds.
extern const RecallKind contest_recall;
extern const RecallKind world_recall;
