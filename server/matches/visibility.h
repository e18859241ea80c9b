// How much of a match a reader may see. A visibility is one of: the number of a seat, for what that seat
// sees; NO_SEAT, for only what every seat sees; or EVERYTHING_VISIBLE. "Veiled" means that the game's
// secrets, such as its hidden seat, are left out.
#pragma once

#include "server/api/state.h"

enum { EVERYTHING_VISIBLE = -2 };

int visibility_of(HttpRequest *request, const Contest *contest);

// True for ?veiled=true, which staff use to show a page on the projector.
bool request_asks_for_veiled(const HttpRequest *request);

static inline bool visibility_hides_seat(const Game *game, int visibility) {
    return visibility == NO_SEAT || (visibility != EVERYTHING_VISIBLE && visibility != game->hidden_seat);
}

static inline bool visibility_shows_plans_of(int visibility, int seat) {
    return visibility == EVERYTHING_VISIBLE || visibility == seat;
}
