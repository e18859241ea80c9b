// Finds the table in a roster's file: its separator, its header, and the rows below that.
#pragma once

#include "engine/support/arena.h"
#include "server/maps/input_file.h"

enum { ROSTER_MAX_HEADER_ROW = 50 };

typedef struct TableRow {
    int line; // from 1
    int count;
    const char **cells;
} TableRow;

// All of it is in the arena. Empty rows are left out.
typedef struct RosterTable {
    TableRow header; // its line is 0, and its cells are empty, if the file has none
    TableRow *rows;
    int row_count;
} RosterTable;

static inline const char *table_cell(const TableRow *row, int column) {
    return column >= 0 && column < row->count ? row->cells[column] : "";
}

// `header_line` is the instructor's correction. On failure the error is set, unless memory ran out.
bool roster_table_read(const InputFile *source, int header_line, Arena *arena, RosterTable *table);
