#include "server/json/fields.h"
#include "server/motion/geometry_json.h"

#include <string.h>

#include "engine/support/random.h"
#include "server/json/writer.h"
#include "tests/support/suite.h"

typedef struct Wheel {
    double radius;
    bool steered;
} Wheel;

typedef struct Cart {
    int colour, seats;
    int64_t serial;
    double speed;
    Wheel wheel;
    Pose pose;
    Cell home;
} Cart;

static const Field wheel_fields[] = {
    {"outer_radius", &field_number, offsetof(Wheel, radius), .min = 0.1, .max = 2, .unit = "metres"},
    {"steered", &field_flag, .offset = offsetof(Wheel, steered)},
    {0},
};

static const char *const colours[] = {"red", "green", "yellow", NULL};

static const Field cart_fields[] = {
    {"colour", &field_choice, offsetof(Cart, colour), .choices = colours, .required = true},
    {"seats", &field_int, offsetof(Cart, seats), .min = 1, .max = 9},
    {"serial", &field_int64, offsetof(Cart, serial), .min = 0, .max = FIELD_MAX_WHOLE},
    {"speed", &field_number_or_max, offsetof(Cart, speed), .min = 0, .max = 30},
    {"wheel", &field_object, offsetof(Cart, wheel), .fields = wheel_fields},
    {"pose", &field_pose, .offset = offsetof(Cart, pose)},
    {"home", &field_cell, .offset = offsetof(Cart, home)},
    {0},
};

static bool read_cart(const char *text, size_t length, Cart *cart, ValidationError *error) {
    *cart = (Cart){.seats = 2, .speed = 5, .wheel.radius = 0.3};
    json_t *document = fields_parse(text, length, error);
    bool accepted = document && fields_read(cart_fields, document, cart, error);
    json_decref(document);
    return accepted;
}

START_TEST(the_echo_has_what_was_given_and_the_defaults) {
    const char *text = "\xEF\xBB\xBF{\"colour\":\"green\",\r\n\"seats\":4.0,\"serial\":9007199254740991,"
                       "\"speed\":\"max\",\"wheel\":{\"steered\":true},\"pose\":[1,2.5],\"home\":null}";
    Cart cart;
    ValidationError error;
    ck_assert(read_cart(text, strlen(text), &cart, &error));
    Buffer echo = {0};
    fields_write(cart_fields, &cart, &echo);
    buffer_char(&echo, '\0');
    ck_assert_str_eq(echo.data,
                     "{\"colour\":\"green\",\"seats\":4,\"serial\":9007199254740991,\"speed\":\"max\","
                     "\"wheel\":{\"outer_radius\":0.3,\"steered\":true},\"pose\":[1,2.5,0],\"home\":[0,0]}");
    buffer_free(&echo);
}
END_TEST

START_TEST(an_echo_reads_back_to_the_last_bit) {
    Random random = random_from_seed(3);
    for (int i = 0; i < 500; i++) {
        Cart cart = {.seats = 1, .speed = random_between(&random, 0, 30), .wheel.radius = 1}, again;
        ValidationError error;
        Buffer echo = {0};
        fields_write(cart_fields, &cart, &echo);
        ck_assert(read_cart(echo.data, echo.length, &again, &error));
        ck_assert(again.speed == cart.speed);
        buffer_free(&echo);
    }
}
END_TEST

#define RED "{\"colour\":\"red\","

static const struct {
    const char *text, *pointer, *detail;
} mistakes[] = {
    {"[]", "", "must be an object"},
    {"{}", "/colour", "is missing. It must be \"red\", \"green\" or \"yellow\"."},
    {"{\"color\":\"red\"}", "/color", "Did you mean \"colour\"?"},
    {"{\"colour\":\"Yelow\"}", "/colour", "Did you mean \"yellow\"?"},
    {RED "\"saets\":1}", "/saets", "Did you mean \"seats\"?"},
    {RED "\"a/b~\":1}", "/a~1b~0", "here. The fields are: colour, seats,"},
    {RED "\"seats\":2.5}", "/seats", "a whole number from 1 to 9, not 2.5."},
    {RED "\"seats\":\"2\"}", "/seats", "not the text \"2\"."},
    {RED "\"serial\":9007199254740992}", "/serial", "to 9007199254740991, not"},
    {RED "\"serial\":123456789012345678901234567890}", "/serial", "a whole number"},
    {RED "\"speed\":\"fast\"}", "/speed", "\"max\" or a number from 0 to 30"},
    {RED "\"wheel\":3}", "/wheel", "must be an object"},
    {RED "\"wheel\":{\"radius\":1}}", "/wheel/radius", "Did you mean \"outer_radius\"?"},
    {RED "\"wheel\":{\"outer_radius\":0}}", "/wheel/outer_radius", "a number of metres from 0.1 to 2"},
    {RED "\"wheel\":{\"steered\":1}}", "/wheel/steered", "true or false, not 1."},
    {RED "\"pose\":[1,2,3,4]}", "/pose", "[x, y, heading]"},
    {RED "\"home\":[1e30,0]}", "/home", "[column, row]"},
    {RED "\n\"seats\":}", "", "line 2, column 9"},
    {RED "\"colour\":\"red\"}", "", "duplicate"},
};

START_TEST(a_mistake_is_named_with_what_would_be_right) {
    Cart cart;
    ValidationError error;
    ck_assert(!read_cart(mistakes[_i].text, strlen(mistakes[_i].text), &cart, &error));
    ck_assert_str_eq(error.pointer, mistakes[_i].pointer);
    ck_assert_msg(strstr(error.detail, mistakes[_i].detail), "%s", error.detail);
}
END_TEST

START_TEST(a_very_long_name_is_cut_short) {
    char text[2000] = RED "\"wheel\":{\"";
    size_t length = strlen(text);
    memset(text + length, '/', 1500);
    memcpy(text + length + 1500, "\":1}}", 6);
    Cart cart;
    ValidationError error;
    ck_assert(!read_cart(text, strlen(text), &cart, &error));
    ck_assert_mem_eq(error.pointer, "/wheel/~1~1", 11);
    ck_assert_ptr_nonnull(strstr(error.detail, "outer_radius, steered."));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_echo_has_what_was_given_and_the_defaults);
    tcase_add_test(tests, an_echo_reads_back_to_the_last_bit);
    tcase_add_loop_test(tests, a_mistake_is_named_with_what_would_be_right, 0,
                        sizeof mistakes / sizeof mistakes[0]);
    tcase_add_test(tests, a_very_long_name_is_cut_short);
}
