#include "server/codec/roster.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "server/codec/csv.h"
#include "server/codec/maps/source.h"

enum { MAX_COLUMNS = 1000, MAX_HEADER_ROW = 50, WORD_BYTES = 64, NO_COLUMN = -1 };

typedef enum Meaning { FULL_NAME, GIVEN_NAME, FAMILY_NAME, ROLE, IDENTIFIER, GROUPING, UNKNOWN } Meaning;

// In lower case, without spaces or punctuation.
static const char *const HEADERS[] = {
    [FULL_NAME] =
        " name names fullname studentname student students displayname sortablename nom nombre nome naam ",
    [GIVEN_NAME] = " firstname first givenname givennames forename forenames vorname prénom prenom voornaam ",
    [FAMILY_NAME] = " lastname last surname familyname nachname familienname nomdefamille apellido apellidos "
                    "cognome achternaam ",
    [ROLE] = " role rolle rôle rol ",
    [IDENTIFIER] =
        " id studentid studentnumber studentno idnumber userid sisuserid sisloginid sisid integrationid "
        "orgdefinedid username login loginid netid sid uid email emailaddress mail emailadresse courriel "
        "matrikelnummer matriculationnumber ",
    [GROUPING] = " section group ",
};

typedef struct Reader {
    Source source;
    CsvReader csv;
    Buffer header, row;
    const char *titles[MAX_COLUMNS], *cells[MAX_COLUMNS];
    Meaning meanings[MAX_COLUMNS];
    int column_count, column_of[UNKNOWN];
    json_t *people, *warnings;
} Reader;

// Whether the text, but for its letter case, spaces and punctuation, is one of the words.
static bool is_among(const char *text, const char *words) {
    char word[WORD_BYTES + 3] = " ";
    size_t length = 1;
    for (const unsigned char *at = (const unsigned char *)text; *at && length <= WORD_BYTES; at++) {
        bool is_latin_capital = at > (const unsigned char *)text && at[-1] == 0xc3 && *at < 0x9f;
        if (*at >= 0x80 || isalnum(*at))
            word[length++] = (char)(is_latin_capital ? *at + 0x20 : tolower(*at));
    }
    word[length] = ' ';
    return length > 1 && strstr(words, word);
}

// Any other header that ends in the word ID is one too, such as "Campus ID".
static Meaning meaning_of(const char *title) {
    Meaning meaning = 0;
    while (meaning < UNKNOWN && !is_among(title, HEADERS[meaning])) meaning++;
    size_t length = strlen(title);
    bool ends_in_id =
        length > 3 && strcasecmp(title + length - 2, "id") == 0 && strchr(" _-", title[length - 3]);
    return meaning == UNKNOWN && ends_in_id ? IDENTIFIER : meaning;
}

// Cells that the row lacks are empty.
static void point_at_cells(const Buffer *row, int count, const char **cells, int wanted) {
    const char *cell = row->data;
    for (int i = 0; i < wanted; i++) {
        cells[i] = i < count ? cell : "";
        if (i < count) cell += strlen(cell) + 1;
    }
}

// Returns how many of the row's titles are known, or 0 if none is a name's.
static int read_as_header(Reader *reader, int count) {
    int known = 0;
    reader->column_count = count < MAX_COLUMNS ? count : MAX_COLUMNS;
    point_at_cells(&reader->header, count, reader->titles, reader->column_count);
    for (Meaning meaning = 0; meaning < UNKNOWN; meaning++) reader->column_of[meaning] = NO_COLUMN;
    for (int i = reader->column_count - 1; i >= 0; i--) {
        reader->meanings[i] = meaning_of(reader->titles[i]);
        if (reader->meanings[i] != UNKNOWN) reader->column_of[reader->meanings[i]] = i, known++;
    }
    return reader->column_of[FULL_NAME] != NO_COLUMN || reader->column_of[FAMILY_NAME] != NO_COLUMN ||
                   reader->column_of[GIVEN_NAME] != NO_COLUMN
               ? known
               : 0;
}

