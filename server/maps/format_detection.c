// Opens a file: converts its text to UTF-8, and detects its format from its first bytes and lines.
#include <iconv.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/arrays/array.h"
#include "server/maps/foreign_files.h"
#include "server/maps/formats.h"

// How much of a file decides its format.
enum { LINES_TO_INSPECT = MAX_TITLE_LINES + 4, BYTES_TO_INSPECT = 512 };

#define SUPPORTED_FORMATS                                                                                    \
    "Paddock reads Moving AI maps and scenarios, ROS maps (YAML with PGM, PNG, BMP or JPEG), TPCAP cases, "  \
    "dynobench YAML and grids of 0 and 1, as text or .npy"

static bool starts_with(Slice bytes, const char *signature) {
    return slice_length(bytes) >= strlen(signature) && memcmp(bytes.begin, signature, strlen(signature)) == 0;
}

bool input_file_has_extension(const InputFile *file, const char *extension) {
    const char *dot = strrchr(file->name, '.');
    return dot && slice_equals_nocase(slice_of(dot), extension);
}

// Windows' Notepad and PowerShell write UTF-16.
static bool convert_from_utf16(InputFile *file) {
    size_t left = slice_length(file->bytes), capacity = 2 * left;
    char *from = (char *)file->bytes.begin, *to = file->converted = malloc(capacity);
    iconv_t converter = to ? iconv_open("UTF-8", "UTF-16") : (iconv_t)-1;
    if (converter == (iconv_t)-1) return false;
    iconv(converter, &from, &left, &to, &capacity);
    iconv_close(converter);
    file->bytes = (Slice){file->converted, to};
    return left == 0 || file_error(file, NO_LINE, "it starts as UTF-16 text, but is cut short or damaged");
}

static bool convert_to_plain_utf8(InputFile *file) {
    if (starts_with(file->bytes, "\xff\xfe") || starts_with(file->bytes, "\xfe\xff"))
        return convert_from_utf16(file);
    if (starts_with(file->bytes, "\xef\xbb\xbf")) file->bytes.begin += 3;
    return true;
}

static bool is_binary(Slice bytes) {
    return memchr(bytes.begin, 0,
                  slice_length(bytes) < BYTES_TO_INSPECT ? slice_length(bytes) : BYTES_TO_INSPECT) != NULL;
}

static bool is_pgm_or_ppm(Slice bytes) {
    Slice word;
    if (!word_stream_next(&(WordStream){.lines.rest = bytes}, &word)) return false;
    return slice_equals_nocase(word, "P2") || slice_equals_nocase(word, "P3") ||
           slice_equals_nocase(word, "P5") || slice_equals_nocase(word, "P6");
}

// Finds a line near the top whose first word is `first`. Returns its number of words, or 0 if there is none.
static int count_words_in_line_starting_with(Slice bytes, const char *first) {
    Lines lines = {.rest = bytes};
    Slice line, word;
    for (int i = 0; i < LINES_TO_INSPECT && lines_next(&lines, &line); i++) {
        Words words = words_of(line);
        if (!words_next(&words, &word) || !slice_equals_nocase(word, first)) continue;
        int count = 1;
        while (words_next(&words, &word)) count++;
        return count;
    }
    return 0;
}

static bool has_keys_of_map(Slice bytes) {
    return count_words_in_line_starting_with(bytes, "occupied_thresh:") ||
           (count_words_in_line_starting_with(bytes, "image:") &&
            count_words_in_line_starting_with(bytes, "resolution:") &&
            count_words_in_line_starting_with(bytes, "origin:")) ||
           count_words_in_line_starting_with(bytes, "environment:") == 1;
}

static bool is_yaml(const InputFile *file) {
    return input_file_has_extension(file, ".yaml") || input_file_has_extension(file, ".yml") ||
           has_keys_of_map(file->bytes);
}

// What `ros2 topic echo` prints looks like YAML, but is no map file.
static bool check_not_ros_message(const InputFile *file) {
    if (has_keys_of_map(file->bytes)) return true;
    if (count_words_in_line_starting_with(file->bytes, "poses:") == 1)
        return file_error(file, NO_LINE, "this is a path (nav_msgs/Path), not a map; " PATH_ADVICE);
    return !count_words_in_line_starting_with(file->bytes, "map_load_time:") ||
           file_error(file, NO_LINE,
                      "this is a printed nav_msgs/OccupancyGrid; save the map with ROS's map_saver, and send "
                      "its YAML and its image");
}

