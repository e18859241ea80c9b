// Decodes Windows bitmaps: with a palette (1, 4 or 8 bits, or 8 bits run-length encoded), or in colour (24 or
// 32 bits).
#include "server/maps/image.h"

// The byte offsets of the headers' fields.
enum {
    PIXELS_AT = 10,
    INFO_AT = 14,
    WIDTH_AT = 18,
    HEIGHT_AT = 22,
    BITS_AT = 28,
    COMPRESSION_AT = 30,
    COLOURS_AT = 46,
    MASKS_AT = 54,
    ALPHA_MASK_AT = 66,
};
// The kinds of compression, by Microsoft's names.
enum { BI_RGB = 0, BI_RLE8 = 1, BI_BITFIELDS = 3 };
enum { MIN_INFO_BYTES = 40, PALETTE_ENTRY_BYTES = 4 };

typedef struct Bmp {
    Image *image;
    const uint8_t *bytes;
    size_t length, pixels_at;
    uint32_t bits, compression, alpha_mask;
    int red_shift, green_shift, blue_shift; // the bit position of each channel in a pixel
    bool top_down;
    uint8_t palette[256]; // as grey values
    uint32_t colours;
} Bmp;

// Reads a little-endian integer of `size` bytes. Gives 0 beyond the end of the file.
static uint32_t read_integer(const Bmp *bmp, size_t at, size_t size) {
    uint32_t value = 0;
    for (size_t i = 0; at + size <= bmp->length && i < size; i++)
        value |= (uint32_t)bmp->bytes[at + i] << 8 * i;
    return value;
}

static bool truncated_error(const Bmp *bmp, const char *part) {
    return file_error(bmp->image->file, NO_LINE, "the BMP is cut short: it ends at byte %zu, in its %s",
                      bmp->length, part);
}

static uint8_t grey_of_colour(const Bmp *bmp, uint32_t colour) {
    return luma_of((uint8_t)(colour >> bmp->red_shift), (uint8_t)(colour >> bmp->green_shift),
                   (uint8_t)(colour >> bmp->blue_shift));
}

// The header's masks are for red, green and blue, in that order.
static int shift_of_channel(const Bmp *bmp, size_t channel, int default_shift) {
    uint32_t mask = bmp->compression == BI_BITFIELDS ? read_integer(bmp, MASKS_AT + 4 * channel, 4) : 0;
    return mask ? __builtin_ctz(mask) : default_shift;
}

static bool is_supported(const Bmp *bmp) {
    uint32_t bits = bmp->bits;
    if (read_integer(bmp, INFO_AT, 4) < MIN_INFO_BYTES) return false;
    if (bmp->compression == BI_RLE8) return bits == 8;
    if (bmp->compression == BI_RGB) return bits == 1 || bits == 4 || bits == 8 || bits == 24 || bits == 32;
    uint32_t colour_mask = read_integer(bmp, MASKS_AT, 4) | read_integer(bmp, MASKS_AT + 4, 4) |
                           read_integer(bmp, MASKS_AT + 8, 4);
    return bmp->compression == BI_BITFIELDS && bits == 32 &&
           (colour_mask == 0xffffffU || colour_mask == 0xffffff00U);
}

static bool read_palette(Bmp *bmp) {
    uint32_t stated = read_integer(bmp, COLOURS_AT, 4), max = 1U << bmp->bits;
    bmp->colours = stated && stated < max ? stated : max;
    size_t at = (size_t)INFO_AT + read_integer(bmp, INFO_AT, 4);
    if (at + (size_t)bmp->colours * PALETTE_ENTRY_BYTES > bmp->length) return truncated_error(bmp, "palette");
    for (size_t i = 0; i < bmp->colours; i++)
        bmp->palette[i] = grey_of_colour(bmp, read_integer(bmp, at + i * PALETTE_ENTRY_BYTES, 3));
    return true;
}

