// Pursuit in the server. setup.c reads a request for a match, and codec.c writes and draws its states.
#pragma once

#include "server/games/game_codec.h"

extern const GameCodec pursuit_codec;

const MatchSetup *pursuit_read_setup(const SetupRequest *request, Buffer *echo, ValidationError *error);
void pursuit_write_veiled_setup(const MatchSetup *setup, Buffer *rules, Buffer *world);

// The member "rules" for a request that has the world written out. It gives this setup again.
void pursuit_write_rules(const MatchSetup *setup, Buffer *out);

// Writes a grid as a world, with the key NULL.
void pursuit_write_grid(const Grid *grid, Buffer *out);
