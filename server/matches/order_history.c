#include "server/matches/order_history.h"

#include "server/json/writer.h"

// One for each order.
typedef struct HistoryEntry {
    size_t log_size;
    PlanningTotals planning;
    int seat;
    uint32_t notes_at, notes_length; // in `orders`
} HistoryEntry;

static const HistoryEntry *lines_of(const OrderHistory *history, size_t *count) {
    *count = history->lines.length / sizeof(HistoryEntry);
    return (const void *)history->lines.data;
}

static bool is_complete(const OrderHistory *history) {
    return !history->lines.failed && !history->orders.failed && !history->idles.failed;
}

static void record_missed_turn(OrderHistory *history, const GameCodec *codec, const LogEntry *entry,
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
    total->cpu_ns +=
        (uint64_t)llround(notes->cpu_ms * 1000) * 1000; // rounded to microseconds, as in a replay
    total->queries++;
    total->self_reported |= notes->self_reported;
    history->drawn_bytes += notes->drawings.length;
    if (notes->idle_reason)
        record_missed_turn(history, codec, entry, &(OrderNotes){.idle_reason = notes->idle_reason});

    Buffer *text = &history->orders;
    buffer_text(text, ",\n"); // one order on each line of a replay
    json_begin_object(NULL, text);
    order_write(codec, entry, notes, text);
    size_t notes_at = text->length;
    order_notes_write_shown(notes, text);
    HistoryEntry line = {log_size, history->totals, entry->seat, (uint32_t)notes_at,
                         (uint32_t)(text->length - notes_at)};
    json_end_object(text);
    buffer_append(&history->lines, &line, sizeof line);
}

static void restore_length(Buffer *buffer, const Buffer *before) {
    buffer->length = before->length;
    buffer->failed = before->failed;
}

// Undoes the last change if memory ran out. A failed buffer could never be saved, so its match could never
// end.
static bool undo_if_failed(OrderHistory *history, const OrderHistory *before) {
    if (is_complete(history)) return true;
    restore_length(&history->lines, &before->lines);
    restore_length(&history->orders, &before->orders);
    restore_length(&history->idles, &before->idles);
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
    return undo_if_failed(history, &before) ? PLAY_OK : PLAY_OUT_OF_MEMORY;
}

bool history_extend(OrderHistory *history, const OrderHistory *more) {
    if (!is_complete(more)) return false;
    OrderHistory before = *history;
    if (more->lines.length > 0) {
        buffer_append(&history->lines, more->lines.data, more->lines.length);
        buffer_append(&history->orders, more->orders.data, more->orders.length);
        history->totals = more->totals;
    }
    return undo_if_failed(history, &before);
}

static size_t count_lines_up_to(const OrderHistory *history, size_t position) {
    size_t low = 0, high = 0;
    const HistoryEntry *lines = lines_of(history, &high);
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
    const HistoryEntry *lines = lines_of(history, &all);
    while (count > 0 && lines[count - 1].seat != seat) count--;
    if (count > 0 && lines[count - 1].notes_length > 0 && is_complete(history))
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
