// An imported replay.
#include "tests/fuzz/playing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Deadline deadline = deadline_after(FUZZ_MAX_MS, (Stop){0});
    Draft draft = {0};
    if (read_replay((const char *)data, size, (ReplayOptions){.is_import = true}, &draft,
                    deadline_stop(&deadline)))
        check_round_trip(&draft);
    draft_clear(&draft);
    return 0;
}
