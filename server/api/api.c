// The table of routes, and the start and stop of everything behind it.
#include "server/api/api.h"

#include <stdlib.h>

#include "server/api/state.h"
#include "server/class/startup.h"
#include "server/experiments/routes.h"
#include "server/gradescope/routes.h"
#include "server/grading/assignment_file.h"
#include "server/grading/background_drawing.h"
#include "server/grading/class_routes.h"
#include "server/grading/marking_job.h"
#include "server/grading/marking_queue.h"
#include "server/grading/regrade.h"
#include "server/programs/queue.h"
#include "server/tournaments/tournaments.h"

// Limits on the size of a body. Only a SMALL_BODY is parsed on the loop; a worker parses the others.
enum {
    SMALL_BODY = 16 << 10,
    HANDOUT_BODY = 1 << 20,
    PATH_BODY = 1 << 20,
    MATCH_BODY = 4 << 20,
    QUERY_BODY = 32 << 20,
    PROGRAM_BODY = 33 << 20,
    REPLAY_BODY = 64 << 20,
    WORLD_BODY = 144 << 20
};

#define MATCH "/v1/matches/{id}"
#define SEAT MATCH "/seats/{seat}"
#define SERIES "/v1/series/{id}"
#define STUDENT "/v1/students/{id}"
#define ASSIGNMENT "/v1/assignments/{id}"
#define EXTENSION ASSIGNMENT "/extensions/{student}"
#define OVERRIDE ASSIGNMENT "/overrides/{student}"
#define ATTEMPT_BACK "/v1/attempts/{id}/given-back"
#define PROGRAM_BACK "/v1/programs/{id}/given-back"
#define PROBLEM ASSIGNMENT "/problems/{problem}"
#define REPORT ASSIGNMENT "/reports/{student}"
#define PROGRAM "/v1/programs/{id}"
#define TOURNAMENT "/v1/tournaments/{id}"
#define RUN PROGRAM "/problems/{problem}"

