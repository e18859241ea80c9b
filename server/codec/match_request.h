// Requests to start or steer a match or a series.
#pragma once

#include "engine/game/match.h"
#include "server/codec/game_codec.h"

enum { SERIES_MAX_ROUNDS = 200, NO_SEED = -1 };

// How a match's clock runs. It never changes the result.
typedef struct Pace {
    double speed; // simulated seconds per second; INFINITY for as fast as can be
    bool paused;
} Pace;

typedef struct MatchRequest {
    const GameCodec *codec;
    int64_t seed; // or NO_SEED
    Pace pace;
    int rounds; // 0 for a lone match
    const Agent *agents[GAME_MAX_SEATS];
    json_t *rules; // the overrides, or NULL; read when the match is made
} MatchRequest;

// What these accept must be released.
bool match_request_read(const json_t *document, MatchRequest *request, Complaint *complaint);
bool series_request_read(const json_t *document, MatchRequest *request, Complaint *complaint);
MatchRequest match_request_copy(const MatchRequest *request);
void match_request_release(MatchRequest *request);

// Changes what the document names.
bool pace_read(const json_t *document, Pace *pace, Complaint *complaint);

// Makes the match at tick 0, and writes its "rules" and "agents" in full, as members, to `echo`. On NULL the
// complaint says why, or is empty if memory ran out. A worker's job.
Match *match_request_create(const MatchRequest *request, Buffer *echo, Complaint *complaint);
