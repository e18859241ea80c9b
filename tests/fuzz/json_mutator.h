// A mutator for JSON inputs, because random changes to bytes rarely leave valid JSON. It usually parses the
// input and changes one value to one at or past some limit. Include it in only one file of a target.
#pragma once

#include "engine/support/random.h"
#include "server/json/fields.h"
#include "tests/fuzz/fuzz.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed);

#define PICK(random, array) ((array)[random_below(random, sizeof(array) / sizeof *(array))])

static json_t *mutated_number(double number, Random *random) {
    static const double extremes[] = {0,          1,
                                      -1,         2,
                                      3,          0.5,
                                      1e-300,     1e-9,
                                      1e-4,       1e-3,
                                      0.01,       3.141592653589793,
                                      12,         50,
                                      100,        200,
                                      512,        1000,
                                      1e4,        36000,
                                      1e6,        2147483647,
                                      2147483648, 1e11,
                                      -1e11,      9007199254740991,
                                      1e300};
    static const double factors[] = {-1, 0.001, 0.1, 0.5, 0.999999, 1.000001, 2, 10, 1000};
    int choice = random_below(random, 3);
    return json_real(choice == 0   ? PICK(random, extremes)
                     : choice == 1 ? number * PICK(random, factors)
                                   : number + random_below(random, 7) - 3);
}

static json_t *mutated_word(Random *random) {
    static const char *const words[] = {
        "point",  "diff_drive", "car",          "trailer",  "firetruck", "prm",    "reverse",
        "jps",    "grid_astar", "hybrid_astar", "textbook", "tight",     "valet",  "wildfire",
        "expert", "remote",     "max",          "down",     "degrees",   "centre", "#.?"};
    return json_string(PICK(random, words));
}

// Returns a replacement for the value, or NULL if it changed something inside the value.
static json_t *mutate_value(json_t *value, Random *random) {
    size_t count = json_object_size(value) + json_array_size(value);
    if (random_below(random, 40) == 0) return random_below(random, 2) ? json_array() : json_null();
    if (json_is_number(value)) return mutated_number(json_number_value(value), random);
    if (json_is_boolean(value)) return json_boolean(json_is_false(value));
    if (count == 0) return mutated_word(random);

    size_t index = (size_t)random_below(random, (int)count);
    void *member = json_object_iter(value);
    for (size_t i = 0; member && i < index; i++) member = json_object_iter_next(value, member);
    int choice = random_below(random, 16);
    json_t *child = member ? json_object_iter_value(member) : json_array_get(value, index);
    json_t *other = choice > 1 ? mutate_value(child, random) : NULL;
    if (choice == 0)
        (void)(member ? json_object_del(value, json_object_iter_key(member))
                      : json_array_remove(value, index));
    if (choice == 1 && !member) json_array_append_new(value, json_deep_copy(child));
    if (other)
        (void)(member ? json_object_iter_set_new(value, member, other)
                      : json_array_set_new(value, index, other));
    return NULL;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
    Random random = random_from_seed(seed);
    json_t *document = random_below(&random, 8) ? json_loadb((const char *)data, size, 0, NULL) : NULL;
    if (!document) return LLVMFuzzerMutate(data, size, max_size);
    json_decref(mutate_value(document, &random));
    size_t length = json_dumpb(document, (char *)data, max_size, JSON_COMPACT);
    json_decref(document);
    return length < max_size ? length : max_size;
}
