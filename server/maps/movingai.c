// Moving AI maps: `type octile`, `height H`, `width W`, `map`, then a letter for each cell.
#include <math.h>

#include "server/maps/formats.h"

typedef enum Terrain { NO_TERRAIN, OPEN, SOLID, SPACING } Terrain;

static const uint8_t terrains[256] = {
    ['.'] = OPEN,    ['G'] = OPEN,     ['g'] = OPEN,    ['S'] = OPEN,    ['s'] = OPEN,    ['@'] = SOLID,
    ['O'] = SOLID,   ['o'] = SOLID,    ['T'] = SOLID,   ['t'] = SOLID,   ['W'] = SOLID,   ['w'] = SOLID,
    [' '] = SPACING, ['\t'] = SPACING, [','] = SPACING, [';'] = SPACING, ['"'] = SPACING, ['\x1a'] = SPACING,
};

typedef struct Header {
    double width, height; // NAN until stated
    int line;             // of the later of the two
} Header;

static bool read_side(const InputFile *source, int line, Slice key, Slice value, double *side) {
    if (slice_to_number(value, side) && *side == floor(*side)) return true;
    return file_error(source, line, "%.*s must be a whole number, not \"%.*s\"", SLICE_ARGS(key),
                      SLICE_ARGS(value));
}

// Lines that it does not know, such as a title, are passed over.
static bool read_header(const InputFile *source, Lines *lines, Header *header) {
    for (Slice line, key, value; lines_next(lines, &line);) {
        Words words = words_of(line);
        words_next(&words, &key);
        bool has_value = words_next(&words, &value), is_width = slice_equals_nocase(key, "width");
        if (slice_equals_nocase(key, "map") && !has_value && header->line) return true;
        if (!is_width && !slice_equals_nocase(key, "height")) continue;
        header->line = lines->number;
        if (!read_side(source, header->line, key, value, is_width ? &header->width : &header->height))
            return false;
    }
    return file_error(source, lines->number,
                      "the file ends without a whole header: height, width and the word \"map\"");
}

static bool read_row(const InputFile *source, int number, Slice line, uint8_t *cells, int width) {
    int count = 0;
    for (const char *at = line.begin; at < line.end; at++) {
        Terrain terrain = terrains[(unsigned char)*at];
        if (terrain == NO_TERRAIN)
            return file_error(source, number,
                              "\"%c\" in column %d is no terrain: . G S are free, and @ O T W block",
                              *at > ' ' ? *at : '?', (int)(at - line.begin) + 1);
        if (terrain == SPACING) continue;
        if (count < width) cells[count] = terrain == SOLID ? CELL_BLOCKED : CELL_FREE;
        count++;
    }
    return count == width ||
           file_error(source, number, "the row has %d cells, but the width is %d", count, width);
}

static bool read_rows(const InputFile *source, Lines *lines, const Grid *grid) {
    Slice line;
    for (int row = 0; row < grid->rows; row++) {
        if (source_is_stopped(source)) return false;
        if (!lines_next(lines, &line))
            return file_error(source, lines->number, "the file ends after %d of its %d rows", row,
                              grid->rows);
        if (!read_row(source, lines->number, line, grid->cells + grid_index(grid, (Cell){0, row}),
                      grid->columns))
            return false;
    }
    return !lines_next(lines, &line) ||
           file_error(source, lines->number, "there are more rows than the height of %d", grid->rows);
}

bool movingai_read(const InputFile *source) {
    Lines lines = {.rest = source->bytes};
    Header header = {NAN, NAN, NO_LINE};
    if (!read_header(source, &lines, &header)) return false;
    if (isnan(header.width) || isnan(header.height))
        return file_error(source, lines.number, "the header states no %s",
                          isnan(header.width) ? "width" : "height");
    World *world =
        source_create_grid(source, header.line, header.width, header.height, source_cell_size(source));
    return world && read_rows(source, &lines, &world->grid);
}
