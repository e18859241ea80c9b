// The YAML of a ROS map, with a valid image.
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    return fuzz_upload(
        (MapFile[]){fuzzed_file("small.yaml", data, size), fixed_file("small.pgm", "P2 3 1 255 0 205 254")},
        2);
}
