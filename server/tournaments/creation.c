// POST /v1/tournaments. One transaction fixes the entrants and stores every match that is to be played.
#include <stdlib.h>
#include <string.h>

#include "server/api/idempotency.h"
#include "server/grading/assignment.h"
#include "server/grading/assignment_routes.h"
#include "server/tournaments/tournaments.h"

enum { DEFAULT_ROUNDS = 10, DEFAULT_OPPONENTS = 2, MAX_ASSIGNMENTS = 2 };

static const char *const ENTRY_NAMES[] = {"best", "latest", NULL};

typedef struct TournamentForm {
    const char *title, *assignments[MAX_ASSIGNMENTS];
    int rounds, opponents, entry;
} TournamentForm;

#define AT(member) offsetof(TournamentForm, member)

// The first two rows are in the order of `assignments`.
static const Field fields[] = {
    {"assignment", &field_text, AT(assignments[0]), .min = 1, .max = 40, .required = true},
    {"opponent_assignment", &field_text, AT(assignments[1]), .min = 1, .max = 40},
    {"title", &field_text, AT(title), .min = 1, .max = 200},
    {"rounds", &field_int, AT(rounds), .min = 1, .max = TOURNAMENT_MAX_ROUNDS},
    {"opponents", &field_int, AT(opponents), .min = 1, .max = TOURNAMENT_MAX_OPPONENTS},
    {"entry", &field_choice, AT(entry), .choices = ENTRY_NAMES},
    {0},
};

// clang-format off
static const char REFUSE_MANY[] = SQL_REFUSE(409,
    "format('A class may have %d tournaments. Delete one first.', ?1)", "(SELECT count(*) FROM tournaments) >= ?1");

static const char REFUSE_DELETED[] = SQL_REFUSE(409, "'The assignment has just been deleted.'",
    "?1 NOT IN (SELECT id FROM assignments)");

#define FROM_UPLOADS "FROM programs JOIN people ON people.id = student AND role = 'student' "

static const char INSERT_TOURNAMENT[] =
    "INSERT INTO tournaments (id, title, created_at, assignment, opponent_assignment, settings, secret, rounds, "
    "  opponents, entry, waiting_uploads) "
    "SELECT ?1, coalesce(?2, title), " SQL_NOW ", id, ?4, "
    "  (SELECT json_set(settings, '$.scoring', ?10) FROM assignments WHERE id = ?9), ?5, ?6, ?7, ?8, "
    "  (SELECT count(*) " FROM_UPLOADS "WHERE assignment IN (?3, ?4) AND graded_at IS NULL) "
    "FROM assignments WHERE id = ?3";

#define ITS_SERIAL "(SELECT serial FROM tournaments WHERE id = ?1)"

static const char INSERT_AGENT[] =
    "INSERT INTO entrants (tournament, seat, seat_name, agent) VALUES (" ITS_SERIAL ", ?2, ?3, ?4)";

// The order is random. It decides who is an opponent in which round, and it must not reveal the roster's.
static const char INSERT_STUDENTS[] =
    "INSERT INTO entrants (tournament, seat, seat_name, student, program, cpu_seconds, memory_mb) "
    "SELECT " ITS_SERIAL ", ?2, ?3, student, upload, " SQL_SETTING("cpu_seconds") ", " SQL_SETTING("memory_mb") " "
    "FROM assignments, (SELECT student, programs.serial AS upload, row_number() OVER (PARTITION BY student ORDER BY "
    "    iif(?5 = 'best', (SELECT total(rating) FROM runs WHERE program = programs.serial AND NOT runs.is_graded), 0) DESC, "
    "    programs.serial DESC) AS place "
    "  " FROM_UPLOADS "WHERE assignment = ?4 AND graded_at IS NOT NULL AND failure IS NULL) "
    "WHERE assignments.id = ?4 AND place = 1 ORDER BY random()";

static const char REFUSE_EMPTY[] =
    "SELECT 409 AS status, format('No student has a graded upload for \"%.100s\" yet.', title) AS refusal "
    "FROM assignments WHERE id = ?3 AND NOT EXISTS "
    "  (SELECT 1 FROM entrants WHERE tournament = " ITS_SERIAL " AND seat = ?2 AND student IS NOT NULL)";

