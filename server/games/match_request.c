// Reads the fields that the requests of all games share. A game's own fields are read later, by its
// `read_setup`.
#include "server/games/match_request.h"

#include <sodium.h>

#include "server/games/setup_request.h"
#include "server/json/writer.h"
#include "server/worlds/world_json.h"

enum { MAX_VARIANTS = 16, DEFAULT_ROUNDS = 5 };

typedef struct CommonFields {
    const GameCodec *codec;
    int64_t seed, secret_seed;
    Pace pace;
    int rounds;
    const json_t *rules, *agents, *variants;
} CommonFields;

static void add_ignored(FieldTable *table, const char *name) {
    field_table_add(table, (const Field[]){{name, &field_ignored, .offset = 0}, {0}});
}

// `extra_field` is the one field in which the requests for a match and for a series differ.
static bool read_common_fields(const json_t *document, Field extra_field, CommonFields *common,
                               ValidationError *error) {
    FieldTable table = {.count = 0};
    field_table_add(
        &table, (const Field[]){
                    {"game", &field_game, offsetof(CommonFields, codec), .required = true},
                    {"seed", &field_int64, offsetof(CommonFields, seed), .min = 0, .max = FIELD_MAX_WHOLE},
                    {"secret_seed", &field_int64, offsetof(CommonFields, secret_seed), .min = 1,
                     .max = FIELD_MAX_WHOLE},
                    SPEED_FIELD(offsetof(CommonFields, pace.speed)),
                    extra_field,
                    {"rules", &field_json, .offset = offsetof(CommonFields, rules)},
                    {"agents", &field_json, .offset = offsetof(CommonFields, agents)},
                    {"world", &field_ignored, .offset = 0},
                    {0},
                });
    // Without a game this fails, and fields_read reports the missing or misspelled field.
    if (!field_is_given(document, "game")) return fields_read(table.fields, document, common, error);
    if (!field_read(&table.fields[0], document, common, error)) return false;

    const GameCodec *codec = common->codec;
    for (const char *const *name = codec->own_fields; *name; name++) add_ignored(&table, *name);
    if (common->rounds > 0 && codec->variants_field) {
        field_table_add(
            &table, (const Field[]){{codec->variants_field, &field_array, offsetof(CommonFields, variants),
                                     .min = 1, .max = MAX_VARIANTS, .unit = codec->variants_field},
                                    {0}});
    }
    return fields_read(table.fields, document, common, error) &&
           (!common->variants || codec->validate_variants(document, error));
}

static bool fill_request(const CommonFields *common, const json_t *document, const Scene *stored,
                         MatchRequest *request, ValidationError *error) {
    int variants = common->variants ? (int)json_array_size(common->variants) : 1;
    *request = (MatchRequest){common->codec,
                              common->seed,
                              common->pace,
                              common->rounds * variants,
                              variants,
                              .document = json_incref((json_t *)document),
                              .secret_seed = common->secret_seed};
    return agent_choices_read(request->codec->game, common->agents, &request->agent_choices, error) &&
           (!stored || scene_share(&request->stored, stored));
}

bool match_request_read(const json_t *document, const Scene *stored, MatchRequest *request,
                        ValidationError *error) {
    CommonFields common = {.seed = NO_SEED, .pace.speed = DEFAULT_SPEED};
    Field paused = {"paused", &field_flag, .offset = offsetof(CommonFields, pace.paused)};
    return read_common_fields(document, paused, &common, error) &&
           fill_request(&common, document, stored, request, error);
}

