// A roster gives people with names, or a complaint and nothing else.
#include "server/codec/roster.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Complaint complaint = {0};
    json_t *roster = roster_read(fuzzed_file("roster.csv", data, size), &complaint);
    const json_t *people = json_object_get(roster, "people");
    must((json_array_size(people) > 0) == (*complaint.detail == '\0'));
    for (size_t i = 0; i < json_array_size(people); i++)
        must(json_string_length(json_object_get(json_array_get(people, i), "name")) > 0);
    json_decref(roster);
    return 0;
}
