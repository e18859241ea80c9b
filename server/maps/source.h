// One file being read, and what the readers of all formats share.
#pragma once

#include "server/maps/map_files.h"
#include "server/support/text.h"

typedef struct Upload {
    MapOptions options;
    Scene *scene;
    Stop stop;
    ValidationError *error;
} Upload;

typedef enum Format {
    FORMAT_YAML,
    FORMAT_MOVINGAI,
    FORMAT_TPCAP,
    FORMAT_PLAIN_GRID,
    FORMAT_PGM,
    FORMAT_PNG,
    FORMAT_BMP,
    FORMAT_SCENARIOS,
} Format;

enum { SOURCE_NAME_BYTES = 256, NO_LINE = 0 };

typedef struct Source {
    Upload *upload;
    char name[SOURCE_NAME_BYTES]; // without its folder
    Span bytes;                   // text is UTF-8, with no byte-order mark
    char *converted;              // holds the bytes of a file that came as UTF-16
    Format format;
} Source;

static inline bool format_is_image(Format format) {
    return format == FORMAT_PGM || format == FORMAT_PNG || format == FORMAT_BMP;
}

// Tells the format from the content, and from the name only where that fails. Close it either way.
bool source_open(Source *source, Upload *upload, MapFile file);
bool source_open_text(Source *source, Upload *upload, MapFile file); // of no format
void source_close(Source *source);

bool source_has_extension(const Source *source, const char *extension);

// Complains, naming the file and the line. Always false.
bool refuse(const Source *source, int line, const char *format, ...) __attribute__((format(printf, 3, 4)));

static inline bool source_is_stopped(const Source *source) {
    return stop_requested(source->upload->stop);
}

// For a map that states none.
double source_cell_size(const Source *source);

// Gives the scene a world, once its size has passed the limits. NULL on failure.
World *source_create_grid(const Source *source, int line, double columns, double rows, double cell_size);
World *source_create_polygons(const Source *source, int line, Vec low, Vec high, int polygons, int vertices);

// The lines from the first that is mostly numbers. It warns if that leaves any out.
Lines source_table(const Source *source);
