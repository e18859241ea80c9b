#include <jansson.h>
#include <math.h>
#include <stdlib.h>

#include "server/support/buffer.h"
#include "tests/support/suite.h"

static Buffer buffer;

// What has been written since the last call.
static const char *written(void) {
    buffer_char(&buffer, '\0');
    buffer_clear(&buffer);
    return buffer.data;
}

START_TEST(writes_decimals_plainly) {
    static const struct {
        double value;
        int decimals;
        const char *text;
    } CASES[] = {
        {0, 4, "0"},
        {-0.00004, 4, "0"},
        {-0.00006, 4, "-0.0001"},
        {0.05, 4, "0.05"},
        {100, 4, "100"},
        {9.99996, 4, "10"},
        {-12.3456789, 4, "-12.3457"},
        {120.4, 0, "120"},
        {1e-9, 9, "0.000000001"},
        {-3.14159265358979, 12, "-3.14159265359"},
        {1e10 + 0.125, 4, "10000000000.125"},
        {-1e20, 4, "-1e+20"},
        {NAN, 4, "null"},
        {-INFINITY, 4, "null"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        buffer_decimal(&buffer, CASES[i].value, CASES[i].decimals);
        ck_assert_str_eq(written(), CASES[i].text);
    }
}

START_TEST(decimals_read_back_within_half_a_place) {
    srand48(1);
    for (int i = 0; i < 100000; i++) {
        double value = (drand48() - 0.5) * pow(10, (double)(lrand48() % 30 - 10));
        int decimals = i % 13;
        buffer_decimal(&buffer, value, decimals);
        const char *text = written();
        if (fabs(strtod(text, NULL) - value) > 0.5 * pow(10, -decimals) + fabs(value) * 0x1p-51)
            ck_abort_msg("%.17g to %d places gave %s", value, decimals, text);
    }
}

START_TEST(writes_the_extreme_integers) {
    buffer_integer(&buffer, INT64_MIN);
    buffer_char(&buffer, ' ');
    buffer_integer(&buffer, 0);
    buffer_text(&buffer, " ");
    buffer_integer(&buffer, INT64_MAX);
    ck_assert_str_eq(written(), "-9223372036854775808 0 9223372036854775807");
}

// Jansson is the oracle: it must read whatever we write, and find UTF-8 unchanged.
START_TEST(any_bytes_make_a_json_string) {
    static const char BYTES[] = "a\"\\\n\x01\x7f\x80\x8f\x90\x9f\xa0\xbf\xc0\xc2\xe0\xe1\xed\xf0\xf4\xf5";
    srand48(2);
    for (int i = 0; i < 100000; i++) {
        char text[6] = {0};
        for (int j = 0; j < i % 6; j++) text[j] = BYTES[(size_t)lrand48() % (sizeof BYTES - 1)];
        buffer_json_string(&buffer, text);
        json_t *read = json_loads(written(), JSON_DECODE_ANY, NULL), *valid = json_string(text);
        if (!read || (valid && !json_equal(read, valid))) ck_abort_msg("case %d", i);
        json_decref(read);
        json_decref(valid);
    }
}

START_TEST(formats_across_every_growth) {
    for (int width = 1; width < 1100; width++) {
        buffer_free(&buffer);
        buffer_format(&buffer, "%*d", width, 7);
        ck_assert(buffer.length == (size_t)width && buffer.data[width - 1] == '7');
    }
}

START_TEST(a_failure_sticks_until_it_is_cleared) {
    buffer_text(&buffer, "kept");
    buffer_append(&buffer, "", SIZE_MAX / 2);
    buffer_text(&buffer, "dropped");
    ck_assert(buffer.failed && buffer.length == 4);
    buffer_clear(&buffer);
    buffer_text(&buffer, "again");
    ck_assert_str_eq(written(), "again");
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, writes_decimals_plainly);
    tcase_add_test(tests, decimals_read_back_within_half_a_place);
    tcase_add_test(tests, writes_the_extreme_integers);
    tcase_add_test(tests, any_bytes_make_a_json_string);
    tcase_add_test(tests, formats_across_every_growth);
    tcase_add_test(tests, a_failure_sticks_until_it_is_cleared);
}
