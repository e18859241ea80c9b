// Each game's reader of requests for a match. Its codec's file holds the writers.
#pragma once

#include "server/codec/game_codec.h"

const MatchSetup *wildfire_read_setup(const SetupRequest *request, Buffer *echo, Complaint *complaint);

const MatchSetup *valet_read_setup(const SetupRequest *request, Buffer *echo, Complaint *complaint);
bool valet_accepts_vehicles(const json_t *document, Complaint *complaint);
