#include "server/class/roster/roster.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { NO_COLUMN = -1, TITLE_BYTES = ROSTER_MAX_CELL_BYTES + 1 };

typedef struct Reader {
    InputFile source;
    const RosterCorrections *corrections;
    Arena *arena;
    Roster *roster;
    int column_of[COLUMN_ID]; // for the meanings that only one column can have
} Reader;

void roster_note(RosterRow *row, const char *format, ...) {
    size_t used = strlen(row->note);
    if (used > 0 && used + 1 < sizeof row->note) row->note[used++] = ' ';
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(row->note + used, sizeof row->note - used, format, arguments);
    va_end(arguments);
}

// Whether two rows have the same id in this column.
static bool has_repeats(const RosterTable *table, int column) {
    json_t *seen = json_object();
    bool is_repeated = false;
    for (int i = 0; i < table->row_count && !is_repeated; i++) {
        const char *cell = table_cell(&table->rows[i], column);
        is_repeated = cell_holds_id(cell) && json_object_get(seen, cell);
        json_object_set_new(seen, cell, json_true());
    }
    json_decref(seen);
    return is_repeated;
}

// A meaning that only one column can have is taken from the column that had it.
static void set_meaning(Reader *reader, int column, ColumnMeaning meaning) {
    RosterColumn *columns = reader->roster->columns;
    if (columns[column].meaning < COLUMN_ID) reader->column_of[columns[column].meaning] = NO_COLUMN;
    columns[column].meaning = meaning;
    if (meaning >= COLUMN_ID) return;
    if (reader->column_of[meaning] != NO_COLUMN) columns[reader->column_of[meaning]].meaning = COLUMN_IGNORED;
    reader->column_of[meaning] = column;
}

static bool has_column(const Reader *reader, ColumnMeaning meaning) {
    return reader->column_of[meaning] != NO_COLUMN;
}

static void guess_meanings(Reader *reader) {
    Roster *roster = reader->roster;
    for (ColumnMeaning meaning = 0; meaning < COLUMN_ID; meaning++) reader->column_of[meaning] = NO_COLUMN;
    for (int i = 0, stored = 0; i < roster->column_count; i++) {
        roster->columns[i] = (RosterColumn){roster->table.header.cells[i], COLUMN_IGNORED};
        ColumnMeaning meaning = meaning_of_title(roster->columns[i].title);
        if (meaning < COLUMN_ID && has_column(reader, meaning)) continue;
        if (meaning_is_stored(meaning) && stored++ >= ROSTER_MAX_STORED_COLUMNS) continue;
        set_meaning(reader, i,
                    meaning == COLUMN_OTHER_ID && has_repeats(&roster->table, i) ? COLUMN_GROUP : meaning);
    }
    if (has_column(reader, COLUMN_NAME) && has_column(reader, COLUMN_GIVEN_NAME) &&
        has_column(reader, COLUMN_FAMILY_NAME))
        set_meaning(reader, reader->column_of[COLUMN_NAME], COLUMN_IGNORED);
}

static bool correct_meanings(Reader *reader) {
    int stored = 0, count = reader->roster->column_count;
    for (size_t i = 0; i < reader->corrections->column_count; i++) {
        ColumnCorrection correction = reader->corrections->columns[i];
        if (correction.column > count)
            return file_error(&reader->source, NO_LINE, "a correction names column %d, but there are only %d",
                              correction.column, count);
        set_meaning(reader, correction.column - 1, correction.meaning);
    }
    for (int i = 0; i < count; i++) stored += meaning_is_stored(reader->roster->columns[i].meaning);
    return stored <= ROSTER_MAX_STORED_COLUMNS ||
           file_error(&reader->source, NO_LINE, "up to %d columns of ids and groups can be stored",
                      ROSTER_MAX_STORED_COLUMNS);
}

static bool title_is_taken(const RosterColumn *columns, int column) {
    for (int i = 0; meaning_is_stored(columns[column].meaning) && i < column; i++)
        if (meaning_is_stored(columns[i].meaning) && strcasecmp(columns[i].title, columns[column].title) == 0)
            return true;
    return false;
}

