#include "server/codec/game_codec.h"

#include "server/codec/values.h"

const GameCodec *const game_codecs[] = {&wildfire_codec, &valet_codec, NULL};

void game_write_tallies(const GameCodec *codec, const Setup *setup, const GameState *state, Buffer *out) {
    Tally tallies[GAME_MAX_TALLIES];
    int count = codec->tally(setup, state, tallies);
    value_write_key(codec->tallies_name, out);
    buffer_char(out, '{');
    for (const Tally *tally = tallies; tally < tallies + count; tally++) {
        if (tally->word)
            member_write_text(tally->name, tally->word, out);
        else
            member_write_decimal(tally->name, tally->number, 3, out);
    }
    buffer_char(out, '}');
}
