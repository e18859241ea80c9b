// Brings what the store has back into memory: the store reads its rows, a worker builds on them, and the loop
// admits the result. Those who want the same thing share one recall, and only a few run at once.
#pragma once

#include "server/jobs/pool.h"
#include "server/json/error.h"
#include "server/store/store.h"
#include <sys/queue.h>

enum { LOAD_ID_BYTES = 41 };

typedef struct Host Host;
typedef struct Load Load;

typedef enum LoadOutcome { LOAD_DONE, LOAD_MISSING, LOAD_NO_ROOM, LOAD_FAILED } LoadOutcome;

// Its owner keeps it until `done`, which is called once. `failure` explains LOAD_FAILED.
typedef struct LoadWaiter {
    void (*done)(void *context, LoadOutcome outcome, const char *failure);
    void *context;
    LIST_ENTRY(LoadWaiter) link;
} LoadWaiter;

typedef struct LoadKind {
    size_t size;                          // of the struct that begins with the Recall
    void (*ask)(Load *, Transaction *);   // it is missing if the first statement finds no row
    bool (*build)(Load *, Arena *, Stop); // on a worker; on failure a complaint, or else memory ran out
    const char *(*subject)(const Load *); // the id of what was built
    bool (*admit)(Load *);                // false if there is no room
    void (*clear)(Load *);                // frees what was built, and leaves zeroes
} LoadKind;

struct Load {
    const LoadKind *kind;
    Host *host;
    char id[LOAD_ID_BYTES];
    StoreResult store_result;
    ValidationError error;

    bool is_active, is_built;
    Buffer removed_ids; // ids of what left memory meanwhile, each with its NUL
    Job job;
    LIST_HEAD(, LoadWaiter) waiters;
    TAILQ_ENTRY(Load) link;
};

typedef TAILQ_HEAD(LoadQueue, Load) LoadQueue;

// `waiter` may be NULL, and a failure is then logged.
void loader_load(Host *host, const LoadKind *kind, const char *id, LoadWaiter *waiter);

// Something leaves memory. A recall that read it earlier may have old rows, and starts again.
void loader_note_removal(Host *host, const char *id);

// The id of a match, of a round or of a series. A series comes with all its rounds.
extern const LoadKind contest_load_kind;
extern const LoadKind world_load_kind;