// A column is stored by its title, so one without a usable title goes by its number.
static bool complete_titles(Reader *reader) {
    RosterColumn *columns = reader->roster->columns;
    for (int i = 0; i < reader->roster->column_count; i++) {
        if (*columns[i].title && strlen(columns[i].title) < TITLE_BYTES && !title_is_taken(columns, i))
            continue;
        enum { SIZE = sizeof "Column -2147483648" };
        char *title = ARENA_ALLOC(reader->arena, char, SIZE);
        if (!title) return false;
        (void)snprintf(title, SIZE, "Column %d", i + 1);
        columns[i].title = title;
    }
    return true;
}

static const char *cell_of(const Reader *reader, const RosterRow *row, ColumnMeaning meaning) {
    return table_cell(row->source, reader->column_of[meaning]);
}

// Beside a column of given names alone, "Name" and "Nom" are the family's. Beside family names alone,
// "Nombre" is the given name. In both cases the cell may hold the whole name after all.
static void read_name(const Reader *reader, RosterRow *row) {
    bool has_given = has_column(reader, COLUMN_GIVEN_NAME),
         has_family = has_column(reader, COLUMN_FAMILY_NAME);
    const char *whole = cell_of(reader, row, COLUMN_NAME);
    const char *first = cell_of(reader, row, COLUMN_GIVEN_NAME),
               *last = cell_of(reader, row, COLUMN_FAMILY_NAME);
    if (*whole && has_given == has_family) {
        first = whole, last = "";
    } else if (*whole && has_given) {
        last = whole;
        if (strstr(whole, first) == whole && strchr(whole, ' ')) first = "";
    } else if (*whole) {
        first = whole;
        if (strstr(whole, last)) last = "";
    }
    (void)snprintf(row->name, sizeof row->name, "%s%s%s", first, *first && *last ? " " : "", last);
}

static bool read_ids(const Reader *reader, RosterRow *row) {
    const Roster *roster = reader->roster;
    int count = 0;
    for (int i = 0; i < roster->column_count; i++) count += meaning_is_identifier(roster->columns[i].meaning);
    row->identity.ids = ARENA_ALLOC(reader->arena, Identifier, count);
    for (int i = 0; row->identity.ids && i < roster->column_count; i++) {
        const RosterColumn *column = &roster->columns[i];
        const char *cell = table_cell(row->source, i);
        if (column->meaning != COLUMN_IGNORED && strlen(cell) > ROSTER_MAX_CELL_BYTES)
            return file_error(&reader->source, row->source->line,
                              "the cell under \"%s\" has more than %d bytes", column->title,
                              ROSTER_MAX_CELL_BYTES);
        if (meaning_is_identifier(column->meaning))
            identity_add(&row->identity, column->meaning, column->title, cell);
    }
    return row->identity.ids != NULL;
}

static bool repeats_header(const Reader *reader, const RosterRow *row) {
    for (ColumnMeaning meaning = COLUMN_NAME; meaning <= COLUMN_FAMILY_NAME; meaning++)
        if (has_column(reader, meaning) && meaning_of_title(cell_of(reader, row, meaning)) != meaning)
            return false;
    return true;
}

// Notes why, and returns true, if the file itself says that this is no member of the class.
static bool is_outsider(const Reader *reader, RosterRow *row) {
    const char *role = cell_of(reader, row, COLUMN_ROLE), *status = cell_of(reader, row, COLUMN_STATUS);
    if (name_is_placeholder(row->name))
        roster_note(row, "It is not a real person.");
    else if (repeats_header(reader, row))
        roster_note(row, "It repeats the header.");
    else if (!row->role && role_in_cell(role) == LISTED_OTHER_STAFF)
        roster_note(row, "The role \"%s\" is neither a student's nor an assistant's.", role);
    else if (status_is_inactive(status))
        roster_note(row, "\"%s\" is \"%s\".", reader->roster->columns[reader->column_of[COLUMN_STATUS]].title,
                    status);
    else
        return false;
    return true;
}

