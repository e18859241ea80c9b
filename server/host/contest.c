#include "server/host/contest.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "server/host/host.h"

static void write_time_now(char text[CONTEST_TIME_BYTES]) {
    time_t now = time(NULL);
    struct tm utc;
    (void)strftime(text, CONTEST_TIME_BYTES, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &utc));
}

void contest_enlist(Contest *contest, Host *host, ContestList *list, void (*destroy)(Contest *)) {
    *contest = (Contest){.host = host, .serial = ++host->last_serial, .references = 1, .destroy = destroy};
    (void)snprintf(contest->id, sizeof contest->id, "%016" PRIx64, host_random());
    write_time_now(contest->created_at);
    LIST_INSERT_HEAD(list, contest, link);
}

void contest_remove(Contest *contest) {
    LIST_REMOVE(contest, link);
    contest->removed = true;
    contest_notify(contest);
    contest_release(contest);
}

Contest *contest_find(const ContestList *list, const char *id) {
    Contest *contest = NULL;
    LIST_FOREACH(contest, list, link) {
        if (strcmp(contest->id, id) == 0) break;
    }
    return contest;
}

void contest_retain(Contest *contest) {
    contest->references++;
}

void contest_release(Contest *contest) {
    if (--contest->references == 0) contest->destroy(contest);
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

const char *status_name(Status status) {
    static const char *const names[STATUS_COUNT] = {"running", "paused", "finished", "failed"};
    return names[status];
}
