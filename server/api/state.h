// What the handlers share, and the handlers themselves. Each one's context is the Api.
#pragma once

#include "server/api/api.h"
#include "server/class/directory.h"
#include "server/matches/host.h"
#include "server/matches/hosted_match.h"

struct Api {
    Host host;
    HttpServer *http;
    ApiOptions options;
    char machine_name[UV_MAXHOSTNAMESIZE];
    Directory directory;
    Person everyone; // the caller of every request on a daemon without a class
    LIST_HEAD(, LiveFeed) feeds;
    LIST_HEAD(, Draw) draws; // problems that are being drawn for a request
    LIST_HEAD(, HostedExperiment) experiments;
    Pool *experiment_pool; // NULL until the first experiment

    // Only in a class.
    Pool *class_pool;        // draws problems and marks attempts, so that no plan can delay them
    bool withholds_planners; // from students
    struct MarkingQueue *marking;
    struct Regrader *regrader;
    struct BackgroundDrawing *background_drawing;
    struct ProgramQueue *programs;
    struct TournamentRunner *tournaments;
};

// The traits of a route: one audience (who may use it), combined with any of the flags below.
enum {
    FOR_INSTRUCTOR, // first, so that a route without an audience is closed to all others
    FOR_STAFF,      // the instructor and the assistants
    FOR_MEMBERS,    // all who have a token
    FOR_CREATORS,   // the instructor and the students
    FOR_OWNER,      // the instructor, and the student who owns the match or series
    FOR_PLAYER,     // whoever has the seat's token; the handler checks
    FOR_ANYONE,     // no token is needed; a match or series must still be visible to the caller
    AUDIENCE = 7,

    OF_MATCH = 1 << 3, // {id} is a match, which is loaded before the handler runs
    OF_SERIES = 1 << 4,
    IN_CLASS = 1 << 5,
    STATELESS = 1 << 6,    // a replica serves it too
    RUNS_PLANNER = 1 << 7, // the instructor can withhold it from students
};

extern const HttpMiddleware MIDDLEWARE;

HttpHandler matches_create, matches_list, match_update;
HttpHandler series_post, series_list, series_get_rounds;
HttpHandler contest_get, contest_delete;
HttpHandler events_get, roadmap_get;
HttpHandler replay_get, replays_post, forks_post;
HttpHandler seat_get, turn_get, orders_post;
HttpHandler planners_get, plans_post, checks_post, paths_post, steer_post;
HttpHandler experiments_post;
HttpHandler worlds_create, worlds_list, world_get, world_delete;
HttpHandler session_get, session_post, session_delete, session_check;
HttpHandler students_post, students_list, student_delete, token_post, token_delete, tokens_post, usage_get;
HttpHandler assignments_post, assignments_list, assignment_get, assignment_update, assignment_delete;
HttpHandler catalogue_get, catalogue_add, assignment_file_get, assignment_file_post;
HttpHandler extension_put, extension_delete, problems_list, problem_get;
HttpHandler attempts_post, attempts_list, attempt_get, leaderboard_get, grades_get, grades_get_csv;
HttpHandler programs_post, programs_list, program_get, rerun_post, grader_get;
HttpHandler program_file_get, program_zip_get, run_get, run_picture_get;
HttpHandler report_get, report_put, report_delete;
HttpHandler override_put, override_delete, attempt_give_back, program_give_back, regrade_post;
HttpHandler changes_list, class_get, class_update;
HttpHandler tournaments_post, tournaments_list, tournament_get, tournament_delete, tournament_end_post;
HttpHandler tournament_matches_list, tournament_match_get;
HttpHandler health_get, metrics_get;

// What the route's {id} names, or NULL if that is not in memory.
Contest *contest_of(Api *api, HttpRequest *request);

// Calls `handle` once the match or series is in memory, or answers with the reason why it cannot be.
typedef void ContestHandler(Api *api, HttpRequest *request, Contest *contest);
void contest_load(Api *api, HttpRequest *request, const ContestKind *kind, const char *id,
                  ContestHandler *handle);

static inline HostedMatch *match_of(Api *api, HttpRequest *request) {
    return (HostedMatch *)contest_of(api, request);
}
