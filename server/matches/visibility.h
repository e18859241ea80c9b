// How much of a match a reader may see. A sight is a seat's number, NO_SEAT for an onlooker who sees no more
// than any seat does, or EVERYTHING_VISIBLE.
#pragma once

#include "server/api/state.h"

enum { EVERYTHING_VISIBLE = -2 };

int visibility_of(HttpRequest *request, const Contest *contest);

// By ?veiled=true, with which staff put a page on the projector.
bool request_asks_for_veiled(const HttpRequest *request);

static inline bool visibility_hides_seat(const Game *game, int visibility) {
    return visibility != EVERYTHING_VISIBLE && visibility != game->hidden_seat;
}

static inline bool visibility_shows_plans_of(int visibility, int seat) {
    return visibility == EVERYTHING_VISIBLE || visibility == seat;
}
