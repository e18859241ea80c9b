// The events of a match, written once for all live readers with the same visibility. The fastest reader makes
// the feed write new events, and the others copy them. A feed exists as long as it has readers.
#pragma once

#include "server/api/state.h"
#include "server/matches/event_writer.h"

enum {
    FEED_KEPT_BYTES = 256 << 10, // how far a reader may be behind the fastest reader
    FEED_MAX_LAG_MS = 2000,      // how long the fastest reader may be behind the match
};

// A reader's position, in bytes of events. Position 0 is always too far behind, so a new reader gets a
// snapshot.
typedef uint64_t FeedPosition;

typedef struct LiveFeed {
    LIST_ENTRY(LiveFeed) link;
    int readers;
    HostedMatch *hosted;
    Watcher watcher;
    EventWriter writer;
    bool behind;
    uint64_t behind_since_ms;
    Buffer recent;
    FeedPosition start; // of `recent`
} LiveFeed;

// NULL when memory runs out.
LiveFeed *feed_join(Api *api, HostedMatch *hosted, int visibility);
void feed_leave(LiveFeed *feed);

// Writes the events after the position, or a snapshot if they are no longer kept, and advances the position.
// Returns true for a snapshot.
bool feed_read(LiveFeed *feed, FeedPosition *place, const Buffer *names, Buffer *out);

// True if a reader at this position has all ticks that have been played.
bool feed_is_drained(const LiveFeed *feed, FeedPosition place);
