// One file being read, and what the readers of all formats share.
#pragma once

#include "server/maps/map_files.h"
#include "server/support/text.h"

typedef struct ReadContext {
    MapOptions options;
    Scene *scene;
    Stop stop;
    ValidationError *error;
} ReadContext;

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

typedef struct InputFile {
    ReadContext *upload;
    char name[SOURCE_NAME_BYTES]; // without its folder
    Slice bytes;                  // text is UTF-8, with no byte-order mark
    char *converted;              // holds the bytes of a file that came as UTF-16
    Format format;
} InputFile;

static inline bool format_is_image(Format format) {
    return format == FORMAT_PGM || format == FORMAT_PNG || format == FORMAT_BMP;
}

// Tells the format from the content, and from the name only where that fails. Close it either way.
bool input_file_open(InputFile *source, ReadContext *upload, MapFile file);
bool input_file_open_text(InputFile *source, ReadContext *upload, MapFile file); // of no format
void input_file_close(InputFile *source);

bool input_file_has_extension(const InputFile *source, const char *extension);

// Complains, naming the file and the line. Always false.
bool file_error(const InputFile *source, int line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

static inline bool source_is_stopped(const InputFile *source) {
    return stop_requested(source->upload->stop);
}

// For a map that states none.
double source_cell_size(const InputFile *source);

// Gives the scene a world, once its size has passed the limits. NULL on failure.
World *source_create_grid(const InputFile *source, int line, double columns, double rows, double cell_size);
World *source_create_polygons(const InputFile *source, int line, Vec low, Vec high, int polygons,
                              int vertices);

// The lines from the first that is mostly numbers. It warns if that leaves any out.
Lines source_table(const InputFile *source);
