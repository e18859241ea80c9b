// Every image among the fuzzers' seeds shows the same picture, each in another encoding.
#include <glob.h>
#include <png.h>

#include "tests/server/maps/uploads.h"

static void for_each_image(void (*check)(MapFile)) {
    glob_t found;
    ck_assert_int_eq(glob(SEEDS "{pgm,png,bmp}/*", GLOB_BRACE, NULL, &found), 0);
    ck_assert_uint_ge(found.gl_pathc, 18);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        MapFile file = map_file_load(found.gl_pathv[i]);
        check(file);
        free((char *)file.data);
    }
    globfree(&found);
}

static void check_picture(MapFile file) {
    check_cells(UPLOAD(file), "#..?./..#.#/?#...");
    check_cells((Files){{file}, {.unknown_is_free = true}}, "#..../..#.#/.#...");
    check_warned((Files){{file}, {.cell_size = 0.25}},
                 "without a YAML file, so it was read with cells of 0.25 m");
}

START_TEST(every_encoding_gives_the_same_cells) {
    for_each_image(check_picture);
}

// A text image that has lost the last digits of its last number is still valid, so that cannot be detected.
static void check_every_truncation(MapFile file) {
    size_t whole = file.length - (strstr(file.name, "text") ? strlen("100\n") : 0);
    for (file.length = 0; file.length < whole; file.length++)
        check_refused(UPLOAD(file), strrchr(file.name, '/') + 1);
}

START_TEST(a_truncated_image_is_refused) {
    for_each_image(check_every_truncation);
}

static void append_bytes(png_structp encoder, png_bytep bytes, size_t count) {
    buffer_append(png_get_io_ptr(encoder), bytes, count);
}

// A header, then compressed blocks that hold nothing.
static void check_png_refused(uint32_t side, int empty_blocks, const char *expected) {
    Buffer file = {0};
    png_structp encoder = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(encoder);
    png_set_write_fn(encoder, &file, append_bytes, NULL);
    png_set_IHDR(encoder, info, side, side, 8, PNG_COLOR_TYPE_GRAY, PNG_INTERLACE_NONE, 0, 0);
    png_write_info(encoder, info);
    png_write_chunk(encoder, (png_const_bytep) "IDAT", (png_const_bytep) "\x78\x01", 2);
    for (int i = 0; i < empty_blocks; i++)
        png_write_chunk(encoder, (png_const_bytep) "IDAT", (png_const_bytep) "\0\0\0\xff\xff", 5);
    png_destroy_write_struct(&encoder, &info);
    check_refused(UPLOAD({"a.png", file.data, file.length}), expected);
    buffer_free(&file);
}

START_TEST(a_claimed_size_is_checked_first) {
    check_png_refused(1000000, 0, "a.png: a map of 1000000 × 1000000 cells is too large");
    check_png_refused(8192, 0, "cut short");
    check_png_refused(1, 110000, "more data than its pixels take");
    check_refused(UPLOAD(FILE_OF("a.pgm", "P5\n16384 16384\n255\n")), "line 2: a map of 16384 × 16384 cells");
    check_refused(UPLOAD(FILE_OF("a.pgm", "P5\n99999999999999999999999 1\n255\n")), "the width must be");
    MapFile bmp = map_file_load(SEEDS "bmp/rgb.bmp");
    ((char *)bmp.data)[25] = (char)0x80;
    check_refused(UPLOAD(bmp), "too large");
    free((char *)bmp.data);
}

START_TEST(an_inconsistent_pgm_is_refused) {
    check_refused(UPLOAD(FILE_OF("a.pgm", "P2\r\n2 1\r\n9\r\n1 10")),
                  "line 4: a pixel must be a whole number from 0 to 9");
    check_refused(UPLOAD(FILE_OF("a.pgm", "P2\n2 1\n9\n1 1\n1")), "line 5: there is more data than 2 × 1");
    check_refused(UPLOAD(FILE_OF("a.pgm", "P5\n2 1\n9\nab")), "greatest value is 9, but a pixel is 97");
    check_refused(UPLOAD(FILE_OF("a.pgm", "P5\n2 1\n0\nab")), "line 3: the greatest value must be");
    check_refused(UPLOAD(FILE_OF("a.pgm", "P5\n2 2\n255\nab")), "take 4 bytes, and 2 follow");
}

enum { PIXELS = 4, RGBA_BYTES = 4 * PIXELS };

static void append_png(Buffer *file, const char *rgba) {
    char bytes[256];
    size_t length = sizeof bytes;
    png_image image = {.version = PNG_IMAGE_VERSION, .width = PIXELS, .height = 1, .format = PNG_FORMAT_RGBA};
    ck_assert(png_image_write_to_memory(&image, bytes, &length, false, rgba, 0, NULL));
    buffer_append(file, bytes, length);
}

// With masks that put red first, where most files have blue.
static void append_bmp(Buffer *file, const char *rgba) {
    const uint32_t header[] = {0, 0, 70, 56, PIXELS, 1,      32 << 16 | 1, 3,         0,
                               0, 0, 0,  0,  0xff,   0xff00, 0xff0000,     0xff000000};
    buffer_text(file, "BM");
    buffer_append(file, header, sizeof header);
    buffer_append(file, rgba, RGBA_BYTES);
}

static void append_ppm(Buffer *file, const char *rgba) {
    buffer_format(file, "P6 %d 1 255\n", PIXELS);
    for (int i = 0; i < RGBA_BYTES; i += 4) buffer_append(file, rgba + i, 3);
}

static void (*const encoders[])(Buffer *file, const char *rgba) = {append_png, append_bmp, append_ppm};

static void check_pixels(int encoder, const char *rgba, const char *settings, const char *cells) {
    Buffer image = {0}, yaml = {0};
    encoders[encoder](&image, rgba);
    buffer_format(&yaml, "image: a\nresolution: 1\norigin: [0, 0, 0]\nnegate: 0\n%s", settings);
    check_cells(UPLOAD({"a.yaml", yaml.data, yaml.length}, {"a", image.data, image.length}), cells);
    buffer_free(&image);
    buffer_free(&yaml);
}

// GraphicsMagick, which reads Nav2's images, turns red, green, blue and yellow into 76, 149, 29 and 225.
START_TEST(colours_become_grey_by_luma) {
    const char *colours = "\xff\0\0\xff\0\xff\0\xff\0\0\xff\xff\xff\xff\0\xff";
    check_pixels(_i, colours, "free_thresh: 0.196\noccupied_thresh: 0.65", "#?#.");
    check_pixels(_i, colours, "mode: raw\nfree_thresh: 0.29\noccupied_thresh: 0.76", "#?.?");
}

START_TEST(raw_mode_ignores_alpha) {
    const char *greys = "\0\0\0\0\x64\x64\x64\x80\xff\xff\xff\0\0\0\0\xff";
    check_pixels(_i, greys, "mode: raw\nfree_thresh: 0.196\noccupied_thresh: 0.65", ".#?.");
    check_pixels(_i, greys, "free_thresh: 0.196\noccupied_thresh: 0.65", "???#");
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, colours_become_grey_by_luma, 0, 3);
    tcase_add_loop_test(tests, raw_mode_ignores_alpha, 0, 2);
    tcase_add_test(tests, every_encoding_gives_the_same_cells);
    tcase_add_test(tests, a_truncated_image_is_refused);
    tcase_add_test(tests, a_claimed_size_is_checked_first);
    tcase_add_test(tests, an_inconsistent_pgm_is_refused);
}
