// POST of a remote agent's order: a worker judges it, the match takes it, and the store has it before the
// answer.
#include <stdlib.h>
#include <string.h>

#include "server/api/errand.h"
#include "server/api/exchange.h"
#include "server/api/inquiry.h"
#include "server/api/seats.h"
#include "server/api/share.h"
#include "server/codec/values.h"
#include "server/query/ordering.h"

// They share the matches' lane at the workers, which refuses nothing.
enum { MOST_BEING_JUDGED = 3 };

typedef struct Delivery {
    Inquiry inquiry;
    HostedMatch *hosted;
    int seat;

    // For the worker.
    const GameCodec *codec;
    const MatchSetup *setup;
    GameState *state;
    int open_turn; // 0 if the seat is not asked

    OrderForm form;
    Buffer way; // the order's segments and steps, which outlive the worker's arena
    char hash[HASH_BYTES];
} Delivery;

static int open_turn(const HostedMatch *hosted, int seat) {
    return hosted_match_awaited_seat(hosted) == seat ? hosted_match_turn(hosted, seat) : 0;
}

static bool keep_way(Order *order, Buffer *way) {
    size_t segment_bytes = (size_t)order->path.count * sizeof(Segment);
    if (order->path.count > 0) buffer_append(way, order->path.segments, segment_bytes);
    if (order->step_count > 0) buffer_append(way, order->steps, (size_t)order->step_count * sizeof(Cell));
    order->path.segments = (void *)way->data;
    order->steps = way->data ? (void *)(way->data + segment_bytes) : NULL;
    return !way->failed;
}

static bool judge(Inquiry *inquiry) {
    Delivery *delivery = (Delivery *)inquiry;
    Asking *asking = &inquiry->asking;
    secret_hash(inquiry->body.data, inquiry->body.length, delivery->hash);
    if (!delivery->state || !order_read_sent(delivery->codec, asking->document, asking->arena,
                                             &delivery->form, &asking->complaint))
        return false;
    return delivery->form.turn != delivery->open_turn ||
           (order_judge(asking, delivery->setup, delivery->state, delivery->seat, &delivery->form) &&
            keep_way(&delivery->form.entry.order, &delivery->way));
}

// What the answer says travels as a number: the turn, negated if its drawings were dropped.
static void on_saved(Api *api, HttpRequest *request, const Receipt *receipt, void *context) {
    (void)api, (void)receipt;
    intptr_t turn = (intptr_t)context;
    Buffer out = {0};
    buffer_char(&out, '{');
    member_write_integer("turn", labs(turn), &out);
    buffer_text(&out, ",\"warnings\":[");
    if (turn < 0)
        buffer_format(&out, "\"The drawings were left out: a match holds up to %d MB of them.\"",
                      LEDGER_MAX_DRAWN_BYTES >> 20);
    buffer_text(&out, "]}");
    exchange_respond_json(request, 200, &out);
}

static void acknowledge(Delivery *delivery, bool has_lost_drawings) {
    intptr_t turn = has_lost_drawings ? -delivery->form.turn : delivery->form.turn;
    void *errand = errand_create(delivery->inquiry.api, delivery->inquiry.request, on_saved, (void *)turn);
    if (errand) contest_save(&delivery->hosted->contest, NULL, errand_finish, errand);
}

static void give(Delivery *delivery) {
    HostedMatch *hosted = delivery->hosted;
    Remarks *remarks = &delivery->form.remarks;
    bool has_lost_drawings = !ledger_has_room_to_draw(&hosted->ledger, remarks);
    if (has_lost_drawings) buffer_free(&remarks->drawings);
    RuleViolation violation;
    PlayStatus status = hosted_match_take_order(hosted, &delivery->form.entry.order, remarks, &violation);
    if (status == PLAY_OK) {
        hosted->seats[delivery->seat].answered_turn = delivery->form.turn;
        memcpy(hosted->seats[delivery->seat].answer_hash, delivery->hash, HASH_BYTES);
        acknowledge(delivery, has_lost_drawings);
    } else if (status == PLAY_BAD_ORDER) {
        order_complain(&violation, &delivery->inquiry.asking.complaint);
        exchange_complain(delivery->inquiry.request, &delivery->inquiry.asking.complaint);
    } else {
        http_problem(delivery->inquiry.request, 409, NULL, "The match has failed: %s.",
                     play_status_message(status));
    }
}

