// Splits text into lines, words and numbers. It accepts the many line endings and separators that programs
// and people use.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "server/support/buffer.h"

// A part of a text, from `begin` up to but not including `end`. It does not own its bytes, and no NUL
// follows.
typedef struct Slice {
    const char *begin, *end;
} Slice;

// The two printf arguments for "%.*s". They show at most 60 bytes, to keep a message short.
#define SLICE_ARGS(slice) (slice_length(slice) < 60 ? (int)slice_length(slice) : 60), (slice).begin

static inline size_t slice_length(Slice slice) {
    return (size_t)(slice.end - slice.begin);
}

Slice slice_of(const char *text);
Slice slice_of_buffer(const Buffer *buffer);

// Ignores letter case.
bool slice_equals_nocase(Slice slice, const char *text);

// The last component of a Unix or Windows path.
Slice slice_file_name(Slice path);

// Whether the word is a finite decimal number, with a decimal point or a decimal comma.
bool slice_to_number(Slice word, double *value);

// An iterator over the words of a line. Spaces, tabs, commas, semicolons, bars, quotes and brackets all
// separate words. But if a line has semicolons or tabs between its words, a comma between two digits is a
// decimal comma.
typedef struct Words {
    Slice rest;
    bool decimal_comma;
} Words;

Words words_of(Slice line);
bool words_next(Words *words, Slice *word);

// An iterator over lines. Start with the whole text as `rest`.
typedef struct Lines {
    Slice rest;
    int number; // of the last line that was read; the first is 1
} Lines;

// Whether it starts with a # comment. A spreadsheet's error value, such as #DIV/0! or #N/A, is not one.
bool slice_starts_comment(Slice rest);

// The next line, whatever it holds. Returns false at the end of the text.
bool lines_take(Lines *lines, Slice *line);

// Skips empty lines and # comments. Lines end in LF, CRLF or CR. Returns false at the end of the text.
bool lines_next(Lines *lines, Slice *line);

enum { MAX_TITLE_LINES = 100 };

// Skips the lines before the first one that is mostly numbers. Returns how many it skipped, which is at most
// MAX_TITLE_LINES + 1.
int lines_skip_titles(Lines *lines);

// An iterator over the words of all lines. Start with `lines` set, and the rest zeroes.
typedef struct WordStream {
    Lines lines;
    Words words;
} WordStream;

bool word_stream_next(WordStream *stream, Slice *word);
