#include "server/matches/visibility.h"

#include <string.h>

#include "server/api/access.h"
#include "server/matches/match_json.h"

bool request_asks_for_veiled(const HttpRequest *request) {
    const char *wish = http_query(request, "veiled");
    return wish && strcmp(wish, "false") != 0;
}

int visibility_of(HttpRequest *request, const Contest *contest) {
    const HostedMatch *hosted = (const HostedMatch *)contest;
    const Person *person = caller_of(request);
    if (contest->kind != &match_kind || contest_is_over(contest) || !hosted_match_has_secrets(hosted))
        return EVERYTHING_VISIBLE;
    if (request_asks_for_veiled(request)) return NO_SEAT;
    // A student sees everything in their own practice match, that is, one in which no seat is named for a
    // student.
    bool counts = false;
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++) {
        const char *student = hosted->agent_choices.seats[seat].student;
        if (person->role == ROLE_STUDENT && strcmp(student, person->id) == 0) return seat;
        counts |= *student != '\0';
    }
    bool is_owner = person->role == ROLE_STUDENT && strcmp(contest->metadata.owner, person->id) == 0;
    return person_is_staff(person) || (is_owner && !counts) ? EVERYTHING_VISIBLE : NO_SEAT;
}
