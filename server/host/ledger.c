#include "server/host/ledger.h"

#include "server/codec/values.h"

// One for each order.
typedef struct Line {
    size_t log_size;
    Efforts efforts;
    int seat;
    uint32_t remarks_at, remarks_length; // in `orders`
} Line;

static const Line *lines_of(const Ledger *ledger, size_t *count) {
    *count = ledger->lines.length / sizeof(Line);
    return (const void *)ledger->lines.data;
}

static bool is_whole(const Ledger *ledger) {
    return !ledger->lines.failed && !ledger->orders.failed && !ledger->idles.failed;
}

static void list_idle(Ledger *ledger, const GameCodec *codec, const LogEntry *entry, const Remarks *remarks) {
    if (ledger->totals.seats[entry->seat].idle_turns++ >= LEDGER_MAX_IDLES_LISTED) return;
    value_separate(&ledger->idles);
    buffer_char(&ledger->idles, '{');
    order_write(codec, entry, remarks, &ledger->idles);
    remarks_write_shown(remarks, &ledger->idles);
    buffer_char(&ledger->idles, '}');
}

void ledger_record(Ledger *ledger, const GameCodec *codec, const LogEntry *entry, size_t log_size,
                   const Remarks *remarks) {
    Effort *effort = &ledger->totals.seats[entry->seat];
    effort->cpu_ns += (uint64_t)llround(remarks->cpu_ms * 1000) * 1000; // as exactly as a replay has it
    effort->queries++;
    effort->self_reported |= remarks->self_reported;
    ledger->drawn_bytes += remarks->drawings.length;
    if (remarks->idling) list_idle(ledger, codec, entry, &(Remarks){.idling = remarks->idling});

    Buffer *text = &ledger->orders;
    buffer_text(text, ",\n{");
    order_write(codec, entry, remarks, text);
    size_t remarks_at = text->length;
    remarks_write_shown(remarks, text);
    Line line = {log_size, ledger->totals, entry->seat, (uint32_t)remarks_at,
                 (uint32_t)(text->length - remarks_at)};
    buffer_char(text, '}');
    buffer_append(&ledger->lines, &line, sizeof line);
}

static void cut_back(Buffer *buffer, const Buffer *before) {
    buffer->length = before->length;
    buffer->failed = before->failed;
}

// A ledger that stayed broken could never be saved, and so its match could never end.
static bool keep_if_whole(Ledger *ledger, const Ledger *before) {
    if (is_whole(ledger)) return true;
    cut_back(&ledger->lines, &before->lines);
    cut_back(&ledger->orders, &before->orders);
    cut_back(&ledger->idles, &before->idles);
    ledger->totals = before->totals;
    ledger->drawn_bytes = before->drawn_bytes;
    return false;
}

PlayStatus ledger_give_order(Ledger *ledger, const GameCodec *codec, Match *match, int seat,
                             const Order *order, const Remarks *remarks, RuleViolation *violation) {
    PlayStatus status = match_give_order(match, seat, order, violation);
    if (status != PLAY_OK) return status;
    Ledger before = *ledger;
    ledger_record(ledger, codec, &(LogEntry){match->state->tick, seat, *order}, match->log.size, remarks);
    return keep_if_whole(ledger, &before) ? PLAY_OK : PLAY_OUT_OF_MEMORY;
}

bool ledger_extend(Ledger *ledger, const Ledger *more) {
    if (!is_whole(more)) return false;
    Ledger before = *ledger;
    if (more->lines.length > 0) {
        buffer_append(&ledger->lines, more->lines.data, more->lines.length);
        buffer_append(&ledger->orders, more->orders.data, more->orders.length);
        ledger->totals = more->totals;
    }
    return keep_if_whole(ledger, &before);
}

static size_t count_lines_up_to(const Ledger *ledger, size_t position) {
    size_t low = 0, high = 0;
    const Line *lines = lines_of(ledger, &high);
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (lines[middle].log_size <= position)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Efforts ledger_at(const Ledger *ledger, size_t position) {
    size_t count = count_lines_up_to(ledger, position), all = 0;
    return count > 0 ? lines_of(ledger, &all)[count - 1].efforts : (Efforts){0};
}

void ledger_write_remarks(const Ledger *ledger, size_t position, int seat, Buffer *out) {
    size_t count = count_lines_up_to(ledger, position), all = 0;
    const Line *lines = lines_of(ledger, &all);
    while (count > 0 && lines[count - 1].seat != seat) count--;
    if (count > 0 && lines[count - 1].remarks_length > 0 && is_whole(ledger))
        buffer_append(out, ledger->orders.data + lines[count - 1].remarks_at,
                      lines[count - 1].remarks_length);
}

size_t ledger_bytes(const Ledger *ledger) {
    return ledger->lines.capacity + ledger->orders.capacity + ledger->idles.capacity;
}

void ledger_free(Ledger *ledger) {
    buffer_free(&ledger->lines);
    buffer_free(&ledger->orders);
    buffer_free(&ledger->idles);
}
