// Loads a match or a world from the store into memory. The store reads the rows, a worker builds the object,
// and the loop adds it to memory. Requests for the same object share one load, and only a few loads run at
// once.
#pragma once

#include "server/jobs/pool.h"
#include "server/json/error.h"
#include "server/store/store.h"
#include <sys/queue.h>

enum { LOAD_ID_BYTES = 41 };

typedef struct Loader Loader;
typedef struct Load Load;

typedef enum LoadOutcome { LOAD_DONE, LOAD_MISSING, LOAD_NO_ROOM, LOAD_FAILED } LoadOutcome;

// The caller keeps it alive until `done`, which is called once. `failure` explains LOAD_FAILED.
typedef struct LoadWaiter {
    void (*done)(void *context, LoadOutcome outcome, const char *failure);
    void *context;
    LIST_ENTRY(LoadWaiter) link;
} LoadWaiter;

typedef struct LoadKind {
    size_t size;                        // of the struct whose first member is the Load
    void (*ask)(Load *, Transaction *); // adds the queries; if the first finds no row, the object is missing
    bool (*build)(Load *, Arena *, Stop); // on a worker; on failure it sets the error, unless memory ran out
    const char *(*subject)(const Load *); // the id of what was built
    bool (*admit)(Load *);                // adds the object to memory; false if there is no room
    void (*clear)(Load *);                // frees what was built, and leaves zeroes
} LoadKind;

struct Load {
    const LoadKind *kind;
    Loader *loader;
    void *destination; // where `admit` puts the object
    char id[LOAD_ID_BYTES];
    StoreResult store_result;
    ValidationError error;

    bool is_active, is_built;
    Buffer removed_ids; // of objects removed from memory during this load, each with its NUL
    Job job;
    LIST_HEAD(, LoadWaiter) waiters;
    TAILQ_ENTRY(Load) link;
};

typedef TAILQ_HEAD(LoadQueue, Load) LoadQueue;

struct Loader {
    Store *store;
    Pool *pool;
    LoadQueue loads;
    bool is_stopping; // then nothing more is added to memory
};

// `waiter` may be NULL, and a failure is then logged.
void loader_load(Loader *loader, const LoadKind *kind, void *destination, const char *id, LoadWaiter *waiter);

// Call this when an object is removed from memory. A running load of it may have read old rows, so it starts
// again.
void loader_note_removal(Loader *loader, const char *id);
