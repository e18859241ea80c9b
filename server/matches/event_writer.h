// Tells a match as events, by replaying its log. It never touches the match, so no reader can slow one.
#pragma once

#include "server/matches/visibility.h"

typedef struct EventWriter {
    const HostedMatch *hosted;
    int visibility;
    Replay replay;
} EventWriter;

// Starts at the match's latest tick, or else at tick 0. False when memory runs out.
bool event_writer_start(EventWriter *writer, const HostedMatch *hosted, int visibility, bool at_latest);
void event_writer_release(EventWriter *writer);

void event_writer_skip_to_latest(EventWriter *writer);

// Goes silently toward the tick, for no longer than the loop can spare. True once it is there or has caught
// up.
bool event_writer_seek(EventWriter *writer, int tick);

// Writes `plan` and `tick` events, up to `last_tick` and about one fill of a stream.
void event_writer_write(EventWriter *writer, int last_tick, Buffer *out);

// `names` is the reader's member "names", or empty.
void event_writer_write_snapshot(const EventWriter *writer, const Buffer *names, Buffer *out);

bool event_writer_has_caught_up(const EventWriter *writer);

static inline int event_writer_tick(const EventWriter *writer) {
    return writer->replay.state->tick;
}

// These two tell of the match as it is now.
void event_write_status(const HostedMatch *hosted, Buffer *out);
void event_write_end(const HostedMatch *hosted, const HttpOrigin *origin, const Buffer *names, Buffer *out);
