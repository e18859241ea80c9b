#include "server/api/idempotency.h"

#include <stdio.h>
#include <string.h>

#include "server/api/access.h"

enum { MAX_KEY_BYTES = 255, KEYS_KEPT_PER_PERSON = 1000 };

bool idempotency_read(HttpRequest *request, IdempotencyKey *key) {
    const char *text = http_header(request, "Idempotency-Key");
    *key = (IdempotencyKey){text, caller_of(request)->id, .path = http_path(request)};
    if (!text || (*text && strlen(text) <= MAX_KEY_BYTES)) return true;
    http_problem(request, 400, NULL, "An Idempotency-Key has 1 to %d bytes, such as a UUID.", MAX_KEY_BYTES);
    return false;
}

void idempotency_hash_body(IdempotencyKey *key, HttpBody body) {
    if (!key->text) return;
    char both[HASH_BYTES + 256];
    secret_hash(body.data, body.length, key->request_hash);
    (void)snprintf(both, sizeof both, "%s %s", key->request_hash, key->path);
    secret_hash(both, strlen(both), key->request_hash);
}

// clang-format off
static const char REFUSE_REPEAT[] =
    "SELECT iif(request_hash = ?3, ?4, 422) AS status, iif(request_hash = ?3, created, "
    "  'This Idempotency-Key was used for another request. Give each new request a new key.') AS refusal "
    "FROM idempotency_keys WHERE person = ?1 AND key = ?2";
static const char FORGET_OLD_KEYS[] =
    "DELETE FROM idempotency_keys WHERE person = ?1 AND serial <= "
    "  (SELECT serial FROM idempotency_keys WHERE person = ?1 ORDER BY serial DESC LIMIT 1 OFFSET ?2)";
// clang-format on

void idempotency_guard(const IdempotencyKey *key, const char *created, Transaction *transaction) {
    if (!key->text) return;
    transaction_add(transaction, REFUSE_REPEAT, "sssi", key->person, key->text, key->request_hash,
                    ALREADY_CREATED);
    transaction_add(transaction, "INSERT INTO idempotency_keys VALUES (NULL, ?1, ?2, ?3, ?4)", "ssss",
                    key->person, key->text, key->request_hash, created);
    transaction_add(transaction, FORGET_OLD_KEYS, "si", key->person, KEYS_KEPT_PER_PERSON);
}

void idempotency_forget(const char *person, const char *created, Transaction *transaction) {
    transaction_add(transaction, "DELETE FROM idempotency_keys WHERE person = ?1 AND created = ?2", "ss",
                    person, created);
}
