#include "server/api/sight.h"

#include <string.h>

#include "server/api/access.h"
#include "server/host/match_json.h"

bool sight_is_asked_to_veil(const HttpRequest *request) {
    const char *wish = http_query(request, "veiled");
    return wish && strcmp(wish, "false") != 0;
}

int sight_of(HttpRequest *request, const Contest *contest) {
    const HostedMatch *hosted = (const HostedMatch *)contest;
    const Person *person = caller_of(request);
    if (contest->kind != &match_kind || contest_is_over(contest) || !hosted_match_has_secrets(hosted))
        return SIGHT_ALL;
    if (sight_is_asked_to_veil(request)) return NO_SEAT;
    // Someone's own practice hides nothing from them. A match counts once a student is named for a seat.
    bool counts = false;
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++) {
        const char *student = hosted->lineup.seats[seat].student;
        if (person->role == ROLE_STUDENT && strcmp(student, person->id) == 0) return seat;
        counts |= *student != '\0';
    }
    bool is_owner = person->role == ROLE_STUDENT && strcmp(contest->papers.owner, person->id) == 0;
    return person_is_staff(person) || (is_owner && !counts) ? SIGHT_ALL : NO_SEAT;
}
