// POST of a remote agent's order. A worker checks it, the match takes it, and it is stored before the answer.
#include <stdlib.h>
#include <string.h>

#include "server/api/request_io.h"
#include "server/api/store_request.h"
#include "server/api/worker_request.h"
#include "server/class/share.h"
#include "server/json/writer.h"
#include "server/matches/order_check.h"
#include "server/matches/seat_routes.h"

// Of one seat. The workers' lane for matches has no limit of its own.
enum { MAX_BEING_JUDGED = 3 };

typedef struct OrderRequest {
    WorkerRequest task;
    HostedMatch *hosted;
    int seat;

    // For the worker.
    const GameCodec *codec;
    const MatchSetup *setup;
    GameState *state;
    int open_turn; // 0 if the match is not waiting for this seat

    ParsedOrder form;
    Buffer motion; // a copy of the order's segments and steps, because the worker's arena is reset
    char hash[HASH_BYTES];
} OrderRequest;

static int open_turn(const HostedMatch *hosted, int seat) {
    return hosted_match_awaited_seat(hosted) == seat ? hosted_match_turn(hosted, seat) : 0;
}

static bool copy_motion(Order *order, Buffer *motion) {
    size_t segment_bytes = (size_t)order->path.count * sizeof(Segment);
    if (order->path.count > 0) buffer_append(motion, order->path.segments, segment_bytes);
    if (order->step_count > 0) buffer_append(motion, order->steps, (size_t)order->step_count * sizeof(Cell));
    order->path.segments = (void *)motion->data;
    order->steps = motion->data ? (void *)(motion->data + segment_bytes) : NULL;
    return !motion->failed;
}

static bool check_order(WorkerRequest *task) {
    OrderRequest *order_request = (OrderRequest *)task;
    QueryContext *query_context = &task->query_context;
    secret_hash(task->body.data, task->body.length, order_request->hash);
    if (!order_request->state ||
        !order_read_sent(order_request->codec, query_context->document, query_context->arena,
                         &order_request->form, &query_context->error))
        return false;
    return order_request->form.turn != order_request->open_turn ||
           (order_judge(query_context, order_request->setup, order_request->state, order_request->seat,
                        &order_request->form) &&
            copy_motion(&order_request->form.entry.order, &order_request->motion));
}

// The context is not a pointer but a number: the turn, negated if its drawings were dropped.
static void on_saved(Api *api, HttpRequest *request, const StoreResult *store_result, void *context) {
    (void)api, (void)store_result;
    intptr_t turn = (intptr_t)context;
    Buffer out = {0};
    json_begin_object(NULL, &out);
    json_write_integer("turn", labs(turn), &out);
    json_begin_array("warnings", &out);
    if (turn < 0)
        json_write_format(NULL, &out, "The drawings were left out: a match holds up to %d MB of them.",
                          HISTORY_MAX_DRAWN_BYTES >> 20);
    json_end_array(&out);
    json_end_object(&out);
    respond_json(request, 200, &out);
}

static void acknowledge(OrderRequest *order_request, bool has_lost_drawings) {
    intptr_t turn = has_lost_drawings ? -order_request->form.turn : order_request->form.turn;
    void *pending =
        store_request_create(order_request->task.api, order_request->task.request, on_saved, (void *)turn);
    if (pending) contest_save(&order_request->hosted->contest, NULL, store_request_finish, pending);
}

static void give_order(OrderRequest *order_request) {
    HostedMatch *hosted = order_request->hosted;
    OrderNotes *notes = &order_request->form.notes;
    bool has_lost_drawings = !history_has_room_to_draw(&hosted->history, notes);
    if (has_lost_drawings) buffer_free(&notes->drawings);
    RuleViolation refusal;
    PlayStatus status = hosted_match_take_order(hosted, &order_request->form.entry.order, notes, &refusal);
    if (status == PLAY_OK) {
        hosted->seats[order_request->seat].answered_turn = order_request->form.turn;
        memcpy(hosted->seats[order_request->seat].answer_hash, order_request->hash, HASH_BYTES);
        acknowledge(order_request, has_lost_drawings);
    } else if (status == PLAY_BAD_ORDER) {
        error_from_violation(&refusal, &order_request->task.query_context.error);
        respond_invalid(order_request->task.request, &order_request->task.query_context.error);
    } else {
        http_problem(order_request->task.request, 409, NULL, "The match has failed: %s.",
                     play_status_message(status));
    }
}

