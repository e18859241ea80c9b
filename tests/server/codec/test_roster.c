#include "server/codec/roster.h"
#include "tests/support/suite.h"

// Each person as "name=first kept column;".
static void assert_people(const char *text, size_t length, const char *expected) {
    Complaint complaint = {0};
    json_t *roster = roster_read((MapFile){"roster.csv", text, length}, &complaint), *person = NULL;
    ck_assert_msg(roster, "%s", complaint.detail);
    char found[256] = "";
    for (size_t i = 0; (person = json_array_get(json_object_get(roster, "people"), i)); i++)
        (void)snprintf(
            found + strlen(found), sizeof found - strlen(found), "%s=%s;",
            json_string_value(json_object_get(person, "name")),
            json_string_value(json_object_iter_value(json_object_iter(json_object_get(person, "columns")))));
    ck_assert_str_eq(found, expected);
    json_decref(roster);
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
    assert_people(SHAPES[_i], strlen(SHAPES[_i]), "Zoë Müller=007;Zoë Müller=8;");
}

START_TEST(utf16_is_read) {
    static const uint_least16_t text[] = u"\uFEFFName\tID\r\nZoë\t007\r\n";
    assert_people((const char *)text, sizeof text - sizeof *text, "Zoë=007;");
}

static const char *const REFUSALS[][2] = {
    {"ID,Role\n7,student\n9,TA\n", "no header"},
    {"Ada,1\nBen,2\n", "no header"},
    {"Name,ID\n\n", "nobody"},
    {"Name,ID\nZo\xEB,1\n", "UTF-8"},
    {"PK\x03\x04", "workbook"},
    {"Name,ID\n\"Ada,1\nBen,2\n", "a quote"},
    {"Name,ID\nLee, Ada,1\n", "line 2: the row has more cells"},
};

START_TEST(a_refusal_names_its_cause) {
    Complaint complaint = {0};
    ck_assert_ptr_null(
        roster_read((MapFile){"roster.csv", REFUSALS[_i][0], strlen(REFUSALS[_i][0])}, &complaint));
    ck_assert_msg(strstr(complaint.detail, REFUSALS[_i][1]), "%s", complaint.detail);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, every_shape_reads_the_same, 0, sizeof SHAPES / sizeof *SHAPES);
    tcase_add_test(tests, utf16_is_read);
    tcase_add_loop_test(tests, a_refusal_names_its_cause, 0, sizeof REFUSALS / sizeof *REFUSALS);
}
