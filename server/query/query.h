// Plans, checks and steering are pure functions from a request to its answer. The daemon runs them on its
// workers, and the command line calls the same ones.
#pragma once

#include "server/codec/fields.h"
#include "server/codec/scene.h"
#include "server/query/shelf.h"

typedef struct Asking {
    const json_t *document;
    const Scene *stored; // the world that the document names, or NULL
    Shelf *shelf;        // what has been derived from that world
    Arena *arena;
    Stop stop;

    Buffer answer;
    Complaint complaint;
    bool is_yes; // solved, or valid
} Asking;

// Writes the answer. On failure there is a complaint, or else memory ran out or the asker has gone.
typedef bool Answerer(Asking *asking);

Answerer answer_plan, answer_check, answer_steer;
