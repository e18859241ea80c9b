// Lines, words and numbers in users' files.
#include "server/support/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_NUMBER_BYTES = 64, MAX_WORDS_TO_INSPECT = 32 };

Slice slice_of(const char *text) {
    return (Slice){text, text + strlen(text)};
}

Slice slice_of_buffer(const Buffer *buffer) {
    return buffer->length ? (Slice){buffer->data, buffer->data + buffer->length} : slice_of("");
}

bool slice_equals_nocase(Slice slice, const char *text) {
    return slice_length(slice) == strlen(text) && strncasecmp(slice.begin, text, slice_length(slice)) == 0;
}

Slice slice_file_name(Slice path) {
    const char *at = path.end;
    while (at > path.begin && at[-1] != '/' && at[-1] != '\\') at--;
    return (Slice){at, path.end};
}

static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

bool slice_to_number(Slice word, double *value) {
    size_t length = slice_length(word);
    if (length == 1 && is_digit(*word.begin)) { // a fast path for nearly every word of a large grid
        *value = *word.begin - '0';
        return true;
    }
    if (length == 0 || length > MAX_NUMBER_BYTES) return false;
    char digits[MAX_NUMBER_BYTES + 1] = "", *end;
    memcpy(digits, word.begin, length);
    // Word processors and some locales write the Unicode minus sign, which is three bytes long. Replace it
    // with two spaces, which strtod skips, and a hyphen.
    if (strncmp(digits, "−", strlen("−")) == 0) memcpy(digits, "  -", strlen("−"));
    char *comma = strchr(digits, ',');
    if (comma) *comma = '.';
    *value = strtod(digits, &end);
    return end == digits + length && isfinite(*value) && !strpbrk(digits, "xX");
}

static bool is_separator(char character) {
    static const bool separators[256] = {[' '] = 1, ['\t'] = 1, [','] = 1, [';'] = 1,   ['|'] = 1,
                                         ['"'] = 1, ['['] = 1,  [']'] = 1, ['\x1a'] = 1}; // DOS's end of file
    return separators[(unsigned char)character];
}

Words words_of(Slice line) {
    while (line.begin < line.end && is_separator(*line.begin)) line.begin++;
    while (line.begin < line.end && is_separator(line.end[-1])) line.end--;
    return (Words){line, memchr(line.begin, ';', slice_length(line)) ||
                             memchr(line.begin, '\t', slice_length(line))};
}

static bool is_decimal_comma(const Words *words, const char *at) {
    return words->decimal_comma && *at == ',' && is_digit(at[-1]) && at + 1 < words->rest.end &&
           is_digit(at[1]);
}

bool words_next(Words *words, Slice *word) {
    const char *at = words->rest.begin, *end = words->rest.end;
    while (at != end && is_separator(*at)) at++;
    word->begin = at;
    while (at != end && (!is_separator(*at) || is_decimal_comma(words, at))) at++;
    word->end = words->rest.begin = at;
    return word->begin != at;
}

// Searches block by block. Otherwise each line of a text with only CRs would cost a search to the text's end.
static const char *find_line_end(const char *at, const char *end) {
    for (size_t length; (length = end - at < 256 ? (size_t)(end - at) : 256); at += length) {
        const char *feed = memchr(at, '\n', length);
        const char *carriage_return = memchr(at, '\r', feed ? (size_t)(feed - at) : length);
        if (carriage_return || feed) return carriage_return ? carriage_return : feed;
    }
    return end;
}

bool lines_take(Lines *lines, Slice *line) {
    if (lines->rest.begin == lines->rest.end) return false;
    const char *end = lines->rest.end, *at = find_line_end(lines->rest.begin, end);
    *line = (Slice){lines->rest.begin, at};
    if (at < end && *at == '\r') at++;
    if (at < end && *at == '\n') at++;
    lines->rest.begin = at;
    lines->number++;
    return true;
}

bool slice_starts_comment(Slice rest) {
    if (rest.begin == rest.end || *rest.begin != '#') return false;
    const char *at = rest.begin + 1;
    while (at < rest.end && ((*at >= 'A' && *at <= 'Z') || *at == '/' || *at == '0')) at++;
    bool is_spreadsheet_error = at > rest.begin + 1 && at < rest.end && (*at == '!' || *at == '?');
    return !is_spreadsheet_error && !slice_equals_nocase((Slice){rest.begin, at}, "#N/A");
}

bool lines_next(Lines *lines, Slice *line) {
    while (lines_take(lines, line)) {
        const char *first = line->begin;
        while (first < line->end && is_separator(*first)) first++;
        if (first < line->end && !slice_starts_comment((Slice){first, line->end})) return true;
    }
    return false;
}

// A line is a title if at most half of its words are numbers.
static bool is_title(Slice line) {
    Words words = words_of(line);
    int count = 0, numbers = 0;
    double value;
    for (Slice word; count < MAX_WORDS_TO_INSPECT && words_next(&words, &word); count++)
        numbers +=
            slice_to_number(word, &value) || (slice_length(word) > MAX_NUMBER_BYTES && is_digit(*word.begin));
    return 2 * numbers <= count;
}

int lines_skip_titles(Lines *lines) {
    int titles = 0;
    Slice line;
    for (Lines ahead = *lines; titles <= MAX_TITLE_LINES && lines_next(&ahead, &line) && is_title(line);
         *lines = ahead)
        titles++;
    return titles;
}

bool word_stream_next(WordStream *stream, Slice *word) {
    while (!words_next(&stream->words, word)) {
        Slice line;
        if (!lines_next(&stream->lines, &line)) return false;
        stream->words = words_of(line);
    }
    return true;
}
