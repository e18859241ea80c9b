// Each game's reader of requests for a match. Its codec's file holds the writers.
#pragma once

#include "server/games/game_codec.h"

const MatchSetup *wildfire_read_setup(const SetupRequest *request, Buffer *echo, ValidationError *error);

const MatchSetup *valet_read_setup(const SetupRequest *request, Buffer *echo, ValidationError *error);
bool valet_accepts_vehicles(const json_t *document, ValidationError *error);
