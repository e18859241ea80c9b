// Reads rows of values without brackets: CSV and its relatives, and MATLAB's display of a matrix.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "server/arrays/cells.h"
#include "server/arrays/reader.h"

enum { CELLS_TO_INSPECT = 64, MAX_COLUMN_NUMBER = 1 << 29 };

typedef struct ColumnReader {
    ArrayReader *reader;
    int width;                  // that short rows are filled up to, or 0
    int indent;                 // the number of empty cells at the start of the first row
    int point_line, comma_line; // where a decimal point and a decimal comma were last seen
    int exponent;               // of MATLAB's common factor
    int block_first, block_end; // the columns of MATLAB's current block; the end is 0 without blocks
    int block_rows;             // of the first block, once it has ended
} ColumnReader;

// MATLAB prints a line such as "1.0e+03 *" above values that all have that factor.
static bool parse_factor(Slice line, int *exponent) {
    Words words = {.rest = line};
    Slice number, star, extra;
    double factor;
    if (!words_next(&words, &number) || !words_next(&words, &star) || !slice_equals_nocase(star, "*") ||
        words_next(&words, &extra) || !slice_to_number(number, &factor) || factor <= 0)
        return false;
    *exponent = (int)lround(log10(factor));
    return fabs(log10(factor) - *exponent) < 1e-12;
}

static bool parse_column_number(Words *words, int *column) {
    Slice word;
    double number;
    if (!words_next(words, &word)) return false;
    if (word.end[-1] == ':') word.end--; // as Octave writes it
    if (!slice_to_number(word, &number) || number < 1 || number > MAX_COLUMN_NUMBER) return false;
    *column = (int)number;
    return true;
}

// "Columns 1 through 8", "Columns 9 and 10" or "Column 9".
static bool parse_block_title(Slice line, int *first, int *last) {
    Words words = {.rest = line};
    Slice word;
    if (!words_next(&words, &word) ||
        !(slice_equals_nocase(word, "Columns") || slice_equals_nocase(word, "Column")) ||
        !parse_column_number(&words, first))
        return false;
    *last = *first;
    if (!words_next(&words, &word)) return true;
    return (slice_equals_nocase(word, "through") || slice_equals_nocase(word, "and")) &&
           parse_column_number(&words, last) && *last >= *first && !words_next(&words, &word);
}

// Whether the cell is like 0,1,0. Beside a semicolon, its commas were taken for decimal marks.
static bool is_list_of_numbers(Slice cell) {
    int commas = 0;
    for (const char *at = cell.begin; at < cell.end; at++) {
        if (!array_is_digit(*at) && *at != ',' && *at != '.' && *at != '-') return false;
        commas += *at == ',';
    }
    return commas > 1;
}

bool columns_start_at(Slice line, Slice above) {
    int first, last, count = 0, values = 0;
    if (parse_factor(line, &first) || parse_block_title(line, &first, &last)) return true;
    Cells cells = cells_of(line, false);
    bool starts_with_value = false;
    for (Slice cell; count < CELLS_TO_INSPECT && cells_next(&cells, &cell); count++) {
        values += array_is_value(cell) || is_list_of_numbers(cell);
        if (count == 0) starts_with_value = values > 0;
    }
    if (2 * values > count) return true;
    // A row with many words must not be lost as a title. It shows by its delimiters or by its header.
    if (values == 0 || !cells.has_delimiter) return false;
    int names = 0;
    Cells header = cells_of(above, false);
    for (Slice cell; names < CELLS_TO_INSPECT && cells_next(&header, &cell);) names++;
    return starts_with_value || (header.has_delimiter && names == count && count > 2);
}

// Multiplying would spoil the last digit, and with it the sign of how the value was rounded.
static bool apply_factor(int exponent, Slice cell, double *number) {
    char text[96];
    (void)snprintf(text, sizeof text, "%.*se%d", SLICE_ARGS(cell), exponent);
    return slice_to_number(slice_of(text), number);
}

// With both marks in one table, 1,234 may be a thousand or may be one.
static bool check_decimal_mark(ColumnReader *table, Slice cell) {
    int line = table->reader->value.line;
    for (const char *at = cell.begin; at < cell.end; at++) {
        if (*at == '.') table->point_line = line;
        if (*at == ',') table->comma_line = line;
    }
    if (!table->point_line || !table->comma_line) return true;
    return array_fail(table->reader,
                      "line %d has a comma in a number and line %d has a point; use one decimal mark, and no "
                      "mark for thousands",
                      table->comma_line, table->point_line);
}

static bool add_cell(ColumnReader *table, Slice cell) {
    ArrayReader *reader = table->reader;
    if (slice_length(cell) == 1 && array_is_digit(*cell.begin) && !table->exponent)
        return array_add(reader, *cell.begin - '0', cell);
    double number;
    if (array_parse_number(cell, &number) &&
        (!table->exponent || apply_factor(table->exponent, cell, &number)))
        return check_decimal_mark(table, cell) && array_add(reader, number, cell);
    if (is_list_of_numbers(cell))
        return array_fail(reader,
                          "\"%.*s\" is not one number; if semicolons end the rows, put [ and ] around the "
                          "matrix, or write each row on its own line",
                          SLICE_ARGS(cell));
    if (!reader->visitor.accepts_words || (cell.begin < cell.end && *cell.begin == '.'))
        return array_refuse_word(reader, cell);
    if (!reader->first_word.text.begin) {
        reader->first_word = reader->value;
        reader->first_word.text = cell;
    }
    return array_add(reader, NAN, cell);
}

