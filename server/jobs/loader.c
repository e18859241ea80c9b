#include "server/jobs/loader.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_ACTIVE = 2 };

static void read_rows(Load *pending);

static void start_more(Loader *loader) {
    Load *pending = TAILQ_FIRST(&loader->loads);
    for (int active = 0; pending && pending->is_active; pending = TAILQ_NEXT(pending, link))
        if (++active == MAX_ACTIVE) return;
    if (pending) read_rows(pending);
}

static void reset(Load *pending) {
    pending->kind->clear(pending);
    json_decref(pending->store_result.results);
    pending->store_result.results = NULL;
    buffer_free(&pending->removed_ids);
}

static void finish(Load *pending, LoadOutcome outcome, const char *failure) {
    Loader *loader = pending->loader;
    TAILQ_REMOVE(&loader->loads, pending, link);
    if (outcome == LOAD_FAILED)
        fprintf(stderr, "paddock: cannot read %s from the data folder: %s\n", pending->id, failure);
    for (LoadWaiter *waiter = LIST_FIRST(&pending->waiters), *next = NULL; waiter; waiter = next) {
        next = LIST_NEXT(waiter, link);
        waiter->done(waiter->context, outcome, failure);
    }
    reset(pending);
    free(pending);
    start_more(loader);
}

static bool is_outdated(const Load *pending) {
    const Buffer *removed_ids = &pending->removed_ids;
    for (size_t at = 0; at < removed_ids->length; at += strlen(removed_ids->data + at) + 1)
        if (strcmp(removed_ids->data + at, pending->kind->subject(pending)) == 0) return true;
    return removed_ids->failed;
}

static void on_built(void *context) {
    Load *pending = context;
    if (pending->loader->is_stopping || (!pending->is_built && !error_is_set(&pending->error))) {
        finish(pending, LOAD_NO_ROOM, NULL);
    } else if (!pending->is_built) {
        finish(pending, LOAD_FAILED, pending->error.detail);
    } else if (is_outdated(pending)) {
        reset(pending);
        read_rows(pending);
    } else {
        finish(pending, pending->kind->admit(pending) ? LOAD_DONE : LOAD_NO_ROOM, NULL);
    }
}

static void build(void *context, Arena *arena, Stop stop) {
    Load *pending = context;
    pending->is_built = pending->kind->build(pending, arena, stop);
}

static void on_read(void *context, const StoreResult *store_result) {
    Load *pending = context;
    if (!store_succeeded(store_result) || !store_row(store_result, 0)) {
        finish(pending, store_succeeded(store_result) ? LOAD_MISSING : LOAD_FAILED, store_result->failure);
        return;
    }
    pending->store_result.results = json_incref(store_result->results);
    pending->job = (Job){.run = build, .done = on_built, .context = pending, .lane = JOB_LANE_MATCH};
    if (!pool_submit(pending->loader->pool, &pending->job)) finish(pending, LOAD_NO_ROOM, NULL);
}

static void read_rows(Load *pending) {
    Transaction transaction = {0};
    pending->is_active = true;
    pending->is_built = false;
    pending->kind->ask(pending, &transaction);
    store_submit(pending->loader->store, &transaction, on_read, pending);
}

static Load *join_or_enqueue(Loader *loader, const LoadKind *kind, const char *id) {
    Load *pending = TAILQ_FIRST(&loader->loads);
    while (pending && (pending->kind != kind || strcmp(pending->id, id) != 0))
        pending = TAILQ_NEXT(pending, link);
    if (pending || !(pending = calloc(1, kind->size))) return pending;
    *pending = (Load){kind, .loader = loader};
    (void)snprintf(pending->id, sizeof pending->id, "%s", id);
    TAILQ_INSERT_TAIL(&loader->loads, pending, link);
    return pending;
}

void loader_load(Loader *loader, const LoadKind *kind, void *destination, const char *id,
                 LoadWaiter *waiter) {
    Load *pending = join_or_enqueue(loader, kind, id);
    if (pending) pending->destination = destination;
    if (pending && waiter) LIST_INSERT_HEAD(&pending->waiters, waiter, link);
    if (pending)
        start_more(loader);
    else if (waiter)
        waiter->done(waiter->context, LOAD_NO_ROOM, NULL);
}

void loader_note_removal(Loader *loader, const char *id) {
    for (Load *pending = TAILQ_FIRST(&loader->loads); pending && pending->is_active;
         pending = TAILQ_NEXT(pending, link))
        buffer_append(&pending->removed_ids, id, strlen(id) + 1);
}
