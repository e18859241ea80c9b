// Decodes Netpbm images: grey PGM, binary (P5) or text (P2), and colour PPM (P6 and P3).
#include <assert.h>
#include <string.h>

#include "server/maps/image.h"

enum { MAX_MAXVAL = 65535 };

typedef struct Pgm {
    const InputFile *file;
    const char *at, *end;
    int line;
    bool is_text;
    uint32_t channels, maxval;
} Pgm;

static bool is_space(char character) {
    return character == ' ' || (character >= '\t' && character <= '\r');
}

static void skip_space_and_comments(Pgm *pgm) {
    for (bool in_comment = false; pgm->at < pgm->end; pgm->at++) {
        char character = *pgm->at;
        in_comment = character == '#' || (in_comment && character != '\n' && character != '\r');
        if (!in_comment && !is_space(character)) return;
        pgm->line += character == '\r' ||
                     (character == '\n' && (pgm->at == pgm->file->bytes.begin || pgm->at[-1] != '\r'));
    }
}

static Slice read_word(Pgm *pgm) {
    skip_space_and_comments(pgm);
    Slice word = {pgm->at, pgm->at};
    while (word.end < pgm->end && !is_space(*word.end) && *word.end != '#') word.end++;
    pgm->at = word.end;
    return word;
}

static bool read_number(Pgm *pgm, const char *what, uint32_t min, uint32_t max, uint32_t *value) {
    int line_before = pgm->line;
    Slice word = read_word(pgm);
    if (word.begin == word.end)
        return file_error(pgm->file, line_before, "the file is cut short: %s should follow", what);
    uint64_t number = 0;
    const char *digit = word.begin;
    for (; digit < word.end && *digit >= '0' && *digit <= '9' && number <= max; digit++)
        number = 10 * number + (uint64_t)(*digit - '0');
    *value = (uint32_t)number;
    return (digit == word.end && number >= min && number <= max) ||
           file_error(pgm->file, pgm->line, "%s must be a whole number from %u to %u, not \"%.*s\"", what,
                      min, max, SLICE_ARGS(word));
}

static uint32_t sample_bytes(const Pgm *pgm) {
    return pgm->maxval > UINT8_MAX ? 2 : 1;
}

// Moves to the first pixel. One white space character ends the header, but a Windows program may have turned
// it into CR LF.
static bool find_binary_pixels(Pgm *pgm, uint32_t width, uint32_t height) {
    double needed = (double)width * height * pgm->channels * sample_bytes(pgm);
    bool has_crlf = memmem(pgm->file->bytes.begin, (size_t)(pgm->at - pgm->file->bytes.begin), "\r\n", 2);
    if (pgm->at < pgm->end && *pgm->at == '#') {
        while (pgm->at < pgm->end && *pgm->at != '\r' && *pgm->at != '\n') pgm->at++;
    }
    double remaining = (double)(pgm->end - pgm->at);
    if (remaining >= 2 && memcmp(pgm->at, "\r\n", 2) == 0 && (has_crlf || remaining >= needed + 2)) pgm->at++;
    if (pgm->at < pgm->end) pgm->at++;
    return (double)(pgm->end - pgm->at) >= needed ||
           file_error(pgm->file, pgm->line,
                      "the file is cut short: %u × %u pixels take %.0f bytes, and %td follow the header",
                      width, height, needed, pgm->end - pgm->at);
}

static bool read_sample(Pgm *pgm, uint32_t *sample) {
    if (pgm->is_text) return read_number(pgm, "a pixel", 0, pgm->maxval, sample);
    *sample = (uint8_t)*pgm->at++;
    if (sample_bytes(pgm) == 2) *sample = *sample << 8 | (uint8_t)*pgm->at++;
    return *sample <= pgm->maxval ||
           file_error(pgm->file, pgm->line, "the header's greatest value is %u, but a pixel is %u",
                      pgm->maxval, *sample);
}

static bool decode_row(Pgm *pgm, Image *image, int row) {
    uint32_t maxval = pgm->maxval;
    assert(maxval > 0);
    for (int column = 0; column < image->world->grid.columns; column++) {
        uint8_t levels[3] = {0};
        for (uint32_t i = 0, sample = 0; i < pgm->channels; i++) {
            if (!read_sample(pgm, &sample)) return false;
            levels[i] = (uint8_t)((sample * WHITE + maxval / 2) / maxval);
        }
        uint8_t grey = pgm->channels == 1 ? levels[0] : luma_of(levels[0], levels[1], levels[2]);
        image_put(image, (Cell){column, row}, grey, true);
    }
    return true;
}

bool pgm_decode(Image *image) {
    const InputFile *file = image->file;
    Pgm pgm = {file, file->bytes.begin, file->bytes.end, .line = 1};
    Slice magic = read_word(&pgm);
    pgm.is_text = slice_equals_nocase(magic, "P2") || slice_equals_nocase(magic, "P3");
    pgm.channels = slice_equals_nocase(magic, "P3") || slice_equals_nocase(magic, "P6") ? 3 : 1;
    uint32_t width = 0, height = 0;
    if (!read_number(&pgm, "the width", 1, WORLD_MAX_SIDE, &width) ||
        !read_number(&pgm, "the height", 1, WORLD_MAX_SIDE, &height))
        return false;
    int size_line = pgm.line;
    if (!read_number(&pgm, "the greatest value", 1, MAX_MAXVAL, &pgm.maxval) ||
        !image_start(image, size_line, width, height))
        return false;
    if (!pgm.is_text && !find_binary_pixels(&pgm, width, height)) return false;
    for (int row = 0; row < (int)height; row++) {
        if (input_file_is_stopped(file) || !decode_row(&pgm, image, row)) return false;
    }
    skip_space_and_comments(&pgm);
    return pgm.at == pgm.end || file_error(file, pgm.is_text ? pgm.line : size_line,
                                           "there is more data than %u × %u pixels take", width, height);
}
