// Subcommands, and their flags. One table for each command drives its parsing, limits, messages and --help.
#pragma once

#include <limits.h>
#include <stdbool.h>

// Beside EXIT_SUCCESS. Of several, the greatest counts.
enum {
    EXIT_NO = 1,     // the answer is no: there is no path, the path is invalid, the vehicle is not parked
    EXIT_USAGE = 2,  // an option or a file cannot be used
    EXIT_TROUBLE = 3 // memory ran out, or the output could not be written
};

enum { COMMAND_ARENA_BYTES = 1 << 30 }; // as a worker of the daemon has

// A flag sets a text, a whole number or a switch. A table of them ends with a row of zeroes.
typedef struct Flag {
    const char *name; // without its dashes
    const char *placeholder;
    const char *help;
    const char **text;
    int *number;
    int minimum, maximum;
    bool *on; // takes no value, and has no placeholder
} Flag;

typedef struct Command {
    const char *name;
    const char *summary;
    int (*run)(int argc, char **argv); // argv[0] is the name; returns the exit code
} Command;

// Reads `--name value` and `--name=value`, and PADDOCK_NAME from the environment for a flag that is not
// given. When it returns false it has printed the help or an error, and the command ends with `exit_code`.
bool command_read_flags(const Command *command, const Flag *flags, int argc, char **argv, int *exit_code);

// The arguments that are no flags: "-", those without a dash, and all after "--".
typedef struct Operands {
    const char *help;
    char **items;
    int count;
} Operands;

// The same without the environment, for a command that takes operands. They are gathered at the front of
// `argv`.
bool command_read_arguments(const Command *command, const Flag *flags, Operands *operands, int argc,
                            char **argv, int *exit_code);

// Fills `path`, and returns it.
const char *command_default_data_folder(char path[PATH_MAX]);

extern const Command SERVE_COMMAND, PLAN_COMMAND, CHECK_COMMAND, MATCH_COMMAND, BACKUP_COMMAND;