// The `panel` of a round has the opponents whom all entrants of the other seat meet: every built-in agent, and
// the next ?3 students of each seat in turn.
#define WITH_PANEL \
    SQL_WITH_NUMBERS ", " \
    "field AS MATERIALIZED (SELECT serial, seat, student, row_number() OVER kind - 1 AS place, " \
    "    count(*) OVER (PARTITION BY seat, student IS NULL) AS size " \
    "  FROM entrants WHERE tournament = " ITS_SERIAL " WINDOW kind AS (PARTITION BY seat, student IS NULL ORDER BY serial)), " \
    "panel AS MATERIALIZED (SELECT number AS round, serial, seat, student FROM numbers, field " \
    "  WHERE number <= ?2 AND (student IS NULL OR (place + (number - 1) * ?3 * (size - 1)) % size < ?3)) "

// Counting first keeps a far too large schedule from being made at all.
static const char REFUSE_LARGE[] =
    WITH_PANEL "SELECT 422 AS status, '/rounds' AS pointer, format('That would be up to %,d matches, and a "
    "tournament may have %,d. Choose fewer \"rounds\" or \"opponents\".', planned, ?5) AS refusal "
    "FROM (SELECT ?2 * iif(?4 = 1, total_0, total_0 * panel_1 + total_1 * panel_0 - panel_0 * panel_1) AS planned FROM "
    "  (SELECT sum(seat = 0) AS total_0, sum(seat = 1) AS total_1 FROM field), "
    "  (SELECT sum(seat = 0) AS panel_0, sum(seat = 1) AS panel_1 FROM panel WHERE round = 1)) WHERE planned > ?5";

#define INSERT_MATCHES "INSERT INTO tournament_matches (id, tournament, round, entrant_0, entrant_1, counts_0, counts_1) "
#define NEW_MATCH "lower(hex(randomblob(8))), " ITS_SERIAL

static const char INSERT_SOLO_MATCHES[] =
    SQL_WITH_NUMBERS INSERT_MATCHES "SELECT " NEW_MATCH ", number, serial, NULL, 1, 0 FROM numbers, entrants "
    "WHERE number <= ?2 AND tournament = " ITS_SERIAL " ORDER BY number, serial";

// A match counts for a seat if its opponent is on the panel. Nobody meets their own program. Matches against
// built-in agents come first, so that no upload is built by two graders at once.
static const char INSERT_PAIRED_MATCHES[] =
    WITH_PANEL INSERT_MATCHES "SELECT " NEW_MATCH ", round, entrant_0, entrant_1, max(NOT seat), max(seat) FROM ("
    "  SELECT round, field.seat, panel.serial AS opponent, iif(field.seat, panel.serial, field.serial) AS entrant_0, "
    "    iif(field.seat, field.serial, panel.serial) AS entrant_1 "
    "  FROM panel JOIN field ON field.seat != panel.seat AND coalesce(field.student != panel.student, 1)) "
    "GROUP BY round, entrant_0, entrant_1 ORDER BY round, min(opponent), entrant_0, entrant_1";
// clang-format on

// ---- The request ----

// Returns the document, from which the form borrows, or NULL after answering with an error.
static json_t *read_form(HttpRequest *request, TournamentForm *form) {
    *form = (TournamentForm){.rounds = DEFAULT_ROUNDS, .opponents = DEFAULT_OPPONENTS};
    json_t *document = request_read_json(request);
    ValidationError error = {0};
    if (!document || fields_read(fields, document, form, &error)) return document;
    respond_invalid(request, &error);
    json_decref(document);
    return NULL;
}

typedef struct Side {
    const Game *game;
    int seat; // the students'
} Side;

static bool read_side(const json_t *row, Side *side, ValidationError *error) {
    if (!row) return error_set(error, "There is no such assignment. GET /v1/assignments lists them.");
    json_t *settings = fields_parse_own(row_text(row, "settings"), row_length(row, "settings"), error);
    Assignment assignment;
    if (settings && assignment_read(settings, &assignment, NULL, error)) {
        if (assignment.kind->game && assignment.submit == SUBMIT_PROGRAM)
            *side = (Side){assignment.kind->game->game, assignment.kind->student_seat(&assignment)};
        else
            error_set(error, "A tournament needs an assignment in which students upload a program that plays "
                             "Wildfire or Pursuit.");
    }
    json_decref(settings);
    return side->game != NULL;
}

static bool read_sides(const TournamentForm *form, const StoreResult *store_result, Side *sides,
                       ValidationError *error) {
    for (size_t i = 0; i < MAX_ASSIGNMENTS; i++)
        if (form->assignments[i] && !read_side(store_row(store_result, i), &sides[i], error))
            return error_is_set(error) && error_in_field(error, fields[i].name);
    if (!sides[1].game || (sides[1].game == sides[0].game && sides[1].seat != sides[0].seat)) return true;
    error_set(error, "The opponents' assignment must be for the other seat of the same game.");
    return error_in_field(error, fields[1].name);
}