static bool is_movingai(Slice bytes) {
    return count_words_in_line_starting_with(bytes, "type") == 2 ||
           (count_words_in_line_starting_with(bytes, "height") == 2 &&
            count_words_in_line_starting_with(bytes, "map") == 1);
}

static bool is_scenarios(const InputFile *file) {
    return input_file_has_extension(file, ".scen") ||
           count_words_in_line_starting_with(file->bytes, "version") == 2;
}

static bool has_numbers_below_titles(Slice bytes) {
    Lines lines = {.rest = bytes};
    return lines_skip_titles(&lines) <= MAX_TITLE_LINES && lines_next(&lines, &(Slice){0});
}

static bool set_format(InputFile *file, Format format) {
    file->format = format;
    return true;
}

static bool detect_format(InputFile *file) {
    Slice bytes = file->bytes, line;
    if (starts_with(bytes, "\x89PNG")) return set_format(file, FORMAT_PNG);
    if (starts_with(bytes, "\xff\xd8\xff")) return set_format(file, FORMAT_JPEG);
    if (starts_with(bytes, "BM") && is_binary(bytes)) return set_format(file, FORMAT_BMP);
    if (array_is_npy(bytes)) return set_format(file, FORMAT_PLAIN_GRID);
    if (is_pgm_or_ppm(bytes)) return set_format(file, FORMAT_PGM);
    const ForeignFile *foreign = foreign_file_find(bytes);
    if (foreign) return file_error(file, NO_LINE, "this is %s; %s", foreign->name, foreign->advice);
    if (is_binary(bytes))
        return file_error(file, NO_LINE, "this is a binary file of another kind. " SUPPORTED_FORMATS);
    Lines lines = {.rest = bytes};
    if (!lines_next(&lines, &line))
        return file_error(file, NO_LINE, "the file is empty, or holds only comments");
    if (!check_not_ros_message(file)) return false;
    if (is_yaml(file)) return set_format(file, FORMAT_YAML);
    if (is_movingai(bytes)) return set_format(file, FORMAT_MOVINGAI);
    if (is_scenarios(file)) return set_format(file, FORMAT_SCENARIOS);
    if (tpcap_detect(bytes)) return set_format(file, FORMAT_TPCAP);
    if (array_has_values(bytes) || has_numbers_below_titles(bytes))
        return set_format(file, FORMAT_PLAIN_GRID);
    return file_error(file, lines.number,
                      "\"%.*s\" is not the start of a known map format. " SUPPORTED_FORMATS,
                      SLICE_ARGS(line));
}

bool input_file_open_text(InputFile *file, ReadContext *context, MapFile raw) {
    *file = (InputFile){.context = context};
    const char *name = raw.name ? slice_file_name(slice_of(raw.name)).begin : "";
    (void)snprintf(file->name, sizeof file->name, "%s", *name ? name : "the file");
    if (raw.length == 0) return file_error(file, NO_LINE, "the file is empty");
    if (raw.length > INT_MAX / 2)
        return file_error(file, NO_LINE, "the file is larger than the limit of 1 GB");
    file->bytes = (Slice){raw.data, raw.data + raw.length};
    return convert_to_plain_utf8(file);
}

bool input_file_open(InputFile *file, ReadContext *context, MapFile raw) {
    return input_file_open_text(file, context, raw) && detect_format(file);
}

bool map_file_is_surely_map(MapFile raw) {
    ReadContext context = {.error = &(ValidationError){0}};
    InputFile file;
    bool is_map =
        input_file_open(&file, &context, raw) &&
        (format_is_image(file.format) || file.format == FORMAT_MOVINGAI || file.format == FORMAT_SCENARIOS ||
         (file.format == FORMAT_YAML && has_keys_of_map(file.bytes)));
    input_file_close(&file);
    return is_map;
}

void input_file_close(InputFile *file) {
    free(file->converted);
}
