// Messages, the progress bar, and writing answers.
#include "server/cli/console.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MESSAGE_BYTES = 2048, BAR_WIDTH = 30 };

static bool shows_progress;

void console_erase_progress(void) {
    if (shows_progress) fputs("\r\033[K", stderr);
    shows_progress = false;
}

void console_show_progress(int done, int total) {
    if (!isatty(STDERR_FILENO)) return;
    char bar[BAR_WIDTH + 1] = "";
    memset(bar, '#', (size_t)(BAR_WIDTH * done / total));
    fprintf(stderr, "\r[%-*s] %d of %d", BAR_WIDTH, bar, done, total);
    shows_progress = true;
}

void console_sanitise(const char *text, Buffer *out) {
    for (; *text; text++) {
        bool is_control = (unsigned char)*text < ' ' || *text == '\x7f';
        buffer_append(out, is_control ? " " : text, 1);
    }
}

void console_message(const char *format, ...) {
    char message[MESSAGE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    Buffer plain = {0};
    console_sanitise(message, &plain);
    console_erase_progress();
    fprintf(stderr, "paddock: %.*s\n", (int)plain.length, plain.length ? plain.data : "");
    buffer_free(&plain);
}

static bool write_out(Buffer *text, FILE *file, const char *name) {
    if (text->failed) errno = ENOMEM;
    bool written = file && !text->failed && fwrite(text->data, 1, text->length, file) == text->length &&
                   fflush(file) == 0;
    if (!written) console_message("cannot write %s: %s", name, strerror(errno));
    buffer_free(text);
    return written;
}

bool console_print(Buffer *text) {
    if (shows_progress && isatty(STDOUT_FILENO)) console_erase_progress();
    return write_out(text, stdout, "the answer");
}

bool console_save(Buffer *text, const char *path) {
    FILE *file = fopen(path, "w");
    bool written = write_out(text, file, path);
    if (file) (void)fclose(file);
    return written;
}

bool console_make_folder(const char *path) {
    struct stat status;
    if (mkdir(path, 0777) == 0 ||
        (errno == EEXIST && stat(path, &status) == 0 && S_ISDIR(status.st_mode) && access(path, W_OK) == 0))
        return true;
    console_message("cannot use %s as a folder: %s", path, strerror(errno));
    return false;
}
