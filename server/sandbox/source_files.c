#include "server/sandbox/source_files.h"

#include <archive.h>
#include <archive_entry.h>
#include <jansson.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_ENTRIES = 20 * SOURCE_MAX_FILES, MAX_UNPACKED_BYTES = 8 * SOURCE_MAX_BYTES };

typedef enum NameKind { NAME_USABLE, NAME_SKIPPED, NAME_BAD } NameKind;

static bool is_skipped(Slice part) {
    static const char *const names[] = {"__MACOSX", ".DS_Store", ".git",  "__pycache__", ".ipynb_checkpoints",
                                        ".venv",    "venv",      ".idea", ".vscode",     NULL};
    for (const char *const *name = names; *name; name++)
        if (slice_equals_nocase(part, *name)) return true;
    return slice_length(part) > 2 && memcmp(part.begin, "._", 2) == 0;
}

static bool is_printable_utf8(const char *text) {
    for (const char *at = text; *at; at++)
        if ((unsigned char)*at < ' ' || *at == '\x7f') return false;
    json_t *string = json_string(text);
    json_decref(string);
    return string != NULL;
}

// Writes the name with '/' between its parts, and without the parts "" and ".".
static NameKind clean_name(const char *given, char name[SOURCE_MAX_NAME_BYTES + 1], ValidationError *error) {
    size_t length = 0;
    bool leaves_folder = given[0] == '/' || given[0] == '\\', is_too_long = false;
    name[0] = '\0';
    for (const char *at = given; *at; at += strspn(at, "/\\")) {
        Slice part = {at, at + strcspn(at, "/\\")};
        at = part.end;
        if (is_skipped(part)) return NAME_SKIPPED;
        leaves_folder |= slice_equals_nocase(part, "..");
        is_too_long |= length + 1 + slice_length(part) > SOURCE_MAX_NAME_BYTES;
        if (is_too_long || slice_length(part) == 0 || slice_equals_nocase(part, ".")) continue;
        if (length) name[length++] = '/';
        memcpy(name + length, part.begin, slice_length(part));
        length += slice_length(part);
        name[length] = '\0';
    }
    if (!is_printable_utf8(given) || (!length && !is_too_long))
        error_set(error, "A file has no name, or one that is not printable UTF-8. Rename it.");
    else if (leaves_folder)
        error_set(error, "The name \"%.100s\" leads out of the program's folder.", given);
    else if (is_too_long)
        error_set(error, "The name \"%.60s…\" is longer than %d bytes.", given, SOURCE_MAX_NAME_BYTES);
    else
        return NAME_USABLE;
    return NAME_BAD;
}

static bool is_folder_of(const char *folder, const char *name) {
    return strncmp(folder, name, strlen(folder)) == 0 && name[strlen(folder)] == '/';
}

static SourceFile *add_empty_file(SourceFiles *sources, const char *name, ValidationError *error) {
    if (sources->count == SOURCE_MAX_FILES) {
        error_set(error, "A program may have at most %d files.", SOURCE_MAX_FILES);
        return NULL;
    }
    for (const SourceFile *other = sources->files; other && other < sources->files + sources->count;
         other++) {
        if (strcmp(other->name, name) != 0 && !is_folder_of(other->name, name) &&
            !is_folder_of(name, other->name))
            continue;
        error_set(error, "The name \"%s\" is used twice.",
                  strlen(name) < strlen(other->name) ? name : other->name);
        return NULL;
    }
    if (!sources->files) sources->files = calloc(SOURCE_MAX_FILES, sizeof *sources->files);
    if (!sources->files) return NULL;
    SourceFile *file = &sources->files[sources->count];
    file->name = strdup(name);
    sources->count += file->name != NULL;
    return file->name ? file : NULL;
}

static bool append(SourceFiles *sources, SourceFile *file, const char *bytes, size_t length,
                   ValidationError *error) {
    sources->bytes += length;
    if (sources->bytes > SOURCE_MAX_BYTES)
        return error_set(error, "A program's files may have at most %d MB together, and \"%s\" passes that.",
                         SOURCE_MAX_BYTES >> 20, file->name);
    buffer_append(&file->content, bytes, length);
    return !file->content.failed;
}

bool source_files_add(SourceFiles *sources, const char *name, Slice content, ValidationError *error) {
    char clean[SOURCE_MAX_NAME_BYTES + 1];
    NameKind kind = clean_name(name, clean, error);
    if (kind != NAME_USABLE) return kind == NAME_SKIPPED;
    SourceFile *file = add_empty_file(sources, clean, error);
    return file && append(sources, file, content.begin, slice_length(content), error);
}

bool source_is_archive(Slice content) {
    return slice_length(content) >= 4 &&
           (memcmp(content.begin, "PK\x03\x04", 4) == 0 || memcmp(content.begin, "PK\x05\x06", 4) == 0 ||
            memcmp(content.begin, "\x1f\x8b", 2) == 0);
}

static bool refuse_damaged(struct archive *reader, ValidationError *error) {
    const char *cause = archive_error_string(reader);
    return error_set(error, "The archive cannot be read (%.100s). Make a new zip file, without a password.",
                     cause ? cause : "it is damaged");
}