static void refuse_turn(const Delivery *delivery) {
    const HostedMatch *hosted = delivery->hosted;
    int turn = delivery->form.turn;
    const char *cause = turn == hosted->seats[delivery->seat].answered_turn ? "has had another order"
                        : turn < hosted_match_turn(hosted, delivery->seat)
                            ? "is past: it was answered, or its time ran out"
                        : !contest_is_live(&hosted->contest) ? "will not come: the match is over"
                                                             : "has not come yet";
    http_problem(delivery->inquiry.request, 409, "/turn", "Turn %d %s. GET the seat's /turn for the next.",
                 turn, cause);
}

static void finish(Inquiry *inquiry) {
    Delivery *delivery = (Delivery *)inquiry;
    const Seat *seat = &delivery->hosted->seats[delivery->seat];
    int turn = delivery->form.turn;
    if (delivery->hosted->contest.removed)
        http_problem(inquiry->request, 404, NULL, "The match was deleted.");
    else if (turn == seat->answered_turn && secret_hashes_equal(seat->answer_hash, delivery->hash))
        acknowledge(delivery, false);
    else if (turn == delivery->open_turn && turn == open_turn(delivery->hosted, delivery->seat))
        give(delivery);
    else
        refuse_turn(delivery);
}

static void clear(Inquiry *inquiry) {
    Delivery *delivery = (Delivery *)inquiry;
    free(delivery->state);
    buffer_free(&delivery->way);
    buffer_free(&delivery->form.remarks.drawings);
    delivery->hosted->seats[delivery->seat].orders_being_judged--;
    contest_release(&delivery->hosted->contest);
}

// Orders make a match grow. An attempt always goes on, because it is timed.
static bool may_grow(const Api *api, HttpRequest *request, const HostedMatch *hosted) {
    Person *owner = directory_find(&api->directory, hosted->contest.papers.owner);
    if (!owner || hosted->contest.papers.is_attempt || share_has_room_for_match(api, owner, 0)) return true;
    share_refuse_request(request, &owner->account, (void *)api);
    return false;
}

void orders_post(HttpRequest *request, void *context) {
    static const InquiryKind delivery_kind = {sizeof(Delivery), judge, finish, clear, .is_urgent = true};
    int seat = seat_of(context, request);
    if (seat == NO_SEAT) return;
    HostedMatch *hosted = match_of(context, request);
    if (hosted->seats[seat].orders_being_judged >= MOST_BEING_JUDGED) {
        http_problem(request, 429, NULL, "%d orders of this seat are being judged. Wait for their answers.",
                     MOST_BEING_JUDGED);
        return;
    }
    if (!may_grow(context, request, hosted)) return;
    Delivery *delivery = inquiry_create(&delivery_kind, context, request);
    if (!delivery) return;
    hosted_match_greet(hosted, seat, SEAT_PLAYING);
    const Match *match = hosted->match;
    *delivery = (Delivery){delivery->inquiry,
                           hosted,
                           seat,
                           hosted->codec,
                           match->setup,
                           state_clone(match->setup, match->state),
                           .open_turn = open_turn(hosted, seat)};
    contest_retain(&hosted->contest);
    hosted->seats[seat].orders_being_judged++;

    shelf_stock(&delivery->inquiry.shelf, &hosted->contest.host->cache, hosted->contest.serial);
    inquiry_submit_json(&delivery->inquiry);
}
