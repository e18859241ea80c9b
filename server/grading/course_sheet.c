// A sheet has no byte-order mark, which Canvas takes for a part of the first cell. Every cell that holds
// anything is quoted, as Blackboard asks.
#include "server/grading/course_sheet.h"

#include <string.h>

#include "server/class/roster/identity.h"
#include "server/store/store.h"
#include "server/support/csv.h"

const char *const SHEET_FORMAT_NAMES[] = {"plain", "canvas", "moodle", "blackboard", "brightspace", NULL};

// What a sheet may say about a student.
typedef enum Fact { NAME, CANVAS_ID, STUDENT_NUMBER, USERNAME, EMAIL, SECTION, FACT_COUNT } Fact;

enum { MAX_COLUMNS = 5, TITLE_BYTES = 256 };

typedef struct StudentColumn {
    const char *title;
    Fact fact;
} StudentColumn;

typedef struct CourseSystem {
    const char *name;
    StudentColumn columns[MAX_COLUMNS + 1]; // ends with a row of zeroes
    const char *needs;                      // the ids that it accepts, for an error message
    bool has_fixed_columns; // otherwise an id's column is written only if every student has that id
    bool has_points_row;
    const char *id_prefix, *title_suffix;
    const char *forbidden_in_titles;
    const char *last_title, *last_cell; // NULL if there is no such column
} CourseSystem;

static const CourseSystem SYSTEMS[] = {
    [SHEET_CANVAS] = {"Canvas",
                      {{"Student", NAME},
                       {"ID", CANVAS_ID},
                       {"SIS User ID", STUDENT_NUMBER},
                       {"SIS Login ID", USERNAME},
                       {"Section", SECTION}},
                      "an ID, SIS User ID or SIS Login ID",
                      .has_fixed_columns = true,
                      .has_points_row = true},
    // Moodle gives the grades of a row with an empty id to the student of the row above.
    [SHEET_MOODLE] =
        {"Moodle",
         {{"Email address", EMAIL}, {"ID number", STUDENT_NUMBER}, {"Username", USERNAME}, {"Name", NAME}},
         .needs = "an email address, ID number or username"},
    [SHEET_BLACKBOARD] = {"Blackboard", {{"Username", USERNAME}}, .needs = "a username"},
    [SHEET_BRIGHTSPACE] = {"Brightspace",
                           {{"OrgDefinedId", STUDENT_NUMBER}, {"Username", USERNAME}},
                           "an OrgDefinedId or a username",
                           .id_prefix = "#",
                           .title_suffix = " Points Grade <Numeric MaxPoints:100>",
                           .forbidden_in_titles = "/\"*<>+=|,%",
                           .last_title = "End-of-Line Indicator",
                           .last_cell = "#"},
};

// Finding a student's ids in the roster's columns.

// The roster's cell as the file had it, but without Brightspace's "#". NULL if it holds nothing.
static const char *id_in(const json_t *cell) {
    const char *text = json_string_value(cell);
    return text && cell_holds_id(text) ? text + (*text == '#') : NULL;
}

// The id under the first of these titles that the student has. They are written as fold_words writes them.
static const char *find_by_title(json_t *columns, const char *const *titles) {
    for (; *titles; titles++) {
        const char *title = NULL;
        const json_t *cell = NULL;
        json_object_foreach(columns, title, cell) {
            char folded[TITLE_BYTES];
            fold_words(title, 0, folded, sizeof folded);
            if (strcmp(folded, *titles) == 0 && id_in(cell)) return id_in(cell);
        }
    }
    return NULL;
}

// The instructor may have given a column another meaning than its title has. `keys` records that.
static ColumnMeaning meaning_of_column(const char *title, const json_t *keys) {
    for (size_t i = 0; i < json_array_size(keys); i++) {
        const json_t *key = json_array_get(keys, i);
        for (ColumnMeaning meaning = COLUMN_ID; meaning <= COLUMN_OTHER_ID; meaning++)
            if (strcasecmp(row_text(key, "title"), title) == 0 &&
                strcmp(row_text(key, "kind"), COLUMN_MEANING_NAMES[meaning]) == 0)
                return meaning;
    }
    return meaning_of_title(title);
}