// ---- The transaction ----

static void add_statements(const char *id, const TournamentForm *form, const Side *sides,
                           Transaction *transaction) {
    const Game *game = sides[0].game;
    const char *entry = ENTRY_NAMES[form->entry];
    char secret[TOKEN_BYTES];
    secret_draw(secret, sizeof secret);
    transaction_add(transaction, REFUSE_MANY, "i", CLASS_MAX_TOURNAMENTS);
    for (int i = 0; i < MAX_ASSIGNMENTS && sides[i].game; i++)
        transaction_add(transaction, REFUSE_DELETED, "s", form->assignments[i]);
    // A built-in agent in the hidden seat is unpredictable only under the other seat's assignment, and with
    // the newest scoring. docs/secrets.md says why.
    const char *with_rules = form->assignments[sides[1].game && sides[0].seat == game->hidden_seat];
    transaction_add(transaction, INSERT_TOURNAMENT, "sssssiissi", id, form->title, form->assignments[0],
                    form->assignments[1], secret, form->rounds, form->opponents, entry, with_rules,
                    SCORING_NEWEST);
    for (const Agent *const *agent = game->agents; *agent; agent++)
        transaction_add(transaction, INSERT_AGENT, "siss", id, (*agent)->seat,
                        game->seat_names[(*agent)->seat], (*agent)->name);
    for (int i = 0; i < MAX_ASSIGNMENTS && sides[i].game; i++) {
        transaction_add(transaction, INSERT_STUDENTS, "sisss", id, sides[i].seat,
                        game->seat_names[sides[i].seat], form->assignments[i], entry);
        transaction_add(transaction, REFUSE_EMPTY, "sis", id, sides[i].seat, form->assignments[i]);
    }
    transaction_add(transaction, REFUSE_LARGE, "siiii", id, form->rounds, form->opponents, game->seat_count,
                    TOURNAMENT_MAX_MATCHES);
    transaction_add(transaction, game->seat_count == 1 ? INSERT_SOLO_MATCHES : INSERT_PAIRED_MATCHES, "sii",
                    id, form->rounds, form->opponents);
}

typedef struct PendingTournament {
    Api *api;
    HttpRequest *request;
    char id[ID_BYTES];
} PendingTournament;

static void on_stored(void *context, const StoreResult *store_result) {
    PendingTournament *pending = context;
    if (store_succeeded(store_result) || store_result->refusal == ALREADY_CREATED) {
        const char *id = store_result->refusal ? store_result->failure : pending->id;
        add_location_header(pending->request, "tournaments", id);
        tournament_answer(pending->api, pending->request, id, &(Transaction){0}, 201);
        tournament_runner_wake(pending->api->tournaments);
    } else {
        store_request_refuse(pending->request, store_result);
    }
    free(pending);
}

static void store_tournament(Api *api, HttpRequest *request, const TournamentForm *form, const Side *sides) {
    IdempotencyKey key;
    if (!idempotency_read(request, &key)) return;
    PendingTournament *pending = malloc(sizeof *pending);
    if (!pending) {
        respond_out_of_memory(request);
        return;
    }
    *pending = (PendingTournament){api, .request = request};
    secret_draw(pending->id, sizeof pending->id);
    Transaction transaction = {0};
    idempotency_hash_body(&key, http_body(request));
    idempotency_guard(&key, pending->id, &transaction);
    add_statements(pending->id, form, sides, &transaction);
    store_submit(api->host.store, &transaction, on_stored, pending);
}

// The body is small, so it is read again, and nothing is kept while the store works.
static void on_assignments(Api *api, HttpRequest *request, const StoreResult *store_result, void *unused) {
    (void)unused;
    TournamentForm form;
    json_t *document = read_form(request, &form);
    if (!document) return;
    Side sides[MAX_ASSIGNMENTS] = {0};
    ValidationError error = {0};
    if (read_sides(&form, store_result, sides, &error) && sides[0].game)
        store_tournament(api, request, &form, sides);
    else
        respond_invalid(request, &error);
    json_decref(document);
}

void tournaments_post(HttpRequest *request, void *context) {
    TournamentForm form;
    json_t *document = read_form(request, &form);
    if (!document) return;
    Transaction transaction = {0};
    for (int i = 0; i < MAX_ASSIGNMENTS; i++)
        transaction_add(&transaction, "SELECT settings FROM assignments WHERE id = ?1", "s",
                        form.assignments[i]);
    json_decref(document);
    store_request_run(context, request, &transaction, on_assignments, NULL);
}
