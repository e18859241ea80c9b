// What the outside sees of one game. With a table of these, neither the host nor the API names a game.
#pragma once

#include "engine/game/game.h"
#include "server/json/fields.h"
#include "server/worlds/scene.h"

enum { GAME_MAX_STATISTICS = 8, GAME_MAX_OWN_FIELDS = 8 };

// One of the figures that sum up a state, such as the cells that burn.
typedef struct Statistic {
    const char *name;
    double number;
    const char *word; // in place of the number, unless it is NULL; one of ours
} Statistic;

// A request for a match, as far as its game reads it.
typedef struct SetupRequest {
    const json_t *document;
    const Scene *stored; // the world that it names, or NULL
    uint64_t seed;
    int variant;
    Arena *arena;
    Stop stop;
} SetupRequest;

// A finished round of a series.
typedef struct RoundReport {
    const MatchSetup *setup;
    const GameState *state;
    int variant;
    double cpu_ms;
} RoundReport;

// The writers add members to an object that their caller opens and closes.
typedef struct GameCodec {
    const Game *game;

    // What a request may hold beside the fields of every game. Ends with NULL.
    const char *const *own_fields;

    // Makes the world, lays the request's rules over the defaults, and writes the member "rules" in full to
    // `echo`. On NULL there is a complaint, or else memory ran out or it was stopped. A worker's job.
    const MatchSetup *(*read_setup)(const SetupRequest *, Buffer *echo, ValidationError *error);

    // What an order may wake on, by the number of its bit. Ends with NULL.
    const char *const *events;

    // If `veiled`, these leave out the game's hidden seat.
    void (*write_snapshot)(const MatchSetup *, const GameState *, bool veiled, Buffer *out);
    void (*write_tick)(const MatchSetup *, const GameState *, bool veiled, Buffer *out);
    // The seat's current order. It includes the tick at which that was given.
    void (*write_plan)(const MatchSetup *, const GameState *, int seat, Buffer *out);

    const char *statistics_name;
    int (*statistics)(const MatchSetup *, const GameState *,
                      Statistic tallies[GAME_MAX_STATISTICS]); // returns how many

    // Optional, as a group. A series may list variants, such as vehicles, and plays each on every seed.
    const char *variants_field;
    bool (*accepts_variants)(const json_t *document, ValidationError *error);
    void (*write_variants)(const RoundReport *rounds, int count, Buffer *out);
} GameCodec;

extern const GameCodec wildfire_codec, valet_codec;

// Ends with NULL.
extern const GameCodec *const game_codecs[];

// A const GameCodec *, from its game's name.
extern const FieldType field_game;

void game_write_statistics(const GameCodec *codec, const MatchSetup *setup, const GameState *state,
                           Buffer *out);
