// What the readers of all forms of arrays share.
#pragma once

#include "server/arrays/array.h"

typedef struct ArrayReader {
    Array *array;
    ArrayVisitor visitor;
    ArrayValue value;      // its row, column and line are those of the next value
    ArrayValue first_word; // the first value that was not a number, if the visitor accepts words
} ArrayReader;

// Sets the error at the current line. Always returns false.
bool array_fail(ArrayReader *reader, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Says why the word cannot be the next value. Always returns false.
bool array_refuse_word(ArrayReader *reader, Slice word);

static inline bool array_add(ArrayReader *reader, double number, Slice text) {
    reader->value.number = number;
    reader->value.text = text;
    bool goes_on = !reader->visitor.visit || reader->visitor.visit(reader->visitor.context, &reader->value);
    reader->value.column++;
    return goes_on;
}

// Checks that the row is as long as the first, and starts the next.
bool array_end_row(ArrayReader *reader);

// Whether the word is two or more of the digits 0 and 1, and the visitor wants such words split.
bool array_is_packed_row(const ArrayReader *reader, Slice word);
bool array_add_packed_row(ArrayReader *reader, Slice word);

// A finite number, True or False.
bool array_parse_number(Slice word, double *number);

// Whether the word stands in the place of a number: it also accepts nan, inf, None and the like.
bool array_is_value(Slice word);

static inline bool array_is_digit(char character) {
    return character >= '0' && character <= '9';
}

// The number of bytes of the space, tab or no-break space at `at`, or 0. DOS's end of file is a space too.
static inline int array_space_at(const char *at, const char *end) {
    if (*at == ' ' || *at == '\t' || *at == '\x1a') return 1;
    return *at == '\xc2' && end - at > 1 && at[1] == '\xa0' ? 2 : 0;
}

static inline const char *array_skip_spaces(const char *at, const char *end) {
    for (int bytes; at < end && (bytes = array_space_at(at, end));) at += bytes;
    return at;
}

// Where in the line a list in brackets starts, or NULL. The list may go on until `text_end`.
const char *literal_find(Slice line, const char *text_end);

// `line` is the current line, and `start` is what literal_find returned for it.
bool literal_read(ArrayReader *reader, Slice line, const char *start, const char *text_end);

// Whether the line is a row of values, or one of the lines that MATLAB puts before them. `above` is the line
// of text above it, which may be empty.
bool columns_start_at(Slice line, Slice above);

// `lines` start at the line that columns_start_at accepted. If `width` is not 0, shorter rows are filled up
// to it with empty words.
bool columns_read(ArrayReader *reader, Lines lines, int width);

// The number of names in the line, if it and one of the rows have that many fields between delimiters. Or 0.
int header_find_width(Slice line, Lines rows);

// One more than the number of separators outside quotes.
int header_count_fields(Slice line, char separator);

// Takes the line for the array's header if it has a name for each column. `rows` are the lines below it.
bool header_read(Array *array, Slice line, Lines rows);

bool npy_read(ArrayReader *reader, Slice bytes);
