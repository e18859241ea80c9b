// A hosted match as JSON, and the members that answers and events share.
#pragma once

#include "server/host/hosted_match.h"
#include "server/host/result.h"

void match_write(const Contest *match, const Buffer *origin, Buffer *out);
Result match_result(const HostedMatch *hosted);

// Each of these adds members to an open object.

// Its id, game, seed and series.
void match_write_identity(const HostedMatch *hosted, Buffer *out);
// Its rules and agents.
void match_write_terms(const HostedMatch *hosted, Buffer *out);
// How things stand in some state of the match: scores, tallies and planning.
void match_write_standing(const HostedMatch *hosted, const GameState *state, const Efforts *efforts,
                          Buffer *out);
void contest_write_status(const Contest *contest, double speed, Buffer *out);
// Its time of creation, and its link to the viewer's `page`.
void contest_write_provenance(const Contest *contest, const Buffer *origin, const char *page, Buffer *out);

// The leading seat's name, "draw" or "nobody"; NULL unless the contest is finished.
const char *contest_winner(const Contest *contest, const Game *game, int leader);
const char *match_winner(const HostedMatch *hosted);