// The header is the row, under the separator, that has the most known titles. A title line above it may well
// be "Students", so of two that are as good the later wins.
static bool find_header(Reader *reader) {
    CsvReader best = {.separator = 0};
    int most = 0;
    for (const char *separator = ",;\t|"; *separator; separator++) {
        CsvReader csv = {reader->source.bytes, .separator = *separator};
        for (int row = 0; row < MAX_HEADER_ROW; row++) {
            CsvReader before = csv;
            int count = csv_read_row(&csv, &reader->header), known = read_as_header(reader, count);
            // Below a header that lacks the names, "student" is somebody's role.
            if (!known && reader->column_of[ROLE] != NO_COLUMN && reader->column_of[IDENTIFIER] != NO_COLUMN)
                break;
            int merit = known ? 2 * known + (count > 1) : 0;
            if (merit > most || (known == 1 && merit == most && best.separator == *separator && row < 5))
                most = merit, best = before;
        }
    }
    if (most == 0) {
        return refuse(&reader->source, NO_LINE,
                      "no header was found in the first %d rows. Put \"Name\", or \"First name\" and \"Last "
                      "name\", above the names",
                      MAX_HEADER_ROW);
    }
    reader->csv = best;
    return read_as_header(reader, csv_read_row(&reader->csv, &reader->header)) > 0;
}

static const char *cell_of(const Reader *reader, Meaning meaning) {
    return reader->column_of[meaning] == NO_COLUMN ? "" : reader->cells[reader->column_of[meaning]];
}

// Beside a column of given names alone, "Name" and "Nom" are the family's; beside family names, "Nombre" is
// the given.
static json_t *name_of(const Reader *reader) {
    bool has_given = reader->column_of[GIVEN_NAME] != NO_COLUMN,
         has_family = reader->column_of[FAMILY_NAME] != NO_COLUMN;
    const char *first = cell_of(reader, has_given ? GIVEN_NAME : FULL_NAME);
    const char *last = has_family  ? cell_of(reader, FAMILY_NAME)
                       : has_given ? cell_of(reader, FULL_NAME)
                                   : "";
    if (!has_given && strstr(first, last)) last = "";
    if (!has_family && strstr(last, first) == last && strchr(last, ' ')) first = "";
    return json_sprintf("%s%s%s", first, *first && *last ? " " : "", last);
}

static void lower(const char *text, char lowered[ROSTER_MAX_CELL_BYTES + 1]) {
    size_t i = 0;
    for (; text[i] && i < ROSTER_MAX_CELL_BYTES; i++) lowered[i] = (char)tolower((unsigned char)text[i]);
    lowered[i] = '\0';
}

// A spreadsheet that has had the roster open saves the id 007 as 7.
static const char *without_leading_zeroes(const char *id) {
    while (id[0] == '0' && id[1] && !id[strspn(id, "0123456789")]) id++;
    return id;
}

static bool keep_columns(const Reader *reader, json_t *columns, json_t *keys) {
    for (int i = 0; i < reader->column_count && json_object_size(columns) < ROSTER_MAX_KEPT_COLUMNS; i++) {
        if (reader->meanings[i] != IDENTIFIER && reader->meanings[i] != GROUPING) continue;
        char title[ROSTER_MAX_CELL_BYTES + 1], cell[ROSTER_MAX_CELL_BYTES + 1];
        lower(reader->titles[i], title);
        lower(reader->cells[i], cell);
        bool is_key = reader->meanings[i] == IDENTIFIER && *cell && !is_among(cell, " na none null ") &&
                      strcmp(cell, "-") != 0;
        if (json_object_set_new(columns, reader->titles[i], json_string(reader->cells[i])) != 0 ||
            (is_key && json_object_set_new(keys, title, json_string(without_leading_zeroes(cell))) != 0))
            return false;
    }
    return true;
}

static const char *role_of(const Reader *reader) {
    if (reader->column_of[ROLE] == NO_COLUMN) return NULL;
    return is_among(cell_of(reader, ROLE), " ta assistant teachingassistant grader tutor noneditingteacher ")
               ? "assistant"
               : "student";
}

