// Server-sent events. A stream asks its source for events only when the socket has room. So a slow reader
// holds only its position and one batch of events, and does not slow down other readers.
#pragma once

#include "server/http/http.h"

typedef struct HttpStream HttpStream;

// A fill should stop adding events once it has written this many bytes. One event may be of any size.
enum { HTTP_STREAM_FILL_BYTES = 12 << 10 };

typedef struct HttpStreamSource {
    // Appends whole events to `out`, which starts empty. After it wrote something it is called again when the
    // socket has room; after it wrote nothing, when the stream is woken (or sooner).
    // Returns false to end the stream after these bytes.
    bool (*fill)(void *context, Buffer *out);
    // Called once when the stream is gone, for whatever reason; never from inside a function of this header.
    void (*closed)(void *context);
    void *context;
} HttpStreamSource;

// Answers the request, deferred or not, with a stream that lasts until `closed`. Returns NULL, and never
// calls the source, when the request was answered without one: a HEAD, or 503 at the cap on streams.
HttpStream *http_stream_open(HttpRequest *request, HttpStreamSource source);

// Says that the source has more. Cheap, and safe at any time before `closed`; the fill comes later.
void http_stream_wake(HttpStream *stream);

// An event is its start, one line of data written by the caller, and its end. A negative id is left out.
void http_event_begin(Buffer *out, const char *name, int64_t id);
void http_event_end(Buffer *out);