static bool add_empty_cells(ColumnReader *table, Slice line, int end_column) {
    while (table->reader->value.column < end_column) {
        if (!add_cell(table, (Slice){line.end, line.end})) return false;
    }
    return true;
}

static bool end_row(ColumnReader *table) {
    ArrayReader *reader = table->reader;
    if (!table->block_end) return array_end_row(reader);
    if (reader->value.column != table->block_end)
        return array_fail(reader, "the row has %d values, but it is under the title of columns %d to %d",
                          reader->value.column - table->block_first, table->block_first + 1,
                          table->block_end);
    reader->value.column = table->block_first;
    reader->value.row++;
    return true;
}

// Nearly every row of a large grid is like 0,0,1,0. It can be read several times faster than other rows.
static bool is_row_of_digits(Slice line) {
    size_t length = slice_length(line);
    if (length < 3 || length % 2 == 0 || !line.begin[1] || !strchr(", ;\t", line.begin[1])) return false;
    for (size_t i = 1; i < length; i += 2) {
        if (!array_is_digit(line.begin[i - 1]) || line.begin[i] != line.begin[1]) return false;
    }
    return array_is_digit(line.end[-1]);
}

static bool add_row_of_digits(ArrayReader *reader, Slice line) {
    for (size_t i = 0; i < slice_length(line); i += 2) {
        if (!array_add(reader, line.begin[i] - '0', (Slice){line.begin + i, line.begin + i + 1}))
            return false;
    }
    return true;
}

static bool read_row(ColumnReader *table, Slice line) {
    ArrayReader *reader = table->reader;
    if (!table->width && !table->indent && !table->exponent && is_row_of_digits(line))
        return add_row_of_digits(reader, line) && end_row(table);
    Cells cells = cells_of(line, table->width && header_count_fields(line, '\t') == table->width);
    Slice cell;
    if (!cells_next(&cells, &cell)) return true;
    if (reader->value.row == 0) table->indent = cells.indent;
    if (table->width && !add_empty_cells(table, line, cells.indent)) return false;
    if (!table->width && reader->value.row == 1 && table->indent == 1 && cells.indent == 0)
        return array_fail(reader,
                          "the row above starts with an empty value; fill it in or, if that row numbers the "
                          "columns as pandas does, write the file with header=False, index=False");
    if (!table->width && cells.indent != table->indent)
        return array_fail(reader, "the row starts with %d empty values, but the first starts with %d",
                          cells.indent, table->indent);
    if (cells_are_over(&cells) && array_is_packed_row(reader, cell))
        return array_add_packed_row(reader, cell) && end_row(table);
    if (slice_length(cell) > strlen("100") && array_is_packed_row(reader, cell))
        return array_fail(reader, "\"%.*s\" looks like a whole row; write each row on its own line",
                          SLICE_ARGS(cell));
    do {
        if (!add_cell(table, cell)) return false;
    } while (cells_next(&cells, &cell));
    if (cells.has_bare_space && cells.has_comma_between_digits)
        return array_fail(reader, "both spaces and commas stand between numbers, so a comma may be a decimal "
                                  "mark; write decimal points, and one kind of separator");
    if (cells.has_bare_space && cells.has_semicolon)
        return array_fail(reader, "both spaces and semicolons stand between numbers; if the semicolons end "
                                  "rows, put [ and ] around the matrix");
    return add_empty_cells(table, line, table->width) && end_row(table);
}

static bool end_block(ColumnReader *table) {
    ArrayReader *reader = table->reader;
    if (table->block_first == 0) table->block_rows = reader->value.row;
    reader->array->rows = table->block_rows;
    reader->array->columns = table->block_end;
    return reader->value.row == table->block_rows ||
           array_fail(reader, "columns %d to %d have %d rows, but the first columns have %d",
                      table->block_first + 1, table->block_end, reader->value.row, table->block_rows);
}

static bool start_block(ColumnReader *table, int first, int last) {
    ArrayReader *reader = table->reader;
    if (table->block_end && !end_block(table)) return false;
    if (!table->block_end && reader->value.row > 0)
        return array_fail(reader, "the rows above lack their title, \"Columns 1 through ...\"");
    if (first != table->block_end + 1)
        return array_fail(reader, "column %d should come next, not column %d", table->block_end + 1, first);
    reader->array->form = ARRAY_MATLAB;
    reader->value.row = 0;
    reader->value.column = table->block_first = first - 1;
    table->block_end = last;
    return true;
}

// A line under the values that holds none: the next prompt, a rule, or the end of Markdown's code block.
static bool is_decoration(Slice line) {
    const char *at = line.begin;
    while (at < line.end && *at && strchr(">-=+|` \t", *at)) at++;
    return at == line.end && (*line.begin == '`' || memchr(line.begin, '>', slice_length(line)) ||
                              memmem(line.begin, slice_length(line), "---", strlen("---")));
}

bool columns_read(ArrayReader *reader, Lines lines, int width) {
    ColumnReader table = {.reader = reader, .width = width};
    for (Slice line; lines_take(&lines, &line);) {
        if (array_skip_spaces(line.begin, line.end) == line.end || is_decoration(line)) continue;
        reader->value.line = lines.number;
        int first, last;
        if (reader->value.row == 0 && !table.block_first && !table.exponent && parse_factor(line, &first)) {
            table.exponent = first;
            reader->array->form = ARRAY_MATLAB;
        } else if (!(parse_block_title(line, &first, &last) ? start_block(&table, first, last)
                                                            : read_row(&table, line))) {
            return false;
        }
    }
    return !table.block_end || end_block(&table);
}
