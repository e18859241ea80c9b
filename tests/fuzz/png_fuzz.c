// A PNG image. Its checksums are corrected first, or libpng would reject nearly every mutation.
#include <zlib.h>

#include "tests/fuzz/fuzz.h"

enum { SIGNATURE_BYTES = 8, WORD = 4 };

// A chunk is its length, its type, its data and a checksum of the last two.
static void repair_checksums(uint8_t *png, size_t size) {
    for (size_t at = SIGNATURE_BYTES, length; at + WORD <= size; at += length + 3 * (size_t)WORD) {
        length = 0;
        for (size_t i = 0; i < WORD; i++) length = length << 8 | png[at + i];
        if (at + length + 3 * (size_t)WORD > size) return;
        uint8_t *type = png + at + WORD;
        uLong checksum = crc32(0, type, (uInt)(WORD + length));
        for (size_t i = 0; i < WORD; i++) type[WORD + length + i] = (uint8_t)(checksum >> (24 - 8 * i));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint8_t *png = size ? malloc(size) : NULL;
    if (!png) return 0;
    repair_checksums(memcpy(png, data, size), size);
    fuzz_upload((MapFile[]){fuzzed_file("small.png", png, size)}, 1);
    free(png);
    return 0;
}
