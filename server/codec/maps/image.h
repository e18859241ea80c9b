// An image becomes cells as it is decoded, so it is never held whole.
#pragma once

#include "server/codec/maps/source.h"

enum { WHITE = 255, USUAL_UNKNOWN_GREY = 205 };

// The caller fills in all but `world` and the count.
typedef struct Image {
    const Source *source;
    double cell_size;
    uint8_t cell_of_grey[WHITE + 1];
    uint8_t cell_if_not_opaque;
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
    grid->cells[grid_index(grid, pixel)] = opaque ? image->cell_of_grey[grey] : image->cell_if_not_opaque;
    image->usual_unknown_count += opaque && grey == USUAL_UNKNOWN_GREY;
}

// The nearest 8-bit grey to `part` of `whole`. A colour is the sum of its channels, so that they weigh alike.
static inline uint8_t grey_of(uint32_t part, uint32_t whole) {
    return (uint8_t)((part * WHITE + whole / 2) / whole);
}
