// Decodes PNG images of any depth and colour type, with libpng.
#include <png.h>
#include <stdlib.h>
#include <string.h>

#include "server/maps/image.h"

// No row needs this much compressed data. Without a limit, libpng would decompress any amount of extra data
// after the last row.
enum { MAX_BYTES_PER_ROW = 512 << 10, RGBA = 4, IDAT = 'I' << 24 | 'D' << 16 | 'A' << 8 | 'T' };

typedef struct Png {
    Image *image;
    Slice rest;
    size_t bytes_for_row;
    uint8_t *row; // large enough for the widest image that is allowed
} Png;

static void on_error(png_structp decoder, const char *message) {
    const Png *png = png_get_error_ptr(decoder);
    file_error(png->image->file, NO_LINE, "the PNG cannot be read at byte %td: %s",
               png->rest.begin - png->image->file->bytes.begin, message);
    png_longjmp(decoder, 1);
}

static void on_warning(png_structp decoder, const char *message) {
    (void)decoder;
    (void)message;
}

static void supply_bytes(png_structp decoder, png_bytep bytes, size_t count) {
    Png *png = png_get_io_ptr(decoder);
    if (count > slice_length(png->rest)) png_error(decoder, "it is cut short");
    if (png_get_io_chunk_type(decoder) == IDAT && (png->bytes_for_row += count) > MAX_BYTES_PER_ROW)
        png_error(decoder, "it holds more data than its pixels take");
    memcpy(bytes, png->rest.begin, count);
    png->rest.begin += count;
}

// Where the pixels of one pass lie. An interlaced image has seven passes, and any other has one.
typedef struct Pass {
    Cell first, step;
} Pass;

static Pass interlaced_pass(int pass) {
    return (Pass){{PNG_PASS_START_COL(pass), PNG_PASS_START_ROW(pass)},
                  {PNG_PASS_COL_OFFSET(pass), PNG_PASS_ROW_OFFSET(pass)}};
}

static bool decode_pass(png_structp decoder, Png *png, Pass pass) {
    Image *image = png->image;
    int columns = image->world->grid.columns, rows = image->world->grid.rows;
    for (int row = pass.first.row; row < rows && pass.first.column < columns; row += pass.step.row) {
        if (input_file_is_stopped(image->file)) return false;
        png->bytes_for_row = 0;
        png_read_row(decoder, png->row, NULL);
        const uint8_t *pixel = png->row;
        for (int column = pass.first.column; column < columns; column += pass.step.column, pixel += RGBA)
            image_put(image, (Cell){column, row}, luma_of(pixel[0], pixel[1], pixel[2]),
                      pixel[3] == UINT8_MAX);
    }
    return true;
}

// There is no gamma correction, because a map's grey values are data and not brightness.
static void convert_to_rgba(png_structp decoder, png_infop info) {
    png_set_expand(decoder);
    png_set_scale_16(decoder);
    png_set_gray_to_rgb(decoder);
    png_set_add_alpha(decoder, UINT8_MAX, PNG_FILLER_AFTER);
    png_read_update_info(decoder, info);
}

static bool decode(png_structp decoder, png_infop info, Png *png) {
    png_set_read_fn(decoder, png, supply_bytes);
    // Turn off libpng's size limits, because ours give a better message. Skip text and colour profiles.
    png_set_user_limits(decoder, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_keep_unknown_chunks(decoder, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(decoder, info);
    if (!image_start(png->image, NO_LINE, png_get_image_width(decoder, info),
                     png_get_image_height(decoder, info)))
        return false;
    convert_to_rgba(decoder, info);
    bool interlaced = png_get_interlace_type(decoder, info) == PNG_INTERLACE_ADAM7;
    for (int pass = 0; pass < (interlaced ? PNG_INTERLACE_ADAM7_PASSES : 1); pass++) {
        if (!decode_pass(decoder, png, interlaced ? interlaced_pass(pass) : (Pass){.step = {1, 1}}))
            return false;
    }
    png_read_end(decoder, NULL);
    return true;
}

// libpng reports an error by a longjmp to here.
static bool decode_or_fail(png_structp decoder, png_infop info, Png *png) {
    if (setjmp(png_jmpbuf(decoder))) return false;
    return decode(decoder, info, png);
}

bool png_decode(Image *image) {
    Png png = {image, image->file->bytes, .row = malloc((size_t)WORLD_MAX_SIDE * RGBA)};
    png_structp decoder = png_create_read_struct(PNG_LIBPNG_VER_STRING, &png, on_error, on_warning);
    png_infop info = png_create_info_struct(decoder);
    bool decoded = png.row && info && decode_or_fail(decoder, info, &png);
    png_destroy_read_struct(&decoder, &info, NULL);
    free(png.row);
    return decoded;
}
