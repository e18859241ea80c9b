#include "server/games/match_request.h"

#include "server/games/setup_request.h"
#include "server/json/writer.h"
#include "server/worlds/world_json.h"

enum { MAX_CHOICES = 16, DEFAULT_ROUNDS = 5 };

// A request as far as it can be read before its game is known.
typedef struct Form {
    const GameCodec *codec;
    int64_t seed;
    Pace pace;
    int rounds;
    const json_t *rules, *agents, *variants;
} Form;

static void add_ignored(FieldTable *table, const char *name) {
    field_table_add(table, (const Field[]){{name, &field_ignored, .offset = 0}, {0}});
}

static bool read_form(const json_t *document, Field own_field, Form *form, ValidationError *error) {

    FieldTable table = {.count = 0};
    field_table_add(&table,
                    (const Field[]){
                        {"game", &field_game, offsetof(Form, codec), .required = true},
                        {"seed", &field_int64, offsetof(Form, seed), .min = 0, .max = FIELD_MAX_WHOLE},
                        SPEED_FIELD(offsetof(Form, pace.speed)),
                        own_field,
                        {"rules", &field_json, .offset = offsetof(Form, rules)},
                        {"agents", &field_json, .offset = offsetof(Form, agents)},
                        {"world", &field_ignored, .offset = 0},
                        {0},
                    });
    // Without a game, the table as it stands finds the fault.
    if (!field_is_given(document, "game")) return fields_read(table.fields, document, form, error);
    if (!field_read(&table.fields[0], document, form, error)) return false;

    const GameCodec *codec = form->codec;
    for (const char *const *name = codec->own_fields; *name; name++) add_ignored(&table, *name);
    if (form->rounds > 0 && codec->variants_field) {
        field_table_add(&table,
                        (const Field[]){{codec->variants_field, &field_array, offsetof(Form, variants),
                                         .min = 1, .max = MAX_CHOICES, .unit = codec->variants_field},
                                        {0}});
    }
    return fields_read(table.fields, document, form, error) &&
           (!form->variants || codec->accepts_variants(document, error));
}

static bool accept_form(const Form *form, const json_t *document, const Scene *stored, MatchRequest *request,
                        ValidationError *error) {
    int variants = form->variants ? (int)json_array_size(form->variants) : 1;
    *request = (MatchRequest){form->codec, form->seed,
                              form->pace,  form->rounds * variants,
                              variants,    .document = json_incref((json_t *)document)};
    return agent_choices_read(request->codec->game, form->agents, &request->agent_choices, error) &&
           (!stored || scene_share(&request->stored, stored));
}

bool match_request_read(const json_t *document, const Scene *stored, MatchRequest *request,
                        ValidationError *error) {
    Form form = {.seed = NO_SEED, .pace.speed = DEFAULT_SPEED};
    Field paused = {"paused", &field_flag, .offset = offsetof(Form, pace.paused)};
    return read_form(document, paused, &form, error) && accept_form(&form, document, stored, request, error);
}

bool series_request_read(const json_t *document, const Scene *stored, MatchRequest *request,
                         ValidationError *error) {
    Form form = {.seed = NO_SEED, .pace.speed = INFINITY, .rounds = DEFAULT_ROUNDS};
    Field rounds = {"rounds", &field_int, offsetof(Form, rounds), .min = 1, .max = SERIES_MAX_ROUNDS};
    if (!read_form(document, rounds, &form, error) || !accept_form(&form, document, stored, request, error))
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
    int64_t highest = (int64_t)FIELD_MAX_WHOLE - (form.rounds - 1);
    if (form.seed <= highest) return true;
    error_set(error, "%d rounds take consecutive seeds, so \"seed\" must be at most %lld.", form.rounds,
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

void match_request_release(MatchRequest *request) {
    json_decref(request->document);
    request->document = NULL;
    scene_free(&request->stored);
}

void match_description_free(MatchDescription *description) {
    buffer_free(&description->echo);
    buffer_free(&description->world);
}

Match *match_request_create(const MatchRequest *request, Arena *arena, Stop stop,
                            MatchDescription *description, ValidationError *error) {
    *error = (ValidationError){0};
    SetupRequest wanted = {request->document,
                           request->stored.world ? &request->stored : NULL,
                           (uint64_t)request->seed,
                           request->variant,
                           arena,
                           stop};
    const MatchSetup *setup = request->codec->read_setup(&wanted, &description->echo, error);
    if (!setup) return NULL;
    agent_choices_write(setup->game, &request->agent_choices, &description->echo);
    json_write_key("world", &description->world);
    world_write(setup->world, true, &description->world);
    Match *match = description->echo.failed || description->world.failed ? NULL : match_create(setup);
    setup_release(setup);
    return match;
}
