// A grid of 0 and 1.
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    return fuzz_upload((MapFile[]){fuzzed_file("small.txt", data, size)}, 1);
}
