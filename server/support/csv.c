// The CSV reader and writer.
#include "server/support/csv.h"

#include <string.h>

// Consumes the next character if it is the given one.
static bool take(CsvReader *reader, char character) {
    if (reader->rest.begin == reader->rest.end || *reader->rest.begin != character) return false;
    reader->rest.begin++;
    return true;
}

static bool take_line_end(CsvReader *reader) {
    bool has_return = take(reader, '\r'), is_taken = take(reader, '\n') || has_return;
    reader->lines_passed += is_taken;
    return is_taken;
}

// A line end, a control character or a no-break space counts as a space.
static char take_character(CsvReader *reader) {
    if (take_line_end(reader)) return ' ';
    char character = *reader->rest.begin++;
    if ((unsigned char)character < ' ' || (character == '\xc2' && take(reader, '\xa0'))) return ' ';
    return character;
}

// Returns whether another cell follows in the row.
static bool read_cell(CsvReader *reader, Buffer *cells) {
    size_t start = cells->length;
    while (take(reader, ' ')) continue;
    bool is_quoted = take(reader, '"'), has_more = false, has_pending_space = false;
    while (reader->rest.begin < reader->rest.end) {
        if (!is_quoted && ((has_more = take(reader, reader->separator)) || take_line_end(reader))) break;
        char character = take_character(reader);
        if (is_quoted && character == '"' && !take(reader, '"')) {
            is_quoted = false;
        } else if (character == ' ') {
            has_pending_space = cells->length > start;
        } else {
            if (has_pending_space) buffer_char(cells, ' ');
            has_pending_space = false;
            buffer_char(cells, character);
        }
    }
    reader->has_open_quote = is_quoted;
    buffer_char(cells, '\0');
    return has_more;
}

int csv_read_row(CsvReader *reader, Buffer *cells) {
    buffer_clear(cells);
    if (reader->rest.begin == reader->rest.end) return 0;
    reader->line = reader->lines_passed + 1;
    int count = 1;
    while (read_cell(reader, cells)) count++;
    return cells->failed ? 0 : count;
}

// A spreadsheet runs a cell that starts like a formula, even if it is quoted. A leading apostrophe prevents
// that.
void csv_write_text(const char *text, Buffer *out) {
    if (!*text) return;
    char first = text[strspn(text, " \t\r\n")];
    buffer_text(out, first && strchr("=+-@", first) ? "\"'" : "\"");
    for (; *text; text++) {
        if (*text == '"') buffer_char(out, '"');
        buffer_char(out, *text);
    }
    buffer_char(out, '"');
}
