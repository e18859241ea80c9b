// A tournament's match is stored as a zipped replay, apart from the matches that people start. It is loaded
// like those, so the viewer, replays and forks serve it too.
#include "server/matches/replay_file.h"
#include "server/sandbox/source_files.h"
#include "server/tournaments/match_job.h"
#include "server/tournaments/tournaments.h"

typedef struct MatchLoad {
    Load load;
    Draft draft;
} MatchLoad;

// All readers share the loaded match, so it has the names that students may see.
// clang-format off
static const char SELECT_MATCH[] =
    "SELECT created_at, replay, json_object('id', tournaments.id, 'title', title, 'round', round, 'seats', json(("
    "  SELECT json_group_object(seat_name, json_object('name', iif(" SQL_HAS_ALIASES ", alias, name), "
    "    'status', iif(seat, status_1, status_0))) "
    "  FROM entrants LEFT JOIN people ON people.id = student WHERE entrants.serial IN (entrant_0, entrant_1)))) AS origin "
    "FROM tournament_matches JOIN tournament_outputs ON match = tournament_matches.serial "
    "JOIN tournaments ON tournaments.serial = tournament WHERE tournament_matches.id = ?1";
// clang-format on

static void ask(Load *load, Transaction *transaction) {
    transaction_add(transaction, SELECT_MATCH, "s", load->id);
}

static bool build(Load *load, Arena *arena, Stop stop) {
    const json_t *row = store_row(&load->store_result, 0);
    Draft *draft = &((MatchLoad *)load)->draft;
    SourceFiles files = {0};
    const SourceFile *file = source_files_add_archive(&files, row_slice(row, "replay"), &load->error)
                                 ? source_files_find(&files, MATCH_REPLAY_NAME)
                                 : NULL;
    json_t *replay = file ? fields_parse_own(file->content.data, file->content.length, &load->error) : NULL;
    bool is_read = replay && replay_read(replay, (ReplayOptions){0}, draft, arena, stop, &load->error);
    json_decref(replay);
    source_files_free(&files);

    draft->request.pace = (Pace){INFINITY, false};
    draft->metadata.is_of_tournament = true;
    ROW_COPY(draft->metadata.created_at, row, "created_at");
    (void)snprintf(draft->metadata.id, ID_BYTES, "%.*s", ID_BYTES - 1, load->id);
    row_write_json("tournament", row, "origin", &draft->provenance);
    return is_read;
}

static const char *subject(const Load *load) {
    return load->id;
}

static bool admit(Load *load) {
    Host *host = load->destination;
    if (contest_find(&host->matches, load->id)) return true;
    Contest *match = host_make_room(host, 0) ? match_kind.host(host, &((MatchLoad *)load)->draft) : NULL;
    if (!match) return false;
    // Only a full log of orders ends a match early.
    if (match->ending != STATUS_FINISHED) {
        match->ending = STATUS_FAILED;
        (void)snprintf(match->failure, sizeof match->failure, "%s", play_status_message(PLAY_LOG_FULL));
    }
    match->status = match->ending;
    match->is_stored = true;
    return true;
}

static void clear(Load *load) {
    draft_clear(&((MatchLoad *)load)->draft);
}

const LoadKind tournament_match_load_kind = {sizeof(MatchLoad), ask, build, subject, admit, clear};
