#include "server/support/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_NUMBER_BYTES = 64, WORDS_THAT_TELL_A_TITLE = 32 };

Span span_of(const char *text) {
    return (Span){text, text + strlen(text)};
}

bool span_equals(Span span, const char *text) {
    return span_length(span) == strlen(text) && strncasecmp(span.at, text, span_length(span)) == 0;
}

Span span_file_name(Span path) {
    const char *at = path.end;
    while (at > path.at && at[-1] != '/' && at[-1] != '\\') at--;
    return (Span){at, path.end};
}

static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

bool span_number(Span word, double *value) {
    size_t length = span_length(word);
    if (length == 1 && is_digit(*word.at)) { // nearly every word of a large grid
        *value = *word.at - '0';
        return true;
    }
    if (length == 0 || length > MAX_NUMBER_BYTES) return false;
    char digits[MAX_NUMBER_BYTES + 1] = "", *end;
    memcpy(digits, word.at, length);
    // Word processors and some locales write this sign. strtod skips the spaces that fill its place.
    if (strncmp(digits, "−", strlen("−")) == 0) memcpy(digits, "  -", strlen("−"));
    char *comma = strchr(digits, ',');
    if (comma) *comma = '.';
    *value = strtod(digits, &end);
    return end == digits + length && isfinite(*value) && !strpbrk(digits, "xX");
}

static bool separates(char character) {
    static const bool separators[256] = {[' '] = 1, ['\t'] = 1, [','] = 1, [';'] = 1,   ['|'] = 1,
                                         ['"'] = 1, ['['] = 1,  [']'] = 1, ['\x1a'] = 1}; // DOS's end of file
    return separators[(unsigned char)character];
}

Words words_of(Span line) {
    while (line.at < line.end && separates(*line.at)) line.at++;
    while (line.at < line.end && separates(line.end[-1])) line.end--;
    return (Words){line, memchr(line.at, ';', span_length(line)) || memchr(line.at, '\t', span_length(line))};
}

static bool is_decimal_comma(const Words *words, const char *at) {
    return words->decimal_comma && *at == ',' && is_digit(at[-1]) && at + 1 < words->rest.end &&
           is_digit(at[1]);
}

bool words_next(Words *words, Span *word) {
    const char *at = words->rest.at, *end = words->rest.end;
    while (at != end && separates(*at)) at++;
    word->at = at;
    while (at != end && (!separates(*at) || is_decimal_comma(words, at))) at++;
    word->end = words->rest.at = at;
    return word->at != at;
}

static Span take_line(Lines *lines) {
    const char *at = lines->rest.at, *end = lines->rest.end;
    while (at < end && *at != '\n' && *at != '\r') at++;
    Span line = {lines->rest.at, at};
    if (at < end && *at == '\r') at++;
    if (at < end && *at == '\n') at++;
    lines->rest.at = at;
    lines->number++;
    return line;
}

// A spreadsheet's failed cell, such as #DIV/0! or #N/A, starts no comment.
static bool starts_comment(Span rest) {
    if (*rest.at != '#') return false;
    const char *at = rest.at + 1;
    while (at < rest.end && ((*at >= 'A' && *at <= 'Z') || *at == '/' || *at == '0')) at++;
    bool is_exclaimed = at > rest.at + 1 && at < rest.end && (*at == '!' || *at == '?');
    return !is_exclaimed && !span_equals((Span){rest.at, at}, "#N/A");
}

bool lines_next(Lines *lines, Span *line) {
    while (lines->rest.at < lines->rest.end) {
        *line = take_line(lines);
        const char *first = line->at;
        while (first < line->end && separates(*first)) first++;
        if (first < line->end && !starts_comment((Span){first, line->end})) return true;
    }
    return false;
}

static bool is_title(Span line) {
    Words words = words_of(line);
    int count = 0, numbers = 0;
    double value;
    for (Span word; count < WORDS_THAT_TELL_A_TITLE && words_next(&words, &word); count++)
        numbers += span_number(word, &value) || (span_length(word) > MAX_NUMBER_BYTES && is_digit(*word.at));
    return 2 * numbers <= count;
}

int lines_skip_titles(Lines *lines) {
    int titles = 0;
    Span line;
    for (Lines ahead = *lines; titles <= MAX_TITLE_LINES && lines_next(&ahead, &line) && is_title(line);
         *lines = ahead)
        titles++;
    return titles;
}

bool word_stream_next(WordStream *stream, Span *word) {
    while (!words_next(&stream->words, word)) {
        Span line;
        if (!lines_next(&stream->lines, &line)) return false;
        stream->words = words_of(line);
    }
    return true;
}
