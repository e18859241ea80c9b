// A JPEG image.
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    return fuzz_upload((MapFile[]){fuzzed_file("small.jpg", data, size)}, 1);
}
