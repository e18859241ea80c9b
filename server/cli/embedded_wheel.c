#include <string.h>

#include "server/cli/embedded.h"

Slice embedded_wheel(void) {
    for (const HttpFile *file = EMBEDDED_FILES; file->path; file++)
        if (strstr(file->path, ".whl"))
            return (Slice){(const char *)file->data, (const char *)file->data + file->length};
    return slice_of("");
}
