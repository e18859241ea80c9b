// Tells a TPCAP case from other files of numbers. A case has no signature, but its counts announce its
// length.
#include "server/arrays/array.h"
#include "server/maps/formats.h"

// Two poses come before the number of obstacles. The next number is a count of vertices, so it is at least 3.
enum { POSE_NUMBERS = 6, NUMBERS_TO_INSPECT = 8, ROWS_TO_INSPECT = 16, MIN_VERTICES = 3 };

static bool is_packed_row(Slice word) {
    while (word.begin < word.end && (*word.begin == '0' || *word.begin == '1')) word.begin++;
    return word.begin == word.end;
}

static bool starts_as_grid(WordStream stream) {
    Slice word;
    double value;
    for (int i = 0; i < NUMBERS_TO_INSPECT && word_stream_next(&stream, &word); i++) {
        if (!is_packed_row(word) && slice_to_number(word, &value) && !plain_grid_has_meaning_for(value))
            return false;
    }
    return true;
}

// Whether the words are single cells of 0 and 1, or are all packed rows of one length.
static bool is_grid_of_zeroes_and_ones(WordStream stream) {
    bool are_cells = true, are_rows = true;
    size_t width = 0;
    for (Slice word; word_stream_next(&stream, &word); width = slice_length(word)) {
        double value;
        are_cells &= slice_to_number(word, &value) && (value == 0 || value == 1);
        are_rows &= is_packed_row(word) && (width == 0 || width == slice_length(word));
    }
    return are_cells || are_rows;
}

static bool skip_numbers(WordStream *stream, int count) {
    double value;
    for (Slice word; count > 0 && word_stream_next(stream, &word) && slice_to_number(word, &value);) count--;
    return count == 0;
}

static bool next_count(WordStream *stream, int min, int max, int *count) {
    Slice word;
    double value;
    if (!word_stream_next(stream, &word) || !slice_to_number(word, &value)) return false;
    *count = (int)clamp(value, min, max);
    return *count == value;
}

// Leaves the stream at the first vertex.
static bool read_counts(WordStream *stream, int *vertices) {
    int polygons, count;
    if (!skip_numbers(stream, POSE_NUMBERS) || !next_count(stream, 0, WORLD_MAX_POLYGONS, &polygons))
        return false;
    for (*vertices = 0; polygons > 0; polygons--, *vertices += count) {
        if (!next_count(stream, MIN_VERTICES, WORLD_MAX_VERTICES - *vertices, &count)) return false;
    }
    return true;
}

static bool is_near_top(void *context, const ArrayValue *value) {
    (void)context;
    return value->row < ROWS_TO_INSPECT;
}

bool tpcap_detect(Slice text) {
    WordStream start = {.lines.rest = text};
    if (lines_skip_titles(&start.lines) > MAX_TITLE_LINES) return false;
    WordStream stream = start;
    int vertices = 0;
    bool has_counts = read_counts(&stream, &vertices);
    bool is_whole =
        has_counts && skip_numbers(&stream, 2 * vertices) && !word_stream_next(&stream, &(Slice){0});
    if (is_whole && !is_grid_of_zeroes_and_ones(start)) return true;
    if (starts_as_grid(start)) return false;
    // A damaged case is one line or one column of numbers, or else has sound counts in rows of several
    // lengths.
    Array array;
    bool is_table = array_read(text, (ArrayVisitor){.visit = is_near_top}, &array) || !*array.error;
    if (array.form != ARRAY_COLUMNS) return false;
    if (!is_table && has_counts && vertices > 0) return true;
    if (is_table && array.rows * array.columns <= POSE_NUMBERS) return false;
    Slice line;
    bool is_one_line = lines_next(&start.lines, &line) && !lines_next(&start.lines, &line);
    return is_one_line || (is_table && array.columns == 1);
}
