// Tables as spreadsheets read and write them (RFC 4180).
#pragma once

#include "server/support/buffer.h"
#include "server/support/text.h"

// Start with the whole text as `rest`, its separator, and zeroes.
typedef struct CsvReader {
    Slice rest;
    char separator;
    int line; // on which the last row began, from 1
    int lines_passed;
    bool has_open_quote; // the last row ran to the end of the text inside one
} CsvReader;

// Replaces `cells` with the next row's, each with its NUL. Runs of white space become one space, and none is
// left at the ends. Returns how many, or 0 at the end of the text.
int csv_read_row(CsvReader *reader, Buffer *cells);

// A quoted cell that a spreadsheet will not take for a formula.
void csv_write_text(const char *text, Buffer *out);
