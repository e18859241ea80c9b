// Lines, words and numbers, however the program or person that wrote them ends and separates them.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Someone else's bytes, with no NUL after them.
typedef struct Slice {
    const char *begin, *end;
} Slice;

// For "%.*s": as much of a span as a message has room for.
#define SLICE_ARGS(span) (slice_length(span) < 60 ? (int)slice_length(span) : 60), (span).begin

static inline size_t slice_length(Slice span) {
    return (size_t)(span.end - span.begin);
}

Slice slice_of(const char *text);

// In any letter case.
bool slice_equals_nocase(Slice span, const char *text);

// The last component of a Unix or Windows path.
Slice slice_file_name(Slice path);

// A finite decimal number, with a point or a comma.
bool slice_to_number(Slice word, double *value);

// Spaces, tabs, commas, semicolons, bars, quotes and brackets all separate words. In a line whose numbers
// are separated by semicolons or tabs, a comma between digits is a decimal point.
typedef struct Words {
    Slice rest;
    bool decimal_comma;
} Words;

Words words_of(Slice line);
bool words_next(Words *words, Slice *word);

// Start with the whole text as `rest`.
typedef struct Lines {
    Slice rest;
    int number; // of the last line that was taken, from 1
} Lines;

// The next line that has a word and is no # comment. Lines end in LF, CRLF or CR.
bool lines_next(Lines *lines, Slice *line);

enum { MAX_TITLE_LINES = 100 };

// Moves on to just before the first line that is mostly numbers. Returns how many lines that passed over, and
// gives up after MAX_TITLE_LINES + 1.
int lines_skip_titles(Lines *lines);

// The words of a whole text, from line to line. Start with `lines` and zeroes.
typedef struct WordStream {
    Lines lines;
    Words words;
} WordStream;

bool word_stream_next(WordStream *stream, Slice *word);
