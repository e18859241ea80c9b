// Requests to start or steer a match or a series.
#pragma once

#include "engine/game/match.h"
#include "server/games/agent_choices.h"
#include "server/games/game_codec.h"

enum { SERIES_MAX_ROUNDS = 200, NO_SEED = -1, DEFAULT_SPEED = 10 };

// How a match's clock runs. It never changes the result.
typedef struct Pace {
    double speed; // simulated seconds per second; INFINITY for as fast as can be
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
    int rounds;   // of all variants together; 0 for a lone match
    int variants; // at least 1
    int variant;
    AgentChoices agent_choices;
    json_t *document;      // for the game to read when a match is made
    size_t document_bytes; // set for a series, which keeps its document
    Scene stored;          // the world that it names, if any
} MatchRequest;

// `request` starts as zeroes, and must be released whatever happens. On failure there is a complaint, or else
// memory ran out.
bool match_request_read(const json_t *document, const Scene *stored, MatchRequest *request,
                        ValidationError *error);
bool series_request_read(const json_t *document, const Scene *stored, MatchRequest *request,
                         ValidationError *error);
bool match_request_for_round(const MatchRequest *series, int round, MatchRequest *request);
void match_request_release(MatchRequest *request);

// What never changes about a match, as members of an object.
typedef struct MatchDescription {
    Buffer echo;  // "rules" and "agents", in full
    Buffer world; // "world", written out
} MatchDescription;

void match_description_free(MatchDescription *description);

// Makes the match at tick 0. On NULL the complaint says why, or is empty if memory ran out or `stop` asked. A
// worker's job.
Match *match_request_create(const MatchRequest *request, Arena *arena, Stop stop,
                            MatchDescription *description, ValidationError *error);
