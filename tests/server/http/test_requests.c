#include <stdlib.h>
#include <unistd.h>

#include "tests/server/http/wire.h"

static void describe(HttpRequest *request, void *context) {
    (void)context;
    const char *texts[] = {http_parameter(request, "id"), http_parameter(request, "i"),
                           http_query(request, "q"), http_header(request, "x-note")};
    Buffer body = {0};
    for (int i = 0; i < 4; i++) buffer_format(&body, "<%s>", texts[i] ? texts[i] : "absent");
    buffer_text(&body, http_origin(request).text);
    http_respond(request, 200, "text/plain", &body);
}

static void echo(HttpRequest *request, void *context) {
    (void)context;
    Buffer body = {0};
    buffer_append(&body, http_body(request).data, http_body(request).length);
    const char *location = http_query(request, "location");
    if (location) http_add_header(request, "Location", location);
    http_respond(request, 201, "text/plain", &body);
}

static void refuse(HttpRequest *request, void *context) {
    (void)context;
    http_problem(request, 429, "/a\"b", "%s is too many", "\"3\"");
}

static void run_out_of_memory(HttpRequest *request, void *context) {
    (void)context;
    http_respond(request, 200, HTTP_JSON, &(Buffer){.failed = true});
}

static void forget(HttpRequest *request, void *context) {
    (void)request, (void)context;
}

static const HttpRoute ROUTES[] = {
    {"GET", "/things/{id}", describe, 0, 0},
    {"POST", "/things/{id}", echo, 10, 0},
    {"GET", "/things/{id}/parts/{i}", describe, 0, 0},
    {"POST", "/large", refuse, 200 << 20, 0},
    {"GET", "/refuse", refuse, 0, 0},
    {"GET", "/memory", run_out_of_memory, 0, 0},
    {"GET", "/forget", forget, 0, 0},
    {0},
};

static const HttpFile FILES[] = {
    {"/index.html", (const unsigned char *)"lobby", 5, "\"1\""},
    {"/match.html", (const unsigned char *)"field", 5, "\"2\""},
    {"/lib/a.js", (const unsigned char *)"code", 4, "\"3\""},
    {0},
};

static const struct {
    const char *head, *body, *status, *part;
} EXCHANGES[] = {
    {"GET /things/a%20b HTTP/1.1", "", "200", "<a b><absent><absent><absent>http://127.0.0.1:"},
    {"GET /things/a/parts/7?q=x%2Fy+z HTTP/1.1\r\nX-Note: hi", "", "200", "<a><7><x/y z><hi>"},
    {"GET /things/a?q HTTP/1.1", "", "200", "<a><absent><>"},
    {"GET /things/a HTTP/1.1", "an ignored body", "200", "<a>"},
    {"GET /things/a HTTP/1.1\r\nHost: lab:81", "", "200", ">http://lab:81"},
    {"GET /things/a HTTP/1.1\r\nHost: lab\r\nX-Forwarded-Proto: https", "", "200", ">https://lab"},
    {"GET /things/a HTTP/1.1\r\nHost: a\"b", "", "200", ">http://127.0.0.1:"},
    {"GET /things/ HTTP/1.1", "", "404", "nothing at /things/"},
    {"GET /things//parts/7 HTTP/1.1", "", "404", "application/problem+json"},
    {"GET /things/a/parts HTTP/1.1", "", "404", "\"status\":404"},
    {"GET /%ff%22 HTTP/1.1", "", "404", "/\\ufffd\\\""},
    {"GET /things/a%00b HTTP/1.1", "", "400", "%00"},
    {"GET /things/a?q=1%002 HTTP/1.1", "", "400", "%00"},
    {"GET /things/a%2Fparts%2f7 HTTP/1.1", "", "400", "%2F"},
    {"PUT /things/a HTTP/1.1", "x", "405", "Allow: GET, HEAD, POST\r\n"},
    {"POST /things/a?location=/b HTTP/1.1", "0123456789", "201", "Location: /b\r\n"},
    {"POST /things/a HTTP/1.1", "0123456789", "201", "\r\n\r\n0123456789"},
    {"POST /things/a HTTP/1.1", "", "201", "Content-Length: 0"},
    {"POST /things/a HTTP/1.1", "0123456789a", "413", "at most 10 bytes"},
    {"GET /refuse HTTP/1.1", "", "429", "\"detail\":\"\\\"3\\\" is too many\",\"pointer\":\"/a\\\"b\"}"},
    {"GET /refuse HTTP/1.1", "", "429", "Retry-After: 1"},
    {"GET /memory HTTP/1.1", "", "503", "out of memory"},
    {"GET /forget HTTP/1.1", "", "500", "no answer"},
    {"GET / HTTP/1.1", "", "200", "lobby"},
    {"GET /match?id=1 HTTP/1.1", "", "200", "field"},
    {"GET /lib/a.js HTTP/1.1", "", "200", "text/javascript"},
    {"GET /lib/a HTTP/1.1", "", "404", "/lib/a"},
    {"GET /lib/../index.html HTTP/1.1", "", "404", "nothing"},
    {"GET /match HTTP/1.1\r\nIf-None-Match: W/\"2\"", "", "304", "ETag: \"2\""},
    {"GET /match HTTP/1.1\r\nIf-None-Match: \"1\"", "", "200", "field"},
    {"POST /match HTTP/1.1", "", "405", "Allow: GET, HEAD\r\n"},
};

