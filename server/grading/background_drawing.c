// Problems are drawn in batches. A batch is one problem number of one assignment, for all students who lack
// it. Assignments that are released sooner come first, and then lower numbers, because students ask for those
// first.
#include "server/grading/background_drawing.h"

#include <stdlib.h>

#include "server/grading/assignment_routes.h"

enum { MAX_THREADS = 4, LOWEST_PRIORITY = 19 };

// One for each thread.
typedef struct DrawingSlot {
    BackgroundDrawing *drawing;
    bool is_busy;
    json_t *row; // from problem_select
    Transaction transaction;
    Job job;
} DrawingSlot;

struct BackgroundDrawing {
    Api *api;
    Pool *pool;
    json_t *batches, *problems; // rows; the problems are those of the current batch
    size_t next_batch, next_problem;
    bool is_reading, must_look_again, is_stopped;
    unsigned slot_count;
    DrawingSlot slots[MAX_THREADS];
};

// clang-format off
static const char SELECT_BATCHES[] =
    SQL_WITH_NUMBERS "SELECT id, number, " SQL_SETTING("problems") " >= number AS has_graded, "
    "  " SQL_SETTING("practice_problems") " >= number AS has_practice FROM assignments, numbers "
    "WHERE coalesce(deadline > unixepoch(), 1) AND (has_graded OR has_practice) "
    "ORDER BY max(coalesce(released_at, 0), unixepoch()), number, serial DESC";

static const char SELECT_MISSING[] =
    "SELECT ?1 AS assignment, id AS student, role = 'student' AS graded, ?2 AS number FROM people "
    "WHERE iif(role = 'student', ?3 AND token_hash != '', ?4 AND id = '') AND NOT EXISTS (SELECT 1 FROM problems "
    "  WHERE assignment = ?1 AND student = id AND is_graded = graded AND problems.number = ?2) ORDER BY serial";
// clang-format on

static void advance(BackgroundDrawing *drawing);

static void free_slot(void *context, const StoreResult *store_result) {
    (void)store_result;
    DrawingSlot *slot = context;
    slot->is_busy = false;
    advance(slot->drawing);
}

// A failure is reported later, to the student who asks for this problem.
static void draw(void *context, Arena *arena, Stop stop) {
    DrawingSlot *slot = context;
    problem_draw(slot->row, arena, stop, &slot->transaction, &(ValidationError){0});
}

static void on_drawn(void *context) {
    DrawingSlot *slot = context;
    json_decref(slot->row);
    store_submit(slot->drawing->api->host.store, &slot->transaction, free_slot, slot);
}

static void on_problem_row(void *context, const StoreResult *store_result) {
    DrawingSlot *slot = context;
    json_t *row = store_succeeded(store_result) ? store_row(store_result, 0) : NULL;
    if (!row || problem_is_drawn(row) || slot->drawing->is_stopped) {
        free_slot(slot, store_result);
        return;
    }
    slot->row = json_incref(row);
    slot->job = (Job){.run = draw, .done = on_drawn, .context = slot, .lane = JOB_LANE_MATCH};
    pool_submit(slot->drawing->pool, &slot->job); // this lane refuses nothing
}

static void start_problem(BackgroundDrawing *drawing, DrawingSlot *slot) {
    const json_t *problem = json_array_get(drawing->problems, drawing->next_problem++);
    Transaction transaction = {0};
    problem_select((ProblemKey){row_text(problem, "assignment"), row_text(problem, "student"),
                                row_integer(problem, "graded"), (int)row_integer(problem, "number")},
                   &transaction);
    slot->is_busy = true;
    store_submit(drawing->api->host.store, &transaction, on_problem_row, slot);
}

static void take_rows(BackgroundDrawing *drawing, const StoreResult *store_result, json_t **rows,
                      size_t *next) {
    json_decref(*rows);
    *rows = store_succeeded(store_result) ? json_incref(store_rows(store_result, 0)) : NULL;
    *next = 0;
    drawing->is_reading = false;
    advance(drawing);
}

static void on_batches(void *context, const StoreResult *store_result) {
    BackgroundDrawing *drawing = context;
    take_rows(drawing, store_result, &drawing->batches, &drawing->next_batch);
}

static void on_problems(void *context, const StoreResult *store_result) {
    BackgroundDrawing *drawing = context;
    take_rows(drawing, store_result, &drawing->problems, &drawing->next_problem);
}

static void advance(BackgroundDrawing *drawing) {
    if (drawing->is_stopped || drawing->is_reading) return;
    for (DrawingSlot *slot = drawing->slots; slot < drawing->slots + drawing->slot_count; slot++)
        if (!slot->is_busy && drawing->next_problem < json_array_size(drawing->problems))
            start_problem(drawing, slot);
    if (drawing->is_reading || drawing->next_problem < json_array_size(drawing->problems)) return;

    const json_t *batch = json_array_get(drawing->batches, drawing->next_batch);
    Transaction transaction = {0};
    drawing->is_reading = drawing->must_look_again || batch;
    if (drawing->must_look_again) {
        drawing->must_look_again = false;
        transaction_add(&transaction, SELECT_BATCHES, "");
        store_submit(drawing->api->host.store, &transaction, on_batches, drawing);
    } else if (batch) {
        drawing->next_batch++;
        transaction_add(&transaction, SELECT_MISSING, "sIII", row_text(batch, "id"),
                        row_integer(batch, "number"), row_integer(batch, "has_graded"),
                        row_integer(batch, "has_practice"));
        store_submit(drawing->api->host.store, &transaction, on_problems, drawing);
    }
}

BackgroundDrawing *background_drawing_open(Api *api) {
    unsigned workers = pool_workers(api->host.pool), threads = workers < MAX_THREADS ? workers : MAX_THREADS;
    BackgroundDrawing *drawing = calloc(1, sizeof *drawing);
    Pool *pool = drawing ? pool_open(api->host.loop, (PoolOptions){threads, .has_one_lane = true,
                                                                   .niceness = LOWEST_PRIORITY})
                         : NULL;
    if (!pool) {
        free(drawing);
        return NULL;
    }
    *drawing = (BackgroundDrawing){api, pool, .slot_count = threads};
    for (unsigned i = 0; i < threads; i++) drawing->slots[i].drawing = drawing;
    background_drawing_wake(drawing);
    return drawing;
}

void background_drawing_wake(BackgroundDrawing *drawing) {
    drawing->must_look_again = true;
    advance(drawing);
}

bool background_drawing_is_busy(const BackgroundDrawing *drawing) {
    bool is_busy = drawing->is_reading;
    for (unsigned i = 0; i < drawing->slot_count; i++) is_busy |= drawing->slots[i].is_busy;
    return is_busy;
}

void background_drawing_stop(BackgroundDrawing *drawing) {
    drawing->is_stopped = true;
    pool_close(drawing->pool);
}

void background_drawing_destroy(BackgroundDrawing *drawing) {
    json_decref(drawing->batches);
    json_decref(drawing->problems);
    free(drawing);
}
