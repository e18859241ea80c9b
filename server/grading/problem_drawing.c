// Draws a problem that is asked for before background_drawing.c has reached it. It is drawn only once, also
// when a whole class asks at the same time.
#include <stdlib.h>

#include "server/api/worker_request.h"
#include "server/grading/assignment_routes.h"
#include "server/grading/problem.h"
#include "server/worlds/scene_json.h"

// A request for a problem that is already being drawn.
typedef struct Follower {
    HttpRequest *request;
    LIST_ENTRY(Follower) link;
} Follower;

typedef struct Draw {
    WorkerRequest task;
    json_t *row;
    Transaction transaction;
    LIST_HEAD(, Follower) followers;
    LIST_ENTRY(Draw) link;
} Draw;

// A regrade may have changed the tolerance while the problem was being drawn.
static void add_insert(const json_t *row, const DrawnProblem *drawn, Transaction *transaction) {
    transaction_add(
        transaction,
        "INSERT OR IGNORE INTO problems SELECT id, ?2, ?3, ?4, " SQL_WITH_TOLERANCE(
            "?5") ", "
                  "nullif(?6, ''), nullif(?7, ''), ?8 "
                  "FROM assignments WHERE id = ?1 AND EXISTS (SELECT 1 FROM people WHERE id = ?2)",
        "ssIIbbsb", row_text(row, "id"), row_text(row, "student"), row_integer(row, "is_graded"),
        row_integer(row, "number"), drawn->request.data, drawn->request.length, drawn->world.data,
        drawn->world.length, row_text(row, "scene_id"), drawn->reference.data, drawn->reference.length);
}

bool problem_draw_texts(const json_t *row, Arena *arena, Stop stop, DrawnProblem *drawn,
                        ValidationError *error) {
    int number = (int)row_integer(row, "number");
    bool has_scene = row_length(row, "scene") > 0;
    json_t *settings = fields_parse_own(row_text(row, "settings"), row_length(row, "settings"), error);
    Assignment assignment;
    Scene scene = {0};
    Random random = drawn_problem_random(
        row_text(row, "secret"), row_integer(row, "is_graded") ? row_text(row, "student") : NULL, number);
    ProblemDraw draw = {&assignment, number, has_scene ? &scene : NULL, random, arena, stop, .error = error};
    bool is_drawn =
        settings && assignment_read(settings, &assignment, NULL, error) &&
        (!has_scene || scene_read_text(row_text(row, "scene"), row_length(row, "scene"), &scene, error)) &&
        drawn_problem_draw(&draw, drawn);
    scene_free(&scene);
    json_decref(settings);
    return is_drawn;
}

bool problem_draw(const json_t *row, Arena *arena, Stop stop, Transaction *transaction,
                  ValidationError *error) {
    DrawnProblem drawn = {0};
    bool is_drawn = problem_draw_texts(row, arena, stop, &drawn, error);
    if (is_drawn) add_insert(row, &drawn, transaction);
    drawn_problem_free(&drawn);
    return is_drawn;
}

static bool run_draw(WorkerRequest *task) {
    QueryContext *query_context = &task->query_context;
    return problem_draw(((Draw *)task)->row, query_context->arena, query_context->stop,
                        &((Draw *)task)->transaction, &query_context->error);
}

static void run_handler_again(Api *api, HttpRequest *request, const StoreResult *store_result, void *unused) {
    (void)store_result, (void)unused;
    http_route(request)->handle(request, api);
}

static void store_problem(WorkerRequest *task) {
    store_request_run(task->api, task->request, &((Draw *)task)->transaction, run_handler_again, NULL);
}

static HttpRequest *remove_follower(Follower *follower) {
    HttpRequest *request = follower->request;
    http_defer(request, NULL, NULL);
    caller_of(request)->streams--;
    LIST_REMOVE(follower, link);
    free(follower);
    return request;
}

static void on_hang_up(void *follower) {
    http_abandon(remove_follower(follower));
}

// The store runs transactions in order, so each follower now finds the problem. If drawing failed, the first
// follower tries again.
static void clear(WorkerRequest *task) {
    Draw *ended = (Draw *)task;
    LIST_REMOVE(ended, link);
    for (Follower *follower = LIST_FIRST(&ended->followers), *next; follower; follower = next) {
        next = LIST_NEXT(follower, link);
        run_handler_again(task->api, remove_follower(follower), NULL, NULL);
    }
    json_decref(ended->row);
    transaction_free(&ended->transaction);
}

static void follow(Draw *leader, HttpRequest *request) {
    if (!access_take_stream(request)) return;
    Follower *follower = malloc(sizeof *follower);
    if (!follower) {
        caller_of(request)->streams--;
        respond_out_of_memory(request);
        return;
    }
    follower->request = request;
    LIST_INSERT_HEAD(&leader->followers, follower, link);
    http_defer(request, on_hang_up, follower);
}

static bool is_same_problem(const json_t *row, const json_t *other) {
    static const char *const key[] = {"number", "student", "is_graded", "id"};
    for (size_t i = 0; i < sizeof key / sizeof *key; i++)
        if (!json_equal(json_object_get(row, key[i]), json_object_get(other, key[i]))) return false;
    return true;
}

void problem_draw_for_request(Api *api, HttpRequest *request, json_t *row) {
    static const WorkerRequestKind kind = {sizeof(Draw), run_draw, store_problem, .clear = clear};
    for (Draw *other = LIST_FIRST(&api->draws); other; other = LIST_NEXT(other, link)) {
        if (!is_same_problem(row, other->row)) continue;
        follow(other, request);
        return;
    }
    Draw *begun = worker_request_create(&kind, api, request);
    if (!begun) return;
    begun->row = json_incref(row);
    begun->task.pool = api->class_pool;
    begun->task.is_for_all = !row_integer(row, "is_graded");
    LIST_INSERT_HEAD(&api->draws, begun, link);
    worker_request_submit(&begun->task);
}