static const char *find_by_meaning(json_t *columns, const json_t *keys, ColumnMeaning meaning,
                                   const char *but) {
    const char *title = NULL;
    const json_t *cell = NULL;
    json_object_foreach(columns, title, cell) {
        if (id_in(cell) && id_in(cell) != but && meaning_of_column(title, keys) == meaning)
            return id_in(cell);
    }
    return NULL;
}

// "ID" and "Student ID" are Canvas's own number only in a file from Canvas. Elsewhere they are the
// registrar's.
static const char *find_canvas_id(json_t *columns) {
    if (json_object_get(columns, "canvas_user_id")) return id_in(json_object_get(columns, "canvas_user_id"));
    if (json_object_get(columns, "ID") &&
        (json_object_get(columns, "SIS User ID") || json_object_get(columns, "SIS Login ID")))
        return id_in(json_object_get(columns, "ID"));
    return json_object_get(columns, "Student SIS ID") ? id_in(json_object_get(columns, "Student ID")) : NULL;
}

typedef struct Facts {
    const char *of[FACT_COUNT]; // NULL where the roster has none
} Facts;

// `student` is the sheet's, and `row` the store's.
static Facts facts_of(const json_t *student, const json_t *row) {
    json_t *columns = json_object_get(student, "columns"), *keys = json_loads(row_text(row, "keys"), 0, NULL);
    const char *canvas_id = find_canvas_id(columns);
    const char *number =
        find_by_title(columns, CHOICES("sisuserid", "studentsisid", "orgdefinedid", "idnumber"));
    Facts facts = {{
        [NAME] = row_text(student, "name"),
        [CANVAS_ID] = canvas_id,
        [STUDENT_NUMBER] = number ? number : find_by_meaning(columns, keys, COLUMN_ID, canvas_id),
        [USERNAME] = find_by_meaning(columns, keys, COLUMN_USERNAME, NULL),
        [EMAIL] = find_by_meaning(columns, keys, COLUMN_EMAIL, NULL),
        [SECTION] = find_by_title(columns, CHOICES("section", "sections", "sectionname")),
    }};
    json_decref(keys);
    return facts;
}

static bool fact_is_id(Fact fact) {
    return fact != NAME && fact != SECTION;
}

// Chooses the columns that say who each student is.
static bool choose_columns(const CourseSystem *system, const Facts *facts, size_t count,
                           StudentColumn *chosen, ValidationError *error) {
    const Facts *unknown = NULL; // a student whom the system could not find
    bool has_full_column = false;
    for (const StudentColumn *column = system->columns; column->title; column++) {
        size_t first_gap = 0;
        while (first_gap < count && facts[first_gap].of[column->fact]) first_gap++;
        if (first_gap == count || system->has_fixed_columns) *chosen++ = *column;
        if (!fact_is_id(column->fact)) continue;
        has_full_column |= first_gap == count;
        if (first_gap < count && (!unknown || &facts[first_gap] > unknown)) unknown = &facts[first_gap];
    }
    // With fixed columns, any one id in each row is enough.
    if (system->has_fixed_columns) {
        unknown = NULL;
        for (size_t i = 0; i < count && !unknown; i++)
            if (!facts[i].of[CANVAS_ID] && !facts[i].of[STUDENT_NUMBER] && !facts[i].of[USERNAME])
                unknown = &facts[i];
    }
    return has_full_column || !unknown ||
           error_set(error,
                     "%s needs %s for every student, and the roster lacks it for %.80s. Export the class's "
                     "grades from %s and upload that file as the roster. Everyone keeps their token.",
                     system->name, system->needs, unknown->of[NAME], system->name);
}

// Writing.

static void write_cell(const char *prefix, const char *text, const char *suffix, Buffer *out) {
    char cell[2 * TITLE_BYTES + ROSTER_NAME_BYTES];
    (void)snprintf(cell, sizeof cell, "%s%s%s", prefix ? prefix : "", text ? text : "", suffix ? suffix : "");
    csv_write_text(cell, out);
    buffer_char(out, ',');
}

static void end_row(const char *last_cell, Buffer *out) {
    if (last_cell) write_cell(NULL, last_cell, NULL, out);
    if (!out->failed) out->length--; // the last comma
    buffer_text(out, "\r\n");
}

