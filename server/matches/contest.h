// A contest is a match or a series. Both have an id, a status, a row in the store, and watchers that are told
// of changes. Only the loop may use one.
#pragma once

#include <sys/queue.h>

#include "server/games/agent_choices.h"
#include "server/store/store.h"

enum { CONTEST_TIME_BYTES = 32 };

typedef struct Host Host;
typedef struct Contest Contest;
typedef struct Draft Draft;

typedef enum Status { STATUS_RUNNING, STATUS_PAUSED, STATUS_FINISHED, STATUS_FAILED, STATUS_COUNT } Status;

typedef struct Watcher {
    void (*changed)(void *context); // may remove this watcher, but no other
    void *context;
    LIST_ENTRY(Watcher) link;
} Watcher;

// Zeroed metadata stands for a new contest that the instructor owns.
typedef struct Metadata {
    char id[ID_BYTES];
    char created_at[CONTEST_TIME_BYTES];
    char owner[ID_BYTES];
    bool is_public;
    bool is_of_tournament;   // then the whole class may watch it, and nobody may change it
    bool is_attempt;         // at a problem of an assignment
    double reference_points; // of an attempt: what the reference agent scored
} Metadata;

typedef struct ContestKind {
    const char *name, *plural;
    // Creates the contest from the draft. Nothing is played until `begin`. Returns NULL if memory runs out.
    Contest *(*host)(Host *, Draft *);
    void (*begin)(Contest *);
    // Adds the statements that bring the store up to date. Its result is passed to `saved` once they are on
    // the disk.
    size_t (*save)(Contest *, Status, Transaction *);
    void (*saved)(Contest *, size_t mark);
    // Stops it and removes it from memory. It stays in the store.
    void (*remove)(Contest *);
    void (*destroy)(Contest *);
} ContestKind;

// The first member of a HostedMatch and of a Series.
struct Contest {
    const ContestKind *kind;
    Host *host;
    Metadata metadata;
    uint64_t serial; // its key in the cache
    Status status;
    Status ending; // how play ended, or STATUS_RUNNING; copied to `status` once it is on the disk
    char failure[ERROR_DETAIL_BYTES];
    bool removed;     // no longer in the host's list; it is freed when the last reference goes
    bool is_stored;   // it has a row in the store
    bool is_unsaved;  // it has changed since it was last saved
    uint64_t used_ms; // when it was last used, by the loop's clock

    int references;
    LIST_HEAD(, Watcher) watchers;
    LIST_ENTRY(Contest) link;
};

typedef LIST_HEAD(ContestList, Contest) ContestList;

// The list holds its first reference.
void contest_add_to_host(Contest *contest, const ContestKind *kind, Host *host, ContestList *list,
                         Metadata metadata);
void contest_remove(Contest *contest);

// NULL if there is none in memory.
Contest *contest_find(const ContestList *list, const char *id);

void contest_retain(Contest *contest);
void contest_release(Contest *contest);

// A watcher holds a reference.
void contest_watch(Contest *contest, Watcher *watcher);
void contest_unwatch(Contest *contest, Watcher *watcher);
void contest_notify(Contest *contest);

// It will be saved within a few seconds.
void contest_note_change(Contest *contest);

// Saves it now. The statements of `more` are added to the same transaction. `more` and `done` may be NULL.
void contest_save(Contest *contest, Transaction *more, StoreDone *done, void *context);

// Ends play. `failure` is NULL for a contest that is finished.
void contest_end(Contest *contest, const char *failure);

const char *status_name(Status status);
Status status_named(const char *name);

static inline bool status_is_over(Status status) {
    return status == STATUS_FINISHED || status == STATUS_FAILED;
}

static inline bool contest_is_over(const Contest *contest) {
    return status_is_over(contest->status);
}

// True until play has ended or the contest is removed.
static inline bool contest_is_live(const Contest *contest) {
    return contest->ending == STATUS_RUNNING && !contest->removed;
}
