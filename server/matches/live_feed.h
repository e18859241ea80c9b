// The events of a match, written once for all its live readers who have the same sight. Whichever reader is
// furthest ahead makes the feed write more, and the others copy that. A feed lasts as long as it has readers.
#pragma once

#include "server/api/state.h"
#include "server/matches/event_writer.h"

enum {
    FEED_KEPT_BYTES = 256 << 10, // how far a reader may trail the foremost one
    FEED_MAX_LAG_MS = 2000,      // how long the foremost one may trail the match
};

// A reader's place is a count of bytes. Zero is always too far behind, so a new reader starts with a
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

// Writes what follows the place, or a snapshot if that is no longer kept, and moves the place on. Returns
// whether it was a snapshot.
bool feed_read(LiveFeed *feed, FeedPosition *place, const Buffer *names, Buffer *out);

// Whether a reader at this place has had all that has been played.
bool feed_is_drained(const LiveFeed *feed, FeedPosition place);
