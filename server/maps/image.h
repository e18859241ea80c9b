// What the image decoders share. Each pixel becomes a cell as soon as it is decoded, so the whole image is
// never in memory.
#pragma once

#include "server/maps/input_file.h"

// SLAM tools write the grey value 205 for unknown cells.
enum { WHITE = 255, SLAM_UNKNOWN_GREY = 205 };

// The caller fills in everything except the last two members.
typedef struct Image {
    const InputFile *file;
    double cell_size;
    uint8_t cell_of_grey[WHITE + 1]; // the Occupancy for each grey value
    uint8_t cell_if_not_opaque;
    bool ignores_alpha;
    World *world;
    int slam_unknown_count; // how many pixels are SLAM_UNKNOWN_GREY, for a warning
} Image;

bool pgm_decode(Image *image);
bool png_decode(Image *image);
bool bmp_decode(Image *image);
bool jpeg_decode(Image *image);

// Creates the grid, if the size is within the limits.
static inline bool image_start(Image *image, int line, double width, double height) {
    image->world = input_file_create_grid(image->file, line, width, height, image->cell_size);
    return image->world != NULL;
}

// The top row is row 0.
static inline void image_put(Image *image, Cell pixel, uint8_t grey, bool opaque) {
    const Grid *grid = &image->world->grid;
    opaque |= image->ignores_alpha;
    grid->cells[grid_index(grid, pixel)] = opaque ? image->cell_of_grey[grey] : image->cell_if_not_opaque;
    image->slam_unknown_count += opaque && grey == SLAM_UNKNOWN_GREY;
}

// The grey value of a colour (ITU-R BT.601), rounded down as Nav2's image library GraphicsMagick does.
static inline uint8_t luma_of(uint8_t red, uint8_t green, uint8_t blue) {
    return (uint8_t)((299 * red + 587 * green + 114 * blue) / 1000);
}
