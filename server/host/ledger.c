#include "server/host/ledger.h"

typedef struct Line {
    size_t log_size;
    Efforts efforts;
} Line;

void ledger_note(Ledger *ledger, size_t log_size, const Player players[GAME_MAX_SEATS]) {
    Line line = {.log_size = log_size};
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++)
        line.efforts.seats[seat] = (Effort){players[seat].cpu_ns, players[seat].queries};
    buffer_append(&ledger->lines, &line, sizeof line);
}

bool ledger_extend(Ledger *ledger, const Ledger *more) {
    if (more->lines.length > 0) buffer_append(&ledger->lines, more->lines.data, more->lines.length);
    return !ledger->lines.failed && !more->lines.failed;
}

// One line covers all the orders of a tick, so the one wanted is the first that reaches the position.
Efforts ledger_at(const Ledger *ledger, size_t position) {
    const Line *lines = (const void *)ledger->lines.data;
    size_t count = ledger->lines.length / sizeof(Line);
    if (position == 0 || count == 0) return (Efforts){0};
    size_t low = 0;
    size_t high = count - 1;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (lines[middle].log_size < position)
            low = middle + 1;
        else
            high = middle;
    }
    return lines[low].efforts;
}

void ledger_free(Ledger *ledger) {
    buffer_free(&ledger->lines);
}
