#include "server/cli/program_files.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "server/cli/input.h"
#include "server/sandbox/build.h"

enum { MAX_DEPTH = 16 };

typedef struct Copier {
    SourceFiles *sources;
    const char *secret;
    bool takes_all; // otherwise only source files
    ValidationError *error;
    bool refuses_links;
} Copier;

static bool join(char path[PATH_MAX], const char *folder, const char *name) {
    return snprintf(path, PATH_MAX, "%s%s%s", folder, *folder ? "/" : "", name) < PATH_MAX;
}

static bool holds(const char *folder, const char *name) {
    char path[PATH_MAX];
    return join(path, folder, name) && access(path, F_OK) == 0;
}

static bool is_same_file(const char *path, const char *other) {
    struct stat first, second;
    return other && stat(path, &first) == 0 && stat(other, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

static bool has_ending(const char *name, const char *const *endings) {
    const char *dot = strrchr(name, '.');
    while (dot && *endings && strcmp(dot, *endings) != 0) endings++;
    return dot && *endings;
}

static bool is_archive(const char *name) {
    return has_ending(name, CHOICES(".zip", ".ZIP", ".gz", ".tgz", ".tar"));
}

static bool is_source(const char *name) {
    return has_ending(name, CHOICES(".py", ".so", ".sh", ".js", ".mjs", ".cjs", ".jar", ".class", ".jl",
                                    ".lua", ".pl", ".pm", ".rb", ".R"));
}

// A daemon may keep its data in the folder of a program. Source files there are still the program's.
static bool is_forbidden(const Copier *copier, const char *path) {
    char real[PATH_MAX];
    if (!realpath(path, real) || is_same_file(real, copier->secret) || is_same_file(real, "/proc/self/exe"))
        return true;
    char *name = strrchr(real, '/');
    *name++ = '\0';
    return holds(real, "paddock.db") && !is_source(name);
}

static bool copy_file(const Copier *copier, const char *path, const char *name) {
    if (source_files_find(copier->sources, name) && !copier->takes_all) return true;
    Buffer content = {0};
    bool is_copied = input_load_file(path, &content, copier->error) &&
                     source_files_add(copier->sources, name, slice_of_buffer(&content), copier->error);
    buffer_free(&content);
    return is_copied;
}

// Whether a file that is already copied has the two texts one after the other.
static bool is_mentioned(const SourceFiles *sources, const char *before, const char *name) {
    char text[NAME_MAX + 16];
    (void)snprintf(text, sizeof text, "%s%s", before, name);
    for (const SourceFile *file = sources->files; file && file < sources->files + sources->count; file++)
        if (file->content.length && memmem(file->content.data, file->content.length, text, strlen(text)))
            return true;
    return false;
}

static bool wants_file(const Copier *copier, const char *path, const char *name) {
    bool is_part = copier->takes_all || (access(path, R_OK) == 0 &&
                                         (is_source(name) || (!strchr(name, '.') && access(path, X_OK) == 0 &&
                                                              is_mentioned(copier->sources, "/", name))));
    return is_part && !is_forbidden(copier, path);
}

static bool wants_folder(const Copier *copier, const char *path, const char *name) {
    if (holds(path, "paddock.db") || holds(path, "pyvenv.cfg") || strcmp(name, ".git") == 0) return false;
    return copier->takes_all || holds(path, "__init__.py") ||
           is_mentioned(copier->sources, "import ", name) || is_mentioned(copier->sources, "from ", name) ||
           is_mentioned(copier->sources, "./", name);
}

// Files come before folders, because a file may import a folder. Links to folders are not followed.
// NOLINTNEXTLINE(misc-no-recursion): the depth is limited
static bool copy_folder(const Copier *copier, const char *folder, const char *prefix, int depth) {
    struct dirent **entries;
    int count = scandir(folder, &entries, NULL, alphasort);
    if (count < 0) return !copier->takes_all || error_set(copier->error, "%s: %s", folder, strerror(errno));
    bool is_copied = true;
    for (int i = 0; is_copied && i < 2 * count; i++) {
        const char *own = entries[i < count ? i : i - count]->d_name;
        char path[PATH_MAX], name[PATH_MAX];
        struct stat status;
        if (strcmp(own, ".") == 0 || strcmp(own, "..") == 0 || !join(path, folder, own) ||
            !join(name, prefix, own) ||
            (i < count && !copier->refuses_links ? stat : lstat)(path, &status) != 0)
            continue;
        if (copier->refuses_links && S_ISLNK(status.st_mode))
            is_copied =
                error_set(copier->error, "\"%.200s\" is a link. Put a copy of the file in its place.", name);
        else if (i < count && S_ISREG(status.st_mode) && wants_file(copier, path, own))
            is_copied = copy_file(copier, path, name);
        else if (i >= count && S_ISDIR(status.st_mode) && depth < MAX_DEPTH &&
                 wants_folder(copier, path, own))
            is_copied = copy_folder(copier, path, name, depth + 1);
    }
    for (int i = 0; i < count; i++) free(entries[i]);
    free((void *)entries);
    return is_copied;
}

bool program_files_add_upload(SourceFiles *sources, const char *path, const char *secret,
                              ValidationError *error) {
    Copier copier = {sources, secret, true, .error = error};
    struct stat status;
    if (stat(path, &status) != 0) return error_set(error, "%s: %s", path, strerror(errno));
    if (S_ISDIR(status.st_mode)) return copy_folder(&copier, path, "", 0);
    if (is_forbidden(&copier, path)) return true;
    if (!is_archive(path)) return copy_file(&copier, path, slice_file_name(slice_of(path)).begin);
    Buffer content = {0};
    bool is_added = input_load_file(path, &content, error) &&
                    source_files_add_archive(sources, slice_of_buffer(&content), error);
    buffer_free(&content);
    return is_added;
}

bool program_files_add_submission(SourceFiles *sources, const char *folder, ValidationError *error) {
    if (!copy_folder(&(Copier){sources, NULL, true, error, .refuses_links = true}, folder, "", 0))
        return false;
    source_files_remove_common_folder(sources);
    if (recipe_choose(sources, &(Recipe){0}, &(ValidationError){0})) return true;
    for (int i = 0; i < sources->count; i++) {
        const Buffer *content = &sources->files[i].content;
        if (!is_archive(sources->files[i].name) || content->length == 0) continue;
        SourceFiles inside = {0};
        bool is_read = source_files_add_archive(&inside, slice_of_buffer(content), error);
        source_files_free(sources);
        *sources = inside;
        source_files_remove_common_folder(sources);
        return is_read;
    }
    return true;
}

// Paths in the system's folders mean the same, or nothing, in the sandbox.
static bool is_of_the_system(const char *real) {
    for (const char *const *folder = CHOICES("/usr/", "/bin/", "/sbin/", "/lib/", "/etc/", "/proc/", "/sys/");
         *folder; folder++)
        if (strncmp(real, *folder, strlen(*folder)) == 0) return true;
    return false;
}

// The first folder that the command names becomes the working folder. Any other one is put inside it.
static bool copy_named(const Copier *copier, char **word, int index, char first_folder[PATH_MAX]) {
    char folder[PATH_MAX], prefix[32] = "", name[PATH_MAX];
    struct stat status;
    if (!realpath(*word, folder) || stat(folder, &status) != 0 || is_of_the_system(folder)) return true;
    bool is_file = S_ISREG(status.st_mode);
    if (is_file ? is_forbidden(copier, folder) : !S_ISDIR(status.st_mode) || holds(folder, "paddock.db"))
        return true;
    const char *own = "";
    if (is_file) {
        char *slash = strrchr(folder, '/');
        *slash = '\0';
        own = slash + 1;
    }
    if (!*first_folder) memcpy(first_folder, folder, PATH_MAX);
    if (!is_same_file(folder, first_folder)) (void)snprintf(prefix, sizeof prefix, "argument-%d", index);
    char *copy;
    if (!join(name, prefix, own) || (is_file && !copy_file(copier, *word, name)) ||
        !copy_folder(copier, folder, prefix, 0) || asprintf(&copy, "./%s", name) < 0)
        return false;
    free(*word);
    *word = copy;
    return true;
}

bool program_files_add_command(SourceFiles *sources, char **words, const char *secret,
                               ValidationError *error) {
    Copier copier = {sources, secret, false, .error = error};
    char first_folder[PATH_MAX] = "";
    for (int i = 0; words[i]; i++) {
        // As in `python3 -m planner`.
        if (i > 0 && strcmp(words[i - 1], "-m") == 0) {
            if (!copy_folder(&copier, ".", "", 0)) return false;
        } else if ((i > 0 || strchr(words[i], '/')) && !copy_named(&copier, &words[i], i, first_folder)) {
            return false;
        }
    }
    return true;
}
