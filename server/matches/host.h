// The host keeps matches and series in memory. All that are in play are here. One that is over is unloaded
// after nobody has used it for a while. Only the loop may use the host.
#pragma once

#include "server/jobs/cache.h"
#include "server/jobs/loader.h"
#include "server/matches/contest.h"
#include "server/worlds/world_cache.h"

enum {
    HOST_MAX_MATCHES = 1000,          // in play; a series counts for all its rounds from the start
    HOST_MAX_MATCH_BYTES = 512 << 20, // without those that count against a student's share
    HOST_MAX_IDLE = 64,               // finished contests that nobody watches
    HOST_IDLE_MS = 5000,
    HOST_MAINTENANCE_MS = 2000, // between saves of what is in play
    HOST_CACHE_BYTES = 128 << 20,
    HOST_LOOP_SLICE_NS = 300000, // how long one match or one reader may run on the loop at a time
};

struct HostedMatch;

struct Host {
    uv_loop_t *loop;
    Pool *pool;
    Store *store;
    Cache cache;
    WorldCache world_cache;
    ContestList matches; // of HostedMatch, the rounds of series too
    ContestList series;  // of Series
    Loader loader;
    uv_timer_t maintenance; // runs only while there is something to save or to unload
    bool is_stopping;

    // Set by the class. Adds the statements that score an attempt whose match has ended.
    void (*add_attempt_result)(const struct HostedMatch *, int seat, Transaction *);
    uint64_t last_serial;
    uint64_t matches_started, ticks_played;
};

// Loads into a Host. The id is that of a match, a round or a series. A series is loaded with all its rounds.
extern const LoadKind contest_load_kind;

// Also starts loading the contests that were in play when the daemon last stopped.
void host_init(Host *host, uv_loop_t *loop, Pool *pool, Store *store);

// Saves and removes every match and series. Each is freed once no job or watcher refers to it.
void host_stop(Host *host);

// Frees the rest, once no job is left.
void host_clear(Host *host);

// Unloads idle contests as needed. Returns false if there is still no room for so many new matches.
bool host_make_room(Host *host, int matches);

// What counts against students' shares.
typedef struct HostUse {
    int matches;  // in play, as for HOST_MAX_MATCHES
    size_t bytes; // of the matches and series that must stay in memory
} HostUse;

// Of one student, or with NULL of all students together.
HostUse host_use_of(const Host *host, const char *student);

// An object with {"matches", "bytes"} for each student who has any.
json_t *host_use_by_student(const Host *host);

// From now on, no seat token that this person was given opens its seat.
void host_end_seat_tokens(Host *host, const char *person);

void host_schedule_maintenance(Host *host);

void host_write_metrics(const Host *host, Buffer *out);
