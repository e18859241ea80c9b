// What the files of server/store share with each other.
#pragma once

#include <sqlite3.h>

#include "server/store/store.h"

typedef struct Database {
    sqlite3 *connection;
    int lock; // a descriptor, or -1
} Database;

// database.c
bool database_open(Database *database, const char *folder, Buffer *error);
void database_close(Database *database);
// Why the latest call failed, for a person.
void database_explain(sqlite3 *connection, StoreResult *store_result);

// schema.c: step N takes the schema from version N to N + 1. Ends with NULL.
extern const char *const SCHEMA_STEPS[];

// transaction.c: runs the statements inside an SQL transaction that the caller began, and fills an empty
// result.
bool transaction_run(const Transaction *transaction, sqlite3 *connection, StoreResult *store_result,
                     bool *wrote);
