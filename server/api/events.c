// /v1/matches/{id}/events. A live reader shares the match's feed; one who asks for a tick has its own
// narrator.
#include <stdlib.h>
#include <string.h>

#include "server/api/access.h"
#include "server/api/contests.h"
#include "server/api/exchange.h"
#include "server/api/feed.h"
#include "server/http/stream.h"

enum { NO_TICK = -1 };

typedef struct Window {
    int from; // NO_TICK for a live stream
    int to;
} Window;

static const Field window_fields[] = {
    {"from", &field_int, offsetof(Window, from), .min = 0, .max = MATCH_END},
    {"to", &field_int, offsetof(Window, to), .min = 0, .max = MATCH_END},
    {0},
};
static const Field resume_field = {"Last-Event-ID", &field_int, 0, .min = 0, .max = MATCH_END};

typedef struct Reader {
    HostedMatch *hosted;
    Person *person;
    char token_hash[HASH_BYTES]; // the stream ends if the person's changes
    HttpStream *stream;
    Watcher watcher;
    Buffer origin, names;
    Window window;
    bool has_snapshot;
    // As the reader last heard them.
    Pace pace;
    int awaited_seat;

    Feed *feed; // NULL unless live
    FeedPlace place;
    Narrator narrator;
} Reader;

static void note_snapshot(Reader *reader) {
    reader->has_snapshot = true;
    reader->pace = hosted_match_pace(reader->hosted);
    reader->awaited_seat = hosted_match_awaited_seat(reader->hosted);
}

static void write_snapshot_once_there(Reader *reader, Buffer *out) {
    if (!narrator_seek(&reader->narrator, reader->window.from)) {
        http_stream_wake(reader->stream);
    } else if (narrator_tick(&reader->narrator) == reader->window.from ||
               contest_is_over(&reader->hosted->contest)) {
        narrator_write_snapshot(&reader->narrator, &reader->names, out);
        note_snapshot(reader);
    }
}

// These two return whether the reader has now had all that has been played.
static bool tell_live(Reader *reader, Buffer *out) {
    if (feed_read(reader->feed, &reader->place, &reader->names, out)) note_snapshot(reader);
    return feed_is_drained(reader->feed, reader->place);
}

static bool tell_window(Reader *reader, Buffer *out) {
    if (!reader->has_snapshot) write_snapshot_once_there(reader, out);
    if (!reader->has_snapshot) return false;
    narrator_tell(&reader->narrator, reader->window.to, out);
    return narrator_has_caught_up(&reader->narrator);
}

static void tell_pace(Reader *reader, Buffer *out) {
    Pace pace = hosted_match_pace(reader->hosted);
    bool is_known = pace.speed == reader->pace.speed && pace.paused == reader->pace.paused &&
                    hosted_match_awaited_seat(reader->hosted) == reader->awaited_seat;
    if (!reader->has_snapshot || is_known) return;
    note_snapshot(reader);
    event_write_status(reader->hosted, out);
}

static bool fill(void *context, Buffer *out) {
    Reader *reader = context;
    const Contest *contest = &reader->hosted->contest;
    if (contest->removed || !access_may_watch(reader->person, contest) ||
        memcmp(reader->person->token_hash, reader->token_hash, HASH_BYTES) != 0)
        return false;
    bool drained = reader->feed ? tell_live(reader, out) : tell_window(reader, out);
    if (!reader->feed && reader->has_snapshot && reader->window.from == reader->window.to) return false;
    tell_pace(reader, out);
    if (drained && contest_is_over(contest)) {
        event_write_end(reader->hosted, &reader->origin, &reader->names, out);
        return false;
    }
    return reader->feed || !reader->has_snapshot || narrator_tick(&reader->narrator) < reader->window.to;
}

static void on_match_changed(void *context) {
    http_stream_wake(((Reader *)context)->stream);
}

static void reader_destroy(void *context) {
    Reader *reader = context;
    if (reader->feed) feed_leave(reader->feed);
    narrator_release(&reader->narrator);
    if (reader->stream) contest_unwatch(&reader->hosted->contest, &reader->watcher);
    reader->person->streams--;
    buffer_free(&reader->origin);
    buffer_free(&reader->names);
    free(reader);
}

static Reader *reader_create(Api *api, HostedMatch *hosted, int sight, Window window) {
    Reader *reader = malloc(sizeof *reader);
    if (!reader) return NULL;
    *reader = (Reader){hosted, .watcher = {.changed = on_match_changed, .context = reader}, .window = window};
    if (window.from == NO_TICK)
        reader->feed = feed_join(api, hosted, sight);
    else
        narrator_start(&reader->narrator, hosted, sight, window.from >= hosted_match_tick(hosted));
    if (reader->feed || reader->narrator.replay.state) return reader;
    free(reader);
    return NULL;
}

static void open_stream(Api *api, HttpRequest *request, HostedMatch *hosted, Window window) {
    // A reader who is not live has a state of its own, and one who reads a finished match keeps that in
    // memory.
    size_t bytes = window.from == NO_TICK ? 0 : hosted->match->setup->state_bytes;
    if (contest_is_over(&hosted->contest) && caller_of(request)->row) bytes += hosted_match_bytes(hosted);
    if (!http_check_room(request, bytes) || !access_take_stream(request)) return;
    http_hold(request, bytes);
    Reader *reader = reader_create(api, hosted, sight_of(request, &hosted->contest), window);
    if (!reader) {
        caller_of(request)->streams--;
        exchange_out_of_memory(request);
        return;
    }
    reader->person = caller_of(request);
    memcpy(reader->token_hash, reader->person->token_hash, HASH_BYTES);
    http_write_origin(request, &reader->origin);
    contest_write_names(api, reader->person, &hosted->contest, &reader->names);
    reader->stream = http_stream_open(request, (HttpStreamSource){fill, reader_destroy, reader});
    if (reader->stream)
        contest_watch(&hosted->contest, &reader->watcher);
    else
        reader_destroy(reader);
}

static bool read_window(HttpRequest *request, Window *window, int *resumed) {
    if (!exchange_read_query(request, window_fields, window)) return false;
    if (!exchange_read_header(request, &resume_field, resumed)) return false;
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
    Window window = {NO_TICK, MATCH_END};
    int resumed = NO_TICK;
    if (!read_window(request, &window, &resumed)) return;
    bool had_last_tick = contest_is_over(&hosted->contest) && resumed >= hosted_match_tick(hosted);
    if (had_last_tick || resumed >= window.to)
        http_respond_empty(request, 204);
    else
        open_stream(context, request, hosted, window);
}
