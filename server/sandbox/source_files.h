// The files of a program, in memory. None is ever written to the machine's disk.
#pragma once

#include "server/json/error.h"
#include "server/support/buffer.h"
#include "server/support/text.h"

enum { SOURCE_MAX_FILES = 1000, SOURCE_MAX_BYTES = 32 << 20, SOURCE_MAX_NAME_BYTES = 240 };

typedef struct SourceFile {
    char *name; // relative, in UTF-8, with '/' between its folders and without ".."
    Buffer content;
} SourceFile;

// A zeroed struct is empty.
typedef struct SourceFiles {
    SourceFile *files;
    int count;
    size_t bytes;
} SourceFiles;

// When one of these fails, the error is set unless memory ran out.

// Copies one file. It skips those that nobody means to send, such as __MACOSX, .git and __pycache__.
bool source_files_add(SourceFiles *sources, const char *name, Slice content, ValidationError *error);

// Whether the bytes start as a zip or a gzip file does.
bool source_is_archive(Slice content);

// Adds the files of a zip, tar or tar.gz archive.
bool source_files_add_archive(SourceFiles *sources, Slice archive, ValidationError *error);

// If all files lie in one folder, as when a folder is zipped, takes them out of it.
void source_files_remove_common_folder(SourceFiles *sources);

// NULL if there is none.
const SourceFile *source_files_find(const SourceFiles *sources, const char *name);

typedef enum ArchiveFormat { FORMAT_TAR, FORMAT_ZIP } ArchiveFormat;

// Sets `failed` in the buffer if it cannot. In the archive, every file may be executed.
void source_files_write(const SourceFiles *sources, ArchiveFormat format, Buffer *out);

void source_files_free(SourceFiles *sources);
