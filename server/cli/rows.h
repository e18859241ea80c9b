// A row for each of many problems: as a table to read, as CSV (RFC 4180), or as JSON Lines.
#pragma once

#include "server/cli/solver.h"

typedef enum RowFormat { ROWS_TABLE, ROWS_CSV, ROWS_JSON } RowFormat;

// A list of columns ends with a row of zeroes.
typedef struct Column {
    const char *title;
    const char *parent, *member; // the value is answer[parent][member], or answer[member] if `parent` is NULL
    int width;                   // in the table; negative to align to the left
    int decimals;                // in the table
} Column;

extern const Column plan_columns[], check_columns[];

void rows_write_header(const Column *columns, RowFormat format, Buffer *out);
void rows_write(const Column *columns, RowFormat format, const Solution *solution, Buffer *out);
