// /v1/changes: the log of what staff have changed.
#include "server/grading/assignment_routes.h"
#include "server/matches/contest_routes.h"

// clang-format off
// The summary is an object's members. Its last one is no object, so trim() takes only the outer braces.
static const char SELECT_CHANGES[] =
    "SELECT serial, '' AS id, trim(json_object('created_at', created_at, 'author', author, 'action', action, "
    "  'assignment', assignment, 'title', title, 'student', student, "
    "  'name', (SELECT name FROM people WHERE people.id = student), 'subject', subject, "
    "  'old', json(old_value), 'new', json(new_value), 'reason', reason), '{}') AS summary "
    "FROM changes WHERE serial <= ?1 AND (?4 ISNULL OR assignment = ?4) AND (?5 ISNULL OR student = ?5) "
    "ORDER BY serial DESC LIMIT ?2";
// clang-format on

void changes_list(HttpRequest *request, void *context) {
    static const Listing listing = {"changes", .sql = SELECT_CHANGES};
    listing_serve(context, request, &listing);
}
