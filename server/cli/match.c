// paddock match: a match or a series between built-in agents, played to its end without a daemon.
#include <stdlib.h>

#include "server/cli/console.h"
#include "server/cli/input.h"
#include "server/games/match_request.h"
#include "server/jobs/pool.h"
#include "server/jobs/scratch.h"
#include "server/json/writer.h"
#include "server/matches/result.h"

typedef struct Round {
    Match *match;
    MatchDescription description;
    PlanningTotals planning;
} Round;

// A single match is handled as a series of one round.
typedef struct LocalSeries {
    MatchRequest request;
    Round rounds[SERIES_MAX_ROUNDS];
    int count;
    Standings standings;
} LocalSeries;

static uint64_t thread_cpu_ns(void) {
    return (uint64_t)(pool_thread_cpu_ms() * 1e6);
}

static int play_round(const MatchRequest *request, Round *round, Arena *arena) {
    ValidationError error;
    round->match = match_request_create(request, arena, (Stop){0}, &round->description, &error);
    if (!round->match) return console_report_error(&error);
    scratch_reset(arena);

    PlayContext play = {.arena = arena, .cpu_clock_ns = thread_cpu_ns};
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++)
        play.players[seat].agent = request->agent_choices.seats[seat].agent;
    PlayStatus status = match_play(round->match, &play, MATCH_END);
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++) {
        round->planning.seats[seat] =
            (PlanningTotal){.cpu_ns = play.players[seat].cpu_ns, .queries = play.players[seat].queries};
        player_release(&play.players[seat]);
    }
    if (status == PLAY_NEEDS_ORDER) return console_report(EXIT_USAGE, "a remote agent needs 'paddock serve'");
    return status == PLAY_OK ? EXIT_SUCCESS
                             : console_report(EXIT_SYSTEM_ERROR, "%s", play_status_message(status));
}

static int play_all(LocalSeries *series) {
    Arena arena = scratch_open(COMMAND_ARENA_BYTES);
    if (!arena.memory) return console_report(EXIT_SYSTEM_ERROR, "out of memory");
    int exit_code = EXIT_SUCCESS, total = series->request.rounds ? series->request.rounds : 1;
    while (exit_code == EXIT_SUCCESS && series->count < total) {
        if (total > 1) console_show_progress(series->count, total);
        MatchRequest request;
        bool has_memory = match_request_for_round(&series->request, series->count, &request);
        Round *round = &series->rounds[series->count++];
        exit_code = has_memory ? play_round(&request, round, &arena)
                               : console_report(EXIT_SYSTEM_ERROR, "out of memory");
        if (exit_code == EXIT_SUCCESS)
            standings_add(&series->standings, round->match->setup, round->match->state, round->planning);
        match_request_release(&request);
    }
    console_erase_progress();
    scratch_close(&arena);
    return exit_code;
}

static Result result_of(const LocalSeries *series, int index) {
    const Round *round = &series->rounds[index];
    return (Result){series->request.codec, round->match->setup, round->match->state, round->planning,
                    .status = STATUS_FINISHED};
}

// Leaves the object open.
static void begin_answer(const MatchSetup *setup, Buffer *out) {
    json_begin_object(NULL, out);
    json_write_text("game", setup->game->name, out);
    json_write_integer("seed", (int64_t)setup->seed, out);
    json_write_text("status", status_name(STATUS_FINISHED), out);
}

static void write_match(const LocalSeries *series, int index, Buffer *out) {
    Result result = result_of(series, index);
    const Buffer *echo = &series->rounds[index].description.echo;
    begin_answer(result.setup, out);
    result_write(&result, out);
    json_write_members(echo, out);
    json_end_object(out);
}

static void write_variants(const LocalSeries *series, Buffer *out) {
    RoundReport reports[SERIES_MAX_ROUNDS];
    for (int i = 0; i < series->count; i++) {
        Result result = result_of(series, i);
        reports[i] = result_report(&result, i % series->request.variants);
    }
    series->request.codec->write_variants(reports, series->count, out);
}

static void write_series(const LocalSeries *series, Buffer *out) {
    const GameCodec *codec = series->request.codec;
    begin_answer(series->rounds[0].match->setup, out);
    agent_choices_write(series->request.codec->game, &series->request.agent_choices, out);
    standings_write(&series->standings, codec->game, series->count, STATUS_FINISHED, out);
    if (codec->write_variants) write_variants(series, out);
    json_begin_array("rounds", out);
    for (int i = 0; i < series->count; i++) write_match(series, i, out);
    json_end_array(out);
    json_end_object(out);
}

