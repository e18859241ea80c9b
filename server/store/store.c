// The store's thread. All transactions that are waiting share one commit, so a busy daemon does not sync the
// disk more often than a quiet one.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>

#include "server/store/internal.h"
#include "server/support/metrics.h"
#include "server/support/wakeup.h"

typedef struct Task {
    Transaction transaction;
    StoreDone *done;
    void *context;
    StoreResult store_result;
    bool wrote;
    STAILQ_ENTRY(Task) link;
} Task;

typedef STAILQ_HEAD(Tasks, Task) Tasks;

struct Store {
    Database database; // used only by the store's thread
    uv_thread_t thread;
    Wakeup returns;

    uv_mutex_t lock; // guards these three
    uv_cond_t changed;
    Tasks waiting, finished;
    bool closing;

    // Used only by the loop.
    unsigned pending;
    uint64_t writes, failures;
    char trouble[STORE_FAILURE_BYTES];
    bool is_damaged;
};

static bool execute(sqlite3 *connection, const char *sql) {
    return sqlite3_exec(connection, sql, NULL, NULL, NULL) == SQLITE_OK;
}

// A refusal undoes only its own task, so that the others can still share one commit.
static bool run_task(sqlite3 *connection, Task *task) {
    if (!execute(connection, "SAVEPOINT task")) return false;
    if (transaction_run(&task->transaction, connection, &task->store_result, &task->wrote))
        return execute(connection, "RELEASE task");
    return task->store_result.refusal && execute(connection, "ROLLBACK TO task; RELEASE task");
}

// Runs the tasks from `first` up to `end` in one SQL transaction. On failure, the last task that ran has the
// reason.
static bool commit(sqlite3 *connection, Task *first, const Task *end) {
    bool is_good = execute(connection, "BEGIN");
    for (Task *task = first; task != end; task = STAILQ_NEXT(task, link)) {
        json_decref(task->store_result.results);
        task->store_result = (StoreResult){0};
        is_good = is_good && run_task(connection, task);
    }
    if (is_good && execute(connection, "COMMIT")) return true;
    if (store_succeeded(&first->store_result)) database_explain(connection, &first->store_result);
    execute(connection, "ROLLBACK");
    return false;
}

// If the shared commit fails, each task is tried alone, so that a read does not fail because the disk is
// full.
static void run_tasks(sqlite3 *connection, Tasks *tasks) {
    Task *first = STAILQ_FIRST(tasks);
    bool is_settled = commit(connection, first, NULL) || !STAILQ_NEXT(first, link);
    for (Task *task = first; task && !is_settled; task = STAILQ_NEXT(task, link))
        commit(connection, task, STAILQ_NEXT(task, link));
}

static void work(void *context) {
    Store *store = context;
    uv_mutex_lock(&store->lock);
    while (!store->closing) {
        if (STAILQ_EMPTY(&store->waiting)) {
            uv_cond_wait(&store->changed, &store->lock);
            continue;
        }
        Tasks tasks = STAILQ_HEAD_INITIALIZER(tasks);
        STAILQ_CONCAT(&tasks, &store->waiting);
        uv_mutex_unlock(&store->lock);
        run_tasks(store->database.connection, &tasks);
        uv_mutex_lock(&store->lock);
        STAILQ_CONCAT(&store->finished, &tasks);
        uv_cond_broadcast(&store->changed);
        uv_mutex_unlock(&store->lock);
        wakeup_send(&store->returns);
        uv_mutex_lock(&store->lock);
    }
    uv_mutex_unlock(&store->lock);
}

static void note_write(Store *store, const StoreResult *store_result) {
    if (store_result->refusal) return;
    store->writes++;
    store->failures += !store_succeeded(store_result);
    if (store->is_damaged || strcmp(store->trouble, store_result->failure) == 0) return;
    memcpy(store->trouble, store_result->failure, sizeof store->trouble);
    fprintf(
        stderr, "paddock: the data folder %s%s\n",
        store_succeeded(store_result) ? "takes writes again" : "takes no writes: ", store_result->failure);
}

