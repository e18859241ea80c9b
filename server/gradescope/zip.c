#include "server/gradescope/zip.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static la_ssize_t append_to_buffer(struct archive *writer, void *out, const void *bytes, size_t length) {
    (void)writer;
    buffer_append(out, bytes, length);
    return ((Buffer *)out)->failed ? -1 : (la_ssize_t)length;
}

// The fastest level takes a third of the time, for a tenth more bytes.
Zip zip_open(Buffer *out, Stop stop, ValidationError *error) {
    struct archive *writer = archive_write_new();
    bool is_open = writer && archive_write_set_format_zip(writer) == ARCHIVE_OK &&
                   archive_write_set_format_option(writer, "zip", "compression-level", "1") == ARCHIVE_OK &&
                   archive_write_set_bytes_in_last_block(writer, 1) == ARCHIVE_OK &&
                   archive_write_open(writer, out, NULL, append_to_buffer, NULL) == ARCHIVE_OK;
    return (Zip){writer, stop, error, !is_open};
}

bool zip_close(Zip *zip) {
    // Otherwise libarchive would fill up the last file.
    if (zip->has_failed && zip->writer) archive_write_fail(zip->writer);
    bool is_written = zip->writer && archive_write_close(zip->writer) == ARCHIVE_OK && !zip->has_failed;
    archive_write_free(zip->writer);
    return is_written;
}

static void begin_file(Zip *zip, const char *name, int mode, la_int64_t size) {
    struct archive_entry *entry = zip->has_failed || stop_requested(zip->stop) ? NULL : archive_entry_new();
    if (entry) {
        archive_entry_set_pathname(entry, name);
        archive_entry_set_mode(entry, (mode_t)(AE_IFREG | (unsigned)mode));
        archive_entry_set_size(entry, size);
        archive_entry_set_mtime(entry, time(NULL), 0);
    }
    zip->has_failed = !entry || archive_write_header(zip->writer, entry) != ARCHIVE_OK;
    archive_entry_free(entry);
}

static void write_bytes(Zip *zip, const char *bytes, size_t length) {
    if (!zip->has_failed && length > 0)
        zip->has_failed = archive_write_data(zip->writer, bytes, length) != (la_ssize_t)length;
}

void zip_add(Zip *zip, const char *name, int mode, Slice content) {
    begin_file(zip, name, mode, (la_int64_t)slice_length(content));
    write_bytes(zip, content.begin, slice_length(content));
}

void zip_add_buffer(Zip *zip, const char *name, Buffer *content) {
    zip->has_failed |= content->failed;
    begin_file(zip, name, 0644, (la_int64_t)content->length);
    write_bytes(zip, content->data, content->length);
    buffer_free(content);
}

void zip_add_file(Zip *zip, const char *name, int mode, const char *path) {
    if (zip->has_failed) return;
    char chunk[1 << 16];
    struct stat status;
    int file = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t length = -1;
    if (file >= 0 && fstat(file, &status) == 0) {
        begin_file(zip, name, mode, status.st_size);
        while ((length = read(file, chunk, sizeof chunk)) > 0 && !zip->has_failed)
            write_bytes(zip, chunk, (size_t)length);
    }
    if (length < 0) error_set(zip->error, "%s cannot be read: %s.", path, strerrordesc_np(errno));
    zip->has_failed |= length < 0;
    if (file >= 0) close(file);
}
