// Reads the maps of the Moving AI benchmarks: the lines `type octile`, `height H`, `width W` and `map`, then
// a letter for each cell.
#include <math.h>

#include "server/maps/formats.h"

typedef enum Terrain { TERRAIN_INVALID, TERRAIN_FREE, TERRAIN_BLOCKED, TERRAIN_SKIPPED } Terrain;

static const uint8_t terrains[256] = {
    ['.'] = TERRAIN_FREE,    ['G'] = TERRAIN_FREE,       ['g'] = TERRAIN_FREE,    ['S'] = TERRAIN_FREE,
    ['s'] = TERRAIN_FREE,    ['@'] = TERRAIN_BLOCKED,    ['O'] = TERRAIN_BLOCKED, ['o'] = TERRAIN_BLOCKED,
    ['T'] = TERRAIN_BLOCKED, ['t'] = TERRAIN_BLOCKED,    ['W'] = TERRAIN_BLOCKED, ['w'] = TERRAIN_BLOCKED,
    [' '] = TERRAIN_SKIPPED, ['\t'] = TERRAIN_SKIPPED,   [','] = TERRAIN_SKIPPED, [';'] = TERRAIN_SKIPPED,
    ['"'] = TERRAIN_SKIPPED, ['\x1a'] = TERRAIN_SKIPPED,
};

typedef struct Header {
    double width, height; // NAN until they are read
    int line;             // of whichever of the two came last
} Header;

static bool read_side(const InputFile *file, int line, Slice key, Slice value, double *side) {
    if (slice_to_number(value, side) && *side == floor(*side)) return true;
    return file_error(file, line, "%.*s must be a whole number, not \"%.*s\"", SLICE_ARGS(key),
                      SLICE_ARGS(value));
}

// Skips lines that it does not know, such as a title.
static bool read_header(const InputFile *file, Lines *lines, Header *header) {
    for (Slice line, key, value; lines_next(lines, &line);) {
        Words words = words_of(line);
        words_next(&words, &key);
        bool has_value = words_next(&words, &value), is_width = slice_equals_nocase(key, "width");
        if (slice_equals_nocase(key, "map") && !has_value && header->line) return true;
        if (!is_width && !slice_equals_nocase(key, "height")) continue;
        header->line = lines->number;
        if (!read_side(file, header->line, key, value, is_width ? &header->width : &header->height))
            return false;
    }
    return file_error(file, lines->number,
                      "the file ends without a whole header: height, width and the word \"map\"");
}

static bool read_row(const InputFile *file, int number, Slice line, uint8_t *cells, int width) {
    int count = 0;
    for (const char *at = line.begin; at < line.end; at++) {
        Terrain terrain = terrains[(unsigned char)*at];
        if (terrain == TERRAIN_INVALID)
            return file_error(file, number,
                              "\"%c\" in column %d is not a terrain: . G S are free, and @ O T W block",
                              *at > ' ' ? *at : '?', (int)(at - line.begin) + 1);
        if (terrain == TERRAIN_SKIPPED) continue;
        if (count < width) cells[count] = terrain == TERRAIN_BLOCKED ? CELL_BLOCKED : CELL_FREE;
        count++;
    }
    return count == width ||
           file_error(file, number, "the row has %d cells, but the width is %d", count, width);
}

static bool read_rows(const InputFile *file, Lines *lines, const Grid *grid) {
    Slice line;
    for (int row = 0; row < grid->rows; row++) {
        if (input_file_is_stopped(file)) return false;
        if (!lines_next(lines, &line))
            return file_error(file, lines->number, "the file ends after %d of its %d rows", row, grid->rows);
        if (!read_row(file, lines->number, line, grid->cells + grid_index(grid, (Cell){0, row}),
                      grid->columns))
            return false;
    }
    return !lines_next(lines, &line) ||
           file_error(file, lines->number, "there are more rows than the height of %d", grid->rows);
}

bool movingai_read(const InputFile *file) {
    Lines lines = {.rest = file->bytes};
    Header header = {NAN, NAN, NO_LINE};
    if (!read_header(file, &lines, &header)) return false;
    if (isnan(header.width) || isnan(header.height))
        return file_error(file, lines.number, "the header states no %s",
                          isnan(header.width) ? "width" : "height");
    World *world =
        input_file_create_grid(file, header.line, header.width, header.height, input_file_cell_size(file));
    return world && read_rows(file, &lines, &world->grid);
}