static bool save_picture(const GameCodec *codec, const Match *match, const char *path) {
    Buffer out = {0};
    Svg svg = svg_begin(match->setup->world, &out);
    if (!codec->draw(&svg, match)) out.failed = true;
    return console_save(&out, path);
}

static int report(const LocalSeries *series, bool csv, const char *svg_path) {
    Buffer out = {0};
    for (int i = 0; csv && i < series->count; i++) {
        Result result = result_of(series, i);
        result_write_csv(&result, &series->request.agent_choices, i + 1, &out);
    }
    if (!csv && series->request.rounds) write_series(series, &out);
    if (!csv && !series->request.rounds) write_match(series, 0, &out);
    if (!csv) buffer_char(&out, '\n');
    if (!console_print(&out)) return EXIT_SYSTEM_ERROR;

    if (svg_path && !save_picture(series->request.codec, series->rounds[0].match, svg_path))
        return EXIT_SYSTEM_ERROR;
    // In a game with one seat, a draw means that the seat did not score.
    bool plays_alone = series->request.codec->game->seat_count == 1;
    return plays_alone && series->standings.draws > 0 ? EXIT_ANSWER_NO : EXIT_SUCCESS;
}

static bool asks_for_series(const json_t *document) {
    for (const GameCodec *const *codec = game_codecs; *codec; codec++)
        if ((*codec)->variants_field && field_is_given(document, (*codec)->variants_field)) return true;
    return field_is_given(document, "rounds");
}

static bool read_request(const Input *input, MatchRequest *request, ValidationError *error) {
    if (input->list) return error_set(error, "give one request; \"rounds\" makes it a series");
    json_t *document = json_object();
    bool is_read = document && input_complete(input, document, error) &&
                   (asks_for_series(document) ? series_request_read : match_request_read)(
                       document, input->scene.world ? &input->scene : NULL, request, error);
    json_decref(document);
    if (is_read) match_request_draw_seed(request);
    return is_read;
}

static int play_and_report(const Input *input, bool csv, const char *svg_path) {
    LocalSeries series = {.standings.leader = NO_SEAT};
    ValidationError error = {0};
    int exit_code;
    if (!read_request(input, &series.request, &error))
        exit_code = console_report_error(&error);
    else if (svg_path && series.request.rounds > 1)
        exit_code = console_report(EXIT_USAGE, "--svg draws one match, and this is a series");
    else
        exit_code = play_all(&series);
    if (exit_code == EXIT_SUCCESS) exit_code = report(&series, csv, svg_path);

    for (int i = 0; i < series.count; i++) {
        match_destroy(series.rounds[i].match);
        match_description_free(&series.rounds[i].description);
    }
    match_request_release(&series.request);
    return exit_code;
}

static const char HELP[] = INPUT_HELP
    "A request with \"rounds\" or \"vehicles\" plays a series.\n\n"
    "  paddock match '{\"game\": \"wildfire\", \"seed\": 7}' --svg field.svg\n"
    "  paddock match arena.map --cell-size 5 '{\"game\": \"wildfire\", \"rounds\": 20}' --csv\n\n"
    "Exit status: 0 played, 1 a lone seat did not win, 2 bad input, 3 no memory or failed output.\n";

static int match(int argc, char **argv) {
    Input input = {0};
    const char *svg_path = NULL;
    bool csv = false;
    const Flag flags[] = {
        {"svg", "FILE", "also draw the match, and save the picture", .text = &svg_path},
        {"csv", .help = "print a row for each round, as CSV", .on = &csv},
        INPUT_FLAGS(input),
        {0},
    };
    Operands operands = {.help = HELP};
    int exit_code;
    if (!command_read_arguments(&MATCH_COMMAND, flags, &operands, argc, argv, &exit_code)) return exit_code;
    ValidationError error = {0};
    exit_code = input_read(&input, &operands, &error) ? play_and_report(&input, csv, svg_path)
                                                      : console_report_error(&error);
    input_free(&input);
    return exit_code;
}

const Command MATCH_COMMAND = {"match", "Play a match or a series between built-in agents.", match};
