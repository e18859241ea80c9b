#include "server/gradescope/runtime.h"

#include <glob.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

enum { MAX_LIBRARIES = 256 };

typedef struct Library {
    char *path;
    const char *name; // under which the loader looks for it; it points into the path
    bool is_loader, has_notice;
} Library;

typedef struct Libraries {
    Library items[MAX_LIBRARIES];
    int count;
} Libraries;

bool runtime_can_be_packed(ValidationError *error) {
#ifdef __x86_64__
    // Otherwise /proc/self/exe is the loader, or there is none.
    return getauxval(AT_BASE) != 0 ||
           error_set(error, "This copy of Paddock cannot pack itself. Use one that is installed as usual.");
#else
    return error_set(error, "Gradescope's machines are x86-64, and this one is not. Save the assignment as a "
                            "file, and run `paddock gradescope` on an x86-64 machine.");
#endif
}

// The program itself has no name here, and the kernel's library has no folder.
static int list_library(struct dl_phdr_info *loaded, size_t size, void *context) {
    (void)size;
    Libraries *libraries = context;
    if (!strchr(loaded->dlpi_name, '/')) return 0;
    char *path = libraries->count < MAX_LIBRARIES ? strdup(loaded->dlpi_name) : NULL;
    if (!path) return -1;
    libraries->items[libraries->count++] =
        (Library){path, strrchr(path, '/') + 1, .is_loader = loaded->dlpi_addr == getauxval(AT_BASE)};
    return 0;
}

// `list` is dpkg's list of one package's files. Writes a line for each of them that is one of our libraries.
static bool find_in_package(const char *list, Slice package, Libraries *libraries, Buffer *index) {
    FILE *file = fopen(list, "re");
    bool is_found = false;
    for (char line[PATH_MAX]; file && fgets(line, sizeof line, file);) {
        line[strcspn(line, "\n")] = '\0';
        const char *name = strstr(line, ".so") ? slice_file_name(slice_of(line)).begin : NULL;
        for (Library *library = libraries->items; name && library < libraries->items + libraries->count;
             library++) {
            if (library->has_notice || strcmp(name, library->name) != 0) continue;
            buffer_format(index, "%-32s%.*s\n", name, SLICE_ARGS(package));
            is_found = library->has_notice = true;
        }
    }
    if (file) (void)fclose(file);
    return is_found;
}

static void add_notice(Zip *zip, Slice title, const char *path) {
    char name[PATH_MAX];
    (void)snprintf(name, sizeof name, "licences/%.*s.txt", SLICE_ARGS(title));
    if (access(path, R_OK) == 0) zip_add_file(zip, name, 0644, path);
}

static void add_notices(Zip *zip, Libraries *libraries) {
    Buffer index = {0};
    buffer_text(&index,
                "The libraries in lib/ are unchanged copies from the machine that made this zip. Each is "
                "listed with its package.\nThis folder has the packages' notices, and the licences that "
                "they name. On that machine,\n`apt-get source PACKAGE` fetches a library's source.\n\n");
    glob_t found = {0};
    (void)glob("/var/lib/dpkg/info/*:amd64.list", 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        Slice package = slice_file_name(slice_of(found.gl_pathv[i]));
        package.end = strchr(package.begin, ':');
        char path[PATH_MAX];
        (void)snprintf(path, sizeof path, "/usr/share/doc/%.*s/copyright", SLICE_ARGS(package));
        if (find_in_package(found.gl_pathv[i], package, libraries, &index)) add_notice(zip, package, path);
    }
    globfree(&found);
    found = (glob_t){0};
    (void)glob("/usr/share/common-licenses/*", 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++)
        add_notice(zip, slice_file_name(slice_of(found.gl_pathv[i])), found.gl_pathv[i]);
    globfree(&found);
    for (const Library *library = libraries->items; library < libraries->items + libraries->count; library++)
        if (!library->has_notice)
            buffer_format(&index, "%-32sof no known package: add its notice before you pass this zip on\n",
                          library->name);
    zip_add_buffer(zip, "licences/README.txt", &index);
}

void runtime_pack(Zip *zip) {
    Libraries libraries = {.count = 0};
    zip->has_failed |= dl_iterate_phdr(list_library, &libraries) != 0;
    // This still leads to the running program after an upgrade has replaced its file.
    zip_add_file(zip, "lib/paddock", 0755, "/proc/self/exe");
    for (const Library *library = libraries.items; library < libraries.items + libraries.count; library++) {
        char name[PATH_MAX];
        (void)snprintf(name, sizeof name, "lib/%s", library->is_loader ? "ld.so" : library->name);
        zip_add_file(zip, name, 0755, library->path);
    }
    add_notices(zip, &libraries);
    for (int i = 0; i < libraries.count; i++) free(libraries.items[i].path);
}
