#include "server/matches/live_feed.h"

#include <stdlib.h>
#include <string.h>

#include "server/http/stream.h"

static uint64_t now_ms(const LiveFeed *feed) {
    return uv_now(feed->hosted->contest.host->loop);
}

static FeedPosition feed_end(const LiveFeed *feed) {
    return feed->start + feed->recent.length;
}

static void on_match_changed(void *context) {
    LiveFeed *feed = context;
    if (feed->behind) return;
    feed->behind = !event_writer_has_caught_up(&feed->writer);
    feed->behind_since_ms = now_ms(feed);
}

static LiveFeed *feed_create(Api *api, HostedMatch *hosted, int visibility) {
    LiveFeed *feed = malloc(sizeof *feed);
    if (!feed) return NULL;
    *feed =
        (LiveFeed){.hosted = hosted, .watcher = {.changed = on_match_changed, .context = feed}, .start = 1};
    if (!event_writer_start(&feed->writer, hosted, visibility, true)) {
        free(feed);
        return NULL;
    }
    contest_watch(&hosted->contest, &feed->watcher);
    LIST_INSERT_HEAD(&api->feeds, feed, link);
    return feed;
}

LiveFeed *feed_join(Api *api, HostedMatch *hosted, int visibility) {
    LiveFeed *feed = LIST_FIRST(&api->feeds);
    while (feed && (feed->hosted != hosted || feed->writer.visibility != visibility))
        feed = LIST_NEXT(feed, link);
    if (!feed) feed = feed_create(api, hosted, visibility);
    if (feed) feed->readers++;
    return feed;
}

void feed_leave(LiveFeed *feed) {
    if (--feed->readers > 0) return;
    LIST_REMOVE(feed, link);
    event_writer_release(&feed->writer);
    buffer_free(&feed->recent);
    contest_unwatch(&feed->hosted->contest, &feed->watcher);
    free(feed);
}

// After this, every reader is too far behind, and gets a new snapshot.
static void skip_to_latest(LiveFeed *feed) {
    event_writer_skip_to_latest(&feed->writer);
    feed->start = feed_end(feed) + 1;
    feed->behind = false;
    buffer_free(&feed->recent);
}

// Waits until twice the limit is held, so that each byte is moved at most once.
static void drop_old_events(LiveFeed *feed) {
    if (feed->recent.length < 2 * (size_t)FEED_KEPT_BYTES) return;
    size_t dropped = feed->recent.length - FEED_KEPT_BYTES;
    memmove(feed->recent.data, feed->recent.data + dropped, FEED_KEPT_BYTES);
    feed->recent.length = FEED_KEPT_BYTES;
    feed->start += dropped;
}

static void write_more(LiveFeed *feed) {
    drop_old_events(feed);
    event_writer_write(&feed->writer, MATCH_END, &feed->recent);
    feed->behind = !event_writer_has_caught_up(&feed->writer);
}

// Ends at the end of an event, because the reader's next batch may be a snapshot.
static size_t fill_length(const char *events, size_t length) {
    if (length <= HTTP_STREAM_FILL_BYTES) return length;
    size_t least = HTTP_STREAM_FILL_BYTES - 1;
    const char *blank_line = memmem(events + least, length - least, "\n\n", 2);
    return blank_line ? (size_t)(blank_line - events) + 2 : length;
}

bool feed_read(LiveFeed *feed, FeedPosition *place, const Buffer *names, Buffer *out) {
    if (feed->behind && now_ms(feed) - feed->behind_since_ms > FEED_MAX_LAG_MS) skip_to_latest(feed);
    if (*place == feed_end(feed)) write_more(feed);
    if (feed->recent.failed) skip_to_latest(feed);
    if (*place < feed->start) {
        event_writer_write_snapshot(&feed->writer, names, out);
        *place = feed_end(feed);
        return true;
    }
    if (*place == feed_end(feed)) return false;
    const char *events = feed->recent.data + (*place - feed->start);
    size_t length = fill_length(events, feed_end(feed) - *place);
    buffer_append(out, events, length);
    *place += length;
    return false;
}

bool feed_is_drained(const LiveFeed *feed, FeedPosition place) {
    return place == feed_end(feed) && event_writer_has_caught_up(&feed->writer);
}