// Damage does not go away, so it is reported until the daemon stops.
static void note_damage(Store *store, const StoreResult *store_result) {
    if (store->is_damaged) return;
    store->is_damaged = true;
    memcpy(store->trouble, store_result->failure, sizeof store->trouble);
    fprintf(stderr, "paddock: %s\n", store_result->failure);
}

static void call_done(void *context) {
    Store *store = context;
    Tasks tasks = STAILQ_HEAD_INITIALIZER(tasks);
    uv_mutex_lock(&store->lock);
    STAILQ_CONCAT(&tasks, &store->finished);
    uv_mutex_unlock(&store->lock);
    for (Task *task = STAILQ_FIRST(&tasks), *next = NULL; task; task = next) {
        next = STAILQ_NEXT(task, link);
        store->pending--;
        if (task->store_result.is_damaged) note_damage(store, &task->store_result);
        if (task->wrote) note_write(store, &task->store_result);
        task->done(task->context, &task->store_result);
        json_decref(task->store_result.results);
        transaction_free(&task->transaction); // on the loop, because it may share JSON values with the loop
        free(task);
    }
}

static void free_store(void *context) {
    Store *store = context;
    uv_cond_destroy(&store->changed);
    uv_mutex_destroy(&store->lock);
    free(store);
}

static Store *start(uv_loop_t *loop, Database database) {
    Store *store = calloc(1, sizeof *store);
    if (!store || uv_mutex_init(&store->lock) != 0 || uv_cond_init(&store->changed) != 0 ||
        !wakeup_open(&store->returns, loop, call_done, store)) {
        free(store);
        return NULL;
    }
    store->database = database;
    STAILQ_INIT(&store->waiting);
    STAILQ_INIT(&store->finished);
    if (uv_thread_create(&store->thread, work, store) == 0) return store;
    wakeup_close(&store->returns, free_store);
    return NULL;
}

Store *store_open(uv_loop_t *loop, const char *folder, Buffer *error) {
    Database database;
    if (!database_open(&database, folder, error)) return NULL;
    Store *store = start(loop, database);
    if (store) return store;
    buffer_text(error, "the system refused a thread for the data folder");
    database_close(&database);
    return NULL;
}

void store_submit(Store *store, Transaction *transaction, StoreDone *done, void *context) {
    Task *task = transaction->statements.failed ? NULL : malloc(sizeof *task);
    if (!task) {
        transaction_free(transaction);
        done(context, &STORE_OUT_OF_MEMORY);
        return;
    }
    *task = (Task){*transaction, done, .context = context};
    *transaction = (Transaction){0};
    store->pending++;
    uv_mutex_lock(&store->lock);
    STAILQ_INSERT_TAIL(&store->waiting, task, link);
    uv_mutex_unlock(&store->lock);
    uv_cond_broadcast(&store->changed);
}

void store_drain(Store *store) {
    while (store->pending > 0) {
        uv_mutex_lock(&store->lock);
        while (STAILQ_EMPTY(&store->finished)) uv_cond_wait(&store->changed, &store->lock);
        uv_mutex_unlock(&store->lock);
        call_done(store);
    }
}

const char *store_trouble(const Store *store) {
    return store->trouble[0] ? store->trouble : NULL;
}

void store_write_metrics(const Store *store, Buffer *out) {
    metrics_single(out, "paddock_store_pending", "gauge", "Transactions that wait for the disk.",
                   store->pending);
    metrics_single(out, "paddock_store_writes_total", "counter", "Transactions that wrote.",
                   (double)store->writes);
    metrics_single(out, "paddock_store_failures_total", "counter", "Those of them that failed.",
                   (double)store->failures);
}

void store_close(Store *store) {
    store_drain(store);
    uv_mutex_lock(&store->lock);
    store->closing = true;
    uv_cond_broadcast(&store->changed);
    uv_mutex_unlock(&store->lock);
    uv_thread_join(&store->thread);
    database_close(&store->database);
    wakeup_close(&store->returns, free_store);
}
