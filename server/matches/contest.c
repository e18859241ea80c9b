#include "server/matches/contest.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "server/matches/host.h"
#include "server/support/secret.h"

static void write_time_now(char text[CONTEST_TIME_BYTES]) {
    time_t now = time(NULL);
    struct tm utc;
    (void)strftime(text, CONTEST_TIME_BYTES, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &utc));
}

void contest_add_to_host(Contest *contest, const ContestKind *kind, Host *host, ContestList *list,
                         Metadata metadata) {
    if (!metadata.id[0]) {
        secret_draw(metadata.id, sizeof metadata.id);
        write_time_now(metadata.created_at);
    }
    *contest =
        (Contest){kind, host, metadata, ++host->last_serial, .used_ms = uv_now(host->loop), .references = 1};
    LIST_INSERT_HEAD(list, contest, link);
    host_schedule_maintenance(host);
}

void contest_remove(Contest *contest) {
    LIST_REMOVE(contest, link);
    contest->removed = true;
    loader_note_removal(&contest->host->loader, contest->metadata.id);
    contest_notify(contest);
    contest_release(contest);
}

Contest *contest_find(const ContestList *list, const char *id) {
    Contest *contest = LIST_FIRST(list);
    while (contest && strcmp(contest->metadata.id, id) != 0) contest = LIST_NEXT(contest, link);
    return contest;
}

void contest_retain(Contest *contest) {
    contest->references++;
}

void contest_release(Contest *contest) {
    if (--contest->references == 0)
        contest->kind->destroy(contest);
    else if (contest_is_over(contest))
        host_schedule_maintenance(contest->host);
}

void contest_watch(Contest *contest, Watcher *watcher) {
    contest_retain(contest);
    LIST_INSERT_HEAD(&contest->watchers, watcher, link);
}

void contest_unwatch(Contest *contest, Watcher *watcher) {
    LIST_REMOVE(watcher, link);
    contest_release(contest);
}

void contest_notify(Contest *contest) {
    for (Watcher *watcher = LIST_FIRST(&contest->watchers), *next = NULL; watcher; watcher = next) {
        next = LIST_NEXT(watcher, link);
        watcher->changed(watcher->context);
    }
}

void contest_note_change(Contest *contest) {
    contest->is_unsaved = true;
    host_schedule_maintenance(contest->host);
}

typedef struct Saving {
    Contest *contest;
    Status status;
    size_t mark;
    StoreDone *done;
    void *context;
} Saving;

static void finish_saving(const Saving *saving, const StoreResult *store_result) {
    Contest *contest = saving->contest;
    if (store_succeeded(store_result)) {
        contest->is_stored = true;
        contest->kind->saved(contest, saving->mark);
    } else {
        contest_note_change(contest);
    }
    if (store_succeeded(store_result) && status_is_over(saving->status) && !contest_is_over(contest) &&
        !contest->removed) {
        contest->status = saving->status;
        contest->used_ms = uv_now(contest->host->loop);
        contest_notify(contest);
    }
    if (saving->done) saving->done(saving->context, store_result);
    contest_release(contest);
}

static void on_saved(void *context, const StoreResult *store_result) {
    finish_saving(context, store_result);
    free(context);
}

void contest_save(Contest *contest, Transaction *more, StoreDone *done, void *context) {
    Transaction transaction = {0};
    Status status = contest->ending == STATUS_RUNNING ? contest->status : contest->ending;
    Saving saving = {contest, status, contest->kind->save(contest, status, &transaction), done, context};
    if (more) transaction_take(&transaction, more);
    contest->is_unsaved = false;
    contest_retain(contest);
    Saving *kept = malloc(sizeof *kept);
    if (kept) {
        *kept = saving;
        store_submit(contest->host->store, &transaction, on_saved, kept);
    } else {
        transaction_free(&transaction);
        finish_saving(&saving, &STORE_OUT_OF_MEMORY);
    }
}

void contest_end(Contest *contest, const char *failure) {
    contest->ending = failure ? STATUS_FAILED : STATUS_FINISHED;
    (void)snprintf(contest->failure, sizeof contest->failure, "%s", failure ? failure : "");
    contest_save(contest, NULL, NULL, NULL);
}

const char *status_name(Status status) {
    static const char *const names[STATUS_COUNT] = {"running", "paused", "finished", "failed"};
    return names[status];
}

Status status_named(const char *name) {
    Status status = 0;
    while (status < STATUS_FAILED && strcmp(status_name(status), name) != 0) status++;
    return status;
}
