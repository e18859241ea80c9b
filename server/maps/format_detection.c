// Which format a file is in.
#include <iconv.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/maps/input_file.h"

// A text shows its format this early. The eighth number of a TPCAP case counts a polygon's vertices.
enum { TELLING_LINES = MAX_TITLE_LINES + 4, TELLING_NUMBERS = 8, TELLING_BYTES = 512 };

#define FORMATS_READ                                                                                         \
    "Paddock reads Moving AI maps and scenarios, ROS maps (YAML with PGM, PNG or BMP), TPCAP cases, "        \
    "dynobench YAML and grids of 0 and 1"

static const struct {
    const char *signature, *hint;
} foreign_files[] = {
    {"\x80", "a Python pickle; write the grid with numpy.savetxt instead"},
    {"(dp", "a Python pickle; write the grid with numpy.savetxt instead"},
    {"(lp", "a Python pickle; write the grid with numpy.savetxt instead"},
    {"cnumpy", "a Python pickle; write the grid with numpy.savetxt instead"},
    {"\x93NUMPY", "a binary NumPy array; write it with numpy.savetxt instead"},
    {"PK\x03\x04", "a zip archive or a workbook; unpack it, or save the sheet as CSV"},
    {"\x1f\x8b", "compressed with gzip; unpack it first"},
    {"\xff\xd8\xff", "a JPEG image; save it as PNG"},
    {"GIF8", "a GIF image; save it as PNG"},
    {"II*", "a TIFF image; save it as PNG"},
    {"P1\n", "a PBM image; save it as PGM or PNG"},
    {"P4\n", "a PBM image; save it as PGM or PNG"},
    {"version https://git-lfs", "a Git LFS pointer; fetch the file itself with git lfs pull"},
    {"<", "HTML or XML; if it came from a web page, download the raw file"},
};

static bool starts_with(Slice bytes, const char *signature) {
    return slice_length(bytes) >= strlen(signature) && memcmp(bytes.begin, signature, strlen(signature)) == 0;
}

bool input_file_has_extension(const InputFile *source, const char *extension) {
    const char *dot = strrchr(source->name, '.');
    return dot && slice_equals_nocase(slice_of(dot), extension);
}

// Windows' Notepad and PowerShell write UTF-16.
static bool convert_from_utf16(InputFile *source) {
    size_t left = slice_length(source->bytes), room = 2 * left;
    char *from = (char *)source->bytes.begin, *to = source->converted = malloc(room);
    iconv_t converter = to ? iconv_open("UTF-8", "UTF-16") : (iconv_t)-1;
    if (converter == (iconv_t)-1) return false;
    iconv(converter, &from, &left, &to, &room);
    iconv_close(converter);
    source->bytes = (Slice){source->converted, to};
    return left == 0 || file_error(source, NO_LINE, "it starts as UTF-16 text, but is cut short or damaged");
}

static bool drop_byte_order_mark(InputFile *source) {
    if (starts_with(source->bytes, "\xff\xfe") || starts_with(source->bytes, "\xfe\xff"))
        return convert_from_utf16(source);
    if (starts_with(source->bytes, "\xef\xbb\xbf")) source->bytes.begin += 3;
    return true;
}

static bool is_binary(Slice bytes) {
    return memchr(bytes.begin, 0,
                  slice_length(bytes) < TELLING_BYTES ? slice_length(bytes) : TELLING_BYTES) != NULL;
}

static bool is_pgm(Slice bytes) {
    Slice word;
    if (!word_stream_next(&(WordStream){.lines.rest = bytes}, &word)) return false;
    return slice_equals_nocase(word, "P2") || slice_equals_nocase(word, "P3") ||
           slice_equals_nocase(word, "P5") || slice_equals_nocase(word, "P6");
}

