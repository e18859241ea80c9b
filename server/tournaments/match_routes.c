// /v1/tournaments/{id}/matches: the matches that have been played, and their programs' logs.
#include "server/grading/assignment_routes.h"
#include "server/tournaments/tournaments.h"

// clang-format off
// In both statements ?1 is the tournament's id, and ?2 the address of the daemon.
#define IS_ITS_MATCH "tournament = (SELECT serial FROM tournaments WHERE id = ?1) AND is_played"

// The JSON of the current row of `played`. `more` has further members for the current row of `entrants`.
#define MATCH_JSON(more) \
    "json_object('id', played.id, 'round', round, 'watch_url', ?2 || '/match?id=' || played.id, 'seats', json((" \
    "  SELECT json_group_object(seat_name, json_object('entrant', serial, 'points', iif(seat, points_1, points_0), " \
    "    'status', iif(seat, status_1, status_0), 'counts', " SQL_FLAG("iif(seat, counts_1, counts_0)") more ")) " \
    "  FROM entrants WHERE serial IN (entrant_0, entrant_1))))"

// Serials grow with the rounds. ?3 to ?6 are the members of a Filter; one row more shows whether a page follows.
#define SELECT_PAGE(condition) \
    "WITH page AS MATERIALIZED (SELECT * FROM tournament_matches WHERE " condition " AND serial <= ?4 " \
    "  AND round BETWEEN max(?5, 1) AND iif(?5, ?5, (SELECT " SQL_COMPLETE_ROUNDS " + 2 FROM tournaments WHERE id = ?1)) " \
    "  ORDER BY round DESC, serial DESC LIMIT ?3 + 1) " \
    "SELECT json_object('matches', json_group_array(" MATCH_JSON("") "), 'next', " \
    "  (SELECT format('/v1/tournaments/%s/matches?limit=%d&cursor=%d', ?1, ?3, serial) || " \
    "    iif(?5, '&round=' || ?5, '') || iif(?6, '&entrant=' || ?6, '') FROM page ORDER BY serial DESC LIMIT 1 OFFSET ?3)) AS json " \
    "FROM (SELECT * FROM page ORDER BY serial DESC LIMIT ?3) AS played"

// The plus sign makes SQLite use the indexes of the entrants.
static const char SELECT_OF_ALL[] = SELECT_PAGE(IS_ITS_MATCH);
static const char SELECT_OF_ENTRANT[] = SELECT_PAGE("(entrant_0 = ?6 OR entrant_1 = ?6) AND +" IS_ITS_MATCH);

static const char REFUSE_MISSING[] = SQL_REFUSE(404,
    "'The tournament has no such match. Its /matches lists those that have been played.'",
    "NOT EXISTS (SELECT 1 FROM tournament_matches WHERE id = ?2 AND " IS_ITS_MATCH ")");

// ?4 is the reader's person_scope. The cause of a failure may quote the program, so it is as private as the log.
#define IF_OWN(column) "iif(student = coalesce(?4, student), iif(seat, " column "_1, " column "_0), NULL)"

static const char SELECT_MATCH[] =
    "SELECT " MATCH_JSON(", 'detail', " IF_OWN("detail") ", 'log', " IF_OWN("log")) " AS json "
    "FROM tournament_matches AS played JOIN tournament_outputs ON match = played.serial WHERE played.id = ?3";
// clang-format on

typedef struct Filter {
    int limit;
    int64_t cursor;
    int round;       // 0 for all
    int64_t entrant; // the same
} Filter;

void tournament_matches_list(HttpRequest *request, void *context) {
    static const Field fields[] = {
        {"limit", &field_int, offsetof(Filter, limit), .min = 1, .max = 100},
        {"cursor", &field_int64, offsetof(Filter, cursor), .max = FIELD_MAX_WHOLE},
        {"round", &field_int, offsetof(Filter, round), .min = 1, .max = TOURNAMENT_MAX_ROUNDS},
        {"entrant", &field_int64, offsetof(Filter, entrant), .min = 1, .max = FIELD_MAX_WHOLE},
        {0},
    };
    Filter filter = {.limit = 20, .cursor = INT64_MAX};
    if (!request_read_query(request, fields, &filter)) return;
    const char *id = http_parameter(request, "id");
    Transaction transaction = {0};
    tournament_guard(id, &transaction);
    transaction_add(&transaction, filter.entrant ? SELECT_OF_ENTRANT : SELECT_OF_ALL, "ssiIiI", id,
                    http_origin(request).text, filter.limit, filter.cursor, filter.round, filter.entrant);
    store_request_answer_from_store(context, request, &transaction, 200);
}

void tournament_match_get(HttpRequest *request, void *context) {
    const char *id = http_parameter(request, "id"), *match = http_parameter(request, "match");
    Transaction transaction = {0};
    tournament_guard(id, &transaction);
    transaction_add(&transaction, REFUSE_MISSING, "ss", id, match);
    transaction_add(&transaction, SELECT_MATCH, "ssss", id, http_origin(request).text, match,
                    person_scope(caller_of(request)));
    store_request_answer_from_store(context, request, &transaction, 200);
}
