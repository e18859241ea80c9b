// An assignment's settings. If they are accepted, the text that the database would store must be accepted
// too.
#include "server/grading/assignment.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    ValidationError error = {0};
    Assignment assignment;
    Buffer settings = {0};
    json_t *document = fields_parse((const char *)data, size, &error), *stored = NULL;
    if (document && assignment_read(document, &assignment, &(AssignmentInfo){0}, &error)) {
        assignment_write(&assignment, &settings);
        stored = fields_parse_own(settings.data, settings.length, &error);
        require(stored && assignment_read(stored, &assignment, NULL, &error));
    } else {
        require(*error.detail != '\0');
    }
    json_decref(stored);
    json_decref(document);
    buffer_free(&settings);
    return 0;
}
