// The YAML of a keep-out mask, with a valid image, over a valid map.
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    MapFile files[] = {
        fixed_file("small.yaml", "image: small.pgm\nresolution: 1\norigin: [1, 2, 0.5]\n"
                                 "occupied_thresh: 0.65\nfree_thresh: 0.196"),
        fixed_file("small.pgm", "P2 3 2 255 0 205 254 254 254 254"),
        fuzzed_file("mask.yaml", data, size),
        fixed_file("mask.pgm", "P2 2 3 255 0 100 254 0 205 0"),
    };
    return fuzz_upload(files, sizeof files / sizeof *files);
}
