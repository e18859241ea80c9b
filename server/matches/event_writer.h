// Writes a match as events, by replaying its log of orders. It only reads the match, so it cannot slow it
// down.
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

// Moves towards the tick without writing events, for at most one slice of the loop's time. Returns true once
// it has reached that tick or the latest one.
bool event_writer_seek(EventWriter *writer, int tick);

// Writes `plan` and `tick` events up to `last_tick`, but not much more than HTTP_STREAM_FILL_BYTES.
void event_writer_write(EventWriter *writer, int last_tick, Buffer *out);

// `names` is the reader's member "names", or empty.
void event_writer_write_snapshot(const EventWriter *writer, const Buffer *names, Buffer *out);

bool event_writer_has_caught_up(const EventWriter *writer);

static inline int event_writer_tick(const EventWriter *writer) {
    return writer->replay.state->tick;
}

// These two describe the match at its latest tick.
void event_write_status(const HostedMatch *hosted, Buffer *out);
void event_write_end(const HostedMatch *hosted, const HttpOrigin *origin, const Buffer *names, Buffer *out);
