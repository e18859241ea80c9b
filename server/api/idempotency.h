// The Idempotency-Key header. A key is stored in the same transaction as the thing that its request creates,
// so a repeated request creates nothing, even after a crash.
#pragma once

#include "server/api/state.h"

// The status with which the store refuses a repeated request. The result's `failure` is then the id of what
// the first request created.
enum { ALREADY_CREATED = 208 };

// All zeroes stands for a request without a key.
typedef struct IdempotencyKey {
    const char *text, *person, *path;
    char request_hash[HASH_BYTES];
} IdempotencyKey;

// The key borrows from the request. False after answering 400.
bool idempotency_read(HttpRequest *request, IdempotencyKey *key);

// Must come before idempotency_guard. It may run on a worker, since a large body takes a while.
void idempotency_hash_body(IdempotencyKey *key, HttpBody body);

// Adds the statements that refuse a repeated request, and otherwise store the key with the id `created`.
void idempotency_guard(const IdempotencyKey *key, const char *created, Transaction *transaction);

// Adds a statement that makes the key of `created` free again.
void idempotency_forget(const char *person, const char *created, Transaction *transaction);
