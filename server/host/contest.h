// What a match and a series have in common: an id, a status, and watchers who want to hear of changes.
// All of it belongs to the loop.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/queue.h>

enum { CONTEST_ID_BYTES = 17, CONTEST_TIME_BYTES = 32 };

typedef struct Host Host;
typedef struct Contest Contest;

typedef enum Status { STATUS_RUNNING, STATUS_PAUSED, STATUS_FINISHED, STATUS_FAILED, STATUS_COUNT } Status;

typedef struct Watcher {
    void (*changed)(void *context); // may remove this watcher, but no other
    void *context;
    LIST_ENTRY(Watcher) link;
} Watcher;

// The first member of a HostedMatch and of a Series.
struct Contest {
    Host *host;
    char id[CONTEST_ID_BYTES];
    uint64_t serial; // counts up, in order of creation
    char created_at[CONTEST_TIME_BYTES];
    Status status;
    const char *failure; // why it failed
    bool removed;        // the host has let go, and only those who still hold it can see it

    int references;
    void (*destroy)(Contest *);
    LIST_HEAD(, Watcher) watchers;
    LIST_ENTRY(Contest) link;
};

// The newest first.
typedef LIST_HEAD(ContestList, Contest) ContestList;

// Puts it at the head of the list, which holds its first reference.
void contest_enlist(Contest *contest, Host *host, ContestList *list, void (*destroy)(Contest *));
void contest_remove(Contest *contest);

// NULL if there is none.
Contest *contest_find(const ContestList *list, const char *id);

void contest_retain(Contest *contest);
void contest_release(Contest *contest);

// A watcher holds a reference.
void contest_watch(Contest *contest, Watcher *watcher);
void contest_unwatch(Contest *contest, Watcher *watcher);
void contest_notify(Contest *contest);

const char *status_name(Status status);

static inline bool contest_is_over(const Contest *contest) {
    return contest->status == STATUS_FINISHED || contest->status == STATUS_FAILED;
}
