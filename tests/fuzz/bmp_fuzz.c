// A BMP image.
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    return fuzz_upload((MapFile[]){fuzzed_file("small.bmp", data, size)}, 1);
}
