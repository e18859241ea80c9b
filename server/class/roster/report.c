#include "server/class/roster/report.h"

#include <string.h>

#include "server/json/writer.h"

enum { MAX_EXAMPLES = 3, MAX_TITLES_IN_WARNING = 10 };

const char *roster_report_role(const RosterRow *row, const Member *member) {
    if (row->role) return row->role;
    return member ? row_text(member->row, "role") : "student";
}

static bool is_renamed(const RosterRow *row, const Member *member) {
    return member && strcmp(row->name, row_text(member->row, "name")) != 0;
}

static void write_column(const Roster *roster, int index, Buffer *out) {
    json_begin_object(NULL, out);
    json_write_integer("column", index + 1, out);
    json_write_text("title", roster->columns[index].title, out);
    json_write_text("meaning", COLUMN_MEANING_NAMES[roster->columns[index].meaning], out);
    json_begin_array("examples", out);
    for (int i = 0, count = 0; i < roster->table.row_count && count < MAX_EXAMPLES; i++) {
        const char *cell = table_cell(&roster->table.rows[i], index);
        if (!*cell || strlen(cell) > ROSTER_MAX_CELL_BYTES) continue;
        json_write_text(NULL, cell, out);
        count++;
    }
    json_end_array(out);
    json_end_object(out);
}

static const char *action_name(const RosterRow *row, const Member *member) {
    if (row->action == ROW_UNDECIDED) return "undecided";
    return is_renamed(row, member) ? "rename" : ROW_ACTION_NAMES[row->action];
}

static void write_row(const Roster *roster, const RosterRow *row, const RowMatch *match, Buffer *out) {
    const Member *member = match->member;
    json_begin_object(NULL, out);
    json_write_integer("line", row->source->line, out);
    json_write_text("name", row->name, out);
    json_write_text("role", roster_report_role(row, member), out);
    json_write_text("action", action_name(row, member), out);
    json_write_text("student", member ? row_text(member->row, "id") : NULL, out);
    json_write_text("previous_name", member ? row_text(member->row, "name") : NULL, out);
    json_write_text("note", *row->note ? row->note : NULL, out);
    json_begin_object("columns", out);
    for (int i = 0; i < roster->column_count; i++) {
        if (!meaning_is_stored(roster->columns[i].meaning)) continue;
        json_write_user_key(roster->columns[i].title, out);
        json_write_text(NULL, table_cell(row->source, i), out);
    }
    json_end_object(out);
    json_begin_array("candidates", out);
    for (int i = 0; i < match->candidate_count; i++)
        json_write_text(NULL, row_text(match->candidates[i].member->row, "id"), out);
    json_end_array(out);
    json_end_object(out);
}

void roster_report_preview(const Enrolment *enrolment, Buffer *out, char digest[HASH_BYTES]) {
    const Roster *roster = &enrolment->roster;
    json_begin_object(NULL, out);
    json_write_integer("header_line", roster->table.header.line, out);
    json_write_text("obstacle", error_is_set(&roster->obstacle) ? roster->obstacle.detail : NULL, out);
    json_begin_array("columns", out);
    for (int i = 0; i < roster->column_count; i++) write_column(roster, i, out);
    json_end_array(out);
    json_begin_array("rows", out);
    for (int i = 0; i < roster->row_count; i++)
        write_row(roster, &roster->rows[i], &enrolment->matches[i], out);
    json_end_array(out);
    secret_hash(out->data, out->length, digest);
    json_write_text("digest", digest, out);
    json_end_object(out);
}

// Takes the text.
static void write_warning(Buffer *text, Buffer *out) {
    buffer_char(text, '\0');
    out->failed |= text->failed;
    if (!text->failed && *text->data) json_write_text(NULL, text->data, out);
    buffer_free(text);
}

static void warn_of_ignored_columns(const Roster *roster, Buffer *out) {
    Buffer text = {0};
    int count = 0;
    for (int i = 0; i < roster->column_count; i++)
        if (roster->columns[i].meaning == COLUMN_IGNORED && *roster->table.header.cells[i] &&
            count++ < MAX_TITLES_IN_WARNING)
            buffer_format(&text, "%s\"%s\"", count == 1 ? "These columns are not stored: " : ", ",
                          roster->columns[i].title);
    if (count > MAX_TITLES_IN_WARNING) buffer_format(&text, " and %d more", count - MAX_TITLES_IN_WARNING);
    if (count > 0) buffer_char(&text, '.');
    write_warning(&text, out);
}

static void warn_of_row(const RosterRow *row, const Member *member, Buffer *out) {
    Buffer text = {0};
    int line = row->source->line;
    if (row->action == ROW_UNDECIDED)
        buffer_format(&text,
                      "Line %d is left out until you say who it is, on the class's page or in a correction.",
                      line);
    else if (row->action == ROW_LEAVE_OUT)
        buffer_format(&text, "Line %d is left out.", line);
    else if (is_renamed(row, member))
        buffer_format(&text, "Line %d renames %s to %s.", line, row_text(member->row, "name"), row->name);
    else if (*row->note)
        buffer_format(&text, "Line %d %s %s.", line, member ? "is matched with" : "adds", row->name);
    if (*row->note) buffer_format(&text, " %s", row->note);
    write_warning(&text, out);
}

void roster_report_warnings(const Enrolment *enrolment, Buffer *out) {
    json_begin_array("warnings", out);
    for (int i = 0; i < enrolment->roster.row_count; i++)
        warn_of_row(&enrolment->roster.rows[i], enrolment->matches[i].member, out);
    warn_of_ignored_columns(&enrolment->roster, out);
    json_end_array(out);
}
