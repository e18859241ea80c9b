// /v1/matches
#include "server/api/contests.h"

void matches_create(HttpRequest *request, void *context) {
    founding_read(context, request, &match_kind, match_request_read);
}

void matches_list(HttpRequest *request, void *context) {
    static const Listing listing = {"matches", &match_kind,
                                    "SELECT serial, id, summary FROM matches WHERE serial <= ?1 ORDER BY serial DESC LIMIT ?2"};
    listing_serve(context, request, &listing);
}

void match_update(HttpRequest *request, void *context) {
    static const Field fields[] = {PACE_FIELDS(0), {0}};
    HostedMatch *hosted = match_of(context, request);
    Pace pace = hosted_match_pace(hosted);
    if (!exchange_read_fields(request, fields, &pace)) return;
    hosted_match_set_pace(hosted, pace);
    contest_save_and_respond(context, request, &hosted->contest);
}