// Canvas puts a row of points and a test student among the people.
static const char *reason_to_skip(const Reader *reader, const char *name) {
    if (!name[strspn(name, "`-=_*. ")]) return "it has no name";
    if (is_among(name, " pointspossible studenttest teststudent ")) return "it is no person";
    if (is_among(cell_of(reader, ROLE), " teacher instructor professor observer designer "))
        return "its role is neither a student's nor an assistant's";
    return is_among(name, HEADERS[FULL_NAME]) || is_among(name, " firstnamelastname ")
               ? "it repeats the header"
               : NULL;
}

static bool check_row(Reader *reader, int count) {
    const CsvReader *csv = &reader->csv;
    if (csv->has_open_quote) return refuse(&reader->source, csv->line, "a quote opens and never closes");
    for (int i = 0; i < count && i < MAX_COLUMNS; i++) {
        if (i >= reader->column_count && *reader->cells[i])
            return refuse(&reader->source, csv->line,
                          "the row has more cells than the header. Put a name that holds a '%c' in quotes",
                          csv->separator);
        if (i < reader->column_count && reader->meanings[i] != UNKNOWN &&
            strlen(reader->cells[i]) > ROSTER_MAX_CELL_BYTES)
            return refuse(&reader->source, csv->line, "a name or an id has more than %d bytes",
                          ROSTER_MAX_CELL_BYTES);
    }
    return json_array_size(reader->people) + json_array_size(reader->warnings) < ROSTER_MAX_ROWS ||
           refuse(&reader->source, csv->line, "a roster has up to %d rows", ROSTER_MAX_ROWS);
}

static bool read_person(Reader *reader, int count) {
    if (reader->row.length == (size_t)count) return true; // all its cells are empty
    point_at_cells(&reader->row, count, reader->cells, MAX_COLUMNS);
    json_t *name = check_row(reader, count) ? name_of(reader) : NULL;
    if (!name) return false;
    const char *reason = reason_to_skip(reader, json_string_value(name));
    if (reason) {
        json_decref(name);
        return json_array_append_new(reader->warnings,
                                     json_sprintf("Line %d is left out: %s.", reader->csv.line, reason)) == 0;
    }
    json_t *person = json_pack("{s:i, s:o, s:s*, s:{}, s:{}}", "line", reader->csv.line, "name", name, "role",
                               role_of(reader), "columns", "keys");
    return json_array_append_new(reader->people, person) == 0 &&
           keep_columns(reader, json_object_get(person, "columns"), json_object_get(person, "keys"));
}

static bool is_text(Reader *reader) {
    Span bytes = reader->source.bytes;
    if (span_length(bytes) > 2 &&
        (memcmp(bytes.at, "PK\x03", 3) == 0 || memcmp(bytes.at, "\xd0\xcf\x11", 3) == 0))
        return refuse(&reader->source, NO_LINE, "this is a workbook. Save the sheet as \"CSV UTF-8\"");
    json_t *text = json_stringn(bytes.at, span_length(bytes));
    bool is_utf8 = text != NULL;
    json_decref(text);
    return is_utf8 ||
           refuse(&reader->source, NO_LINE, "its accents are not in UTF-8. Save it as \"CSV UTF-8\"");
}

static bool read_people(Reader *reader) {
    if (!is_text(reader) || !find_header(reader)) return false;
    for (int count = 0; (count = csv_read_row(&reader->csv, &reader->row));)
        if (!read_person(reader, count)) return false;
    return !reader->row.failed && (json_array_size(reader->people) > 0 ||
                                   refuse(&reader->source, NO_LINE, "nobody is listed below the header"));
}

json_t *roster_read(MapFile file, Complaint *complaint) {
    json_t *roster = json_pack("{s:[], s:[]}", "people", "warnings");
    Reader reader = {.people = json_object_get(roster, "people"),
                     .warnings = json_object_get(roster, "warnings")};
    Upload upload = {.complaint = complaint};
    bool is_read = source_open_text(&reader.source, &upload, file) && roster && read_people(&reader);
    source_close(&reader.source);
    buffer_free(&reader.header);
    buffer_free(&reader.row);
    if (is_read) return roster;
    json_decref(roster);
    return NULL;
}