static void refuse_turn(const OrderRequest *order_request) {
    const HostedMatch *hosted = order_request->hosted;
    int turn = order_request->form.turn;
    const char *cause = turn == hosted->seats[order_request->seat].answered_turn ? "has had another order"
                        : turn < hosted_match_turn(hosted, order_request->seat)
                            ? "is past: it was answered, or its time ran out"
                        : !contest_is_live(&hosted->contest) ? "will not come: the match is over"
                                                             : "has not come yet";
    http_problem(order_request->task.request, 409, "/turn", "Turn %d %s. GET the seat's /turn for the next.",
                 turn, cause);
}

static void finish(WorkerRequest *task) {
    OrderRequest *order_request = (OrderRequest *)task;
    const Seat *seat = &order_request->hosted->seats[order_request->seat];
    int turn = order_request->form.turn;
    if (order_request->hosted->contest.removed)
        http_problem(task->request, 404, NULL, "The match was deleted.");
    else if (turn == seat->answered_turn && secret_hashes_equal(seat->answer_hash, order_request->hash))
        acknowledge(order_request, false);
    else if (turn == order_request->open_turn &&
             turn == open_turn(order_request->hosted, order_request->seat))
        give_order(order_request);
    else
        refuse_turn(order_request);
}

static void clear(WorkerRequest *task) {
    OrderRequest *order_request = (OrderRequest *)task;
    free(order_request->state);
    buffer_free(&order_request->motion);
    buffer_free(&order_request->form.notes.drawings);
    order_request->hosted->seats[order_request->seat].orders_being_judged--;
    contest_release(&order_request->hosted->contest);
}

// Orders make a match grow. An attempt always goes on, because it is timed.
static bool may_grow(const Api *api, HttpRequest *request, const HostedMatch *hosted) {
    Person *owner = directory_find(&api->directory, hosted->contest.metadata.owner);
    if (!owner || hosted->contest.metadata.is_attempt || share_has_room_for_match(api, owner, 0)) return true;
    share_refuse_request(request, &owner->account, (void *)api);
    return false;
}

void orders_post(HttpRequest *request, void *context) {
    static const WorkerRequestKind order_kind = {sizeof(OrderRequest), check_order, finish, clear,
                                                 .is_urgent = true};
    int seat = seat_of(context, request);
    if (seat == NO_SEAT) return;
    HostedMatch *hosted = match_of(context, request);
    if (hosted->seats[seat].orders_being_judged >= MAX_BEING_JUDGED) {
        http_problem(request, 429, NULL, "%d orders of this seat are being judged. Wait for their answers.",
                     MAX_BEING_JUDGED);
        return;
    }
    if (!may_grow(context, request, hosted)) return;
    OrderRequest *order_request = worker_request_create(&order_kind, context, request);
    if (!order_request) return;
    hosted_match_note_call(hosted, seat, SEAT_PLAYING);
    const Match *match = hosted->match;
    *order_request = (OrderRequest){order_request->task,
                                    hosted,
                                    seat,
                                    hosted->codec,
                                    match->setup,
                                    state_clone(match->setup, match->state),
                                    .open_turn = open_turn(hosted, seat)};
    contest_retain(&hosted->contest);
    hosted->seats[seat].orders_being_judged++;

    cache_lease_open(&order_request->task.lease, &hosted->contest.host->cache, hosted->contest.serial);
    worker_request_submit_json(&order_request->task);
}
