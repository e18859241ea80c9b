// How much of a match a reader may see. A sight is a seat's number, NO_SEAT for an onlooker who sees no more
// than any seat does, or SIGHT_ALL.
#pragma once

#include "server/api/state.h"

enum { SIGHT_ALL = -2 };

int sight_of(HttpRequest *request, const Contest *contest);

// By ?veiled=true, with which staff put a page on the projector.
bool sight_is_asked_to_veil(const HttpRequest *request);

static inline bool sight_is_veiled(const Game *game, int sight) {
    return sight != SIGHT_ALL && sight != game->hidden_seat;
}

static inline bool sight_shows_plans_of(int sight, int seat) {
    return sight == SIGHT_ALL || sight == seat;
}
