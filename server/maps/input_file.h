// One file that is being read, and the helpers that the readers of all formats share.
#pragma once

#include "server/maps/map_files.h"
#include "server/support/text.h"

// What all files of one upload share.
typedef struct ReadContext {
    MapOptions options;
    Scene *scene;
    Stop stop;
    ValidationError *error;
} ReadContext;

// In the order in which map_files_read sorts the files.
typedef enum Format {
    FORMAT_YAML,
    FORMAT_MOVINGAI,
    FORMAT_TPCAP,
    FORMAT_PLAIN_GRID,
    FORMAT_PGM,
    FORMAT_PNG,
    FORMAT_BMP,
    FORMAT_JPEG,
    FORMAT_SCENARIOS,
} Format;

enum { INPUT_FILE_NAME_BYTES = 256, NO_LINE = 0 };

// For a path that was sent as a map.
#define PATH_ADVICE "to have it judged, give it to a check as the path"

typedef struct InputFile {
    ReadContext *context;
    char name[INPUT_FILE_NAME_BYTES]; // without its folder
    Slice bytes;                      // if it is text: UTF-8, without a byte-order mark
    char *converted;                  // owns `bytes` if the file was converted from UTF-16
    Format format;
} InputFile;

static inline bool format_is_image(Format format) {
    return format == FORMAT_PGM || format == FORMAT_PNG || format == FORMAT_BMP || format == FORMAT_JPEG;
}

// The first also detects the format, from the content or else from the name. The second is for other texts,
// such as JSON and rosters. Close the file even after a failure.
bool input_file_open(InputFile *file, ReadContext *context, MapFile raw);
bool input_file_open_text(InputFile *file, ReadContext *context, MapFile raw);
void input_file_close(InputFile *file);

bool input_file_has_extension(const InputFile *file, const char *extension);

// Sets the context's error, with the file's name and the line number. Always returns false.
bool file_error(const InputFile *file, int line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

// Sets the error for two maps in one upload. Always returns false.
bool second_map_error(const InputFile *first, const InputFile *second);

static inline bool input_file_is_stopped(const InputFile *file) {
    return stop_requested(file->context->stop);
}

// The cell size for a map that does not state its own.
double input_file_cell_size(const InputFile *file);

// Each checks the size against the limits, then creates the scene's world. Returns NULL on failure.
World *input_file_create_grid(const InputFile *file, int line, double columns, double rows, double cell_size);
World *input_file_create_polygons(const InputFile *file, int line, Vec low, Vec high, int polygons,
                                  int vertices);

// Says that the lines down to this one were skipped. Does nothing for NO_LINE.
void input_file_warn_of_title(const InputFile *file, int last_line);
