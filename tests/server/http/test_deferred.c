#include <unistd.h>

#include "tests/server/http/wire.h"

static HttpRequest *waiting;
static int hang_ups;

static void count_hang_up(void *context) {
    (void)context;
    hang_ups++;
}

static void wait_for_test(HttpRequest *request, void *context) {
    (void)context;
    waiting = request;
    http_defer(request, count_hang_up, NULL);
}

static void release_other(HttpRequest *request, void *context) {
    (void)context;
    http_respond_empty(waiting, 202);
    http_respond_empty(request, 204);
}

static void defer_and_answer(HttpRequest *request, void *context) {
    wait_for_test(request, context);
    http_respond_empty(request, 204);
}

static const HttpRoute ROUTES[] = {
    {"GET", "/wait/{id}", wait_for_test, 0, 0},
    {"GET", "/release", release_other, 0, 0},
    {"GET", "/both", defer_and_answer, 0, 0},
    {0},
};

static int start_waiting(void) {
    wire_start(ROUTES, (HttpOptions){0});
    int client = wire_get("/wait/7?q=1");
    wire_settle();
    ck_assert_double_eq(wire_metric("waiting_requests"), 1);
    return client;
}

START_TEST(is_answered_later_and_keeps_its_connection) {
    int client = start_waiting();
    ck_assert_str_eq(http_parameter(waiting, "id"), "7");
    ck_assert_str_eq(http_query(waiting, "q"), "1");
    http_respond_empty(waiting, 202);
    wire_read(client, " 202 ");

    wire_send(client, "GET /both HTTP/1.1\r\n\r\n", 22);
    wire_read(client, " 204 ");
    close(client);
    WIRE_UNTIL(wire_metric("connections") == 0);
    ck_assert_double_eq(wire_metric("waiting_requests"), 0);
    ck_assert_int_eq(hang_ups, 0);
    wire_stop();
}

START_TEST(is_answered_from_inside_another_handler) {
    int client = start_waiting();
    wire_read(wire_get("/release"), " 204 ");
    wire_read(client, " 202 ");
    wire_stop();
}

START_TEST(outlasts_a_hang_up_until_it_is_answered) {
    close(start_waiting());
    WIRE_UNTIL(hang_ups == 1);
    wire_settle();
    ck_assert_str_eq(http_parameter(waiting, "id"), "7");
    if (_i == 0)
        http_abandon(waiting);
    else
        http_respond_empty(waiting, 200);
    WIRE_UNTIL(wire_metric("connections") == 0);
    ck_assert_int_eq(hang_ups, 1);
    wire_stop();
}

START_TEST(a_later_callback_hears_of_an_earlier_hang_up) {
    int client = start_waiting();
    http_defer(waiting, NULL, NULL);
    close(client);
    wire_settle();
    http_defer(waiting, count_hang_up, NULL);
    WIRE_UNTIL(hang_ups == 1);
    http_abandon(waiting);
    wire_stop();
    ck_assert_int_eq(hang_ups, 1);
}

START_TEST(gets_503_when_the_server_closes) {
    int client = start_waiting();
    wire_stop();
    ck_assert_int_eq(hang_ups, 1);
    wire_read(client, " 503 ");
}

START_TEST(gets_an_answer_given_just_before_the_close) {
    int client = start_waiting();
    http_respond_empty(waiting, 202);
    wire_stop();
    wire_read(client, " 202 ");
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, is_answered_later_and_keeps_its_connection);
    tcase_add_test(tests, is_answered_from_inside_another_handler);
    tcase_add_loop_test(tests, outlasts_a_hang_up_until_it_is_answered, 0, 2);
    tcase_add_test(tests, a_later_callback_hears_of_an_earlier_hang_up);
    tcase_add_test(tests, gets_503_when_the_server_closes);
    tcase_add_test(tests, gets_an_answer_given_just_before_the_close);
}
