// The settings of an assignment that is accepted can be read again as they are stored.
#include "server/class/assignment.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Complaint complaint = {0};
    Assignment assignment;
    Buffer settings = {0};
    json_t *document = fields_parse((const char *)data, size, &complaint), *stored = NULL;
    if (document && assignment_read(document, &assignment, &(Heading){0}, &complaint)) {
        assignment_write(&assignment, &settings);
        stored = fields_parse_own(settings.data, settings.length, &complaint);
        must(stored && assignment_read(stored, &assignment, NULL, &complaint));
    } else {
        must(*complaint.detail != '\0');
    }
    json_decref(stored);
    json_decref(document);
    buffer_free(&settings);
    return 0;
}
