// Output of the commands. Answers go to standard output or a file. Messages for a person go to standard
// error.
#pragma once

#include "server/cli/command.h"
#include "server/json/error.h"
#include "server/support/buffer.h"

// Prints a line on standard error.
void console_message(const char *format, ...) __attribute__((format(printf, 1, 2)));

// Prints a message and evaluates to `exit_code`. It is a macro so that static analysis can see that value.
#define console_report(exit_code, ...) (console_message(__VA_ARGS__), (exit_code))

// Prints the error or, if it is not set, that memory ran out. Returns the matching exit code.
static inline int console_report_error(const ValidationError *error) {
    if (!error_is_set(error)) return console_report(EXIT_SYSTEM_ERROR, "out of memory");
    if (!error->pointer[0]) return console_report(EXIT_USAGE, "%s", error->detail);
    return console_report(EXIT_USAGE, "at %s: %s", error->pointer, error->detail);
}

// Each writes and frees the buffer. On failure it prints why, and returns false.
bool console_print(Buffer *text);
bool console_save(Buffer *text, const char *path);

// Call it before long work, so that none is lost to a wrong name. On failure it prints why.
bool console_make_folder(const char *path);

// A progress bar, shown only on a terminal. The next output erases it.
void console_show_progress(int done, int total);
void console_erase_progress(void);

// Appends a user's text, with spaces in place of control characters, which could control the terminal or
// break a row.
void console_sanitise(const char *text, Buffer *out);

static inline int worse_exit_code(int a, int b) {
    return a > b ? a : b;
}