// clang-format off
static const HttpRoute routes[] = {
    {"GET",    "/healthz",                 health_get,        0,           FOR_ANYONE | STATELESS},
    {"GET",    "/metrics",                 metrics_get,       0,           FOR_STAFF | STATELESS},
    {"GET",    "/v1/planners",             planners_get,      0,           FOR_MEMBERS | STATELESS},
    {"POST",   "/v1/plans",                plans_post,        QUERY_BODY,  FOR_MEMBERS | STATELESS | RUNS_PLANNER},
    {"POST",   "/v1/checks",               checks_post,       QUERY_BODY,  FOR_MEMBERS | STATELESS},
    {"POST",   "/v1/paths",                paths_post,        QUERY_BODY,  FOR_MEMBERS | STATELESS},
    {"POST",   "/v1/steer",                steer_post,        SMALL_BODY,  FOR_MEMBERS | STATELESS | RUNS_PLANNER},
    {"POST",   "/v1/experiments",          experiments_post,  MATCH_BODY,  FOR_MEMBERS | RUNS_PLANNER},

    {"POST",   "/v1/matches",              matches_create,    MATCH_BODY,  FOR_CREATORS},
    {"GET",    "/v1/matches",              matches_list,      0,           FOR_MEMBERS},
    {"GET",    MATCH,                      contest_get,       0,           FOR_ANYONE | OF_MATCH},
    {"PATCH",  MATCH,                      match_update,      SMALL_BODY,  FOR_OWNER | OF_MATCH},
    {"DELETE", MATCH,                      contest_delete,    0,           FOR_OWNER | OF_MATCH},
    {"GET",    MATCH "/events",            events_get,        0,           FOR_ANYONE | OF_MATCH},
    {"GET",    MATCH "/roadmap",           roadmap_get,       0,           FOR_ANYONE | OF_MATCH | RUNS_PLANNER},
    {"GET",    MATCH "/replay",            replay_get,        0,           FOR_MEMBERS | OF_MATCH},
    {"POST",   MATCH "/forks",             forks_post,        SMALL_BODY,  FOR_CREATORS | OF_MATCH},
    {"GET",    SEAT,                       seat_get,          0,           FOR_PLAYER | OF_MATCH},
    {"GET",    SEAT "/turn",               turn_get,          0,           FOR_PLAYER | OF_MATCH},
    {"POST",   SEAT "/orders",             orders_post,       MATCH_BODY,  FOR_PLAYER | OF_MATCH},
    {"POST",   "/v1/replays",              replays_post,      REPLAY_BODY, FOR_CREATORS},

    {"POST",   "/v1/series",               series_post,       MATCH_BODY,  FOR_CREATORS},
    {"GET",    "/v1/series",               series_list,       0,           FOR_MEMBERS},
    {"GET",    SERIES,                     contest_get,       0,           FOR_MEMBERS | OF_SERIES},
    {"DELETE", SERIES,                     contest_delete,    0,           FOR_OWNER | OF_SERIES},
    {"GET",    SERIES "/rounds.csv",       series_get_rounds, 0,           FOR_MEMBERS | OF_SERIES},

    {"POST",   "/v1/worlds",               worlds_create,     WORLD_BODY,  FOR_MEMBERS},
    {"GET",    "/v1/worlds",               worlds_list,       0,           FOR_MEMBERS},
    {"GET",    "/v1/worlds/{id}",          world_get,         0,           FOR_MEMBERS},
    {"DELETE", "/v1/worlds/{id}",          world_delete,      0,           FOR_CREATORS},

    {"GET",    "/v1/session",              session_get,       0,           FOR_ANYONE},
    {"POST",   "/v1/session",              session_post,      SMALL_BODY,  FOR_ANYONE | IN_CLASS},
    {"DELETE", "/v1/session",              session_delete,    0,           FOR_ANYONE},
    {"GET",    "/v1/session/check",        session_check,     0,           FOR_MEMBERS},
    {"POST",   "/v1/students",             students_post,     MATCH_BODY,  FOR_INSTRUCTOR | IN_CLASS},
    {"GET",    "/v1/students",             students_list,     0,           FOR_STAFF | IN_CLASS},
    {"DELETE", STUDENT,                    student_delete,    0,           FOR_INSTRUCTOR | IN_CLASS},
    {"POST",   STUDENT "/token",           token_post,        0,           FOR_INSTRUCTOR | IN_CLASS},
    {"DELETE", STUDENT "/token",           token_delete,      0,           FOR_INSTRUCTOR | IN_CLASS},
    {"POST",   "/v1/tokens",               tokens_post,       0,           FOR_INSTRUCTOR | IN_CLASS},
    {"GET",    "/v1/usage",                usage_get,         0,           FOR_STAFF | IN_CLASS},

    {"POST",   "/v1/assignments",          assignments_post,  HANDOUT_BODY, FOR_INSTRUCTOR | IN_CLASS},
    {"GET",    "/v1/assignments",          assignments_list,  0,           FOR_MEMBERS | IN_CLASS},
    {"GET",    ASSIGNMENT,                 assignment_get,    0,           FOR_MEMBERS | IN_CLASS},
    {"PATCH",  ASSIGNMENT,                 assignment_update, HANDOUT_BODY, FOR_INSTRUCTOR | IN_CLASS},
    {"DELETE", ASSIGNMENT,                 assignment_delete, 0,           FOR_INSTRUCTOR | IN_CLASS},
    {"GET",    ASSIGNMENT "/file",         assignment_file_get, 0,         FOR_MEMBERS | IN_CLASS},
    {"GET",    ASSIGNMENT "/gradescope.zip", gradescope_zip_get, 0,        FOR_INSTRUCTOR | IN_CLASS},
    {"POST",   "/v1/assignment-files",     assignment_file_post, ASSIGNMENT_FILE_MAX_BYTES, FOR_INSTRUCTOR | IN_CLASS},
    {"GET",    "/v1/catalogue",            catalogue_get,     0,           FOR_STAFF},
    {"POST",   "/v1/catalogue/additions",  catalogue_add,     SMALL_BODY,  FOR_INSTRUCTOR | IN_CLASS},
    {"PUT",    EXTENSION,                  extension_put,     SMALL_BODY,  FOR_INSTRUCTOR | IN_CLASS},
    {"DELETE", EXTENSION,                  extension_delete,  0,           FOR_INSTRUCTOR | IN_CLASS},
    {"GET",    ASSIGNMENT "/problems",     problems_list,     0,           FOR_MEMBERS | IN_CLASS},
    {"GET",    PROBLEM,                    problem_get,       0,           FOR_MEMBERS | IN_CLASS},
    {"POST",   PROBLEM "/attempts",        attempts_post,     PATH_BODY,   FOR_CREATORS | IN_CLASS},
    {"GET",    ASSIGNMENT "/leaderboard",  leaderboard_get,   0,           FOR_MEMBERS | IN_CLASS},
    {"GET",    "/v1/attempts",             attempts_list,     0,           FOR_MEMBERS | IN_CLASS},
    {"GET",    "/v1/attempts/{id}",        attempt_get,       0,           FOR_MEMBERS | IN_CLASS},
    {"PUT",    ATTEMPT_BACK,               attempt_give_back, SMALL_BODY,  FOR_INSTRUCTOR | IN_CLASS},
    {"DELETE", ATTEMPT_BACK,               attempt_give_back, SMALL_BODY,  FOR_INSTRUCTOR | IN_CLASS},
    {"PUT",    PROGRAM_BACK,               program_give_back, SMALL_BODY,  FOR_INSTRUCTOR | IN_CLASS},
    {"DELETE", PROGRAM_BACK,               program_give_back, SMALL_BODY,  FOR_INSTRUCTOR | IN_CLASS},
    {"PUT",    OVERRIDE,                   override_put,      SMALL_BODY,  FOR_INSTRUCTOR | IN_CLASS},
    {"DELETE", OVERRIDE,                   override_delete,   0,           FOR_INSTRUCTOR | IN_CLASS},
    {"POST",   ASSIGNMENT "/regrade",      regrade_post,      SMALL_BODY,  FOR_INSTRUCTOR | IN_CLASS},
    {"GET",    "/v1/changes",              changes_list,      0,           FOR_STAFF | IN_CLASS},
    {"GET",    "/v1/class",                class_get,         0,           FOR_MEMBERS | IN_CLASS},
    {"PATCH",  "/v1/class",                class_update,      SMALL_BODY,  FOR_INSTRUCTOR | IN_CLASS},
    {"GET",    "/v1/grades",               grades_get,        0,           FOR_STAFF | IN_CLASS},
    {"GET",    "/v1/grades.csv",           grades_get_csv,    0,           FOR_STAFF | IN_CLASS},

    {"POST",   ASSIGNMENT "/programs",     programs_post,     PROGRAM_BODY, FOR_CREATORS | IN_CLASS},
    {"GET",    "/v1/programs",             programs_list,     0,           FOR_MEMBERS | IN_CLASS},
    {"GET",    PROGRAM,                    program_get,       0,           FOR_MEMBERS | IN_CLASS},
    {"GET",    PROGRAM "/file",            program_file_get,  0,           FOR_MEMBERS | IN_CLASS},
    {"GET",    PROGRAM "/files.zip",       program_zip_get,   0,           FOR_MEMBERS | IN_CLASS},
    {"POST",   PROGRAM "/rerun",           rerun_post,        0,           FOR_STAFF | IN_CLASS},
    {"GET",    RUN,                        run_get,           0,           FOR_MEMBERS | IN_CLASS},
    {"GET",    RUN "/picture.svg",         run_picture_get,   0,           FOR_MEMBERS | IN_CLASS},
    {"GET",    "/v1/grader",               grader_get,        0,           FOR_MEMBERS | IN_CLASS},
    {"GET",    REPORT,                     report_get,        0,           FOR_MEMBERS | IN_CLASS},
    {"PUT",    REPORT,                     report_put,        SMALL_BODY,  FOR_STAFF | IN_CLASS},
    {"DELETE", REPORT,                     report_delete,     0,           FOR_STAFF | IN_CLASS},

    {"POST",   "/v1/tournaments",             tournaments_post,        SMALL_BODY, FOR_INSTRUCTOR | IN_CLASS},
    {"GET",    "/v1/tournaments",             tournaments_list,        0,          FOR_MEMBERS | IN_CLASS},
    {"GET",    TOURNAMENT,                    tournament_get,          0,          FOR_MEMBERS | IN_CLASS},
    {"DELETE", TOURNAMENT,                    tournament_delete,       0,          FOR_INSTRUCTOR | IN_CLASS},
    {"POST",   TOURNAMENT "/end",             tournament_end_post,     0,          FOR_INSTRUCTOR | IN_CLASS},
    {"GET",    TOURNAMENT "/matches",         tournament_matches_list, 0,          FOR_MEMBERS | IN_CLASS},
    {"GET",    TOURNAMENT "/matches/{match}", tournament_match_get,    0,          FOR_MEMBERS | IN_CLASS},
    {0},
};
// clang-format on

