// /v1/matches
#include "server/api/access.h"
#include "server/grading/assignment.h"
#include "server/matches/contest_routes.h"

void matches_create(HttpRequest *request, void *context) {
    creation_serve(context, request, &match_kind, match_request_read);
}

// clang-format off
#define SELECT_MATCHES \
    "SELECT serial, id, summary, (SELECT json_group_object(people.id, name) FROM people WHERE people.id != '' " \
    "  AND people.id IN (SELECT owner UNION SELECT student FROM seats WHERE match = matches.serial)) AS names " \
    "FROM matches WHERE serial <= ?1 AND (?6 OR series IS NULL) "
// clang-format on

void matches_list(HttpRequest *request, void *context) {
    static const Listing of_all = {"matches", "match", &match_kind,
                                   SELECT_MATCHES "ORDER BY serial DESC LIMIT ?2"};
    static const Listing of_student = {
        "matches", "match", &match_kind,
        SELECT_MATCHES
        "AND serial IN "
        "(SELECT serial FROM matches WHERE owner = ?3 UNION SELECT serial FROM matches WHERE is_public "
        "UNION SELECT match FROM seats WHERE student = ?3) ORDER BY serial DESC LIMIT ?2"};
    listing_serve(context, request, person_is_staff(caller_of(request)) ? &of_all : &of_student);
}

typedef struct Change {
    Pace pace;
    bool is_public;
} Change;

void match_update(HttpRequest *request, void *context) {
    static const Field fields[] = {PACE_FIELDS(offsetof(Change, pace)),
                                   {"public", &field_flag, .offset = offsetof(Change, is_public)},
                                   {0}};
    HostedMatch *hosted = match_of(context, request);
    Metadata *metadata = &hosted->contest.metadata;
    bool is_student = caller_of(request)->role == ROLE_STUDENT;
    Change change = {hosted_match_pace(hosted), metadata->is_public};
    if (!request_read_fields(request, fields, &change)) return;
    if (is_student && change.is_public != metadata->is_public) {
        access_forbid(request, "Only the instructor says what is public.");
    } else if (is_student && metadata->is_attempt &&
               (change.pace.paused != hosted_match_pace(hosted).paused ||
                change.pace.speed < ATTEMPT_MIN_SPEED)) {
        access_forbid(request,
                      "An attempt is timed, so only the instructor can pause it or slow it below real time.");
    } else {
        metadata->is_public = change.is_public;
        hosted_match_set_pace(hosted, change.pace);
        contest_save_and_respond(context, request, &hosted->contest);
    }
}
