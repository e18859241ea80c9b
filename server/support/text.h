// Lines, words and numbers, however the program or person that wrote them ends and separates them.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Someone else's bytes, with no NUL after them.
typedef struct Span {
    const char *at, *end;
} Span;

// For "%.*s": as much of a span as a message has room for.
#define SPAN_SHOWN(span) (span_length(span) < 60 ? (int)span_length(span) : 60), (span).at

static inline size_t span_length(Span span) {
    return (size_t)(span.end - span.at);
}

Span span_of(const char *text);

// In any letter case.
bool span_equals(Span span, const char *text);

// The last component of a Unix or Windows path.
Span span_file_name(Span path);

// A finite decimal number, with a point or a comma.
bool span_number(Span word, double *value);

// Spaces, tabs, commas, semicolons, bars, quotes and brackets all separate words. In a line whose numbers
// are separated by semicolons or tabs, a comma between digits is a decimal point.
typedef struct Words {
    Span rest;
    bool decimal_comma;
} Words;

Words words_of(Span line);
bool words_next(Words *words, Span *word);

// Start with the whole text as `rest`.
typedef struct Lines {
    Span rest;
    int number; // of the last line that was taken, from 1
} Lines;

// The next line that has a word and is no # comment. Lines end in LF, CRLF or CR.
bool lines_next(Lines *lines, Span *line);

enum { MAX_TITLE_LINES = 100 };

// Moves on to just before the first line that is mostly numbers. Returns how many lines that passed over, and
// gives up after MAX_TITLE_LINES + 1.
int lines_skip_titles(Lines *lines);

// The words of a whole text, from line to line. Start with `lines` and zeroes.
typedef struct WordStream {
    Lines lines;
    Words words;
} WordStream;

bool word_stream_next(WordStream *stream, Span *word);
