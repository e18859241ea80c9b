// A path file of any form. Either it gives as many steps as its account says, or an error names the cause.
#include "server/paths/path_file.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    PathFile path;
    ValidationError error;
    bool is_read =
        path_file_read(fuzzed_file("path", data, size), size % 4 == 3 ? 2 : 0, (Stop){0}, &path, &error);
    require(is_read != error_is_set(&error) && !(is_read && path.is_map));
    if (is_read) {
        const json_t *poses = json_object_get(path.members, "path");
        size_t count = json_array_size(poses ? poses : json_object_get(path.members, "segments"));
        require(count > 0 && (json_int_t)count == json_integer_value(json_object_get(path.read, "poses")));
        json_t *request = json_object();
        require(path_file_merge(&path, request, &error));
        json_decref(request);
    }
    path_file_free(&path);
    return 0;
}
