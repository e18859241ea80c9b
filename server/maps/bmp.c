// Windows bitmaps: with a palette (1, 4 or 8 bits, or 8 in runs), or in colour (24 or 32 bits).
#include "server/maps/image.h"

// Where the headers keep their fields.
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
enum { PLAIN = 0, RUNS_OF_8 = 1, MASKED = 3 };
enum { LEAST_INFO_BYTES = 40, PALETTE_ENTRY_BYTES = 4 };

typedef struct Bmp {
    Image *image;
    const uint8_t *bytes;
    size_t length, pixels_at;
    uint32_t bits, compression, alpha_mask;
    int red_shift, green_shift, blue_shift; // where each byte lies in a colour
    bool top_down;
    uint8_t palette[256]; // greys
    uint32_t colours;
} Bmp;

// Little-endian, and 0 beyond the end of the file.
static uint32_t field(const Bmp *bmp, size_t at, size_t size) {
    uint32_t value = 0;
    for (size_t i = 0; at + size <= bmp->length && i < size; i++)
        value |= (uint32_t)bmp->bytes[at + i] << 8 * i;
    return value;
}

static bool refuse_cut_short(const Bmp *bmp, const char *part) {
    return file_error(bmp->image->source, NO_LINE, "the BMP is cut short: it ends at byte %zu, in its %s",
                      bmp->length, part);
}

static uint8_t grey_of_colour(const Bmp *bmp, uint32_t colour) {
    return luma_of((uint8_t)(colour >> bmp->red_shift), (uint8_t)(colour >> bmp->green_shift),
                   (uint8_t)(colour >> bmp->blue_shift));
}

// The header's masks are for red, green and blue, in that order.
static int shift_of_channel(const Bmp *bmp, size_t channel, int usual) {
    uint32_t mask = bmp->compression == MASKED ? field(bmp, MASKS_AT + 4 * channel, 4) : 0;
    return mask ? __builtin_ctz(mask) : usual;
}

static bool is_supported(const Bmp *bmp) {
    uint32_t bits = bmp->bits;
    if (field(bmp, INFO_AT, 4) < LEAST_INFO_BYTES) return false;
    if (bmp->compression == RUNS_OF_8) return bits == 8;
    if (bmp->compression == PLAIN) return bits == 1 || bits == 4 || bits == 8 || bits == 24 || bits == 32;
    uint32_t colour_mask =
        field(bmp, MASKS_AT, 4) | field(bmp, MASKS_AT + 4, 4) | field(bmp, MASKS_AT + 8, 4);
    return bmp->compression == MASKED && bits == 32 &&
           (colour_mask == 0xffffffU || colour_mask == 0xffffff00U);
}

static bool read_palette(Bmp *bmp) {
    uint32_t stated = field(bmp, COLOURS_AT, 4), most = 1U << bmp->bits;
    bmp->colours = stated && stated < most ? stated : most;
    size_t at = (size_t)INFO_AT + field(bmp, INFO_AT, 4);
    if (at + (size_t)bmp->colours * PALETTE_ENTRY_BYTES > bmp->length)
        return refuse_cut_short(bmp, "palette");
    for (size_t i = 0; i < bmp->colours; i++)
        bmp->palette[i] = grey_of_colour(bmp, field(bmp, at + i * PALETTE_ENTRY_BYTES, 3));
    return true;
}

static bool read_header(Bmp *bmp) {
    if (bmp->length < INFO_AT + LEAST_INFO_BYTES) return refuse_cut_short(bmp, "header");
    bmp->pixels_at = field(bmp, PIXELS_AT, 4);
    bmp->bits = field(bmp, BITS_AT, 2);
    bmp->compression = field(bmp, COMPRESSION_AT, 4);
    if (!is_supported(bmp))
        return file_error(bmp->image->source, NO_LINE,
                          "this kind of BMP (%u bits, compression %u) is not read; save it as PNG", bmp->bits,
                          bmp->compression);
    if (bmp->compression == MASKED && (size_t)INFO_AT + field(bmp, INFO_AT, 4) > ALPHA_MASK_AT)
        bmp->alpha_mask = field(bmp, ALPHA_MASK_AT, 4);
    bmp->red_shift = shift_of_channel(bmp, 0, 16);
    bmp->green_shift = shift_of_channel(bmp, 1, 8);
    bmp->blue_shift = shift_of_channel(bmp, 2, 0);
    double width = (int32_t)field(bmp, WIDTH_AT, 4), height = (int32_t)field(bmp, HEIGHT_AT, 4);
    bmp->top_down = height < 0;
    return (bmp->bits > 8 || read_palette(bmp)) && image_start(bmp->image, NO_LINE, width, fabs(height));
}

