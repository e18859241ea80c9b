// JPEG maps, written here with libjpeg's encoder.
#include <stdio.h>

#include <jpeglib.h>

#include "tests/server/maps/uploads.h"

enum { COLUMNS = 37, ROWS = 21, BLOCK = 8 };

typedef struct Encoding {
    J_COLOR_SPACE given, stored;
    int channels;
    bool progressive, arithmetic;
    int scans; // if not 0, a grey image has exactly this many
} Encoding;

static const Encoding encodings[] = {
    {JCS_GRAYSCALE, JCS_GRAYSCALE, .channels = 1},
    {JCS_GRAYSCALE, JCS_GRAYSCALE, 1, .progressive = true},
    {JCS_GRAYSCALE, JCS_GRAYSCALE, 1, .scans = 64},
    {JCS_RGB, JCS_YCbCr, .channels = 3},
    {JCS_RGB, JCS_YCbCr, 3, .progressive = true},
    {JCS_RGB, JCS_YCbCr, 3, .arithmetic = true},
    {JCS_RGB, JCS_RGB, .channels = 3},
};

static Occupancy occupancy_at(int column, int row) {
    return (Occupancy)((column / BLOCK + 2 * (row / BLOCK)) % 3);
}

// Yellow is free only by its luma, 226: the mean of its channels is 170.
static uint8_t sample_of(Occupancy occupancy, int channel, int channels) {
    static const uint8_t greys[] = {254, 0, 150}, colours[][4] = {{255, 255, 0}, {255, 0, 0}, {0, 255, 0}};
    return channels == 1 ? greys[occupancy] : colours[occupancy][channel];
}

// One scan for each of the 64 coefficients. The 65th adds the last bit of the first coefficient.
static void write_script(jpeg_scan_info *script, int count) {
    for (int i = 0; i < 64; i++)
        script[i] = (jpeg_scan_info){1, .Ss = i, .Se = i, .Al = i == 0 && count > 64};
    script[64] = (jpeg_scan_info){1, .Ah = 1};
}

static MapFile encode(Encoding encoding) {
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct encoder = {.err = jpeg_std_error(&errors)};
    unsigned char *bytes = NULL, samples[4 * COLUMNS];
    unsigned long length = 0;
    jpeg_scan_info script[65];
    jpeg_create_compress(&encoder);
    jpeg_mem_dest(&encoder, &bytes, &length);
    encoder.image_width = COLUMNS;
    encoder.image_height = ROWS;
    encoder.in_color_space = encoding.given;
    encoder.input_components = encoding.channels;
    jpeg_set_defaults(&encoder);
    jpeg_set_colorspace(&encoder, encoding.stored);
    encoder.arith_code = encoding.arithmetic;
    if (encoding.progressive) jpeg_simple_progression(&encoder);
    if (encoding.scans) {
        write_script(script, encoding.scans);
        encoder.scan_info = script;
        encoder.num_scans = encoding.scans;
    }
    jpeg_start_compress(&encoder, TRUE);
    for (int row = 0; row < ROWS; row++) {
        for (int i = 0, n = encoding.channels; i < COLUMNS * n; i++)
            samples[i] = sample_of(occupancy_at(i / n, row), i % n, n);
        jpeg_write_scanlines(&encoder, &(JSAMPROW){samples}, 1);
    }
    jpeg_finish_compress(&encoder);
    jpeg_destroy_compress(&encoder);
    return (MapFile){"a.jpg", (char *)bytes, length};
}

static char *find_marker(MapFile file, const char *marker) {
    char *found = memmem(file.data, file.length, marker, 2);
    ck_assert(found);
    return found;
}

START_TEST(every_encoding_gives_the_same_cells) {
    MapFile file = encode(encodings[_i]);
    Scene scene = accepted(UPLOAD(file));
    const Grid *grid = &scene.world->grid;
    ck_assert(grid->columns == COLUMNS && grid->rows == ROWS);
    for (int i = 0; i < COLUMNS * ROWS; i++)
        ck_assert_int_eq(grid->cells[i], occupancy_at(i % COLUMNS, i / COLUMNS));
    scene_free(&scene);
    check_warned(UPLOAD(file), "a.jpg is a JPEG, whose compression changes greys");
    ck_assert(map_file_is_surely_map(file));
    free((char *)file.data);
}

START_TEST(a_truncated_jpeg_is_refused) {
    MapFile file = encode(encodings[_i]);
    while (--file.length >= 3) check_refused(UPLOAD(file), "a.jpg: the JPEG is cut short");
    free((char *)file.data);
}

START_TEST(damaged_pixels_are_refused) {
    MapFile file = encode(encodings[0]);
    memcpy(find_marker(file, "\xff\xda") + 16, "\xff\xd9", 2);
    check_refused(UPLOAD(file), "a.jpg: the JPEG cannot be read: Corrupt JPEG data");
    free((char *)file.data);
}

// `size` is the height and the width, of two bytes each, or NULL to leave them.
static void check_encoding_refused(Encoding encoding, const char *size, const char *expected) {
    MapFile file = encode(encoding);
    if (size) memcpy(find_marker(file, "\xff\xc2") + 5, size, 4);
    check_refused(UPLOAD(file), expected);
    free((char *)file.data);
}

START_TEST(the_limits_hold) {
    Encoding colour = {JCS_RGB, JCS_RGB, 3, .progressive = true};
    check_encoding_refused(colour, "\x40\0\x40\0", "16384 × 16384 cells is too large");
    check_encoding_refused(colour, "\x20\0\x40\0", "needs more than the limit of 512 MB");
    check_encoding_refused((Encoding){JCS_GRAYSCALE, JCS_GRAYSCALE, 1, .scans = 65}, NULL,
                           "more scans than the limit of 64");
    check_encoding_refused((Encoding){JCS_CMYK, JCS_CMYK, .channels = 4}, NULL, "CMYK");
}

void add_tests(TCase *tests) {
    int count = sizeof encodings / sizeof *encodings;
    tcase_add_loop_test(tests, every_encoding_gives_the_same_cells, 0, count);
    tcase_add_loop_test(tests, a_truncated_jpeg_is_refused, 0, count);
    tcase_add_test(tests, damaged_pixels_are_refused);
    tcase_add_test(tests, the_limits_hold);
}
