#include "tests/server/http/wire.h"

#include <arpa/inet.h>
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

enum { PATIENCE_MS = 60000 };

static uv_loop_t loop;
static HttpServer *server;
static uint64_t deadline;
static uint16_t port;
static Buffer received;

void wire_start(const HttpRoute *routes, HttpOptions options) {
    signal(SIGPIPE, SIG_IGN);
    ck_assert_int_eq(uv_loop_init(&loop), 0);
    deadline = uv_now(&loop) + PATIENCE_MS;
    options.host = "127.0.0.1";
    server = http_server_open(&loop, options, &received);
    ck_assert_ptr_nonnull(server);
    http_server_route(server, routes, NULL);
    port = (uint16_t)strtol(strrchr(http_server_url(server), ':') + 1, NULL, 10);
}

void wire_stop(void) {
    http_server_close(server);
    server = NULL;
    uv_run(&loop, UV_RUN_DEFAULT);
    ck_assert_int_eq(uv_loop_close(&loop), 0);
}

static bool has_work(int wait_ms) {
    struct pollfd ready = {.fd = uv_backend_fd(&loop), .events = POLLIN};
    return uv_backend_timeout(&loop) == 0 || poll(&ready, 1, wait_ms) > 0;
}

void wire_turn(void) {
    if (!server) return;
    has_work(1);
    uv_run(&loop, UV_RUN_NOWAIT);
    if (uv_now(&loop) > deadline) ck_abort_msg("the test hangs");
}

void wire_settle(void) {
    while (has_work(20)) wire_turn();
}

double wire_metric(const char *name) {
    Buffer text = {0};
    http_server_write_metrics(server, &text);
    buffer_char(&text, '\0');
    char line[100];
    int length = snprintf(line, sizeof line, "\npaddock_http_%s ", name);
    const char *found = strstr(text.data, line);
    double value = found ? strtod(found + length, NULL) : -1;
    buffer_free(&text);
    return value;
}

void wire_send(int client, const char *bytes, size_t length) {
    for (size_t at = 0; at < length; wire_turn()) {
        ssize_t sent = send(client, bytes + at, length - at, MSG_DONTWAIT);
        ck_assert_msg(sent > 0 || errno == EAGAIN, "send: %s", strerror(errno));
        if (sent > 0) at += (size_t)sent;
    }
}

int wire_open(const char *bytes) {
    int client = socket(AF_INET, SOCK_STREAM, 0);
    struct sockaddr_in address = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}, {0}};
    ck_assert_int_eq(connect(client, (struct sockaddr *)&address, sizeof address), 0);
    wire_send(client, bytes, strlen(bytes));
    return client;
}

int wire_get(const char *target) {
    char request[200];
    snprintf(request, sizeof request, "GET %s HTTP/1.1\r\nHost: test\r\n\r\n", target);
    return wire_open(request);
}

const char *wire_read(int client, const char *marker) {
    buffer_clear(&received);
    while (!marker || !received.length || !memmem(received.data, received.length, marker, strlen(marker))) {
        char bytes[1 << 16];
        ssize_t length = recv(client, bytes, sizeof bytes, MSG_DONTWAIT);
        if (length > 0)
            buffer_append(&received, bytes, (size_t)length);
        else if (length < 0 && errno == EAGAIN && server)
            wire_turn();
        else
            break;
    }
    buffer_char(&received, '\0');
    if (marker) ASSERT_HAS(received.data, marker);
    return received.data;
}

const char *wire_ask(const char *head, const char *body) {
    char rest[100];
    snprintf(rest, sizeof rest, "\r\nConnection: close\r\nContent-Length: %zu\r\n\r\n", strlen(body));
    int client = wire_open(head);
    wire_send(client, rest, strlen(rest));
    wire_send(client, body, strlen(body));
    const char *answer = wire_read(client, NULL);
    close(client);
    return answer;
}
