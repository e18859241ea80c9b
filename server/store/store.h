// The data folder's SQLite database, behind a thread of its own. The loop hands it transactions, and hears of
// each once it is on the disk. They run in the order in which they came.
#pragma once

#include <jansson.h>
#include <stdio.h>
#include <uv.h>

#include "server/json/writer.h"

enum { STORE_FAILURE_BYTES = 300 };

typedef struct Store Store;

// Statements that take effect together or not at all. All zeroes is empty.
typedef struct Transaction {
    Buffer statements;
} Transaction;

// `sql` must outlast the transaction. Each letter of `types` takes one argument, for ?1, ?2 and so on:
//   s  const char *, or NULL    i  int    I  int64_t    f  double    j  const json_t *, a string that is
//   shared b  const char * and a size_t, two arguments
void transaction_add(Transaction *transaction, const char *sql, const char *types, ...);

// A statement that undoes its transaction if the condition holds. The status and the message reach the
// receipt. Such a statement may also have the columns `pointer` and `members`, for the problem in the answer.
#define SQL_REFUSE(status, message, condition)                                                               \
    "SELECT " #status " AS status, " message " AS refusal WHERE " condition

// JSON's true or false.
#define SQL_FLAG(condition) "json(iif(" condition ", 'true', 'false'))"

// Moves the statements of `more` to the end.
void transaction_take(Transaction *transaction, Transaction *more);
void transaction_free(Transaction *transaction);

typedef struct StoreResult {
    json_t *results;                   // for each statement, its rows as objects
    char failure[STORE_FAILURE_BYTES]; // empty if all went well
    unsigned refusal;                  // the status, if a statement refused
    bool is_damaged;                   // the failure is that the database is corrupt
} StoreResult;

#define STORE_OUT_OF_MEMORY ((StoreResult){.failure = "out of memory"})

// On the loop. The receipt is the store's again afterwards.
typedef void StoreDone(void *context, const StoreResult *store_result);

// Makes the folder if need be, takes it for this process alone, and brings its schema up to date. A NULL
// folder keeps nothing. On failure it returns NULL and writes the reason to `error`.
Store *store_open(uv_loop_t *loop, const char *folder, Buffer *error);

// Copies the folder's database to a new file that only its owner can read. A daemon may be using the folder.
bool store_back_up(const char *folder, const char *path, Buffer *error);

// Takes the transaction. `done` is called exactly once, and at once if memory runs out.
void store_submit(Store *store, Transaction *transaction, StoreDone *done, void *context);

// Blocks until all that was submitted is done, and all that their `done` submits. For starting and stopping.
void store_drain(Store *store);

// Says that the database is damaged, or why the latest write failed. NULL if all is well.
const char *store_trouble(const Store *store);

void store_write_metrics(const Store *store, Buffer *out);

// Drains it first. The loop frees the store on its next turn.
void store_close(Store *store);

static inline bool store_succeeded(const StoreResult *store_result) {
    return store_result->failure[0] == '\0';
}

static inline json_t *store_rows(const StoreResult *store_result, size_t statement) {
    return json_array_get(store_result->results, statement);
}

static inline json_t *store_last_rows(const StoreResult *store_result) {
    return store_rows(store_result, json_array_size(store_result->results) - 1);
}

// The statement's first row, or NULL.
static inline json_t *store_row(const StoreResult *store_result, size_t statement) {
    return json_array_get(store_rows(store_result, statement), 0);
}

// "" for NULL.
static inline const char *row_text(const json_t *row, const char *column) {
    const char *text = json_string_value(json_object_get(row, column));
    return text ? text : "";
}

static inline size_t row_length(const json_t *row, const char *column) {
    return json_string_length(json_object_get(row, column));
}

// Into an array of char, as far as it fits.
#define ROW_COPY(array, row, column) ((void)snprintf(array, sizeof(array), "%s", row_text(row, column)))

static inline void row_append(const json_t *row, const char *column, Buffer *out) {
    if (row_length(row, column) > 0) buffer_append(out, row_text(row, column), row_length(row, column));
}

// For a column that holds JSON text: one value, or with a NULL key the members of an object.
static inline void row_write_json(const char *key, const json_t *row, const char *column, Buffer *out) {
    json_write_raw(key, row_text(row, column), row_length(row, column), out);
}

static inline int64_t row_integer(const json_t *row, const char *column) {
    return json_integer_value(json_object_get(row, column));
}

static inline double row_number(const json_t *row, const char *column) {
    return json_number_value(json_object_get(row, column));
}
