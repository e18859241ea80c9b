// The table of games, and what is the same for all of them.
#include "server/games/game_codec.h"

#include "server/games/pursuit/codec.h"
#include "server/games/valet/codec.h"
#include "server/games/wildfire/codec.h"
#include "server/json/writer.h"

const GameCodec *const game_codecs[] = {&wildfire_codec, &valet_codec, &pursuit_codec, NULL};

enum { GAME_COUNT = sizeof game_codecs / sizeof *game_codecs - 1 };

static Field choice_of_games(const Field *field, const char *names[GAME_COUNT + 1]) {
    for (int i = 0; i < GAME_COUNT; i++) names[i] = game_codecs[i]->game->name;
    names[GAME_COUNT] = NULL;
    return (Field){field->name, &field_choice, .choices = names};
}

static bool read_game(const Field *field, const json_t *value, void *slot, ValidationError *error) {
    const char *names[GAME_COUNT + 1];
    Field choice = choice_of_games(field, names);
    int index = 0;
    if (!field_choice.read(&choice, value, &index, error)) return false;
    *(const GameCodec **)slot = game_codecs[index];
    return true;
}

static void write_game(const Field *field, const void *slot, Buffer *out) {
    (void)field;
    json_write_text(NULL, (*(const GameCodec *const *)slot)->game->name, out);
}

static void describe_game(const Field *field, ValidationError *error) {
    const char *names[GAME_COUNT + 1];
    Field choice = choice_of_games(field, names);
    field_choice.describe(&choice, error);
}

const FieldType field_game = {read_game, write_game, describe_game};

bool error_from_violation(const RuleViolation *violation, ValidationError *error) {
    error_set(error, "\"%s\": %s.", violation->field, violation->reason);
    return error_in_field(error, violation->field);
}

void game_write_statistics(const GameCodec *codec, const MatchSetup *setup, const GameState *state,
                           Buffer *out) {
    Statistic values[GAME_MAX_STATISTICS];
    int count = codec->statistics(setup, state, values);
    json_begin_object(codec->statistics_name, out);
    for (const Statistic *statistics = values; statistics < values + count; statistics++) {
        if (statistics->word)
            json_write_text(statistics->name, statistics->word, out);
        else
            json_write_decimal(statistics->name, statistics->number, 3, out);
    }
    json_end_object(out);
}
