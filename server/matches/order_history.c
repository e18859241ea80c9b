#include "server/matches/order_history.h"

#include "server/json/writer.h"

// One for each order.
typedef struct Line {
    size_t log_size;
    PlanningTotals planning;
    int seat;
    uint32_t notes_at, notes_length; // in `orders`
} Line;

static const Line *lines_of(const OrderHistory *history, size_t *count) {
    *count = history->lines.length / sizeof(Line);
    return (const void *)history->lines.data;
}

static bool is_whole(const OrderHistory *history) {
    return !history->lines.failed && !history->orders.failed && !history->idles.failed;
}

static void list_idle(OrderHistory *history, const GameCodec *codec, const LogEntry *entry,
                      const OrderNotes *notes) {
    if (history->totals.seats[entry->seat].idle_turns++ >= HISTORY_MAX_IDLES_LISTED) return;
    json_begin_object(NULL, &history->idles);
    order_write(codec, entry, notes, &history->idles);
    order_notes_write_shown(notes, &history->idles);
    json_end_object(&history->idles);
}

void history_record(OrderHistory *history, const GameCodec *codec, const LogEntry *entry, size_t log_size,
                    const OrderNotes *notes) {
    PlanningTotal *total = &history->totals.seats[entry->seat];
    total->cpu_ns += (uint64_t)llround(notes->cpu_ms * 1000) * 1000; // as exactly as a replay has it
    total->queries++;
    total->self_reported |= notes->self_reported;
    history->drawn_bytes += notes->drawings.length;
    if (notes->idle_reason)
        list_idle(history, codec, entry, &(OrderNotes){.idle_reason = notes->idle_reason});

    Buffer *text = &history->orders;
    buffer_text(text, ",\n"); // one order on each line of a replay
    json_begin_object(NULL, text);
    order_write(codec, entry, notes, text);
    size_t notes_at = text->length;
    order_notes_write_shown(notes, text);
    Line line = {log_size, history->totals, entry->seat, (uint32_t)notes_at,
                 (uint32_t)(text->length - notes_at)};
    json_end_object(text);
    buffer_append(&history->lines, &line, sizeof line);
}

static void cut_back(Buffer *buffer, const Buffer *before) {
    buffer->length = before->length;
    buffer->failed = before->failed;
}

// A ledger that stayed broken could never be saved, and so its match could never end.
static bool keep_if_whole(OrderHistory *history, const OrderHistory *before) {
    if (is_whole(history)) return true;
    cut_back(&history->lines, &before->lines);
    cut_back(&history->orders, &before->orders);
    cut_back(&history->idles, &before->idles);
    history->totals = before->totals;
    history->drawn_bytes = before->drawn_bytes;
    return false;
}

PlayStatus history_give_order(OrderHistory *history, const GameCodec *codec, Match *match, int seat,
                              const Order *order, const OrderNotes *notes, RuleViolation *refusal) {
    PlayStatus status = match_give_order(match, seat, order, refusal);
    if (status != PLAY_OK) return status;
    OrderHistory before = *history;
    history_record(history, codec, &(LogEntry){match->state->tick, seat, *order}, match->log.size, notes);
    return keep_if_whole(history, &before) ? PLAY_OK : PLAY_OUT_OF_MEMORY;
}

bool history_extend(OrderHistory *history, const OrderHistory *more) {
    if (!is_whole(more)) return false;
    OrderHistory before = *history;
    if (more->lines.length > 0) {
        buffer_append(&history->lines, more->lines.data, more->lines.length);
        buffer_append(&history->orders, more->orders.data, more->orders.length);
        history->totals = more->totals;
    }
    return keep_if_whole(history, &before);
}

static size_t count_lines_up_to(const OrderHistory *history, size_t position) {
    size_t low = 0, high = 0;
    const Line *lines = lines_of(history, &high);
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (lines[middle].log_size <= position)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

PlanningTotals history_at(const OrderHistory *history, size_t position) {
    size_t count = count_lines_up_to(history, position), all = 0;
    return count > 0 ? lines_of(history, &all)[count - 1].planning : (PlanningTotals){0};
}

void history_write_notes(const OrderHistory *history, size_t position, int seat, Buffer *out) {
    size_t count = count_lines_up_to(history, position), all = 0;
    const Line *lines = lines_of(history, &all);
    while (count > 0 && lines[count - 1].seat != seat) count--;
    if (count > 0 && lines[count - 1].notes_length > 0 && is_whole(history))
        buffer_append(out, history->orders.data + lines[count - 1].notes_at, lines[count - 1].notes_length);
}

size_t history_bytes(const OrderHistory *history) {
    return history->lines.capacity + history->orders.capacity + history->idles.capacity;
}

void history_free(OrderHistory *history) {
    buffer_free(&history->lines);
    buffer_free(&history->orders);
    buffer_free(&history->idles);
}