// How many words an early line that starts with this one has; 0 if there is none.
static int words_in_line_of(Slice bytes, const char *first) {
    Lines lines = {.rest = bytes};
    Slice line, word;
    for (int i = 0; i < TELLING_LINES && lines_next(&lines, &line); i++) {
        Words words = words_of(line);
        if (!words_next(&words, &word) || !slice_equals_nocase(word, first)) continue;
        int count = 1;
        while (words_next(&words, &word)) count++;
        return count;
    }
    return 0;
}

static bool is_yaml(const InputFile *source) {
    return input_file_has_extension(source, ".yaml") || input_file_has_extension(source, ".yml") ||
           words_in_line_of(source->bytes, "occupied_thresh:") ||
           words_in_line_of(source->bytes, "environment:") == 1;
}

static bool is_movingai(Slice bytes) {
    return words_in_line_of(bytes, "type") == 2 ||
           (words_in_line_of(bytes, "height") == 2 && words_in_line_of(bytes, "map") == 1);
}

static bool is_scenarios(const InputFile *source) {
    return input_file_has_extension(source, ".scen") || words_in_line_of(source->bytes, "version") == 2;
}

static bool is_run_of_bits(Slice word) {
    while (word.begin < word.end && (*word.begin == '0' || *word.begin == '1')) word.begin++;
    return word.begin == word.end;
}

// False if there is no line of numbers.
static bool recognise_numbers(InputFile *source) {
    WordStream stream = {.lines.rest = source->bytes};
    if (lines_skip_titles(&stream.lines) > MAX_TITLE_LINES) return false;
    source->format = FORMAT_PLAIN_GRID;
    int count = 0;
    double value;
    for (Slice word; count < TELLING_NUMBERS && word_stream_next(&stream, &word); count++) {
        if (!is_run_of_bits(word) && slice_to_number(word, &value) && value != 0 && value != 1)
            source->format = FORMAT_TPCAP;
    }
    return count > 0;
}

static bool recognised_as(InputFile *source, Format format) {
    source->format = format;
    return true;
}

static bool recognise(InputFile *source) {
    Slice bytes = source->bytes, line;
    if (starts_with(bytes, "\x89PNG")) return recognised_as(source, FORMAT_PNG);
    if (starts_with(bytes, "BM") && is_binary(bytes)) return recognised_as(source, FORMAT_BMP);
    if (is_pgm(bytes)) return recognised_as(source, FORMAT_PGM);
    for (size_t i = 0; i < sizeof foreign_files / sizeof *foreign_files; i++) {
        if (starts_with(bytes, foreign_files[i].signature))
            return file_error(source, NO_LINE, "this is %s", foreign_files[i].hint);
    }
    if (is_binary(bytes))
        return file_error(source, NO_LINE, "this is a binary file of another kind. " FORMATS_READ);
    Lines lines = {.rest = bytes};
    if (!lines_next(&lines, &line))
        return file_error(source, NO_LINE, "the file is empty, or holds only comments");
    if (is_yaml(source)) return recognised_as(source, FORMAT_YAML);
    if (is_movingai(bytes)) return recognised_as(source, FORMAT_MOVINGAI);
    if (is_scenarios(source)) return recognised_as(source, FORMAT_SCENARIOS);
    return recognise_numbers(source) ||
           file_error(source, lines.number, "\"%.*s\" starts no map. " FORMATS_READ, SLICE_ARGS(line));
}

bool input_file_open_text(InputFile *source, ReadContext *upload, MapFile file) {
    *source = (InputFile){.upload = upload};
    const char *name = file.name ? slice_file_name(slice_of(file.name)).begin : "";
    (void)snprintf(source->name, sizeof source->name, "%s", *name ? name : "the file");
    if (file.length == 0) return file_error(source, NO_LINE, "the file is empty");
    if (file.length > INT_MAX / 2)
        return file_error(source, NO_LINE, "the file is larger than the limit of 1 GB");
    source->bytes = (Slice){file.data, file.data + file.length};
    return drop_byte_order_mark(source);
}

bool input_file_open(InputFile *source, ReadContext *upload, MapFile file) {
    return input_file_open_text(source, upload, file) && recognise(source);
}

void input_file_close(InputFile *source) {
    free(source->converted);
}
