#include "server/http/multipart.h"

#include <stdlib.h>
#include <string.h>

#include "server/support/buffer.h"
#include "tests/support/suite.h"

#define TYPE "multipart/form-data; boundary=XyZ"
#define FIELD "--XyZ\r\nContent-Disposition: form-data; name=\"a\"\r\n"

static const char body[] =
    "a preamble\r\n--XyZ\r\nContent-Type: image/png\r\n"
    "content-disposition: form-data; filename=\"C:\\a; name=\\\"b\\\".png\"; NAME=file\r\n\r\n"
    "\0--XyZ\r\n\r\n--Xy\r\n"
    "\r\n" FIELD "\r\n0.5\r\n" FIELD "\r\n\r\n" FIELD "\r\n--XyZ--";

START_TEST(gives_each_part_its_names_and_exact_bytes) {
    Form form;
    ValidationError error;
    ck_assert(multipart_split("Multipart/Form-Data;charset=utf-8; Boundary=\"XyZ\"", body, sizeof body - 1,
                              &form, &error));
    ck_assert_int_eq(form.count, 4);
    ck_assert_str_eq(form.parts[0].field, "file");
    ck_assert_str_eq(form.parts[0].file_name, "C:\\a; name=\"b\".png");
    ck_assert_uint_eq(form.parts[0].length, 16);
    ck_assert_mem_eq(form.parts[0].data, "\0--XyZ\r\n\r\n--Xy\r\n", 16);
    ck_assert(strcmp(form.parts[1].field, "a") == 0 && !*form.parts[1].file_name);
    ck_assert(form.parts[1].length == 3 && memcmp(form.parts[1].data, "0.5", 3) == 0);
    ck_assert(form.parts[2].length == 0 && form.parts[3].length == 0);
}

START_TEST(a_body_that_is_cut_short_is_refused) {
    for (size_t length = 1; length < sizeof body - 1; length++) {
        char *cut = memcpy(malloc(length), body, length);
        Form form;
        ValidationError error = {0};
        ck_assert(!multipart_split(TYPE, cut, length, &form, &error) && *error.detail);
        free(cut);
    }
}

static void check_refused(const char *type, const char *start, const char *piece, int times,
                          const char *expected) {
    Buffer text = {0};
    buffer_text(&text, start);
    for (int i = 0; i < times; i++) buffer_text(&text, piece);
    buffer_text(&text, "\r\n\r\n\r\n--XyZ--");
    Form form;
    ValidationError error;
    ck_assert(!multipart_split(type, text.data, text.length, &form, &error));
    ck_assert_msg(strstr(error.detail, expected), "%s", error.detail);
    buffer_free(&text);
}

START_TEST(a_fault_is_named) {
    check_refused(NULL, FIELD, "", 0, "must be multipart/form-data");
    check_refused("multipart/form-data", FIELD, "", 0, "with a boundary");
    check_refused(TYPE "2", FIELD, "", 0, "does not hold the boundary");
    check_refused(TYPE, "--XyZ\r\nContent-Type: text/plain; name=a", "", 0, "no Content-Disposition");
    check_refused(TYPE, "", FIELD "\r\n\r\n", FORM_MAX_PARTS + 1, "more parts");
    check_refused(TYPE, FIELD, "x", 3000, "headers of part 1");
    check_refused(TYPE, "--XyZ\r\nContent-Disposition: form-data; name=", "x", 256, "exceeds 255 bytes");
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, gives_each_part_its_names_and_exact_bytes);
    tcase_add_test(tests, a_body_that_is_cut_short_is_refused);
    tcase_add_test(tests, a_fault_is_named);
}
