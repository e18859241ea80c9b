// An image becomes cells as it is decoded, so it is never held whole.
#pragma once

#include "server/maps/input_file.h"

enum { WHITE = 255, USUAL_UNKNOWN_GREY = 205 };

// The caller fills in all but `world` and the count.
typedef struct Image {
    const InputFile *source;
    double cell_size;
    uint8_t cell_of_grey[WHITE + 1];
    uint8_t cell_if_not_opaque;
    bool ignores_alpha;
    World *world;
    int usual_unknown_count;
} Image;

bool pgm_decode(Image *image);
bool png_decode(Image *image);
bool bmp_decode(Image *image);

static inline bool image_start(Image *image, int line, double width, double height) {
    image->world = source_create_grid(image->source, line, width, height, image->cell_size);
    return image->world != NULL;
}

// The top row is row 0.
static inline void image_put(Image *image, Cell pixel, uint8_t grey, bool opaque) {
    const Grid *grid = &image->world->grid;
    opaque |= image->ignores_alpha;
    grid->cells[grid_index(grid, pixel)] = opaque ? image->cell_of_grey[grey] : image->cell_if_not_opaque;
    image->usual_unknown_count += opaque && grey == USUAL_UNKNOWN_GREY;
}

// Luma by ITU-R BT.601, rounded down. Nav2 gets this from GraphicsMagick. A grey stays the same.
static inline uint8_t luma_of(uint8_t red, uint8_t green, uint8_t blue) {
    return (uint8_t)((299 * red + 587 * green + 114 * blue) / 1000);
}
