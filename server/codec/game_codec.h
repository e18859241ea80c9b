// What the outside sees of one game. With a table of these, neither the host nor the API names a game.
#pragma once

#include "engine/game/game.h"
#include "server/codec/fields.h"

enum { GAME_MAX_TALLIES = 8 };

// One of the counts that sum up a state, such as the cells that burn.
typedef struct Tally {
    const char *name;
    int count;
} Tally;

// The writers add members to an object that their caller opens and closes.
typedef struct GameCodec {
    const Game *game;

    // Generates the seed's world, lays the overrides (which may be NULL) over the default rules, and writes
    // the rules in full to `echo`. On NULL there is a complaint, or else memory ran out. A worker's job.
    const Setup *(*read_setup)(const json_t *overrides, uint64_t seed, Buffer *echo, Complaint *complaint);

    void (*write_snapshot)(const Setup *, const GameState *, Buffer *out);
    void (*write_tick)(const Setup *, const GameState *, Buffer *out);
    // The seat's current order. It includes the tick at which that was given.
    void (*write_plan)(const Setup *, const GameState *, int seat, Buffer *out);

    const char *tallies_name;
    int (*tally)(const GameState *, Tally tallies[GAME_MAX_TALLIES]); // returns how many
} GameCodec;

extern const GameCodec wildfire_codec;

// Ends with NULL.
extern const GameCodec *const game_codecs[];

// Describes each of a game's rules as a field, for a struct of rules that lies `offset` bytes into the
// target. `fields` has room for GAME_MAX_RULES rows and the row of zeroes.
enum { GAME_MAX_RULES = 48 };
void game_rule_fields(const Game *game, size_t offset, Field *fields);

// Puts the engine's refusal of a setup into a complaint that points at the rule.
void complain_of_rules(Complaint *complaint, const Refusal *refusal);
