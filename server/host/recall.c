#include "server/host/recall.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/host/host.h"

enum { MOST_ACTIVE = 2 };

static void read_rows(Recall *pending);

static void start_more(Host *host) {
    Recall *pending = TAILQ_FIRST(&host->recalls);
    for (int active = 0; pending && pending->is_active; pending = TAILQ_NEXT(pending, link))
        if (++active == MOST_ACTIVE) return;
    if (pending) read_rows(pending);
}

static void reset(Recall *pending) {
    pending->kind->clear(pending);
    json_decref(pending->receipt.results);
    pending->receipt.results = NULL;
    buffer_free(&pending->departed);
}

static void finish(Recall *pending, RecallOutcome outcome, const char *failure) {
    Host *host = pending->host;
    TAILQ_REMOVE(&host->recalls, pending, link);
    if (outcome == RECALL_FAILED)
        fprintf(stderr, "paddock: cannot read %s from the data folder: %s\n", pending->id, failure);
    for (Seeker *seeker = LIST_FIRST(&pending->seekers), *next = NULL; seeker; seeker = next) {
        next = LIST_NEXT(seeker, link);
        seeker->done(seeker->context, outcome, failure);
    }
    reset(pending);
    free(pending);
    start_more(host);
}

static bool is_outdated(const Recall *pending) {
    const Buffer *departed = &pending->departed;
    for (size_t at = 0; at < departed->length; at += strlen(departed->data + at) + 1)
        if (strcmp(departed->data + at, pending->kind->subject(pending)) == 0) return true;
    return departed->failed;
}

static void on_built(void *context) {
    Recall *pending = context;
    if (pending->host->is_stopping || (!pending->is_built && !complaint_is_made(&pending->complaint))) {
        finish(pending, RECALL_NO_ROOM, NULL);
    } else if (!pending->is_built) {
        finish(pending, RECALL_FAILED, pending->complaint.detail);
    } else if (is_outdated(pending)) {
        reset(pending);
        read_rows(pending);
    } else {
        finish(pending, pending->kind->admit(pending) ? RECALL_ADMITTED : RECALL_NO_ROOM, NULL);
    }
}

static void build(void *context, Arena *arena, Stop stop) {
    Recall *pending = context;
    pending->is_built = pending->kind->build(pending, arena, stop);
}

static void on_read(void *context, const Receipt *receipt) {
    Recall *pending = context;
    if (!receipt_is_good(receipt) || !receipt_row(receipt, 0)) {
        finish(pending, receipt_is_good(receipt) ? RECALL_MISSING : RECALL_FAILED, receipt->failure);
        return;
    }
    pending->receipt.results = json_incref(receipt->results);
    pending->job = (Job){.run = build, .done = on_built, .context = pending, .lane = JOB_LANE_MATCH};
    if (!pool_submit(pending->host->pool, &pending->job)) finish(pending, RECALL_NO_ROOM, NULL);
}

static void read_rows(Recall *pending) {
    Transaction transaction = {0};
    pending->is_active = true;
    pending->is_built = false;
    pending->kind->ask(pending, &transaction);
    store_submit(pending->host->store, &transaction, on_read, pending);
}

static Recall *join_or_enqueue(Host *host, const RecallKind *kind, const char *id) {
    Recall *pending = TAILQ_FIRST(&host->recalls);
    while (pending && (pending->kind != kind || strcmp(pending->id, id) != 0))
        pending = TAILQ_NEXT(pending, link);
    if (pending || !(pending = calloc(1, kind->size))) return pending;
    *pending = (Recall){kind, .host = host};
    (void)snprintf(pending->id, sizeof pending->id, "%s", id);
    TAILQ_INSERT_TAIL(&host->recalls, pending, link);
    return pending;
}

void recall(Host *host, const RecallKind *kind, const char *id, Seeker *seeker) {
    Recall *pending = join_or_enqueue(host, kind, id);
    if (pending && seeker) LIST_INSERT_HEAD(&pending->seekers, seeker, link);
    if (pending)
        start_more(host);
    else if (seeker)
        seeker->done(seeker->context, RECALL_NO_ROOM, NULL);
}

void recalls_note_departure(Host *host, const char *id) {
    for (Recall *pending = TAILQ_FIRST(&host->recalls); pending && pending->is_active;
         pending = TAILQ_NEXT(pending, link))
        buffer_append(&pending->departed, id, strlen(id) + 1);
}
