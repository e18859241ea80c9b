// Builds transactions and runs their statements. Parameters and rows are Jansson values.
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "server/store/internal.h"

typedef struct Statement {
    const char *sql;
    json_t *values;
} Statement;

static Statement *statements_of(const Transaction *transaction, size_t *count) {
    *count = transaction->statements.length / sizeof(Statement);
    return (void *)transaction->statements.data;
}

static json_t *next_value(char type, va_list *arguments) {
    if (type == 'i') return json_integer(va_arg(*arguments, int));
    if (type == 'I') return json_integer(va_arg(*arguments, int64_t));
    if (type == 'f') return json_real(va_arg(*arguments, double));
    if (type == 'j') return json_incref(va_arg(*arguments, json_t *));
    const char *text = va_arg(*arguments, const char *);
    if (type == 'b') return json_stringn_nocheck(text ? text : "", va_arg(*arguments, size_t));
    return text ? json_string_nocheck(text) : json_null();
}

void transaction_add(Transaction *transaction, const char *sql, const char *types, ...) {
    Statement statement = {sql, json_array()};
    va_list arguments;
    va_start(arguments, types);
    for (const char *type = types; *type; type++)
        if (json_array_append_new(statement.values, next_value(*type, &arguments)) != 0)
            transaction->statements.failed = true;
    va_end(arguments);
    buffer_append(&transaction->statements, &statement, sizeof statement);
    if (transaction->statements.failed) json_decref(statement.values);
}

void transaction_free(Transaction *transaction) {
    size_t count = 0;
    Statement *statements = statements_of(transaction, &count);
    for (size_t i = 0; i < count; i++) json_decref(statements[i].values);
    buffer_free(&transaction->statements);
}

void transaction_take(Transaction *transaction, Transaction *more) {
    if (more->statements.length > 0)
        buffer_append(&transaction->statements, more->statements.data, more->statements.length);
    if (!transaction->statements.failed) more->statements.length = 0;
    transaction->statements.failed |= more->statements.failed;
    transaction_free(more);
}

static int bind_value(sqlite3_stmt *prepared, int number, const json_t *value) {
    if (json_is_integer(value)) return sqlite3_bind_int64(prepared, number, json_integer_value(value));
    if (json_is_real(value)) return sqlite3_bind_double(prepared, number, json_real_value(value));
    return sqlite3_bind_text64(prepared, number, json_string_value(value), json_string_length(value),
                               SQLITE_STATIC, SQLITE_UTF8);
}

static json_t *read_value(sqlite3_stmt *prepared, int column) {
    int type = sqlite3_column_type(prepared, column);
    if (type == SQLITE_NULL) return json_null();
    if (type == SQLITE_INTEGER) return json_integer(sqlite3_column_int64(prepared, column));
    if (type == SQLITE_FLOAT) return json_real(sqlite3_column_double(prepared, column));
    const char *text = (const char *)sqlite3_column_text(prepared, column);
    return json_stringn_nocheck(text, (size_t)sqlite3_column_bytes(prepared, column));
}

static int read_rows(sqlite3_stmt *prepared, json_t *rows) {
    int status = SQLITE_OK;
    while ((status = sqlite3_step(prepared)) == SQLITE_ROW) {
        json_t *row = json_object();
        if (json_array_append_new(rows, row) != 0) return SQLITE_NOMEM;
        for (int column = 0; column < sqlite3_column_count(prepared); column++)
            if (json_object_set_new_nocheck(row, sqlite3_column_name(prepared, column),
                                            read_value(prepared, column)) != 0)
                return SQLITE_NOMEM;
    }
    return status;
}

static bool run_statement(Statement statement, sqlite3 *connection, StoreResult *store_result, bool *wrote) {
    sqlite3_stmt *prepared = NULL;
    json_t *rows = json_array();
    int status = json_array_append_new(store_result->results, rows) == 0
                     ? sqlite3_prepare_v2(connection, statement.sql, -1, &prepared, NULL)
                     : SQLITE_NOMEM;
    for (size_t i = 0; status == SQLITE_OK && i < (size_t)sqlite3_bind_parameter_count(prepared); i++)
        status = bind_value(prepared, (int)i + 1, json_array_get(statement.values, i));
    if (status == SQLITE_OK) status = read_rows(prepared, rows);
    *wrote |= !sqlite3_stmt_readonly(prepared);
    if (status == SQLITE_NOMEM)
        (void)snprintf(store_result->failure, sizeof store_result->failure, "%s", sqlite3_errstr(status));
    else if (status != SQLITE_DONE)
        database_explain(connection, store_result);
    sqlite3_finalize(prepared);
    const json_t *first = json_array_get(store_last_rows(store_result), 0);
    if (status != SQLITE_DONE || !json_object_get(first, "refusal")) return status == SQLITE_DONE;
    store_result->refusal = (unsigned)row_integer(first, "status");
    ROW_COPY(store_result->failure, first, "refusal");
    return false;
}

bool transaction_run(const Transaction *transaction, sqlite3 *connection, StoreResult *store_result,
                     bool *wrote) {
    size_t count = 0;
    const Statement *statements = statements_of(transaction, &count);
    store_result->results = json_array();
    for (size_t i = 0; i < count; i++)
        if (!run_statement(statements[i], connection, store_result, wrote)) return false;
    return true;
}
