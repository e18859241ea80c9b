// A saved assignment. A file that is refused has a cause, and the worlds of one that is accepted can be read
// again from the text that the database would store.
#include "server/grading/assignment_file.h"
#include "server/worlds/scene_json.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    ValidationError error = {0};
    AssignmentFile file = {0};
    json_t *document = assignment_file_parse(fuzzed_file("assignment.json", data, size), &error);
    bool is_read = document && assignment_file_read(document, false, &file, &error);
    require(is_read != error_is_set(&error));
    for (size_t i = 0; is_read && i < json_array_size(file.worlds); i++) {
        const json_t *row = json_array_get(file.worlds, i);
        Scene scene = {0};
        require(scene_read_text(row_text(row, "scene"), row_length(row, "scene"), &scene, &error));
        check_world(scene.world);
        scene_free(&scene);
    }
    assignment_file_free(&file);
    json_decref(document);
    return 0;
}
