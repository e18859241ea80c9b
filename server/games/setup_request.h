// Helpers for a game's `read_setup`. They read the "rules" and the "world" of a match request in the same way
// for every game.
#pragma once

#include "engine/world/generator.h"
#include "server/games/game_codec.h"
#include "server/worlds/world_request.h"

enum { FIELD_TABLE_MAX_FIELDS = 64 };

// A table of Fields that is built at run time. All zeroes is an empty table.
typedef struct FieldTable {
    Field fields[FIELD_TABLE_MAX_FIELDS];
    int count;
} FieldTable;

void field_table_add(FieldTable *table, const Field *fields);

// Add the fields of a game's rules, and of a generator's GeneratorOptions. `offset` is where that struct lies
// in the struct that the table fills.
void field_table_add_rules(FieldTable *table, const Game *game, size_t offset);
void field_table_add_generator(FieldTable *table, size_t offset);

// Whether the match's world comes from a generator. A replay contains the world itself, but if that world was
// generated, it also has its "world_seed" and the generator's options.
static inline bool setup_request_has_generator(const SetupRequest *request) {
    return !field_is_given(request->document, "world") || field_is_given(request->document, "world_seed");
}

// Writes the member "world_seed" if there is a generator: the request's own value, or else `used`.
void setup_request_echo_seed(const SetupRequest *request, uint64_t used, Buffer *echo);

// Reads the document's "rules", if it has any, into `target`.
bool rules_read(const FieldTable *table, const json_t *document, void *target, ValidationError *error);

// For a game with lists among its rules, after rules_read. Their cells go into the request's arena.
bool rules_read_lists(const Game *game, const SetupRequest *request, void *rules, ValidationError *error);

// The error points at the rule, or at the world.
void error_from_rules(const RuleViolation *violation, ValidationError *error);

// Validates the rules and makes the setup. For invalid rules it returns NULL, with an error that points at
// the rule.
const MatchSetup *setup_from_rules(const Game *game, const void *rules, const World *world, uint64_t seed,
                                   ValidationError *error);

// Whether the world is small enough for a match.
bool world_fits_a_match(const World *world, ValidationError *error);

// Reads the request's "world" into an empty scene, which stays empty if there is none. `context.stored` is
// taken from the request.
bool setup_request_read_world(const SetupRequest *request, WorldContext context, Scene *scene,
                              ValidationError *error);

// For a game that measures from the grid's own corner. Replaces the scene's grid by a copy without the map's
// origin. False when memory runs out.
bool scene_move_to_origin(Scene *scene, bool keeps_costs);