static void read_role(const Reader *reader, RosterRow *row) {
    const char *cell = cell_of(reader, row, COLUMN_ROLE);
    ListedRole role = role_in_cell(cell);
    row->role = role == LISTED_ASSISTANT ? "assistant" : "student";
    if (role == LISTED_UNKNOWN)
        roster_note(row, "The role \"%s\" is not known, and is read as a student's.", cell);
}

static bool read_row(const Reader *reader, const RowCorrection *correction, RosterRow *row) {
    if (!read_ids(reader, row)) return false;
    read_name(reader, row);
    if (correction->name) (void)snprintf(row->name, sizeof row->name, "%s", correction->name);
    identity_set_name(&row->identity, row->name);
    if (correction->role != NOT_CORRECTED) row->role = ROSTER_ROLE_NAMES[correction->role];

    if (!*row->identity.name) {
        row->action = ROW_LEAVE_OUT;
        roster_note(row, "It has no name.");
    } else if (correction->action != NOT_CORRECTED) {
        row->action = (RowAction)correction->action;
        row->student = correction->student;
    } else {
        row->action = is_outsider(reader, row) ? ROW_LEAVE_OUT : ROW_UNDECIDED;
    }
    if (row->action != ROW_LEAVE_OUT && !row->role && has_column(reader, COLUMN_ROLE)) read_role(reader, row);
    return true;
}

// Gives each row's correction, in the order of the rows. NULL on failure.
static const RowCorrection *line_up_corrections(const Reader *reader) {
    const RosterTable *table = &reader->roster->table;
    RowCorrection *by_row = ARENA_ALLOC(reader->arena, RowCorrection, table->row_count);
    for (int i = 0; by_row && i < table->row_count; i++) by_row[i] = UNCORRECTED_ROW;
    for (size_t i = 0; by_row && i < reader->corrections->row_count; i++) {
        const RowCorrection *correction = &reader->corrections->rows[i];
        int row = 0;
        while (row < table->row_count && table->rows[row].line != correction->line) row++;
        if (row == table->row_count || by_row[row].line) {
            file_error(&reader->source, correction->line, "%s",
                       row == table->row_count ? "a correction names this line, but no row starts on it"
                                               : "two corrections name this line");
            return NULL;
        }
        by_row[row] = *correction;
    }
    return by_row;
}

static bool read_rows(const Reader *reader) {
    Roster *roster = reader->roster;
    if (!has_column(reader, COLUMN_NAME) && !has_column(reader, COLUMN_GIVEN_NAME) &&
        !has_column(reader, COLUMN_FAMILY_NAME)) {
        error_set(
            &roster->obstacle,
            "No column is known to hold the names. Say which one does, or put the header \"Name\" above "
            "them, "
            "in the first %d rows.",
            ROSTER_MAX_HEADER_ROW);
        return true;
    }
    roster->row_count = roster->table.row_count;
    roster->rows = ARENA_ALLOC_ZEROED(reader->arena, RosterRow, roster->row_count);
    const RowCorrection *corrections = line_up_corrections(reader);
    if (!roster->rows || !corrections) return false;
    for (int i = 0; i < roster->row_count; i++) {
        roster->rows[i].source = &roster->table.rows[i];
        if (!read_row(reader, &corrections[i], &roster->rows[i])) return false;
    }
    return true;
}

static bool read_table(Reader *reader) {
    Roster *roster = reader->roster;
    if (!roster_table_read(&reader->source, reader->corrections->header_line, reader->arena, &roster->table))
        return false;
    roster->column_count = roster->table.header.count;
    roster->columns = ARENA_ALLOC(reader->arena, RosterColumn, roster->column_count);
    if (!roster->columns) return false;
    guess_meanings(reader);
    return correct_meanings(reader) && complete_titles(reader) && read_rows(reader);
}

bool roster_read(MapFile file, const RosterCorrections *corrections, Arena *arena, Roster *roster,
                 ValidationError *error) {
    *roster = (Roster){0};
    Reader reader = {.corrections = corrections, .arena = arena, .roster = roster};
    ReadContext upload = {.error = error};
    bool is_read = input_file_open_text(&reader.source, &upload, file) && read_table(&reader);
    input_file_close(&reader.source);
    return is_read;
}