static void start(void) {
    wire_start(ROUTES, (HttpOptions){.files = FILES});
}

START_TEST(answers_each_request) {
    const char *answer = wire_ask(EXCHANGES[_i].head, EXCHANGES[_i].body);
    ck_assert_msg(strncmp(answer + strlen("HTTP/1.1 "), EXCHANGES[_i].status, 3) == 0, "%s", answer);
    ASSERT_HAS(answer, EXCHANGES[_i].part);
}

START_TEST(a_header_value_cannot_add_a_header) {
    const char *answer = wire_ask("POST /things/a?location=b%0d%0aExtra:%201 HTTP/1.1", "");
    ASSERT_HAS(answer, " 201 ");
    ck_assert_ptr_null(strstr(answer, "Extra"));
}

START_TEST(one_connection_carries_head_and_304_and_refusals) {
    int client = wire_open("HEAD /things/a HTTP/1.1\r\n\r\n"
                           "GET / HTTP/1.1\r\nIf-None-Match: \"1\"\r\n\r\n"
                           "POST /things/a HTTP/1.1\r\nContent-Length: 11\r\n\r\n0123456789a"
                           "GET /match HTTP/1.1\r\n\r\n");
    const char *answers = wire_read(client, "field");
    ASSERT_HAS(answers, "\r\n\r\nHTTP/1.1 304");
    ASSERT_HAS(answers, "\r\n\r\nHTTP/1.1 413");
    ck_assert_double_eq(wire_metric("responses_total{status=\"2xx\"}"), 2);
}

START_TEST(a_chunked_body_is_joined_and_bounded) {
    const char *head = "POST /things/a HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n5\r\n01234\r\n";
    int client = wire_open(head);
    wire_send(client, "5\r\n56789\r\n0\r\n\r\n", 15);
    wire_read(client, "0123456789");
    client = wire_open(head);
    wire_send(client, "6\r\n56789a\r\n0\r\n\r\n", 16);
    wire_read(client, " 413 ");
}

START_TEST(a_client_may_finish_sending_before_it_is_refused) {
    enum { LENGTH = 20 << 20 };
    char *body = ARENA_ALLOC_ZEROED(test_arena(), char, LENGTH + 1);
    ASSERT_HAS(wire_ask("POST /things/a HTTP/1.1", memset(body, 'x', LENGTH)), " 413 ");
}

START_TEST(a_body_not_worth_reading_is_refused_before_it_comes) {
    wire_read(wire_open("POST /things/a HTTP/1.1\r\nContent-Length: 9000000000\r\n\r\n"), " 413 ");
    wire_read(wire_open("POST /things/a HTTP/1.1\r\nContent-Length: 11\r\nExpect: 100-continue\r\n\r\n"),
              " 413 ");
}

START_TEST(bodies_share_one_budget) {
    enum { LENGTH = 130 << 20 };
    char *body = ARENA_ALLOC_ZEROED(test_arena(), char, LENGTH + 1);
    memset(body, 'x', LENGTH);
    int holder = wire_open("POST /large HTTP/1.1\r\nContent-Length: 200000000\r\n\r\n");
    wire_send(holder, body, LENGTH);
    wire_settle();
    wire_read(wire_open("POST /large HTTP/1.1\r\nContent-Length: 130000000\r\n\r\n"),
              "too many large bodies");
    close(holder);
    WIRE_UNTIL(wire_metric("connections") == 0);
    ASSERT_HAS(wire_ask("POST /large HTTP/1.1", body), " 429 ");
}

START_TEST(half_a_request_times_out) {
    wire_stop();
    wire_start(ROUTES, (HttpOptions){.timeout_seconds = 1});
    close(wire_open("GET /things/a HTTP/1.1\r\nX-No"));
    int silent = wire_open("POST /things/a HTTP/1.1\r\nContent-Length: 9\r\n\r\n012");
    ck_assert_str_eq(wire_read(silent, NULL), "");
    WIRE_UNTIL(wire_metric("connections") == 0);
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, start, wire_stop);
    tcase_add_loop_test(tests, answers_each_request, 0, sizeof EXCHANGES / sizeof *EXCHANGES);
    tcase_add_test(tests, a_header_value_cannot_add_a_header);
    tcase_add_test(tests, one_connection_carries_head_and_304_and_refusals);
    tcase_add_test(tests, a_chunked_body_is_joined_and_bounded);
    tcase_add_test(tests, a_client_may_finish_sending_before_it_is_refused);
    tcase_add_test(tests, a_body_not_worth_reading_is_refused_before_it_comes);
    tcase_add_test(tests, bodies_share_one_budget);
    tcase_add_test(tests, half_a_request_times_out);
}