static bool read_header(Bmp *bmp) {
    if (bmp->length < INFO_AT + MIN_INFO_BYTES) return truncated_error(bmp, "header");
    bmp->pixels_at = read_integer(bmp, PIXELS_AT, 4);
    bmp->bits = read_integer(bmp, BITS_AT, 2);
    bmp->compression = read_integer(bmp, COMPRESSION_AT, 4);
    if (!is_supported(bmp))
        return file_error(bmp->image->file, NO_LINE,
                          "this kind of BMP (%u bits, compression %u) is not read; save it as PNG", bmp->bits,
                          bmp->compression);
    if (bmp->compression == BI_BITFIELDS && (size_t)INFO_AT + read_integer(bmp, INFO_AT, 4) > ALPHA_MASK_AT)
        bmp->alpha_mask = read_integer(bmp, ALPHA_MASK_AT, 4);
    bmp->red_shift = shift_of_channel(bmp, 0, 16);
    bmp->green_shift = shift_of_channel(bmp, 1, 8);
    bmp->blue_shift = shift_of_channel(bmp, 2, 0);
    double width = (int32_t)read_integer(bmp, WIDTH_AT, 4), height = (int32_t)read_integer(bmp, HEIGHT_AT, 4);
    bmp->top_down = height < 0;
    return (bmp->bits > 8 || read_palette(bmp)) && image_start(bmp->image, NO_LINE, width, fabs(height));
}

// `pixel.row` counts rows in the order of the file, which is usually from the bottom up.
static void put_grey(Bmp *bmp, Cell pixel, uint8_t grey, bool opaque) {
    if (!bmp->top_down) pixel.row = bmp->image->world->grid.rows - 1 - pixel.row;
    image_put(bmp->image, pixel, grey, opaque);
}

static bool put_index(Bmp *bmp, Cell pixel, uint32_t index) {
    if (index >= bmp->colours)
        return file_error(bmp->image->file, NO_LINE, "a pixel has colour %u, but the palette holds %u", index,
                          bmp->colours);
    put_grey(bmp, pixel, bmp->palette[index], true);
    return true;
}

static bool decode_row(Bmp *bmp, size_t at, int row) {
    uint32_t bits = bmp->bits;
    for (Cell pixel = {0, row}; pixel.column < bmp->image->world->grid.columns; pixel.column++) {
        size_t bit = (size_t)pixel.column * bits;
        uint32_t value = read_integer(bmp, at + bit / 8, (bits + 7) / 8);
        if (bits > 8) {
            put_grey(bmp, pixel, grey_of_colour(bmp, value), (value & bmp->alpha_mask) == bmp->alpha_mask);
        } else if (!put_index(bmp, pixel, value >> (8 - bits - bit % 8) & ((1U << bits) - 1))) {
            return false;
        }
    }
    return true;
}

static bool decode_rows(Bmp *bmp) {
    const Grid *grid = &bmp->image->world->grid;
    size_t stride = ((size_t)grid->columns * bmp->bits + 31) / 32 * 4;
    if (bmp->pixels_at + stride * (size_t)grid->rows > bmp->length) return truncated_error(bmp, "pixels");
    for (int row = 0; row < grid->rows; row++) {
        if (input_file_is_stopped(bmp->image->file) ||
            !decode_row(bmp, bmp->pixels_at + stride * (size_t)row, row))
            return false;
    }
    return true;
}

// Run-length encoding: the data is pairs of a count and a colour. If the count is 0, the second byte instead
// means the end of the row, the end of the image, a jump (DELTA), or how many single pixels follow. Some
// programs let a run continue into the row's padding, so pixels past the width are ignored.
static bool decode_runs(Bmp *bmp) {
    enum { END_OF_ROW, END_OF_IMAGE, DELTA };
    const Grid *grid = &bmp->image->world->grid;
    Cell pixel = {0, 0};
    for (size_t at = bmp->pixels_at; pixel.row < grid->rows;) {
        if (at + 2 > bmp->length) return truncated_error(bmp, "pixels");
        uint32_t count = bmp->bytes[at++], code = bmp->bytes[at++];
        if (count == 0 && code <= DELTA) {
            if (code == DELTA || pixel.column < grid->columns ||
                (code == END_OF_IMAGE && pixel.row < grid->rows - 1))
                return file_error(bmp->image->file, NO_LINE,
                                  "the BMP leaves out pixels at byte %zu; save it as PNG", at);
            if (input_file_is_stopped(bmp->image->file)) return false;
            pixel = (Cell){0, pixel.row + 1};
            continue;
        }
        for (uint32_t i = 0; i < (count ? count : code) && pixel.column < grid->columns;
             i++, pixel.column++) {
            if (!put_index(bmp, pixel, count ? code : read_integer(bmp, at + i, 1))) return false;
        }
        if (count == 0) at += code + code % 2;
    }
    return true;
}

bool bmp_decode(Image *image) {
    Bmp bmp = {image, (const uint8_t *)image->file->bytes.begin, .length = slice_length(image->file->bytes)};
    return read_header(&bmp) && (bmp.compression == BI_RLE8 ? decode_runs(&bmp) : decode_rows(&bmp));
}
