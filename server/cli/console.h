// Answers go to standard output or a file, and words for a person to standard error.
#pragma once

#include "server/cli/command.h"
#include "server/json/error.h"
#include "server/support/buffer.h"

// Prints a line on standard error.
void console_note(const char *format, ...) __attribute__((format(printf, 1, 2)));

// The same, with the value `exit_code`. As a macro, it shows static analysis which branches fail.
#define console_say(exit_code, ...) (console_note(__VA_ARGS__), (exit_code))

// Prints the complaint or, if none was made, that memory ran out. Returns the exit code for that.
static inline int console_complain(const ValidationError *error) {
    if (!error_is_set(error)) return console_say(EXIT_TROUBLE, "out of memory");
    if (!error->pointer[0]) return console_say(EXIT_USAGE, "%s", error->detail);
    return console_say(EXIT_USAGE, "at %s: %s", error->pointer, error->detail);
}

// Each empties the buffer, and is false after saying why it could not be written.
bool console_print(Buffer *text);
bool console_save(Buffer *text, const char *path);

// Shown on a terminal only. Printing there erases it.
void console_show_progress(int done, int total);
void console_erase_progress(void);

// Appends a user's text without the control characters that would steer a terminal or end a row.
void console_write_plain(const char *text, Buffer *out);

static inline int exit_worst(int a, int b) {
    return a > b ? a : b;
}
