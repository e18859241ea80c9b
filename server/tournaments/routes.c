// Reading, ending and deleting tournaments. SQL writes the answers, so a large table does not hold up the
// loop.
#include "server/grading/assignment_routes.h"
#include "server/matches/visibility.h"
#include "server/programs/queue.h"
#include "server/tournaments/tournaments.h"

// clang-format off
// ?2 is the address of the daemon.
#define SUMMARY \
    "'id', id, 'title', title, 'created_at', created_at, 'game', settings ->> 'kind', 'assignment', assignment, " \
    "'opponent_assignment', opponent_assignment, 'entry', entry, 'rounds', rounds, 'opponents', opponents, " \
    "'status', iif(rated_rounds = rounds, 'finished', 'running'), 'rounds_rated', rated_rounds, " \
    "'match_count', match_count, 'matches_played', played_count, 'watch_url', ?2 || '/tournament?id=' || id"

static const char SELECT_ALL[] =
    "SELECT json_object('tournaments', json_group_array(json_object(" SUMMARY "))) AS json "
    "FROM (SELECT * FROM tournaments ORDER BY serial DESC)";

// ?3 is the reader's person_scope, and ?4 whether they asked for the projector's view.
#define HIDES_NAMES "(" SQL_HAS_ALIASES " AND (?3 IS NOT NULL OR ?4))"

// Equal ratings are in the order of the serials, which is random.
#define SELECT_ENTRANTS \
    "SELECT json_group_array(json_set(coalesce(standing, json_object('id', serial, 'rating', NULL, 'low', NULL, " \
    "    'high', NULL, 'matches', 0, 'wins', 0, 'forfeits', 0, 'points', 0)), " \
    "  '$.seat', seat_name, '$.rank', iif(rating IS NULL, NULL, place), '$.agent', agent, " \
    "  '$.name', coalesce(agent, iif(hides_names, alias, name)), '$.student', iif(hides_names, NULL, student), " \
    "  '$.you', " SQL_FLAG("student = ?3") ", " \
    "  '$.program', iif(student = ?3 OR (?3 IS NULL AND NOT hides_names), (SELECT id FROM programs WHERE serial = program), NULL))) " \
    "FROM (SELECT entrants.*, name, alias, rank() OVER (PARTITION BY seat ORDER BY rating DESC) AS place " \
    "  FROM entrants LEFT JOIN people ON people.id = student WHERE tournament = (SELECT serial FROM it) " \
    "  ORDER BY seat, place, entrants.serial)"

// ?5 is the trouble of all graders. That of one match could quote a program, so only staff get it.
static const char SELECT_ONE[] =
    "WITH it AS MATERIALIZED (SELECT *, " SQL_HAS_ALIASES " AS aliases, " HIDES_NAMES " AS hides_names "
    "  FROM tournaments WHERE id = ?1) "
    "SELECT json_object(" SUMMARY ", 'aliases', " SQL_FLAG("aliases") ", 'waiting_uploads', waiting_uploads, "
    "  'trouble', iif(played_count = match_count, NULL, coalesce(?5, "
    "    (SELECT iif(?3 IS NULL, trouble, 'A grader has failed.') FROM tournament_matches INDEXED BY tournament_matches_in_trouble "
    "     WHERE tournament = it.serial AND trouble IS NOT NULL LIMIT 1))), "
    "  'entrants', json((" SELECT_ENTRANTS "))) AS json FROM it";

static const char REFUSE_NO_ROUND[] =
    "SELECT 409 AS status, 'No round is complete yet, so there is no result. Wait, or delete the tournament.' AS refusal "
    "FROM tournaments WHERE id = ?1 AND " SQL_COMPLETE_ROUNDS " = 0";

static const char DELETE_LATER_MATCHES[] =
    "DELETE FROM tournament_matches WHERE tournament = (SELECT serial FROM tournaments WHERE id = ?1) "
    "AND round > (SELECT rounds FROM tournaments WHERE id = ?1)";

// Counting a removal makes the rater come again, and delete the builds.
static const char END_EARLY[] =
    "UPDATE tournaments SET rounds = " SQL_COMPLETE_ROUNDS ", removals = removals + 1 WHERE id = ?1";
// clang-format on

void tournament_guard(const char *id, Transaction *transaction) {
    transaction_add(transaction,
                    SQL_REFUSE(404, "'There is no such tournament. GET /v1/tournaments lists them.'",
                               "?1 NOT IN (SELECT id FROM tournaments)"),
                    "s", id);
}

void tournament_answer(Api *api, HttpRequest *request, const char *id, Transaction *transaction,
                       unsigned status) {
    tournament_guard(id, transaction);
    transaction_add(transaction, SELECT_ONE, "sssis", id, http_origin(request).text,
                    person_scope(caller_of(request)), request_asks_for_veiled(request),
                    program_queue_trouble(api->programs));
    store_request_answer_from_store(api, request, transaction, status);
}

void tournaments_list(HttpRequest *request, void *context) {
    Transaction transaction = {0};
    transaction_add(&transaction, SELECT_ALL, "ss", NULL, http_origin(request).text);
    store_request_answer_from_store(context, request, &transaction, 200);
}

void tournament_get(HttpRequest *request, void *context) {
    tournament_answer(context, request, http_parameter(request, "id"), &(Transaction){0}, 200);
}

static void on_ended(Api *api, HttpRequest *request, const StoreResult *store_result, void *unused) {
    (void)store_result, (void)unused;
    tournament_get(request, api);
    tournament_runner_wake(api->tournaments);
}

void tournament_end_post(HttpRequest *request, void *context) {
    const char *id = http_parameter(request, "id");
    Transaction transaction = {0};
    tournament_guard(id, &transaction);
    transaction_add(&transaction, REFUSE_NO_ROUND, "s", id);
    transaction_add(&transaction, END_EARLY, "s", id);
    transaction_add(&transaction, DELETE_LATER_MATCHES, "s", id);
    store_request_run(context, request, &transaction, on_ended, NULL);
}

static void stop_its_matches(Api *api, const StoreResult *store_result, void *unused) {
    (void)store_result, (void)unused;
    tournament_runner_wake(api->tournaments);
}

void tournament_delete(HttpRequest *request, void *context) {
    const char *id = http_parameter(request, "id");
    Transaction transaction = {0};
    tournament_guard(id, &transaction);
    transaction_add(&transaction, "DELETE FROM tournaments WHERE id = ?1", "s", id);
    store_request_answer_with(context, request, &transaction, (Reply){204, .settle = stop_its_matches});
}
