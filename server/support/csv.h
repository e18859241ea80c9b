// Reads and writes CSV (RFC 4180), as spreadsheets do.
#pragma once

#include "server/support/buffer.h"
#include "server/support/text.h"

// Start with the whole text as `rest`, its separator, and zeroes for the other members.
typedef struct CsvReader {
    Slice rest;
    char separator;
    int line; // where the last row began; the first line is 1
    int lines_passed;
    bool has_open_quote; // the text ended inside a quoted cell
} CsvReader;

// Replaces `cells` with the cells of the next row, each ended by a NUL. A run of white space becomes one
// space, and is removed at both ends of a cell. Returns the number of cells, or 0 at the end of the text.
int csv_read_row(CsvReader *reader, Buffer *cells);

// Writes a quoted cell that a spreadsheet will not run as a formula.
void csv_write_text(const char *text, Buffer *out);
