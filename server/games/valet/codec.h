// Valet in the server. setup.c reads a request for a match, and codec.c writes and draws its states.
#pragma once

#include "server/games/game_codec.h"

extern const GameCodec valet_codec;

const MatchSetup *valet_read_setup(const SetupRequest *request, Buffer *echo, ValidationError *error);
bool valet_validate_vehicles(const json_t *document, ValidationError *error);