// Canvas skips every column with one of these in its title.
static const char *const CANVAS_TOTALS[] = {"Current Score",  "Current Points", "Current Grade",
                                            "Final Score",    "Final Points",   "Final Grade",
                                            "Override Score", "Override Grade"};

// Two columns with one title would go into the same gradebook item, so a repeated title gets a number.
static void write_title(const CourseSystem *system, const char *wanted, json_t *taken, Buffer *out) {
    char base[TITLE_BYTES], title[TITLE_BYTES + 16];
    (void)snprintf(base, sizeof base, "%s", wanted);
    for (char *at = base; *at; at++)
        if ((unsigned char)*at < ' ' ||
            (system->forbidden_in_titles && strchr(system->forbidden_in_titles, *at)))
            *at = ' ';
    for (size_t i = 0; system == &SYSTEMS[SHEET_CANVAS] && i < sizeof CANVAS_TOTALS / sizeof *CANVAS_TOTALS;
         i++)
        for (char *at = strstr(base, CANVAS_TOTALS[i]); at; at = strstr(at, CANVAS_TOTALS[i]))
            at[strcspn(at, " ")] = '-';
    (void)snprintf(title, sizeof title, "%s", base);
    for (int repeat = 2; json_object_get(taken, title); repeat++)
        (void)snprintf(title, sizeof title, "%s %d", base, repeat);
    out->failed |= json_object_set_new(taken, title, json_true()) != 0;
    write_cell(NULL, title, system->title_suffix, out);
}

// A gradebook has an item for an assignment, and none for its problems.
static bool is_item(const json_t *columns, size_t index) {
    return strncmp(row_text(json_array_get(columns, index), "id"), "graded-", strlen("graded-")) != 0;
}

static void write_header(const CourseSystem *system, const StudentColumn *chosen, const json_t *columns,
                         Buffer *out) {
    json_t *taken = json_object();
    for (const StudentColumn *column = chosen; column->title; column++) {
        write_cell(NULL, column->title, NULL, out);
        out->failed |= json_object_set_new(taken, column->title, json_true()) != 0;
    }
    for (size_t i = 0; i < json_array_size(columns); i++)
        if (is_item(columns, i))
            write_title(system, row_text(json_array_get(columns, i), "title"), taken, out);
    json_decref(taken);
    end_row(system->last_title, out);
    if (!system->has_points_row) return;
    for (const StudentColumn *column = chosen; column->title; column++)
        write_cell(NULL, column == chosen ? "Points Possible" : NULL, NULL, out);
    for (size_t i = 0; i < json_array_size(columns); i++)
        if (is_item(columns, i)) write_cell(NULL, "100", NULL, out);
    end_row(NULL, out);
}

static void write_student(const CourseSystem *system, const StudentColumn *chosen, const Facts *facts,
                          const json_t *columns, const json_t *grades, Buffer *out) {
    for (const StudentColumn *column = chosen; column->title; column++)
        write_cell(system->id_prefix, facts->of[column->fact], NULL, out);
    for (size_t i = 0; i < json_array_size(columns); i++) {
        const json_t *grade = json_array_get(grades, i);
        char text[32] = "";
        if (json_is_number(grade)) (void)snprintf(text, sizeof text, "%.2f", json_number_value(grade));
        if (is_item(columns, i)) write_cell(NULL, text, NULL, out);
    }
    end_row(system->last_cell, out);
}

bool course_sheet_write(SheetFormat format, const json_t *sheet, const json_t *students, Buffer *out,
                        ValidationError *error) {
    const CourseSystem *system = &SYSTEMS[format];
    const json_t *columns = json_object_get(sheet, "columns"), *listed = json_object_get(sheet, "students");
    size_t count = json_array_size(listed);
    Facts *facts = calloc(count + 1, sizeof *facts);
    if (!facts) return false;
    for (size_t i = 0; i < count; i++)
        facts[i] = facts_of(json_array_get(listed, i), json_array_get(students, i));
    StudentColumn chosen[MAX_COLUMNS + 1] = {0};
    bool knows_everyone = choose_columns(system, facts, count, chosen, error);
    if (knows_everyone) write_header(system, chosen, columns, out);
    for (size_t i = 0; knows_everyone && i < count; i++)
        write_student(system, chosen, &facts[i], columns,
                      json_object_get(json_array_get(listed, i), "grades"), out);
    free(facts);
    return knows_everyone;
}
