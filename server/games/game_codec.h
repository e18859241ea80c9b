// A game's part of the server: a GameCodec reads the request for a match, and writes the match's states as
// JSON and as a picture. The rest of the server uses only this interface, so it works for any game.
#pragma once

#include "engine/game/match.h"
#include "server/json/fields.h"
#include "server/worlds/scene.h"
#include "server/worlds/svg.h"

enum { GAME_MAX_STATISTICS = 8 };

// One named value in the summary of a state, such as the number of burning cells.
typedef struct Statistic {
    const char *name;
    double number;
    const char *word; // if not NULL, the value is this word and not the number; never a user's text
} Statistic;

// What a game needs to make the setup of a match.
typedef struct SetupRequest {
    const json_t *document; // the whole request
    const Scene *stored;    // the stored world that the request names, or NULL
    uint64_t seed;
    int variant; // in a series, an index into the request's list of variants; otherwise 0
    Arena *arena;
    Stop stop;
    bool hides_agent; // see agent_choices_hide_agent
    bool has_secret_seed;
} SetupRequest;

// A finished round of a series.
typedef struct RoundReport {
    const MatchSetup *setup;
    const GameState *state;
    int variant;
    double cpu_ms;
} RoundReport;

// Each write_ function adds members to a JSON object that its caller opens and closes.
typedef struct GameCodec {
    const Game *game;

    // The fields that a request may have in addition to those of every game. Ends with NULL.
    const char *const *own_fields;

    // Makes the world, and applies the request's rules to the defaults. Writes the member "rules" to `echo`,
    // with every value that is in force. Returns NULL on failure; if `error` is then not set, memory ran out
    // or it was stopped. It runs on a worker thread.
    const MatchSetup *(*read_setup)(const SetupRequest *, Buffer *echo, ValidationError *error);

    // Optional, for a game whose setup has secrets, such as an unknown map or a seed that decides later
    // events. Writes the members "rules" and "world" as a veiled reader gets them. Such a reader gets no
    // seed.
    void (*write_veiled_setup)(const MatchSetup *, Buffer *rules, Buffer *world);

    // The names of the actions for Order.action: entry i is action i + 1. Ends with NULL. NULL if there are
    // none.
    const char *const *actions;

    // The names of the events for Order.wake_on: entry i is bit i. Ends with NULL.
    const char *const *events;

    // The whole state, and what changed in the latest tick. `veiled` means that the reader may not see the
    // game's secrets, such as its hidden seat, so these must leave them out.
    void (*write_snapshot)(const MatchSetup *, const GameState *, bool veiled, Buffer *out);
    void (*write_tick)(const MatchSetup *, const GameState *, bool veiled, Buffer *out);
    // The seat's current order, with the tick at which it was given.
    void (*write_plan)(const MatchSetup *, const GameState *, int seat, Buffer *out);

    // The summary of a state, for results and CSV rows. In JSON it is an object called `statistics_name`.
    const char *statistics_name;
    int (*statistics)(const MatchSetup *, const GameState *,
                      Statistic values[GAME_MAX_STATISTICS]); // returns how many

    // Draws a finished match over the picture of its world, and calls svg_end. False when memory runs out.
    bool (*draw)(Svg *svg, const Match *match);

    // Optional, but all three or none. The request for a series may list variants, such as vehicles, in this
    // field. Each variant is played on every seed, and `write_variants` sums up the results of each.
    const char *variants_field;
    bool (*validate_variants)(const json_t *document, ValidationError *error);
    void (*write_variants)(const RoundReport *rounds, int count, Buffer *out);
} GameCodec;

// The table of all games. Ends with NULL.
extern const GameCodec *const game_codecs[];

// A field whose JSON is the name of a game, and whose value is a `const GameCodec *`.
extern const FieldType field_game;

// Puts the violation into `error`, pointing at its field. Always returns false.
bool error_from_violation(const RuleViolation *violation, ValidationError *error);

void game_write_statistics(const GameCodec *codec, const MatchSetup *setup, const GameState *state,
                           Buffer *out);
