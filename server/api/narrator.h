// Tells a match as events, by replaying its log. It never touches the match, so no reader can slow one.
#pragma once

#include "server/api/sight.h"

typedef struct Narrator {
    const HostedMatch *hosted;
    int sight;
    Replay replay;
} Narrator;

// Starts at the match's latest tick, or else at tick 0. False when memory runs out.
bool narrator_start(Narrator *narrator, const HostedMatch *hosted, int sight, bool at_latest);
void narrator_release(Narrator *narrator);

void narrator_skip_to_latest(Narrator *narrator);

// Goes silently toward the tick, for no longer than the loop can spare. True once it is there or has caught
// up.
bool narrator_seek(Narrator *narrator, int tick);

// Writes `plan` and `tick` events, up to `last_tick` and about one fill of a stream.
void narrator_tell(Narrator *narrator, int last_tick, Buffer *out);

// `names` is the reader's member "names", or empty.
void narrator_write_snapshot(const Narrator *narrator, const Buffer *names, Buffer *out);

bool narrator_has_caught_up(const Narrator *narrator);

static inline int narrator_tick(const Narrator *narrator) {
    return narrator->replay.state->tick;
}

// These two tell of the match as it is now.
void event_write_status(const HostedMatch *hosted, Buffer *out);
void event_write_end(const HostedMatch *hosted, const Buffer *origin, const Buffer *names, Buffer *out);
