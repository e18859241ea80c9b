// A scenario file, with a valid map.
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    return fuzz_upload((MapFile[]){fuzzed_file("small.scen", data, size),
                                   fixed_file("small.map", "1 0 0 1 0\n0 0 1 0 1\n1 1 0 0 0\n")},
                       2);
}