// A skipped file is read too, so that one which unpacks to gigabytes cannot keep us busy.
static bool add_entry(SourceFiles *sources, struct archive *reader, struct archive_entry *entry,
                      size_t *unpacked, ValidationError *error) {
    const char *given = archive_entry_pathname(entry);
    char name[SOURCE_MAX_NAME_BYTES + 1], chunk[1 << 16];
    NameKind kind = archive_entry_filetype(entry) == AE_IFDIR ? NAME_SKIPPED
                                                              : clean_name(given ? given : "", name, error);
    if (kind == NAME_BAD) return false;
    if (kind == NAME_USABLE && (archive_entry_filetype(entry) != AE_IFREG || archive_entry_hardlink(entry)))
        return error_set(error, "\"%s\" is a link or a device. Put a copy of the file in its place.", name);
    SourceFile *file = kind == NAME_USABLE ? add_empty_file(sources, name, error) : NULL;
    if (kind == NAME_USABLE && !file) return false;
    for (la_ssize_t length; (length = archive_read_data(reader, chunk, sizeof chunk)) != 0;) {
        if (length < 0) return refuse_damaged(reader, error);
        if (file && !append(sources, file, chunk, (size_t)length, error)) return false;
        *unpacked += (size_t)length;
        if (*unpacked > MAX_UNPACKED_BYTES)
            return error_set(error,
                             "The archive holds more than %d MB. Leave out folders such as .git and venv.",
                             MAX_UNPACKED_BYTES >> 20);
    }
    return true;
}

static bool add_entries(SourceFiles *sources, struct archive *reader, ValidationError *error) {
    size_t unpacked = 0;
    for (int count = 0; count < MAX_ENTRIES; count++) {
        struct archive_entry *entry;
        int status = archive_read_next_header(reader, &entry);
        if (status == ARCHIVE_EOF) return true;
        if (status != ARCHIVE_OK && status != ARCHIVE_WARN) return refuse_damaged(reader, error);
        if (!add_entry(sources, reader, entry, &unpacked, error)) return false;
    }
    return error_set(error, "The archive has more than %d entries. Leave out folders such as .git and venv.",
                     MAX_ENTRIES);
}

#ifdef __SANITIZE_THREAD__
// libarchive uses libc's locales and time zone. libc guards their memory with locks that ThreadSanitizer
// cannot see, so two threads with an archive each would be reported as a race.
const char *__tsan_default_suppressions(void);
const char *__tsan_default_suppressions(void) {
    return "called_from_lib:libc.so.6\n";
}
#endif

// libarchive gives and takes names in the encoding of the thread's locale.
static locale_t use_utf8(void) {
    return uselocale(newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0));
}

static void restore_locale(locale_t before) {
    locale_t utf8 = uselocale(before);
    if (utf8 != before) freelocale(utf8);
}

bool source_files_add_archive(SourceFiles *sources, Slice archive, ValidationError *error) {
    struct archive *reader = archive_read_new();
    if (!reader) return false;
    locale_t before = use_utf8();
    archive_read_support_format_zip_seekable(reader);
    archive_read_support_format_tar(reader);
    if (slice_length(archive) > 0 && *archive.begin == '\x1f')
        archive_read_append_filter(reader, ARCHIVE_FILTER_GZIP);
    bool is_read = archive_read_open_memory(reader, archive.begin, slice_length(archive)) == ARCHIVE_OK
                       ? add_entries(sources, reader, error)
                       : refuse_damaged(reader, error);
    archive_read_free(reader);
    restore_locale(before);
    return is_read;
}

void source_files_remove_common_folder(SourceFiles *sources) {
    while (sources->count > 0 && strchr(sources->files[0].name, '/')) {
        size_t length = strcspn(sources->files[0].name, "/") + 1;
        for (int i = 1; i < sources->count; i++)
            if (strncmp(sources->files[i].name, sources->files[0].name, length) != 0) return;
        for (int i = 0; i < sources->count; i++) {
            char *name = sources->files[i].name;
            memmove(name, name + length, strlen(name + length) + 1);
        }
    }
}

const SourceFile *source_files_find(const SourceFiles *sources, const char *name) {
    for (int i = 0; i < sources->count; i++)
        if (strcmp(sources->files[i].name, name) == 0) return &sources->files[i];
    return NULL;
}

static la_ssize_t append_to_buffer(struct archive *writer, void *out, const void *bytes, size_t length) {
    (void)writer;
    buffer_append(out, bytes, length);
    return (la_ssize_t)length;
}

static bool write_entry(struct archive *writer, const SourceFile *file) {
    struct archive_entry *entry = archive_entry_new();
    if (!entry) return false;
    la_ssize_t length = (la_ssize_t)file->content.length;
    archive_entry_set_pathname(entry, file->name);
    archive_entry_set_mode(entry, AE_IFREG | 0755);
    archive_entry_set_size(entry, length);
    bool is_written =
        archive_write_header(writer, entry) >= ARCHIVE_WARN &&
        (length == 0 || archive_write_data(writer, file->content.data, (size_t)length) == length);
    archive_entry_free(entry);
    return is_written;
}

void source_files_write(const SourceFiles *sources, ArchiveFormat format, Buffer *out) {
    locale_t before = use_utf8();
    struct archive *writer = archive_write_new();
    bool is_written =
        writer &&
        (format == FORMAT_ZIP ? archive_write_set_format_zip : archive_write_set_format_gnutar)(writer) ==
            ARCHIVE_OK &&
        (format != FORMAT_ZIP || archive_write_set_bytes_in_last_block(writer, 1) == ARCHIVE_OK) &&
        archive_write_open(writer, out, NULL, append_to_buffer, NULL) == ARCHIVE_OK;
    for (int i = 0; is_written && i < sources->count; i++)
        is_written = write_entry(writer, &sources->files[i]);
    out->failed |= !is_written || archive_write_close(writer) != ARCHIVE_OK;
    archive_write_free(writer);
    restore_locale(before);
}

void source_files_free(SourceFiles *sources) {
    for (int i = 0; i < sources->count; i++) {
        free(sources->files[i].name);
        buffer_free(&sources->files[i].content);
    }
    free(sources->files);
    *sources = (SourceFiles){0};
}
