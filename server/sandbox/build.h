// Turns a student's files into a program that can run in the sandbox. docs/programs.md has the rules.
#pragma once

#include "server/sandbox/process.h"
#include "server/sandbox/source_files.h"

enum { BUILD_CPU_SECONDS = 120, BUILD_MEMORY_MB = 2048 };

typedef struct Recipe {
    const char *language; // "python", "c", "c++" or "script"
    const char *build;    // for the shell; NULL if there is nothing to build
    const char *const *run;
    const char *main_file; // Python's, or NULL; it points into the files
} Recipe;

// Runs nothing, so an upload can be refused at once. The error says which files would be right.
bool recipe_choose(const SourceFiles *sources, Recipe *recipe, ValidationError *error);

enum { BUILT_MAX_WORDS = 6 };

// `program` points into this struct and into the files, so neither may move.
typedef struct BuiltProgram {
    Program program;
    const char *words[BUILT_MAX_WORDS];
    ProcessResult build; // all zeroes if there was nothing to build
} BuiltProgram;

// Builds it in the sandbox. On failure `build.end` is PROCESS_STOPPED unless the files are at fault, and
// `build.detail` and `build.log` say why. Free the result in either case.
bool program_build(const SourceFiles *sources, const Recipe *recipe, const Sandbox *sandbox, Stop stop,
                   BuiltProgram *built);
void built_program_free(BuiltProgram *built);

// A file in memory for `Program.archive` that holds these files as they are, or -1.
int program_archive_of(const SourceFiles *sources);
