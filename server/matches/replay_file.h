// A replay is one JSON text with a match's rules, world and orders. Downloads, imports, forks and the store
// all use it. docs/replays.md has the format.
#pragma once

#include "server/matches/hosted_match.h"

enum { REPLAY_VERSION = 1, REPLAY_MAX_CHECKING_MS = 30000 };

void replay_write(const HostedMatch *hosted, Buffer *out);
void replay_write_draft(const Draft *draft, Buffer *out);

// The same in two parts, for the store. The head never changes. `orders` comes from an OrderHistory.
void replay_write_head(const HostedMatch *hosted, Buffer *out);
void replay_write_rest(int tick, const Buffer *orders, Buffer *out);

typedef struct ReplayOptions {
    bool is_import; // an import: the referee checks each order, and the digest must match
    bool is_fork;
    int fork_tick;             // the orders from this tick on are left out
    const json_t *fork_agents; // those that change, or NULL
} ReplayOptions;

// Plays the replay into an empty draft. Runs on a worker. On failure the error is set, unless memory ran out
// or `stop` was requested.
bool replay_read(const json_t *document, ReplayOptions options, Draft *draft, Arena *arena, Stop stop,
                 ValidationError *error);
