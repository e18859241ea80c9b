// Which cells a fire will light if nobody puts it out. It looks only at cells, which both seats see.
#pragma once

#include "engine/game/wildfire/wildfire.h"

// Counting stops here, at far more than a truck can save.
enum { BLAZE_MOST_CELLS = 64 };

typedef struct Blaze {
    Cell cells[BLAZE_MOST_CELLS]; // the first is where it began
    int count;
} Blaze;

// Takes a fire that has yet to spread, or one that could be lit. `claimed` has an entry for each cell of the
// field: the blaze leaves out those that are set, and sets its own.
Blaze blaze_claim(const MatchSetup *setup, const WildfireState *state, Fire fire, bool *claimed);

// The size of that blaze, with `claimed` left as it was.
int blaze_size(const MatchSetup *setup, const WildfireState *state, Fire fire, bool *claimed);
