// What a seat's program is told, over HTTP or on its standard input. Each adds members to an open object.
#pragma once

#include "server/games/game_codec.h"

// Nothing for a seat that walks.
void seat_write_vehicle(const Match *match, int seat, Buffer *out);

void seat_write_time(double ms_left, double bank_ms, int idle_turns, Buffer *out);

// As much of the latest state as this seat may see.
void seat_write_observation(const GameCodec *codec, const Match *match, int seat, Buffer *out);
