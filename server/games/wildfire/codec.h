// Wildfire in the server. setup.c reads a request for a match, and codec.c writes and draws its states.
#pragma once

#include "server/games/game_codec.h"

extern const GameCodec wildfire_codec;

const MatchSetup *wildfire_read_setup(const SetupRequest *request, Buffer *echo, ValidationError *error);
