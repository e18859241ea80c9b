// Which format a file is in.
#include <iconv.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/maps/source.h"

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

static bool starts_with(Span bytes, const char *signature) {
    return span_length(bytes) >= strlen(signature) && memcmp(bytes.at, signature, strlen(signature)) == 0;
}

bool source_has_extension(const Source *source, const char *extension) {
    const char *dot = strrchr(source->name, '.');
    return dot && span_equals(span_of(dot), extension);
}

// Windows' Notepad and PowerShell write UTF-16.
static bool convert_from_utf16(Source *source) {
    size_t left = span_length(source->bytes), room = 2 * left;
    char *from = (char *)source->bytes.at, *to = source->converted = malloc(room);
    iconv_t converter = to ? iconv_open("UTF-8", "UTF-16") : (iconv_t)-1;
    if (converter == (iconv_t)-1) return false;
    iconv(converter, &from, &left, &to, &room);
    iconv_close(converter);
    source->bytes = (Span){source->converted, to};
    return left == 0 || refuse(source, NO_LINE, "it starts as UTF-16 text, but is cut short or damaged");
}

static bool drop_byte_order_mark(Source *source) {
    if (starts_with(source->bytes, "\xff\xfe") || starts_with(source->bytes, "\xfe\xff"))
        return convert_from_utf16(source);
    if (starts_with(source->bytes, "\xef\xbb\xbf")) source->bytes.at += 3;
    return true;
}

static bool is_binary(Span bytes) {
    return memchr(bytes.at, 0, span_length(bytes) < TELLING_BYTES ? span_length(bytes) : TELLING_BYTES) !=
           NULL;
}

static bool is_pgm(Span bytes) {
    Span word;
    if (!word_stream_next(&(WordStream){.lines.rest = bytes}, &word)) return false;
    return span_equals(word, "P2") || span_equals(word, "P3") || span_equals(word, "P5") ||
           span_equals(word, "P6");
}

// How many words an early line that starts with this one has; 0 if there is none.
static int words_in_line_of(Span bytes, const char *first) {
    Lines lines = {.rest = bytes};
    Span line, word;
    for (int i = 0; i < TELLING_LINES && lines_next(&lines, &line); i++) {
        Words words = words_of(line);
        if (!words_next(&words, &word) || !span_equals(word, first)) continue;
        int count = 1;
        while (words_next(&words, &word)) count++;
        return count;
    }
    return 0;
}

static bool is_yaml(const Source *source) {
    return source_has_extension(source, ".yaml") || source_has_extension(source, ".yml") ||
           words_in_line_of(source->bytes, "occupied_thresh:") ||
           words_in_line_of(source->bytes, "environment:") == 1;
}

static bool is_movingai(Span bytes) {
    return words_in_line_of(bytes, "type") == 2 ||
           (words_in_line_of(bytes, "height") == 2 && words_in_line_of(bytes, "map") == 1);
}

static bool is_scenarios(const Source *source) {
    return source_has_extension(source, ".scen") || words_in_line_of(source->bytes, "version") == 2;
}

static bool is_run_of_bits(Span word) {
    while (word.at < word.end && (*word.at == '0' || *word.at == '1')) word.at++;
    return word.at == word.end;
}

// False if there is no line of numbers.
static bool recognise_numbers(Source *source) {
    WordStream stream = {.lines.rest = source->bytes};
    if (lines_skip_titles(&stream.lines) > MAX_TITLE_LINES) return false;
    source->format = FORMAT_PLAIN_GRID;
    int count = 0;
    double value;
    for (Span word; count < TELLING_NUMBERS && word_stream_next(&stream, &word); count++) {
        if (!is_run_of_bits(word) && span_number(word, &value) && value != 0 && value != 1)
            source->format = FORMAT_TPCAP;
    }
    return count > 0;
}

static bool recognised_as(Source *source, Format format) {
    source->format = format;
    return true;
}

static bool recognise(Source *source) {
    Span bytes = source->bytes, line;
    if (starts_with(bytes, "\x89PNG")) return recognised_as(source, FORMAT_PNG);
    if (starts_with(bytes, "BM") && is_binary(bytes)) return recognised_as(source, FORMAT_BMP);
    if (is_pgm(bytes)) return recognised_as(source, FORMAT_PGM);
    for (size_t i = 0; i < sizeof foreign_files / sizeof *foreign_files; i++) {
        if (starts_with(bytes, foreign_files[i].signature))
            return refuse(source, NO_LINE, "this is %s", foreign_files[i].hint);
    }
    if (is_binary(bytes))
        return refuse(source, NO_LINE, "this is a binary file of another kind. " FORMATS_READ);
    Lines lines = {.rest = bytes};
    if (!lines_next(&lines, &line))
        return refuse(source, NO_LINE, "the file is empty, or holds only comments");
    if (is_yaml(source)) return recognised_as(source, FORMAT_YAML);
    if (is_movingai(bytes)) return recognised_as(source, FORMAT_MOVINGAI);
    if (is_scenarios(source)) return recognised_as(source, FORMAT_SCENARIOS);
    return recognise_numbers(source) ||
           refuse(source, lines.number, "\"%.*s\" starts no map. " FORMATS_READ, SPAN_SHOWN(line));
}

bool source_open_text(Source *source, Upload *upload, MapFile file) {
    *source = (Source){.upload = upload};
    const char *name = file.name ? span_file_name(span_of(file.name)).at : "";
    (void)snprintf(source->name, sizeof source->name, "%s", *name ? name : "the file");
    if (file.length == 0) return refuse(source, NO_LINE, "the file is empty");
    if (file.length > INT_MAX / 2)
        return refuse(source, NO_LINE, "the file is larger than the limit of 1 GB");
    source->bytes = (Span){file.data, file.data + file.length};
    return drop_byte_order_mark(source);
}

bool source_open(Source *source, Upload *upload, MapFile file) {
    return source_open_text(source, upload, file) && recognise(source);
}

void source_close(Source *source) {
    free(source->converted);
}
