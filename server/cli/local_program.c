#include "server/cli/local_program.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "server/cli/console.h"
#include "server/cli/embedded.h"
#include "server/cli/program_files.h"

static const char SANDBOX_PATH[] = "/usr/local/bin:/usr/bin:/bin";

static bool is_executable(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, X_OK) == 0;
}

// `folders` has ':' between them, and may be NULL. `below` is added to each.
static bool is_in_folders(const char *name, const char *folders, const char *below) {
    for (const char *at = folders; at && *at; at += *at == ':') {
        char path[PATH_MAX];
        int length = (int)strcspn(at, ":");
        (void)snprintf(path, sizeof path, "%.*s%s/%s", length, at, below, name);
        if (length > 0 && is_executable(path)) return true;
        at += length;
    }
    return false;
}

static bool is_in_sandbox(const LocalProgram *local, const char *name) {
    return is_in_folders(name, SANDBOX_PATH, "") || is_in_folders(name, local->shown, "/bin");
}

static bool check_command(const LocalProgram *local, const char *name, ValidationError *error) {
    bool has_folder = strchr(name, '/') != NULL, exists = access(name, F_OK) == 0;
    if (has_folder           ? is_executable(name)
        : local->is_isolated ? is_in_sandbox(local, name)
                             : is_in_folders(name, getenv("PATH") ? getenv("PATH") : SANDBOX_PATH, ""))
        return true;
    if (!has_folder && is_in_folders(name, getenv("PATH"), ""))
        return error_set(
            error, "the sandbox has no command '%s'. Give the folder that holds its bin to --sandbox-folders",
            name);
    if (!exists) return error_set(error, "there is no command '%s'", name);
    const char *dot = strrchr(name, '.');
    if (dot && strcmp(dot, ".py") == 0)
        return error_set(error, "write the whole command, as in: python3 %s", name);
    return has_folder ? error_set(error, "%s is not a file that can be executed", name)
                      : error_set(error, "there is no command '%s'. Write ./%s for the file of that name",
                                  name, name);
}

static bool open_sandbox(LocalProgram *local, ValidationError *error) {
    char data[PATH_MAX], *hidden;
    if (asprintf(&hidden, "%s:%s", command_default_data_folder(data), local->secret ? local->secret : "") < 0)
        return false;
    local->has_sandbox = sandbox_open(
        &local->sandbox, (SandboxOptions){local->shown, hidden, .client = embedded_wheel()}, error);
    free(hidden);
    return local->has_sandbox && sandbox_works(&local->sandbox, error);
}

// An interpreter such as ~/venv/bin/python3 cannot run without its folder. The sandbox has its own.
static const char *first_word_in_sandbox(const LocalProgram *local, const char *word) {
    const char *name = slice_file_name(slice_of(word)).begin;
    char real[PATH_MAX];
    bool is_interpreter = name != word && strncmp(word, "/usr/", 5) != 0 && is_in_sandbox(local, name) &&
                          realpath(word, real) && (strstr(real, "/bin/") || strstr(real, "/shims/"));
    return is_interpreter ? name : word;
}

static bool copy_command(LocalProgram *local, char *const *command) {
    size_t count = 0;
    while (command[count]) count++;
    local->words = (char **)calloc(count + 1, sizeof *local->words);
    for (size_t i = 0; local->words && i < count; i++)
        if (!(local->words[i] = strdup(i == 0 ? first_word_in_sandbox(local, command[0]) : command[i])))
            return false;
    return local->words != NULL;
}

bool local_program_open_command(LocalProgram *local, char *const *command, ValidationError *error) {
    if (local->shown && !local->is_isolated) return error_set(error, "--sandbox-folders needs --sandbox");
    if (!check_command(local, command[0], error)) return false;
    Program *program = &local->built.program;
    *program = (Program){(const char *const *)command, .archive = -1};
    local->program = program;
    if (!local->is_isolated) return true;
    if (!open_sandbox(local, error) || !copy_command(local, command) ||
        !program_files_add_command(&local->sources, local->words, local->secret, error))
        return false;
    *program =
        (Program){(const char *const *)local->words, &local->sandbox, program_archive_of(&local->sources)};
    local->has_archive = true;
    return program->archive >= 0;
}

bool local_program_open_upload(LocalProgram *local, char *const *paths, int count, Stop stop,
                               ValidationError *error) {
    for (int i = 0; i < count; i++)
        if (!program_files_add_upload(&local->sources, paths[i], local->secret, error)) return false;
    source_files_remove_common_folder(&local->sources);
    // The daemon refuses such an upload at once.
    if (!recipe_choose(&local->sources, &(Recipe){0}, error) || !open_sandbox(local, error)) return false;
    local->has_archive = true;
    if (!grader_build(&local->sources, &local->sandbox, stop, &local->built, &local->build)) return false;
    if (local->build.is_built) local->program = &local->built.program;
    return true;
}

void local_program_free(LocalProgram *local) {
    if (local->has_archive) built_program_free(&local->built);
    if (local->has_sandbox) sandbox_close(&local->sandbox);
    source_files_free(&local->sources);
    buffer_free(&local->build.log);
    for (char **word = local->words; word && *word; word++) free(*word);
    free((void *)local->words);
}
