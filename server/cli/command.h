// Subcommands, and their flags. One table for each command drives its parsing, limits, messages and --help.
#pragma once

#include <stdbool.h>

enum { EXIT_USAGE = 2 };

// A flag sets either a text or a whole number. A table of them ends with a row of zeroes.
typedef struct Flag {
    const char *name; // without its dashes
    const char *placeholder;
    const char *help;
    const char **text;
    int *number;
    int minimum, maximum;
} Flag;

typedef struct Command {
    const char *name;
    const char *summary;
    int (*run)(int argc, char **argv); // argv[0] is the name; returns the exit code
} Command;

// Reads `--name value` and `--name=value`. When it returns false it has printed the help or an error, and the
// command ends with `exit_code`.
bool command_read_flags(const Command *command, const Flag *flags, int argc, char **argv, int *exit_code);

extern const Command SERVE_COMMAND;
