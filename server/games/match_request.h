// Reads the request that starts a match or a series, and makes the match. A series is several matches, called
// its rounds, on consecutive seeds.
#pragma once

#include "engine/game/match.h"
#include "server/games/agent_choices.h"
#include "server/games/game_codec.h"

enum { SERIES_MAX_ROUNDS = 200, NO_SEED = -1, DEFAULT_SPEED = 10 };

// How fast a match is played. It never changes the result.
typedef struct Pace {
    double speed; // simulated seconds per real second; INFINITY for as fast as possible
    bool paused;
} Pace;

#define SPEED_FIELD(offset)                                                                                  \
    {                                                                                                        \
        "speed", &field_number_or_max, offset, .min = 0.01, .max = 10000,                                    \
                                               .unit = "simulated seconds per second"                        \
    }
#define PACE_FIELDS(offset)                                                                                  \
    SPEED_FIELD((offset) + offsetof(Pace, speed)), {                                                         \
        "paused", &field_flag, (offset) + offsetof(Pace, paused), .min = 0                                   \
    }

typedef struct MatchRequest {
    const GameCodec *codec;
    int64_t seed; // or NO_SEED
    Pace pace;
    int rounds;   // in a series, of all variants together; 0 for a single match
    int variants; // how many the series lists; at least 1
    int variant;  // the one that this match plays
    AgentChoices agent_choices;
    json_t *document;      // the game reads its own fields from this when the match is made
    size_t document_bytes; // set for a series, which keeps its document
    Scene stored;          // the stored world that the request names, if any
    int64_t secret_seed;   // as in MatchSetup
} MatchRequest;

// `request` must start as zeroes, and must be released even after a failure. If `error` is not set after a
// failure, memory ran out.
bool match_request_read(const json_t *document, const Scene *stored, MatchRequest *request,
                        ValidationError *error);
bool series_request_read(const json_t *document, const Scene *stored, MatchRequest *request,
                         ValidationError *error);
// The request for one match of a series. Returns false when memory runs out.
bool match_request_for_round(const MatchRequest *series, int round, MatchRequest *request);
// Draws a seed at random, if the request has none. The same for a secret seed, if a student's seat needs one.
void match_request_draw_seed(MatchRequest *request);
void match_request_release(MatchRequest *request);

// The parts of a match that never change, written once as members of a JSON object.
typedef struct MatchDescription {
    Buffer echo;                      // "rules" and "agents", with the defaults filled in
    Buffer world;                     // "world", with all its cells or polygons
    Buffer veiled_echo, veiled_world; // the same without the game's secrets; empty if its setup has none
} MatchDescription;

static inline bool description_has_secrets(const MatchDescription *description) {
    return description->veiled_echo.length > 0;
}

static inline const Buffer *description_echo(const MatchDescription *description, bool veiled) {
    return veiled && description_has_secrets(description) ? &description->veiled_echo : &description->echo;
}

static inline const Buffer *description_world(const MatchDescription *description, bool veiled) {
    return veiled && description_has_secrets(description) ? &description->veiled_world : &description->world;
}

void match_description_free(MatchDescription *description);

// Makes the match at tick 0. Returns NULL on failure; if `error` is then not set, memory ran out or it was
// stopped. It may take long, so it runs on a worker thread.
Match *match_request_create(const MatchRequest *request, Arena *arena, Stop stop,
                            MatchDescription *description, ValidationError *error);
