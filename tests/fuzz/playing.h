// What the targets that play matches share.
#pragma once

#include "server/jobs/deadline.h"
#include "server/matches/replay_file.h"
#include "tests/fuzz/fuzz.h"

enum { FUZZ_ARENA_BYTES = 128 << 20, FUZZ_MAX_MS = 200 };

static inline Arena empty_arena(void) {
    static void *memory;
    if (!memory) memory = malloc(FUZZ_ARENA_BYTES);
    return arena_from_memory(memory, FUZZ_ARENA_BYTES);
}

// Clear the draft even after a failure.
static inline bool read_replay(const char *text, size_t length, ReplayOptions options, Draft *draft,
                               Stop stop) {
    ValidationError error = {0};
    Arena arena = empty_arena();
    json_t *document = fields_parse(text, length, &error);
    bool is_read = document && replay_read(document, options, draft, &arena, stop, &error);
    require(!is_read || !error_is_set(&error));
    json_decref(document);
    return is_read;
}

// Writes the match as a replay. Importing that must succeed, which includes a check of the digest.
static inline void check_round_trip(const Draft *draft) {
    HostedMatch hosted = {.codec = draft->request.codec,
                          .description = draft->description,
                          .match = draft->match,
                          .history = draft->history};
    Buffer text = {0};
    Draft copy = {0};
    replay_write(&hosted, &text);
    require(read_replay(text.data, text.length, (ReplayOptions){.is_import = true}, &copy, (Stop){0}));
    draft_clear(&copy);
    buffer_free(&text);
}
