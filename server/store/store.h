// The SQLite database of the data folder, used through a thread of its own. The loop submits transactions,
// and gets a callback when each is on the disk. They run in the order of submission.
#pragma once

#include <jansson.h>
#include <stdio.h>
#include <uv.h>

#include "server/json/writer.h"
#include "server/support/text.h"

enum { STORE_FAILURE_BYTES = 300 };

typedef struct Store Store;

// Statements that take effect together or not at all. A zeroed Transaction is empty.
typedef struct Transaction {
    Buffer statements;
} Transaction;

// `sql` is not copied, so pass a constant. Each letter of `types` describes one argument, for ?1, ?2 and so
// on:
// - i: int; I: int64_t; f: double
// - s: const char *, or NULL
// - b: two arguments, const char * and size_t
// - j: const json_t *, a string that is shared and not copied
void transaction_add(Transaction *transaction, const char *sql, const char *types, ...);

// A statement that undoes its transaction if the condition is true. The StoreResult then has its HTTP status
// and message. Such a statement may also have the columns `pointer` and `members`, which go into the error's
// JSON.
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

// Called on the loop. The result is freed afterwards.
typedef void StoreDone(void *context, const StoreResult *store_result);

// Creates the folder if needed, locks it, and brings its schema up to date. With a NULL folder the database
// is only in memory. On failure it returns NULL and writes the reason to `error`.
Store *store_open(uv_loop_t *loop, const char *folder, Buffer *error);

// Copies the folder's database to a new file that only its owner can read. A daemon may be using the folder.
bool store_back_up(const char *folder, const char *path, Buffer *error);

// Takes ownership of the transaction. `done` is called exactly once; if memory runs out, before this returns.
void store_submit(Store *store, Transaction *transaction, StoreDone *done, void *context);

// Blocks until no transaction is left, including those that callbacks submit. For starting and stopping.
void store_drain(Store *store);

// Says that the database is damaged, or why the latest write failed. NULL if all is well.
const char *store_trouble(const Store *store);

void store_write_metrics(const Store *store, Buffer *out);

// Waits for all transactions first. The store is freed on the next run of the loop.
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

// Returns "" for an SQL NULL.
static inline const char *row_text(const json_t *row, const char *column) {
    const char *text = json_string_value(json_object_get(row, column));
    return text ? text : "";
}

static inline size_t row_length(const json_t *row, const char *column) {
    return json_string_length(json_object_get(row, column));
}

static inline Slice row_slice(const json_t *row, const char *column) {
    const char *text = row_text(row, column);
    return (Slice){text, text + row_length(row, column)};
}

// Copies a text into an array of char, and cuts it if it is too long.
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
