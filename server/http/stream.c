#include "server/http/stream.h"

#include <string.h>

#include "server/http/internal.h"

#define EVENT_STREAM "text/event-stream"

// Without this limit the kernel queues megabytes for a slow reader, who then sees a live match minutes late.
enum { SOCKET_BYTES = 64 << 10 };

// MHD allocates this for each stream, but uses it only for HTTP/1.0, which has no chunks.
enum { BLOCK_BYTES = 2 << 10 };

void http_event_begin(Buffer *out, const char *name, int64_t id) {
    buffer_text(out, "event: ");
    buffer_text(out, name);
    if (id >= 0) {
        buffer_text(out, "\nid: ");
        buffer_integer(out, id);
    }
    buffer_text(out, "\ndata: ");
}

void http_event_end(Buffer *out) {
    buffer_text(out, "\n\n");
}

void http_stream_wake(HttpStream *stream) {
    stream->woken = true;
    http_resume(stream->request);
}

// Sends a comment on quiet streams. Proxies close a silent connection, and only a write detects a lost
// client.
static void send_heartbeats(uv_timer_t *timer) {
    const HttpServer *server = timer->data;
    for (HttpRequest *request = LIST_FIRST(&server->watched); request; request = LIST_NEXT(request, link)) {
        HttpStream *stream = &request->stream;
        stream->heartbeat_due = stream->request && stream->quiet;
        stream->quiet = true;
        if (stream->heartbeat_due) http_stream_wake(stream);
    }
}

static ssize_t send_backlog(HttpStream *stream, char *chunk, size_t room) {
    size_t left = stream->backlog.length - stream->backlog_sent, length = left < room ? left : room;
    memcpy(chunk, stream->backlog.data + stream->backlog_sent, length);
    stream->backlog_sent += length;
    if (length == left) {
        http_release(stream->request, stream->backlog.length);
        buffer_free(&stream->backlog);
    }
    return (ssize_t)length;
}

static ssize_t send_fill(HttpStream *stream, Buffer *fill, char *chunk, size_t room) {
    stream->quiet = stream->heartbeat_due = false;
    stream->request->server->stream_bytes += fill->length;
    if (fill->length <= room) {
        memcpy(chunk, fill->data, fill->length);
        return (ssize_t)fill->length;
    }
    stream->backlog = *fill;
    stream->backlog_sent = 0;
    http_hold(stream->request, fill->length);
    *fill = (Buffer){0};
    return send_backlog(stream, chunk, room);
}

// MHD calls this whenever the socket has room. Before returning 0 we must suspend, or MHD calls again at
// once.
static ssize_t next_chunk(void *context, uint64_t position, char *chunk, size_t room) {
    (void)position;
    HttpStream *stream = context;
    HttpServer *server = stream->request->server;
    if (stream->request->gone) return MHD_CONTENT_READER_END_WITH_ERROR;
    if (stream->backlog.length > 0) return send_backlog(stream, chunk, room);
    if (stream->ended || server->closing) return MHD_CONTENT_READER_END_OF_STREAM;

    Buffer *fill = &server->fill;
    buffer_clear(fill);
    stream->woken = false;
    stream->ended = !stream->source.fill(stream->source.context, fill);
    if (fill->length == 0 && stream->heartbeat_due) buffer_text(fill, ":\n\n");
    if (fill->failed) return MHD_CONTENT_READER_END_WITH_ERROR;
    if (fill->length > 0) return send_fill(stream, fill, chunk, room);
    if (stream->ended) return MHD_CONTENT_READER_END_OF_STREAM;

    http_suspend(stream->request);
    if (stream->woken) http_resume(stream->request); // the source woke the stream during its own `fill`
    return 0;
}

static HttpStream *start(HttpRequest *request, HttpStreamSource source) {
    HttpServer *server = request->server;
    request->stream = (HttpStream){.request = request, .source = source};
    setsockopt(http_socket(request), SOL_SOCKET, SO_SNDBUF, &(int){SOCKET_BYTES}, sizeof(int));
    http_watch(request);
    if (server->streams++ == 0)
        uv_timer_start(&server->heartbeat, send_heartbeats, server->options.heartbeat_ms,
                       server->options.heartbeat_ms);
    return &request->stream;
}

HttpStream *http_stream_open(HttpRequest *request, HttpStreamSource source) {
    const HttpServer *server = request->server;
    if (server->streams >= server->options.max_streams) {
        http_problem(request, 503, NULL, "All %u event streams are in use. Try again shortly.",
                     server->options.max_streams);
        return NULL;
    }
    http_add_header(request, "Cache-Control", "no-store");
    http_add_header(request, "X-Accel-Buffering", "no");
    // MHD would end its answer to a HEAD with a last chunk, which the client takes for the next answer.
    if (http_method_is(request, "HEAD")) {
        http_respond(request, 200, EVENT_STREAM, &(Buffer){0});
        return NULL;
    }
    struct MHD_Response *response =
        MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, BLOCK_BYTES, next_chunk, &request->stream, NULL);
    http_answer(request, 200, EVENT_STREAM, response);
    return response ? start(request, source) : NULL;
}

void http_stream_finish(HttpStream *stream) {
    HttpServer *server = stream->request->server;
    if (--server->streams == 0) uv_timer_stop(&server->heartbeat);
    buffer_free(&stream->backlog);
    stream->source.closed(stream->source.context);
}