bool series_request_read(const json_t *document, const Scene *stored, MatchRequest *request,
                         ValidationError *error) {
    CommonFields common = {.seed = NO_SEED, .pace.speed = INFINITY, .rounds = DEFAULT_ROUNDS};
    Field rounds = {"rounds", &field_int, offsetof(CommonFields, rounds), .min = 1, .max = SERIES_MAX_ROUNDS};
    if (!read_common_fields(document, rounds, &common, error) ||
        !fill_request(&common, document, stored, request, error))
        return false;
    if (agent_choices_has_remote(request->codec->game, &request->agent_choices)) {
        error_set(error,
                  "A series is for built-in agents. Start a match for each seed that a remote one plays.");
        return error_in_field(error, "agents");
    }
    if (request->rounds > SERIES_MAX_ROUNDS) {
        error_set(error, "A series has up to %d matches, so with %d %s \"rounds\" must be at most %d.",
                  SERIES_MAX_ROUNDS, request->variants, request->codec->variants_field,
                  SERIES_MAX_ROUNDS / request->variants);
        return error_in_field(error, "rounds");
    }
    int64_t highest = (int64_t)FIELD_MAX_WHOLE - (common.rounds - 1);
    if (common.seed <= highest) return true;
    error_set(error, "%d rounds take consecutive seeds, so \"seed\" must be at most %lld.", common.rounds,
              (long long)highest);
    return error_in_field(error, "seed");
}

bool match_request_for_round(const MatchRequest *series, int round, MatchRequest *request) {
    *request = *series;
    request->seed += round / series->variants;
    request->variant = round % series->variants;
    request->stored = (Scene){0};
    json_incref(request->document);
    return !series->stored.world || scene_share(&request->stored, &series->stored);
}

static int64_t draw_bits(int count) {
    uint64_t bits = 0;
    randombytes_buf(&bits, sizeof bits);
    return (int64_t)(bits >> (64 - count));
}

static bool has_student_against_agent(const MatchRequest *request) {
    bool has_student = false, has_agent = false;
    for (int seat = 0; seat < request->codec->game->seat_count; seat++) {
        has_student |= request->agent_choices.seats[seat].student[0] != '\0';
        has_agent |= request->agent_choices.seats[seat].agent != NULL;
    }
    return has_student && has_agent;
}

// A seed has ten digits at most, so that people can read it out and type it in. But a program could try all
// of those, so a seed that is kept from one has 53 bits.
void match_request_draw_seed(MatchRequest *request) {
    if (!request->secret_seed && has_student_against_agent(request)) request->secret_seed = draw_bits(53) | 1;
    if (request->seed != NO_SEED) return;
    const GameCodec *codec = request->codec;
    bool is_secret =
        codec->write_veiled_setup && agent_choices_has_remote(codec->game, &request->agent_choices);
    request->seed = draw_bits(is_secret ? 53 : 32);
}

void match_request_release(MatchRequest *request) {
    json_decref(request->document);
    request->document = NULL;
    scene_free(&request->stored);
}

void match_description_free(MatchDescription *description) {
    buffer_free(&description->echo);
    buffer_free(&description->world);
    buffer_free(&description->veiled_echo);
    buffer_free(&description->veiled_world);
}

Match *match_request_create(const MatchRequest *request, Arena *arena, Stop stop,
                            MatchDescription *description, ValidationError *error) {
    *error = (ValidationError){0};
    SetupRequest setup_request = {request->document,
                                  request->stored.world ? &request->stored : NULL,
                                  (uint64_t)request->seed,
                                  request->variant,
                                  arena,
                                  stop,
                                  agent_choices_hide_agent(request->codec->game, &request->agent_choices,
                                                           (uint64_t)request->secret_seed),
                                  request->secret_seed != 0};
    const MatchSetup *setup = request->codec->read_setup(&setup_request, &description->echo, error);
    if (!setup) return NULL;
    ((MatchSetup *)setup)->secret_seed = (uint64_t)request->secret_seed; // the setup is not shared yet
    agent_choices_write(setup->game, &request->agent_choices, &description->echo);
    json_write_key("world", &description->world);
    world_write(setup->world, true, &description->world);
    if (request->codec->write_veiled_setup) {
        request->codec->write_veiled_setup(setup, &description->veiled_echo, &description->veiled_world);
        agent_choices_write(setup->game, &request->agent_choices, &description->veiled_echo);
    }
    bool has_failed = description->echo.failed || description->world.failed ||
                      description->veiled_echo.failed || description->veiled_world.failed;
    Match *match = has_failed ? NULL : match_create(setup);
    setup_release(setup);
    return match;
}
