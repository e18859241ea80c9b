// The "rules" of a match request, which every game reads in the same way.
#pragma once

#include "engine/world/generator.h"
#include "server/games/game_codec.h"

enum { RULE_FORM_MAX_FIELDS = 64 };

// All zeroes is a table with no fields.
typedef struct FieldTable {
    Field fields[RULE_FORM_MAX_FIELDS];
    int count;
} FieldTable;

void field_table_add(FieldTable *form, const Field *fields);

// For the game's struct of rules, and for FieldOptions, `offset` bytes into the target.
void rule_form_add_game(FieldTable *form, const Game *game, size_t offset);
void field_table_add_generator(FieldTable *form, size_t offset);

// Whether the match's world comes from a generator. A replay has it written out, and still says how it was
// made.
static inline bool setup_request_has_generator(const SetupRequest *request) {
    return !field_is_given(request->document, "world") || field_is_given(request->document, "world_seed");
}

// Writes the member "world_seed", if there is a generator. A replay's own takes the place of `used`.
void setup_request_echo_seed(const SetupRequest *request, uint64_t used, Buffer *echo);

bool rule_form_read(const FieldTable *form, const json_t *document, void *target, ValidationError *error);

// If the game refuses, NULL and a complaint that points at the rule.
const MatchSetup *rule_form_settle(const Game *game, const void *rules, const World *world, uint64_t seed,
                                   ValidationError *error);

bool world_fits_a_match(const World *world, ValidationError *error);

// Reads the request's "world", if it has one, into an empty scene.
bool setup_request_read_world(const SetupRequest *request, const Vehicle *vehicle, Slot slot, Scene *scene,
                              ValidationError *error);
