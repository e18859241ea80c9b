#include "server/class/roster/table.h"

#include <string.h>

#include "server/class/roster/corrections.h"
#include "server/support/csv.h"

// How much a row looks like the header.
typedef struct HeaderScore {
    bool has_name; // one of its titles is that of a name
    int known;     // titles
    int filled;    // cells
} HeaderScore;

static HeaderScore score_row(const Buffer *row, int count, int widest_above) {
    HeaderScore score = {0};
    int roles = 0;
    const char *cell = row->data;
    for (int i = 0; i < count && i < ROSTER_MAX_COLUMNS; i++, cell += strlen(cell) + 1) {
        if (!*cell) continue;
        ColumnMeaning meaning = meaning_of_title(cell);
        score.filled++;
        score.known += meaning != COLUMN_IGNORED;
        score.has_name |= meaning <= COLUMN_FAMILY_NAME;
        roles += meaning == COLUMN_NAME && role_in_cell(cell) == LISTED_STUDENT;
    }
    // Below a row that is as wide, "Student" is somebody's role and not a title.
    bool is_person = roles == score.known && score.filled > 1 && widest_above >= score.filled;
    return is_person ? (HeaderScore){0} : score;
}

static bool is_better(HeaderScore score, HeaderScore best) {
    if (score.has_name != best.has_name) return score.has_name;
    if (score.known != best.known) return score.known > best.known;
    return score.filled > best.filled;
}

// Gives a reader that stands before the best row under the best separator. Its separator is 0 if there is
// none.
static CsvReader find_header(Slice text, int header_line, Buffer *row) {
    CsvReader best = {.separator = 0};
    HeaderScore best_score = {0};
    for (const char *separator = ",;\t|"; *separator; separator++) {
        CsvReader csv = {text, .separator = *separator};
        for (int i = 0, widest = 0; i < ROSTER_MAX_HEADER_ROW; i++) {
            CsvReader before = csv;
            int count = csv_read_row(&csv, row);
            if (header_line > 0 && csv.line != header_line) continue;
            HeaderScore score = score_row(row, count, widest);
            // A list of names alone may have "Students" as its title, and "Name" below that.
            bool follows_title = score.has_name && score.filled == 1 && best_score.filled == 1 &&
                                 best.separator == *separator && i < 5;
            if (follows_title || is_better(score, best_score)) best = before, best_score = score;
            if (score.filled > widest) widest = score.filled;
        }
    }
    return best;
}

static bool is_empty(const Buffer *row, int count) {
    return row->length == (size_t)count;
}

static bool keep_row(const CsvReader *csv, const Buffer *row, int count, Arena *arena, TableRow *kept) {
    if (count > ROSTER_MAX_COLUMNS) count = ROSTER_MAX_COLUMNS;
    *kept = (TableRow){csv->line, count, ARENA_ALLOC(arena, const char *, count)};
    char *cell = ARENA_ALLOC(arena, char, row->length);
    if (!cell || !kept->cells) return false;
    memcpy(cell, row->data, row->length);
    for (int i = 0; i < count; i++, cell += strlen(cell) + 1) kept->cells[i] = cell;
    return true;
}

// Without a header, the table is as wide as its widest row.
static bool fit_to_header(const InputFile *source, const TableRow *row, char separator, TableRow *header) {
    if (header->line == 0 && row->count > header->count) header->count = row->count;
    for (int i = header->count; i < row->count; i++)
        if (*row->cells[i])
            return file_error(
                source, row->line,
                "the row has more cells than the header. Put a name that holds a '%c' in quotes", separator);
    return true;
}

static bool give_empty_titles(TableRow *header, Arena *arena) {
    header->cells = ARENA_ALLOC(arena, const char *, header->count);
    for (int i = 0; header->cells && i < header->count; i++) header->cells[i] = "";
    return header->cells != NULL;
}

static bool read_rows(const InputFile *source, int header_line, Buffer *row, Arena *arena,
                      RosterTable *table) {
    CsvReader csv = find_header(source->bytes, header_line, row);
    if (row->failed) return false;
    if (!csv.separator && header_line > 0)
        return file_error(source, header_line, "the header must be a row with text, among the first %d",
                          ROSTER_MAX_HEADER_ROW);
    if (!csv.separator)
        return file_error(source, NO_LINE, "its first %d rows are empty", ROSTER_MAX_HEADER_ROW);
    if (header_line == 0) csv = (CsvReader){source->bytes, .separator = csv.separator};
    bool awaits_header = header_line != 0;
    for (int count = 0; (count = csv_read_row(&csv, row));) {
        if (csv.has_open_quote) return file_error(source, csv.line, "a quote opens and never closes");
        if (is_empty(row, count)) continue;
        if (table->row_count == ROSTER_MAX_ROWS)
            return file_error(source, csv.line, "a roster has up to %d rows", ROSTER_MAX_ROWS);
        TableRow *kept = awaits_header ? &table->header : &table->rows[table->row_count++];
        awaits_header = false;
        if (!keep_row(&csv, row, count, arena, kept) ||
            !fit_to_header(source, kept, csv.separator, &table->header))
            return false;
    }
    return !row->failed && (header_line != 0 || give_empty_titles(&table->header, arena));
}

static bool is_text(const InputFile *source) {
    Slice bytes = source->bytes;
    if (slice_length(bytes) > 2 &&
        (memcmp(bytes.begin, "PK\x03", 3) == 0 || memcmp(bytes.begin, "\xd0\xcf\x11", 3) == 0))
        return file_error(source, NO_LINE, "this is a workbook. Save the sheet as \"CSV UTF-8\"");
    json_t *text = json_stringn(bytes.begin, slice_length(bytes));
    bool is_utf8 = text != NULL;
    json_decref(text);
    return is_utf8 || file_error(source, NO_LINE, "its accents are not in UTF-8. Save it as \"CSV UTF-8\"");
}

bool roster_table_read(const InputFile *source, int header_line, Arena *arena, RosterTable *table) {
    *table = (RosterTable){.rows = ARENA_ALLOC(arena, TableRow, ROSTER_MAX_ROWS)};
    Buffer row = {0};
    bool is_read = table->rows && is_text(source) && read_rows(source, header_line, &row, arena, table);
    buffer_free(&row);
    return is_read;
}
