// Brings a stored world back into the library.
#include <stdio.h>

#include "server/host/host.h"

typedef struct WorldRecall {
    Recall recall;
    StoredWorld *world;
} WorldRecall;

static void ask(Recall *recalled, Transaction *transaction) {
    transaction_add(
        transaction,
        "SELECT scene, name FROM worlds JOIN holdings ON world = id WHERE id = ?1 ORDER BY serial LIMIT 1",
        "s", recalled->id);
}

static bool build(Recall *recalled, Arena *arena, Stop stop) {
    (void)arena, (void)stop;
    const json_t *row = receipt_row(&recalled->receipt, 0);
    StoredWorld **world = &((WorldRecall *)recalled)->world;
    Scene scene = {0};
    if (scene_read_text(row_text(row, "scene"), row_length(row, "scene"), &scene, &recalled->complaint))
        *world = stored_world_create(&scene, recalled->id, row_text(row, "name"));
    scene_free(&scene);
    return *world != NULL;
}

static const char *subject(const Recall *recalled) {
    return recalled->id;
}

static bool admit(Recall *recalled) {
    library_add(&recalled->host->library, ((WorldRecall *)recalled)->world, ++recalled->host->last_serial);
    return true;
}

static void clear(Recall *recalled) {
    stored_world_release(((WorldRecall *)recalled)->world);
    ((WorldRecall *)recalled)->world = NULL;
}

const RecallKind world_recall = {sizeof(WorldRecall), ask, build, subject, admit, clear};
