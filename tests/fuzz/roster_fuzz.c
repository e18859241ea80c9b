// A roster is either read or gives an error. Its people then become the class, and the same roster is matched
// against them: each row must match its own person.
#include "server/class/roster/matching.h"
#include "tests/fuzz/fuzz.h"

enum { ARENA_BYTES = 64 << 20 };

static void match_with_itself(Roster *roster, Arena *arena) {
    Member *members = ARENA_ALLOC_ZEROED(arena, Member, roster->row_count);
    RowMatch *matches = ARENA_ALLOC_ZEROED(arena, RowMatch, roster->row_count);
    require(members && matches);
    for (int i = 0; i < roster->row_count; i++) members[i].identity = roster->rows[i].identity;
    ValidationError error = {0};
    require(roster_match(roster, members, roster->row_count, matches, &error));
    for (int i = 0; i < roster->row_count; i++) {
        const RosterRow *row = &roster->rows[i];
        require(row->action == ROW_LEAVE_OUT || (*row->name && row->action != ROW_ADD));
        require(row->action == ROW_MATCH ? matches[i].member == &members[i] : *row->note != '\0');
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static _Alignas(16) unsigned char memory[ARENA_BYTES];
    Arena arena = arena_from_memory(memory, sizeof memory);
    ValidationError error = {0};
    Roster roster;
    // The length chooses between finding the header, having none, and being told its line.
    RosterCorrections corrections = {.header_line = size % 8 < 3 ? (int)(size % 8) : NOT_CORRECTED,
                                     .columns = &(ColumnCorrection){1, COLUMN_NAME},
                                     .column_count = size % 8 == 0};
    bool is_read = roster_read(fuzzed_file("roster.csv", data, size), &corrections, &arena, &roster, &error);
    require(is_read != error_is_set(&error));
    if (is_read) match_with_itself(&roster, &arena);
    return 0;
}
