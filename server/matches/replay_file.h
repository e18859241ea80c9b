// A replay: a match's terms, its world and its orders, as one JSON text. Downloads, imports, forks and the
// store all go through it. docs/replays.md has the format.
#pragma once

#include "server/matches/hosted_match.h"

enum { REPLAY_VERSION = 1, REPLAY_MAX_CHECKING_MS = 30000 };

void replay_write(const HostedMatch *hosted, Buffer *out);

// The same in two parts, for the store. The head never changes. `orders` are a ledger's.
void replay_write_head(const HostedMatch *hosted, Buffer *out);
void replay_write_rest(int tick, const Buffer *orders, Buffer *out);

typedef struct ReplayOptions {
    bool is_foreign; // so each order goes before the referee, and the digest must come out right
    bool is_fork;
    int fork_tick;             // the orders from this tick on are left out
    const json_t *fork_agents; // those that change, or NULL
} ReplayOptions;

// Plays the replay into an empty draft. On a worker. On failure there is a complaint, or else memory ran out
// or `stop` asked.
bool replay_read(const json_t *document, ReplayOptions options, Draft *draft, Arena *arena, Stop stop,
                 ValidationError *error);
