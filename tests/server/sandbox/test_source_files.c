// Archives are made by Python's own modules, so no code of ours or of libarchive's writes what is read here.
#include "tests/support/suite.h"

#include <string.h>

#include "server/sandbox/build.h"

static Buffer python_prints(const char *text, const Buffer *input) {
    const char *command[] = {"/usr/bin/python3", "-c", text, NULL};
    Process *process = process_start(&(Program){.command = command}, limits_for(30, 1024), (Stop){0});
    if (input) process_send(process, input->data, input->length);
    process_end_input(process);
    Slice printed = process_read_all(process);
    Buffer out = {0};
    buffer_append(&out, printed.begin, slice_length(printed));
    ProcessResult result = process_finish(process);
    ck_assert_msg(result.end == PROCESS_SUCCEEDED, "%.*s", (int)result.log.length, result.log.data);
    buffer_free(&result.log);
    return out;
}

#define ZIP(steps)                                                                                           \
    "import io, sys, zipfile\nb = io.BytesIO()\nz = zipfile.ZipFile(b, 'w', zipfile.ZIP_DEFLATED)\n"         \
    "w = z.writestr\n" steps "\nz.close()\nsys.stdout.buffer.write(b.getvalue())"

static bool read_archive(const char *maker, size_t bytes_lost, SourceFiles *sources, ValidationError *error) {
    Buffer archive = python_prints(maker, NULL);
    Slice bytes = {archive.data, archive.data + archive.length - bytes_lost};
    ck_assert(source_is_archive(bytes));
    bool is_read = source_files_add_archive(sources, bytes, error);
    buffer_free(&archive);
    return is_read;
}

START_TEST(a_zipped_folder_is_read_as_its_files_and_written_again) {
    static const char *const makers[] = {
        ZIP("w('hw 1/', ''); w('hw 1/planner.py', 'a'); w('hw 1/lib/zoë.py', 'bc'); w('__MACOSX/hw 1/._x', "
            "'x')"),
        ZIP("w('hw\\\\planner.py', 'a'); w('hw\\\\lib\\\\zoë.py', 'bc'); w('hw\\\\__pycache__\\\\a.pyc', "
            "'x')"),
        "import io, sys, tarfile\nt = tarfile.open(fileobj=sys.stdout.buffer, mode='w|gz')\n"
        "for name, text in ('./planner.py', b'a'), ('./lib/zoë.py', b'bc'):\n"
        "  i = tarfile.TarInfo(name); i.size = len(text); t.addfile(i, io.BytesIO(text))\nt.close()"};
    SourceFiles sources = {0};
    ValidationError error = {0};
    ck_assert_msg(read_archive(makers[_i], 0, &sources, &error), "%s", error.detail);
    source_files_remove_common_folder(&sources);
    Buffer zip = {0};
    source_files_write(&sources, FORMAT_ZIP, &zip);
    Buffer listing =
        python_prints("import io, sys, zipfile\nz = zipfile.ZipFile(io.BytesIO(sys.stdin.buffer.read()))\n"
                      "print(ascii({name: z.read(name) for name in z.namelist()}), end='\\0')",
                      &zip);
    ck_assert_str_eq(listing.data, "{'planner.py': b'a', 'lib/zo\\xeb.py': b'bc'}");
    buffer_free(&listing);
    buffer_free(&zip);
    source_files_free(&sources);
}

static const struct {
    const char *maker, *words;
    size_t bytes_lost;
} REFUSED[] = {
    {ZIP("w('a/../../b.py', '')"), .words = "leads out"},
    {ZIP("w('/tmp/b.py', '')"), .words = "leads out"},
    {ZIP("i = zipfile.ZipInfo('link'); i.external_attr = 0o120777 << 16; w(i, '/etc')"),
     .words = "is a link"},
    {ZIP("w('a', ''); w('a/b', '')"), .words = "\"a\" is used twice"},
    {ZIP("w('a\\nb', '')"), .words = "not printable"},
    {ZIP("w('a' * 241, '')"), .words = "longer than 240"},
    {ZIP("for i in range(1001): w(str(i), '')"), .words = "at most 1000 files"},
    {ZIP("w('big', bytes(33 << 20))"), .words = "at most 32 MB"},
    {ZIP("w('planner.py', 'print(1)')"), "cannot be read", 30},
};

START_TEST(a_bad_archive_is_refused_with_its_cause) {
    SourceFiles sources = {0};
    ValidationError error = {0};
    ck_assert(!read_archive(REFUSED[_i].maker, REFUSED[_i].bytes_lost, &sources, &error));
    ck_assert_msg(strstr(error.detail, REFUSED[_i].words), "%s", error.detail);
    source_files_free(&sources);
}

// The files' names, and then the main file or words of the error.
static const char *const CHOICES[][4] = {
    {"My Planner.PY", "notes.txt", "paddock.py", "My Planner.PY"},
    {"util.py", "Planner.py", "main.py", "Planner.py"},
    {"util.py", "main.py", "README", "main.py"},
    {"a.py", "b.py", "README", "Name the one"},
    {"hw.ipynb", "report.pdf", "README", "is a notebook"},
    {"Main.java", "report.pdf", "README", "script named run"},
};

START_TEST(the_main_file_is_found_or_the_error_says_what_to_send) {
    SourceFiles sources = {0};
    ValidationError error = {0};
    Recipe recipe;
    for (int i = 0; i < 3; i++) ck_assert(source_files_add(&sources, CHOICES[_i][i], slice_of("x"), &error));
    ck_assert_ptr_nonnull(
        strstr(recipe_choose(&sources, &recipe, &error) ? recipe.main_file : error.detail, CHOICES[_i][3]));
    source_files_free(&sources);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_zipped_folder_is_read_as_its_files_and_written_again, 0, 3);
    tcase_add_loop_test(tests, a_bad_archive_is_refused_with_its_cause, 0, sizeof REFUSED / sizeof *REFUSED);
    tcase_add_loop_test(tests, the_main_file_is_found_or_the_error_says_what_to_send, 0,
                        sizeof CHOICES / sizeof *CHOICES);
}
