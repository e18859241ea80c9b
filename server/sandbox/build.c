#include "server/sandbox/build.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

static const char *const RUN_SCRIPT[] = {"./run", NULL}, *const RUN_PLANNER[] = {"./planner", NULL},
                         *const RUN_PYTHON[] = {"python3", "--", NULL};

// A script that was saved on Windows has line endings, and perhaps a byte-order mark, that Linux cannot run.
#define CLEAN_SCRIPTS                                                                                        \
    "for name in run build; do if [ -f $name ] && grep -qI . $name; then "                                   \
    "sed -i '1s/^\\xEF\\xBB\\xBF//; s/\\r$//' $name; fi; done; "

#define MAKE_IF_ASKED "if [ -f build ]; then ./build; elif [ -f Makefile ] || [ -f makefile ]; then make; fi"

#define EXPECT_PLANNER                                                                                       \
    "; [ -f planner ] || { echo 'The Makefile must make a program named planner.'; exit 1; }"

// Folders that CMake has made hold test programs of its own.
#define SOURCES(test) "find . -name CMakeFiles -prune -o -type f \\( " test " \\) -print0 | sort -z"
#define C_SOURCES SOURCES("-name '*.c'")
#define HEADERS " -I. -Iinclude -I/usr/include/eigen3 "

static const char BUILD_C[] =
    C_SOURCES " | xargs -0 sh -c 'gcc -O2" HEADERS "\"$@\" -o planner -lm -pthread' sh";
static const char BUILD_CPP[] =
    SOURCES("-name '*.c' -o -name '*.cpp' -o -name '*.cc' -o -name '*.cxx'") " | xargs -0 sh -c '"
                                                                             "for file; do case $file in "
                                                                             "*.c) gcc -O2" HEADERS
                                                                             "-c \"$file\" -o \"$file.o\";; "
                                                                             "*) g++ -std=gnu++20 -O2" HEADERS
                                                                             "-c \"$file\" -o \"$file.o\";; "
                                                                             "esac || exit; "
                                                                             "shift; set -- \"$@\" "
                                                                             "\"$file.o\"; done; g++ \"$@\" "
                                                                             "-o planner -pthread' sh";

// Counts the files with one of the endings, and gives the last.
static int count_files(const SourceFiles *sources, const char *const *endings, const char **last) {
    int count = 0;
    for (int i = 0; i < sources->count; i++) {
        const char *dot = strrchr(sources->files[i].name, '.');
        for (const char *const *ending = endings; dot && *ending; ending++) {
            if (strcasecmp(dot, *ending) != 0) continue;
            count++;
            *last = sources->files[i].name;
        }
    }
    return count;
}

static const char *find_any(const SourceFiles *sources, const char *const *names) {
    for (; *names; names++)
        for (int i = 0; i < sources->count; i++)
            if (strcasecmp(sources->files[i].name, *names) == 0) return sources->files[i].name;
    return NULL;
}

// The client is often sent beside a program of one file.
static const char *lone_python_file(const SourceFiles *sources) {
    const char *found = NULL;
    for (int i = 0; i < sources->count; i++) {
        const char *name = sources->files[i].name, *dot = strrchr(name, '.');
        if (!dot || strcasecmp(dot, ".py") != 0 || strcmp(name, "paddock.py") == 0) continue;
        if (found) return NULL;
        found = name;
    }
    return found;
}

bool recipe_choose(const SourceFiles *sources, Recipe *recipe, ValidationError *error) {
    const char *any, *main_file = find_any(sources, WORDS("planner.py"));
    bool has_cpp = count_files(sources, WORDS(".cpp", ".cc", ".cxx"), &any) > 0,
         has_c = count_files(sources, WORDS(".c"), &any) > 0;
    if (!main_file && !has_c && !has_cpp) main_file = find_any(sources, WORDS("main.py"));
    if (!main_file && !has_c && !has_cpp) main_file = lone_python_file(sources);

    if (source_files_find(sources, "run")) {
        *recipe = (Recipe){"script", CLEAN_SCRIPTS MAKE_IF_ASKED, .run = RUN_SCRIPT};
    } else if (main_file) {
        *recipe = (Recipe){"python", NULL, RUN_PYTHON, main_file};
    } else if (has_c || has_cpp) {
        bool has_makefile = source_files_find(sources, "Makefile") || source_files_find(sources, "makefile");
        const char *compile = has_cpp ? BUILD_CPP : BUILD_C;
        *recipe = (Recipe){has_cpp ? "c++" : "c", has_makefile ? "make" EXPECT_PLANNER : compile,
                           .run = RUN_PLANNER};
    } else if (count_files(sources, WORDS(".py"), &any) > 1) {
        return error_set(error,
                         "There are several Python files. Name the one that starts your program planner.py.");
    } else if (count_files(sources, WORDS(".ipynb"), &any) > 0) {
        return error_set(error, "\"%s\" is a notebook. Export it as a Python script, and send that.", any);
    } else {
        return error_set(error,
                         "There is no program among these files. Send a .py file, C or C++ files, or a "
                         "script named run that starts your program.");
    }
    return true;
}

int program_archive_of(const SourceFiles *sources) {
    Buffer tar = {0};
    source_files_write(sources, FORMAT_TAR, &tar);
    int file = tar.failed ? -1 : file_in_memory(slice_of_buffer(&tar));
    buffer_free(&tar);
    return file;
}

// The build prints its folder as a tar archive. Only the sandbox ever unpacks that.
static bool run_build(const char *script, Stop stop, BuiltProgram *built) {
    Program *program = &built->program;
    Program builder = {WORDS("sh", "-c", "sh -ec \"$1\" >&2 && tar -cf - .", "sh", script), program->sandbox,
                       program->archive};
    Limits limits = limits_for(BUILD_CPU_SECONDS, BUILD_MEMORY_MB);
    Process *process = process_start(&builder, limits, stop);
    if (!process) return false;
    process_end_input(process);
    Slice tar = process_read_all(process);
    close(program->archive);
    program->archive = file_in_memory(tar);
    built->build = process_finish(process);
    return built->build.end == PROCESS_SUCCEEDED && program->archive >= 0;
}

bool program_build(const SourceFiles *sources, const Recipe *recipe, const Sandbox *sandbox, Stop stop,
                   BuiltProgram *built) {
    *built = (BuiltProgram){.program = {built->words, sandbox, program_archive_of(sources)}};
    int count = 0;
    for (; recipe->run[count]; count++) built->words[count] = recipe->run[count];
    built->words[count] = recipe->main_file;
    if (built->program.archive >= 0 && (!recipe->build || run_build(recipe->build, stop, built))) return true;
    if (built->build.end == PROCESS_SUCCEEDED) {
        built->build.end = PROCESS_STOPPED;
        (void)snprintf(built->build.detail, PROCESS_DETAIL_BYTES, "The machine had no room to build it.");
    }
    return false;
}

void built_program_free(BuiltProgram *built) {
    if (built->program.archive >= 0) close(built->program.archive);
    built->program.archive = -1;
    buffer_free(&built->build.log);
}
