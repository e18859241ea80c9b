// Random transactions, some of which fail half-way, against an array that does the same.
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "engine/support/random.h"
#include "server/store/store.h"
#include "tests/support/suite.h"

enum { ACCOUNTS = 8, TRANSFERS = 400, OPENINGS = 3 };

typedef struct Transfer {
    int place;
    bool fails;
    int64_t balances[ACCOUNTS]; // afterwards
} Transfer;

static uv_loop_t loop;
static int answered;

static Store *open_store(const char *folder) {
    Buffer error = {0};
    Store *store = store_open(&loop, folder, &error);
    ck_assert_msg(store, "%.*s", (int)error.length, error.data);
    return store;
}

static void close_store(Store *store) {
    store_close(store);
    uv_run(&loop, UV_RUN_DEFAULT);
}

static void expect_success(void *context, const StoreResult *store_result) {
    (void)context;
    ck_assert_str_eq(store_result->failure, "");
}

static void open_accounts(Store *store) {
    Transaction transaction = {0};
    transaction_add(&transaction, "CREATE TABLE accounts (id INTEGER PRIMARY KEY, balance INTEGER)", "");
    transaction_add(&transaction,
                    "CREATE TRIGGER no_debt AFTER UPDATE ON accounts WHEN new.balance < 0 "
                    "BEGIN SELECT RAISE(ABORT, 'overdrawn'); END",
                    "");
    for (int id = 0; id < ACCOUNTS; id++)
        transaction_add(&transaction, "INSERT INTO accounts VALUES (?1, 100)", "i", id);
    store_submit(store, &transaction, expect_success, NULL);
}

static void check_transfer(void *context, const StoreResult *store_result) {
    const Transfer *transfer = context;
    ck_assert_int_eq(transfer->place, answered++);
    ck_assert_str_eq(store_result->failure, transfer->fails ? "overdrawn" : "");
    ck_assert_uint_eq(store_result->refusal, transfer->fails && transfer->place % 2 ? 409 : 0);
    for (size_t id = 0; !transfer->fails && id < ACCOUNTS; id++)
        ck_assert_int_eq(row_integer(json_array_get(store_last_rows(store_result), id), "balance"),
                         transfer->balances[id]);
}

// The credit comes first, so a transfer that overdraws has something to undo.
static void submit_transfer(Store *store, Transfer *transfer, int64_t balances[ACCOUNTS], Random *random) {
    int from = random_below(random, ACCOUNTS), to = (from + 1 + transfer->place % (ACCOUNTS - 1)) % ACCOUNTS;
    int64_t amount = random_below(random, 90);
    transfer->fails = amount > balances[from];
    if (!transfer->fails) balances[from] -= amount, balances[to] += amount;
    memcpy(transfer->balances, balances, sizeof transfer->balances);

    Transaction transaction = {0}, rest = {0};
    transaction_add(&transaction, "UPDATE accounts SET balance = balance + ?2 WHERE id = ?1", "iI", to,
                    amount);
    // Every other one refuses before the trigger can fail it.
    if (transfer->place % 2)
        transaction_add(&rest,
                        SQL_REFUSE(409, "'overdrawn'", "(SELECT balance FROM accounts WHERE id = ?1) < ?2"),
                        "iI", from, amount);
    transaction_add(&rest, "UPDATE accounts SET balance = balance - ?2 WHERE id = ?1", "iI", from, amount);
    transaction_add(&rest, "SELECT balance FROM accounts ORDER BY id", "");
    transaction_take(&transaction, &rest);
    store_submit(store, &transaction, check_transfer, transfer);
}

START_TEST(transactions_run_in_order_whole_or_not_at_all_and_outlast_the_store) {
    static Transfer transfers[TRANSFERS];
    char folder[] = "/tmp/paddock-XXXXXX", path[64];
    ck_assert(mkdtemp(folder) && uv_loop_init(&loop) == 0);
    Random random = random_from_seed((uint64_t)_i);
    int64_t balances[ACCOUNTS];
    for (int id = 0; id < ACCOUNTS; id++) balances[id] = 100;
    int failures = answered = 0;
    Store *store = open_store(folder);
    open_accounts(store);
    for (int i = 0; i < TRANSFERS; i++) {
        transfers[i].place = i;
        submit_transfer(store, &transfers[i], balances, &random);
        failures += transfers[i].fails;
        if (random_between(&random, 0, 1) < 0.1) store_drain(store);
        if (i % (TRANSFERS / OPENINGS) != 0) continue;
        close_store(store);
        store = open_store(folder);
    }
    close_store(store);
    ck_assert(answered == TRANSFERS && failures > 0 && failures < TRANSFERS);
    (void)snprintf(path, sizeof path, "%s/paddock.db", folder);
    ck_assert(unlink(path) == 0 && rmdir(folder) == 0 && uv_loop_close(&loop) == 0);
}

static const char ODD_BYTES[] = "'); --\0\xff\"";

static void check_values(void *context, const StoreResult *store_result) {
    const json_t *row = store_row(store_result, 0);
    ck_assert(json_is_null(json_object_get(row, "absent")) && json_is_string(json_object_get(row, "empty")));
    ck_assert_int_eq(row_integer(row, "whole"), INT64_MIN);
    ck_assert_double_eq(row_number(row, "third"), 1.0 / 3);
    ck_assert_uint_eq(row_length(row, "bytes"), sizeof ODD_BYTES);
    ck_assert_mem_eq(row_text(row, "bytes"), ODD_BYTES, sizeof ODD_BYTES);
    *(bool *)context = true;
}

START_TEST(values_come_back_exactly) {
    uv_loop_init(&loop);
    Store *store = open_store(NULL);
    Transaction transaction = {0};
    transaction_add(&transaction, "SELECT ?1 AS absent, ?2 AS empty, ?3 AS whole, ?4 AS third, ?5 AS bytes",
                    "sbIfb", (char *)NULL, (char *)NULL, (size_t)0, INT64_MIN, 1.0 / 3, ODD_BYTES,
                    sizeof ODD_BYTES);
    bool is_checked = false;
    store_submit(store, &transaction, check_values, &is_checked);
    close_store(store);
    ck_assert(is_checked && uv_loop_close(&loop) == 0);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, transactions_run_in_order_whole_or_not_at_all_and_outlast_the_store, 0, 3);
    tcase_add_test(tests, values_come_back_exactly);
}
