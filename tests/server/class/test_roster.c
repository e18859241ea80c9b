#include "server/class/roster/roster.h"
#include "tests/support/suite.h"

static bool read_text(const char *text, size_t length, Roster *roster, ValidationError *error) {
    RosterCorrections none = {.header_line = NOT_CORRECTED};
    return roster_read((MapFile){"roster.csv", text, length}, &none, test_arena(), roster, error);
}

// Each person as "name=first id;".
static void assert_people(const char *text, size_t length, const char *expected) {
    ValidationError error = {0};
    Roster roster;
    ck_assert_msg(read_text(text, length, &roster, &error), "%s", error.detail);
    char found[256] = "";
    for (const RosterRow *row = roster.rows; row < roster.rows + roster.row_count; row++)
        if (row->action != ROW_LEAVE_OUT)
            (void)snprintf(found + strlen(found), sizeof found - strlen(found), "%s=%s;", row->name,
                           row->identity.id_count > 0 ? row->identity.ids[0].value : "");
    ck_assert_str_eq(found, expected);
}

// Two namesakes, as spreadsheets save them, and then as Canvas, Moodle and Blackboard do.
static const char *const SHAPES[] = {
    "Name,ID\nZoë Müller,007\nZoë Müller,8\n---",
    "\xEF\xBB\xBFNAME;id\r\nZoë Müller;007\r\n;\r\n\r\nZoë Müller;8\r\n",
    "ID\tName\r007\t Zoë  Müller \r8\t\"Zoë Müller\"\r",
    "Students\nRobotics, autumn\n\nName;Student ID\nZoë Müller;007\nZoë Müller;8\n",
    ("Student,ID,SIS User ID,Section,Quiz (1)\n    Points Possible,,,,10\nZoë Müller,007,a,A,9\n"
     "Zoë Müller,8,b,A,\n\"Student, Test\",9,,A,\n"),
    "\"First name\",\"Last name\",\"ID number\",\"Email address\"\nZoë,Müller,007,\nZoë,Müller,8,\n",
    "\"Last Name\",\"First Name\",\"Username\",\"Availability\"\nMüller,Zoë,007,Yes\nMüller,Zoë,8,Yes\n",
};

START_TEST(every_shape_reads_the_same) {
    assert_people(SHAPES[_i], strlen(SHAPES[_i]), "Zoë Müller=7;Zoë Müller=8;");
}

START_TEST(utf16_is_read) {
    static const uint_least16_t text[] = u"\uFEFFName\tID\r\nZoë\t007\r\n";
    assert_people((const char *)text, sizeof text - sizeof *text, "Zoë=7;");
}

START_TEST(a_role_is_not_taken_for_the_header) {
    static const char text[] = "Name,Kind\nAda,Student\nBen,Student\n";
    assert_people(text, strlen(text), "Ada=;Ben=;");
}

START_TEST(an_id_is_the_same_however_it_was_saved) {
    static const char text[] = "Name,ID\nA,#007\nB,'007\nC,7.0\nD,0\nE,0A7\nF,#\nG,N/A\nH,1.23457E+11\n";
    assert_people(text, strlen(text), "A=7;B=7;C=7;D=0;E=0a7;F=;G=;H=;");
}

START_TEST(a_name_is_the_same_however_it_is_written) {
    static const char *const names[] = {"Zoë O’Neil", "O'NEIL, ZOË", "Zoe\u0308 O-Neil"};
    Identity identity;
    identity_set_name(&identity, names[_i]);
    ck_assert_str_eq(identity.name, "zoe o neil");
}

static const char *const REFUSALS[][2] = {
    {"ID,Role\n7,student\n9,TA\n", "hold the names"},
    {"Ada,1\nBen,2\n", "hold the names"},
    {"\n \n", "empty"},
    {"Name,ID\nZo\xEB,1\n", "UTF-8"},
    {"PK\x03\x04", "workbook"},
    {"Name,ID\n\"Ada,1\nBen,2\n", "a quote"},
    {"Name,ID\nLee, Ada,1\n", "line 2: the row has more cells"},
};

START_TEST(a_refusal_names_its_cause) {
    ValidationError error = {0};
    Roster roster;
    if (read_text(REFUSALS[_i][0], strlen(REFUSALS[_i][0]), &roster, &error)) error = roster.obstacle;
    ck_assert_msg(strstr(error.detail, REFUSALS[_i][1]), "%s", error.detail);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, every_shape_reads_the_same, 0, sizeof SHAPES / sizeof *SHAPES);
    tcase_add_test(tests, utf16_is_read);
    tcase_add_test(tests, a_role_is_not_taken_for_the_header);
    tcase_add_test(tests, an_id_is_the_same_however_it_was_saved);
    tcase_add_loop_test(tests, a_name_is_the_same_however_it_is_written, 0, 3);
    tcase_add_loop_test(tests, a_refusal_names_its_cause, 0, sizeof REFUSALS / sizeof *REFUSALS);
}
