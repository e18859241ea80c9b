// Splits one line of a table into its cells.
#pragma once

#include "server/support/text.h"

// Spaces, tabs, commas, semicolons and bars separate cells, and a comment ends the line. But if semicolons,
// tabs, bars or only spaces separate the numbers, a comma between two digits is a decimal comma. Empty cells
// at either end of the line are left out.
typedef struct Cells {
    Slice rest;
    bool decimal_comma, tabs_are_delimiters;
    bool has_cell;     // whether one has been read
    int indent;        // the number of empty cells at the start
    int empty_pending; // the number of empty cells before `rest`
    // What stood between the cells so far. A delimiter is any separator but a space.
    bool has_delimiter, has_bare_space, has_semicolon, has_comma_between_digits;
} Cells;

// Several tabs may only align the columns. With `tabs_are_delimiters`, an empty cell is between each two.
Cells cells_of(Slice line, bool tabs_are_delimiters);

// The cell comes without its quotes, and may be empty.
bool cells_next(Cells *cells, Slice *cell);

static inline bool cells_are_over(const Cells *cells) {
    return cells->rest.begin == cells->rest.end;
}