// `place` counts rows in the order of the file.
static void put_grey(Bmp *bmp, Cell place, uint8_t grey, bool opaque) {
    if (!bmp->top_down) place.row = bmp->image->world->grid.rows - 1 - place.row;
    image_put(bmp->image, place, grey, opaque);
}

static bool put_index(Bmp *bmp, Cell place, uint32_t index) {
    if (index >= bmp->colours)
        return file_error(bmp->image->source, NO_LINE, "a pixel has colour %u, but the palette holds %u",
                          index, bmp->colours);
    put_grey(bmp, place, bmp->palette[index], true);
    return true;
}

static bool decode_row(Bmp *bmp, size_t at, int row) {
    uint32_t bits = bmp->bits;
    for (Cell place = {0, row}; place.column < bmp->image->world->grid.columns; place.column++) {
        size_t bit = (size_t)place.column * bits;
        uint32_t value = field(bmp, at + bit / 8, (bits + 7) / 8);
        if (bits > 8) {
            put_grey(bmp, place, grey_of_colour(bmp, value), (value & bmp->alpha_mask) == bmp->alpha_mask);
        } else if (!put_index(bmp, place, value >> (8 - bits - bit % 8) & ((1U << bits) - 1))) {
            return false;
        }
    }
    return true;
}

static bool decode_rows(Bmp *bmp) {
    const Grid *grid = &bmp->image->world->grid;
    size_t stride = ((size_t)grid->columns * bmp->bits + 31) / 32 * 4;
    if (bmp->pixels_at + stride * (size_t)grid->rows > bmp->length) return refuse_cut_short(bmp, "pixels");
    for (int row = 0; row < grid->rows; row++) {
        if (source_is_stopped(bmp->image->source) ||
            !decode_row(bmp, bmp->pixels_at + stride * (size_t)row, row))
            return false;
    }
    return true;
}

// Pairs of a count and a colour. After a count of 0 comes an escape: the end of the row or of the image, a
// leap, or the number of single pixels that follow. Writers let a run spill into the row's padding.
static bool decode_runs(Bmp *bmp) {
    enum { END_OF_ROW, END_OF_IMAGE, LEAP };
    const Grid *grid = &bmp->image->world->grid;
    Cell place = {0, 0};
    for (size_t at = bmp->pixels_at; place.row < grid->rows;) {
        if (at + 2 > bmp->length) return refuse_cut_short(bmp, "pixels");
        uint32_t count = bmp->bytes[at++], code = bmp->bytes[at++];
        if (count == 0 && code <= LEAP) {
            if (code == LEAP || place.column < grid->columns ||
                (code == END_OF_IMAGE && place.row < grid->rows - 1))
                return file_error(bmp->image->source, NO_LINE,
                                  "the BMP leaves out pixels at byte %zu; save it as PNG", at);
            if (source_is_stopped(bmp->image->source)) return false;
            place = (Cell){0, place.row + 1};
            continue;
        }
        for (uint32_t i = 0; i < (count ? count : code) && place.column < grid->columns;
             i++, place.column++) {
            if (!put_index(bmp, place, count ? code : field(bmp, at + i, 1))) return false;
        }
        if (count == 0) at += code + code % 2;
    }
    return true;
}

bool bmp_decode(Image *image) {
    Bmp bmp = {image, (const uint8_t *)image->source->bytes.begin,
               .length = slice_length(image->source->bytes)};
    return read_header(&bmp) && (bmp.compression == RUNS_OF_8 ? decode_runs(&bmp) : decode_rows(&bmp));
}
