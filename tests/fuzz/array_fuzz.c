// A table of numbers in any form. A second reading must give each cell that the first found exactly once.
#include "server/arrays/array.h"
#include "tests/fuzz/fuzz.h"

typedef struct Visits {
    Array size;
    bool *seen;
    bool accepts_words;
    int count;
} Visits;

static bool note_visit(void *context, const ArrayValue *value) {
    Visits *visits = context;
    require(value->row >= 0 && value->row < visits->size.rows);
    require(value->column >= 0 && value->column < visits->size.columns);
    require(isfinite(value->number) || (visits->accepts_words && isnan(value->number)));
    bool *seen = &visits->seen[value->row * visits->size.columns + value->column];
    require(!*seen);
    *seen = true;
    visits->count++;
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Slice bytes = {(const char *)data, (const char *)data + size};
    for (int options = 0; options < 4; options++) {
        Visits visits = {.accepts_words = options & 1};
        ArrayVisitor visitor = {NULL, &visits, visits.accepts_words, .splits_digits = options & 2};
        bool read = array_read(bytes, visitor, &visits.size);
        require(read == (*visits.size.error == '\0'));
        if (!read) continue;
        int cells = visits.size.rows * visits.size.columns;
        visits.seen = calloc((size_t)cells, sizeof *visits.seen);
        visitor.visit = note_visit;
        require(array_read(bytes, visitor, &(Array){0}) && visits.count == cells);
        free(visits.seen);
    }
    return 0;
}