// At least two threads mark, so that one student's slow attempts delay nobody else's.
static bool start_class_work(Api *api) {
    enum { MAX_THREADS = 8, NICENESS = 5 };
    unsigned threads = (unsigned)clamp(pool_workers(api->host.pool), 2, MAX_THREADS);
    class_settings_load(api);
    api->host.add_attempt_result = marking_add_match_result;
    api->class_pool = pool_open(api->host.loop,
                                (PoolOptions){threads, UINT_MAX, .has_one_lane = true, .niceness = NICENESS});
    return api->class_pool && (api->marking = marking_queue_open(api)) &&
           (api->regrader = regrader_open(api)) && (api->background_drawing = background_drawing_open(api));
}

Api *api_create(uv_loop_t *loop, Pool *pool, Store *store, HttpServer *http, ApiOptions options,
                Buffer *error) {
    Api *api = calloc(1, sizeof *api);
    if (!api) {
        buffer_text(error, "out of memory");
        return NULL;
    }
    *api = (Api){.http = http, .options = options, .everyone.role = ROLE_INSTRUCTOR};
    (void)uv_os_gethostname(api->machine_name, &(size_t){sizeof api->machine_name});
    if (options.mode == MODE_CLASS
            ? !class_open(&api->directory, store, options.folder, options.resets_token, error)
            : !class_is_absent(store, options.folder, error)) {
        directory_clear(&api->directory);
        free(api);
        return NULL;
    }
    host_init(&api->host, loop, pool, store);
    http_server_route(http, routes, api);
    http_server_set_middleware(http, MIDDLEWARE);
    if (options.mode == MODE_CLASS && !start_class_work(api)) buffer_text(error, POOL_REFUSED);
    if (options.mode == MODE_CLASS && error->length == 0) api->programs = program_queue_open(api, error);
    if (api->programs && error->length == 0 && !(api->tournaments = tournament_runner_open(api)))
        buffer_text(error, "out of memory");
    return api;
}

void api_stop(Api *api) {
    experiments_stop(api);
    if (api->tournaments) tournament_runner_stop(api->tournaments);
    if (api->programs) program_queue_stop(api->programs);
    if (api->background_drawing) background_drawing_stop(api->background_drawing);
    if (api->regrader) regrader_stop(api->regrader);
    if (api->marking) marking_queue_stop(api->marking);
    if (api->class_pool) pool_close(api->class_pool);
    host_stop(&api->host);
}

void api_destroy(Api *api) {
    if (api->tournaments) tournament_runner_destroy(api->tournaments);
    if (api->programs) program_queue_destroy(api->programs);
    if (api->background_drawing) background_drawing_destroy(api->background_drawing);
    if (api->regrader) regrader_destroy(api->regrader);
    if (api->marking) marking_queue_destroy(api->marking);
    host_clear(&api->host);
    directory_clear(&api->directory);
    free(api);
}
