// Answers go to standard output or a file, and words for a person to standard error.
#pragma once

#include "server/cli/command.h"
#include "server/codec/complaint.h"
#include "server/support/buffer.h"

// Prints a line on standard error. Returns `exit_code`.
int console_say(int exit_code, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Prints the complaint or, if none was made, that memory ran out. Returns the exit code for that.
int console_complain(const Complaint *complaint);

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
