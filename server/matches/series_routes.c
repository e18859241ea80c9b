// /v1/series
#include "server/matches/series.h"

#include "server/matches/contest_routes.h"
#include "server/matches/match_json.h"

void series_post(HttpRequest *request, void *context) {
    creation_serve(context, request, &series_kind, series_request_read);
}

void series_list(HttpRequest *request, void *context) {
    static const Listing listing = {
        "series", "series", &series_kind,
        "SELECT serial, id, summary, (SELECT json_group_object(people.id, name) FROM people "
        "WHERE people.id = nullif(owner, '')) AS names FROM series WHERE serial <= ?1 AND owner = "
        "coalesce(?3, owner) ORDER BY serial DESC LIMIT ?2"};
    listing_serve(context, request, &listing);
}

void series_get_rounds(HttpRequest *request, void *context) {
    const Series *series = (Series *)contest_of(context, request);
    Buffer out = {0};
    for (int round = 0; round < series->started; round++) {
        Result result = match_result(series->rounds[round]);
        result_write_csv(&result, &series->request.agent_choices, round + 1, &out);
    }
    add_download_header(request, "series", series->contest.metadata.id, "csv");
    http_respond(request, 200, HTTP_CSV, &out);
}
