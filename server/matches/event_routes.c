// /v1/matches/{id}/events. Live readers share the match's feed. A reader who starts from a given tick has an
// EventWriter of its own.
#include <stdlib.h>
#include <string.h>

#include "server/api/access.h"
#include "server/api/request_io.h"
#include "server/http/stream.h"
#include "server/matches/contest_routes.h"
#include "server/matches/live_feed.h"

enum { NO_TICK = -1 };

typedef struct TickRange {
    int from; // NO_TICK for a live stream
    int to;
} TickRange;

static const Field window_fields[] = {
    {"from", &field_int, offsetof(TickRange, from), .min = 0, .max = MATCH_END},
    {"to", &field_int, offsetof(TickRange, to), .min = 0, .max = MATCH_END},
    {0},
};
static const Field resume_field = {"Last-Event-ID", &field_int, 0, .min = 0, .max = MATCH_END};

typedef struct EventReader {
    HostedMatch *hosted;
    Person *person;
    char token_hash[HASH_BYTES]; // the stream ends if the person's token changes
    HttpStream *stream;
    Watcher watcher;
    HttpOrigin origin;
    Buffer names;
    TickRange window;
    bool has_snapshot;
    // The values that were last sent to the reader.
    Pace pace;
    int awaited_seat;

    LiveFeed *feed; // NULL unless live
    FeedPosition place;
    EventWriter writer;
} EventReader;

static void note_snapshot(EventReader *reader) {
    reader->has_snapshot = true;
    reader->pace = hosted_match_pace(reader->hosted);
    reader->awaited_seat = hosted_match_awaited_seat(reader->hosted);
}

static void write_first_snapshot(EventReader *reader, Buffer *out) {
    if (!event_writer_seek(&reader->writer, reader->window.from)) {
        http_stream_wake(reader->stream);
    } else if (event_writer_tick(&reader->writer) == reader->window.from ||
               contest_is_over(&reader->hosted->contest)) {
        event_writer_write_snapshot(&reader->writer, &reader->names, out);
        note_snapshot(reader);
    }
}

// These two return true if the reader now has all ticks that have been played.
static bool write_live(EventReader *reader, Buffer *out) {
    if (feed_read(reader->feed, &reader->place, &reader->names, out)) note_snapshot(reader);
    return feed_is_drained(reader->feed, reader->place);
}

static bool write_window(EventReader *reader, Buffer *out) {
    if (!reader->has_snapshot) write_first_snapshot(reader, out);
    if (!reader->has_snapshot) return false;
    event_writer_write(&reader->writer, reader->window.to, out);
    return event_writer_has_caught_up(&reader->writer);
}

static void write_pace(EventReader *reader, Buffer *out) {
    Pace pace = hosted_match_pace(reader->hosted);
    bool is_known = pace.speed == reader->pace.speed && pace.paused == reader->pace.paused &&
                    hosted_match_awaited_seat(reader->hosted) == reader->awaited_seat;
    if (!reader->has_snapshot || is_known) return;
    note_snapshot(reader);
    event_write_status(reader->hosted, out);
}

static bool fill(void *context, Buffer *out) {
    EventReader *reader = context;
    const Contest *contest = &reader->hosted->contest;
    if (contest->removed || !access_may_watch(reader->person, contest) ||
        memcmp(reader->person->token_hash, reader->token_hash, HASH_BYTES) != 0)
        return false;
    bool drained = reader->feed ? write_live(reader, out) : write_window(reader, out);
    if (!reader->feed && reader->has_snapshot && reader->window.from == reader->window.to) return false;
    write_pace(reader, out);
    if (drained && contest_is_over(contest)) {
        event_write_end(reader->hosted, &reader->origin, &reader->names, out);
        return false;
    }
    return reader->feed || !reader->has_snapshot || event_writer_tick(&reader->writer) < reader->window.to;
}

static void on_match_changed(void *context) {
    http_stream_wake(((EventReader *)context)->stream);
}

static void reader_destroy(void *context) {
    EventReader *reader = context;
    if (reader->feed) feed_leave(reader->feed);
    event_writer_release(&reader->writer);
    if (reader->stream) contest_unwatch(&reader->hosted->contest, &reader->watcher);
    reader->person->streams--;
    buffer_free(&reader->names);
    free(reader);
}

static EventReader *reader_create(Api *api, HostedMatch *hosted, int visibility, TickRange window) {
    EventReader *reader = malloc(sizeof *reader);
    if (!reader) return NULL;
    *reader =
        (EventReader){hosted, .watcher = {.changed = on_match_changed, .context = reader}, .window = window};
    if (window.from == NO_TICK)
        reader->feed = feed_join(api, hosted, visibility);
    else
        event_writer_start(&reader->writer, hosted, visibility, window.from >= hosted_match_tick(hosted));
    if (reader->feed || reader->writer.replay.state) return reader;
    free(reader);
    return NULL;
}

static void open_stream(Api *api, HttpRequest *request, HostedMatch *hosted, TickRange window) {
    // A reader who is not live has a state of its own, and one who reads a finished match keeps that in
    // memory.
    size_t bytes = window.from == NO_TICK ? 0 : hosted->match->setup->state_bytes;
    if (contest_is_over(&hosted->contest) && caller_of(request)->row) bytes += hosted_match_bytes(hosted);
    if (!http_check_room(request, bytes) || !access_take_stream(request)) return;
    http_hold(request, bytes);
    EventReader *reader = reader_create(api, hosted, visibility_of(request, &hosted->contest), window);
    if (!reader) {
        caller_of(request)->streams--;
        respond_out_of_memory(request);
        return;
    }
    reader->person = caller_of(request);
    memcpy(reader->token_hash, reader->person->token_hash, HASH_BYTES);
    reader->origin = http_origin(request);
    contest_write_names(api, reader->person, &hosted->contest, &reader->names);
    reader->stream = http_stream_open(request, (HttpStreamSource){fill, reader_destroy, reader});
    if (reader->stream)
        contest_watch(&hosted->contest, &reader->watcher);
    else
        reader_destroy(reader);
}

static bool read_window(HttpRequest *request, TickRange *window, int *resumed) {
    if (!request_read_query(request, window_fields, window)) return false;
    if (!request_read_header(request, &resume_field, resumed)) return false;
    if (window->to < window->from) {
        http_problem(request, 422, NULL, "\"to\" must not be before \"from\", which is %d.", window->from);
        return false;
    }
    if (*resumed != NO_TICK) window->from = *resumed;
    if (window->from != NO_TICK || window->to == MATCH_END) return true;
    http_problem(request, 422, NULL, "\"to\" needs \"from\", as in ?from=0&to=%d.", window->to);
    return false;
}

void events_get(HttpRequest *request, void *context) {
    HostedMatch *hosted = match_of(context, request);
    TickRange window = {NO_TICK, MATCH_END};
    int resumed = NO_TICK;
    if (!read_window(request, &window, &resumed)) return;
    bool had_last_tick = contest_is_over(&hosted->contest) && resumed >= hosted_match_tick(hosted);
    if (had_last_tick || resumed >= window.to)
        http_respond_empty(request, 204);
    else
        open_stream(context, request, hosted, window);
}
