// A student's archive. Either no name in it leads out of the folder, or an error names the cause.
#include <string.h>

#include "server/sandbox/build.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    SourceFiles sources = {0};
    ValidationError error = {0};
    Recipe recipe;
    bool is_read =
        source_files_add_archive(&sources, (Slice){(const char *)data, (const char *)data + size}, &error);
    source_files_remove_common_folder(&sources);
    for (int i = 0; i < sources.count; i++) {
        const char *name = sources.files[i].name;
        require(name[0] && name[0] != '/' && strncmp(name, "../", 3) != 0 && !strstr(name, "/../"));
    }
    require((is_read && recipe_choose(&sources, &recipe, &error)) != error_is_set(&error));
    source_files_free(&sources);
    return 0;
}
