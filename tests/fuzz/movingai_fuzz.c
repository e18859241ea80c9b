// A Moving AI map.
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    return fuzz_upload((MapFile[]){fuzzed_file("small.map", data, size)}, 1);
}
