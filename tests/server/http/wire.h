// A real server and raw clients on one thread. Every wait turns the server's loop.
#pragma once

#include "server/http/server.h"
#include "server/http/stream.h"
#include "tests/support/suite.h"

void wire_start(const HttpRoute *routes, HttpOptions options);

// Closes the server and checks that it left nothing on the loop.
void wire_stop(void);

// Turns the loop once. Fails the test when it has been running for so long that something must hang.
void wire_turn(void);

#define WIRE_UNTIL(condition)                                                                                \
    while (!(condition)) wire_turn()

// Turns the loop until it has nothing to do but sleep.
void wire_settle(void);

double wire_metric(const char *name);

// Connects and sends these bytes.
int wire_open(const char *bytes);
int wire_get(const char *target);
void wire_send(int client, const char *bytes, size_t length);

// Reads until `marker` has come, or with NULL until the server closes. The text lasts until the next read.
const char *wire_read(int client, const char *marker);

// Sends a request line and any headers on a connection of their own, and returns the whole answer.
const char *wire_ask(const char *head, const char *body);

#define ASSERT_HAS(text, part)                                                                               \
    do {                                                                                                     \
        const char *whole = (text);                                                                          \
        ck_assert_msg(strstr(whole, part) != NULL, "no '%s' in: %.900s", part, whole);                       \
    } while (0)
