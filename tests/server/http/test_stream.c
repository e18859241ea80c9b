#include <stdlib.h>
#include <unistd.h>

#include "tests/server/http/wire.h"

enum { MAX_READERS = 1200 };

// Every reader gets the events 0 to `published` - 1, each with `padding` bytes, and its end after `last`.
typedef struct Reader {
    HttpStream *stream;
    int next;
} Reader;

static Reader readers[MAX_READERS];
static int opened, closed, published, padding, last = -1;

static void write_event(Buffer *out, int id) {
    http_event_begin(out, "tick", id);
    buffer_format(out, "%0*d", padding, id);
    http_event_end(out);
}

static bool fill(void *context, Buffer *out) {
    Reader *reader = context;
    while (reader->next < published && out->length < HTTP_STREAM_FILL_BYTES) write_event(out, reader->next++);
    return last < 0 || reader->next <= last;
}

static void forget(void *context) {
    ((Reader *)context)->stream = NULL;
    closed++;
}

static void subscribe(HttpRequest *request, void *context) {
    (void)context;
    Reader *reader = &readers[opened];
    reader->stream = http_stream_open(request, (HttpStreamSource){fill, forget, reader});
    if (reader->stream) opened++;
}

static void publish(int count) {
    published += count;
    for (int i = 0; i < opened; i++)
        if (readers[i].stream) http_stream_wake(readers[i].stream);
}

static const HttpRoute ROUTES[] = {{"GET", "/events", subscribe, 0, 0}, {0}};

static int open_stream(void) {
    int client = wire_get("/events");
    ASSERT_HAS(wire_read(client, "\r\n\r\n"), "text/event-stream");
    return client;
}

static Buffer without_chunks(const char *text) {
    Buffer body = {0};
    char *end;
    for (size_t length; (length = strtoul(text, &end, 16)) > 0; text = end + length + 4)
        buffer_append(&body, end + 2, length);
    return body;
}

START_TEST(sleeps_until_it_is_woken) {
    wire_start(ROUTES, (HttpOptions){0});
    int client = open_stream();
    wire_settle();
    publish(1);
    wire_read(client, "event: tick\nid: 0\ndata: 0\n\n");
    wire_settle();
    wire_stop();
    ck_assert_int_eq(closed, 1);
}

START_TEST(delivers_events_of_any_size_whole_and_in_order) {
    static const int PADDINGS[] = {1, 1000, 31000, 300000};
    padding = PADDINGS[_i];
    last = 20;
    wire_start(ROUTES, (HttpOptions){0});
    int client = open_stream();
    publish(last + 1);
    Buffer got = without_chunks(wire_read(client, "\r\n0\r\n\r\n")), expected = {0};
    for (int id = 0; id <= last; id++) write_event(&expected, id);
    ck_assert_uint_eq(got.length, expected.length);
    ck_assert(got.data && expected.data && memcmp(got.data, expected.data, got.length) == 0);
    WIRE_UNTIL(closed == 1);
    buffer_free(&got);
    buffer_free(&expected);
    wire_stop();
}

START_TEST(a_stalled_reader_holds_little_and_holds_up_nobody) {
    padding = 1000;
    wire_start(ROUTES, (HttpOptions){0});
    int stalled = open_stream(), eager = open_stream();
    publish(2000);
    wire_read(eager, "id: 1999\n");
    wire_settle();
    ck_assert_int_lt(readers[0].next, 600);
    wire_read(stalled, "id: 1999\n");
    wire_stop();
}

START_TEST(a_stalled_reader_is_dropped_in_the_end_and_a_waiting_one_is_not) {
    wire_start(ROUTES, (HttpOptions){.timeout_seconds = 1});
    open_stream();
    padding = 1000;
    publish(2000);
    readers[1].next = published;
    int waiting = open_stream();
    WIRE_UNTIL(closed == 1);
    publish(1);
    wire_read(waiting, "id: 2000\n");
    wire_stop();
}

START_TEST(a_vanished_reader_is_noticed_whether_idle_or_stalled) {
    padding = 1000;
    wire_start(ROUTES, (HttpOptions){0});
    int client = open_stream();
    publish(_i * 2000);
    wire_settle();
    close(client);
    WIRE_UNTIL(wire_metric("connections") == 0);
    ck_assert_int_eq(closed, 1);
    ck_assert_double_eq(wire_metric("streams"), 0);
    wire_stop();
}

START_TEST(closing_ends_an_idle_stream_properly_and_drops_a_stalled_one) {
    padding = 1000;
    wire_start(ROUTES, (HttpOptions){0});
    open_stream();
    publish(2000);
    readers[1].next = published;
    int idle = open_stream();
    wire_settle();
    wire_stop();
    ck_assert_int_eq(closed, 2);
    ck_assert_str_eq(wire_read(idle, NULL), "0\r\n\r\n");
}

START_TEST(a_quiet_stream_gets_heartbeats) {
    wire_start(ROUTES, (HttpOptions){.heartbeat_ms = 20});
    int client = wire_get("/events");
    wire_read(client, "\r\n:\n\n");
    wire_read(client, "\r\n:\n\n");
    wire_stop();
}

START_TEST(the_cap_refuses_until_a_reader_leaves) {
    wire_start(ROUTES, (HttpOptions){.max_streams = 1});
    int first = open_stream();
    ASSERT_HAS(wire_read(wire_get("/events"), "in use"), "Retry-After");
    close(first);
    WIRE_UNTIL(closed == 1);
    open_stream();
    wire_stop();
}

START_TEST(head_has_no_body_and_opens_nothing) {
    wire_start(ROUTES, (HttpOptions){0});
    int client = wire_open("HEAD /events HTTP/1.1\r\n\r\nGET /nothing HTTP/1.1\r\n\r\n");
    const char *answers = wire_read(client, "There is nothing");
    ASSERT_HAS(answers, "X-Accel-Buffering: no");
    ck_assert_ptr_eq(strstr(answers, "\r\n\r\n"), strstr(answers, "\r\n\r\nHTTP/1.1 404"));
    ck_assert_int_eq(opened, 0);
    wire_stop();
}

// MHD's own limit is 1,020 connections.
START_TEST(serves_over_a_thousand_readers) {
    wire_start(ROUTES, (HttpOptions){0});
    int clients[MAX_READERS];
    for (int i = 0; i < MAX_READERS; i++) clients[i] = open_stream();
    publish(1);
    for (int i = 0; i < MAX_READERS; i++) wire_read(clients[i], "id: 0\n");
    for (int i = 0; i < MAX_READERS; i++) close(clients[i]);
    WIRE_UNTIL(closed == MAX_READERS);
    wire_stop();
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, sleeps_until_it_is_woken);
    tcase_add_loop_test(tests, delivers_events_of_any_size_whole_and_in_order, 0, 4);
    tcase_add_test(tests, a_stalled_reader_holds_little_and_holds_up_nobody);
    tcase_add_test(tests, a_stalled_reader_is_dropped_in_the_end_and_a_waiting_one_is_not);
    tcase_add_loop_test(tests, a_vanished_reader_is_noticed_whether_idle_or_stalled, 0, 2);
    tcase_add_test(tests, closing_ends_an_idle_stream_properly_and_drops_a_stalled_one);
    tcase_add_test(tests, a_quiet_stream_gets_heartbeats);
    tcase_add_test(tests, the_cap_refuses_until_a_reader_leaves);
    tcase_add_test(tests, head_has_no_body_and_opens_nothing);
    tcase_add_test(tests, serves_over_a_thousand_readers);
}
