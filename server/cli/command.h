// Subcommands and their flags. Each command has one table of flags, from which its parsing, limits, error
// messages and --help all follow.
#pragma once

#include <limits.h>
#include <stdbool.h>

// The exit codes other than EXIT_SUCCESS. If several apply, the highest is returned.
enum {
    EXIT_ANSWER_NO = 1, // the answer is no: there is no path, the path is invalid, the vehicle is not parked
    EXIT_USAGE = 2,     // an option or a file cannot be used
    EXIT_SYSTEM_ERROR = 3 // memory ran out, or the output could not be written
};

enum { COMMAND_ARENA_BYTES = 1 << 30 }; // the same as for a worker of the daemon

// A flag sets one of `text`, `number` and `on`. A table of flags ends with a row of zeroes.
typedef struct Flag {
    const char *name;        // without its dashes
    const char *placeholder; // stands for the value in --help
    const char *help;
    const char **text;
    int *number;
    int minimum, maximum;
    bool *on; // for a flag that takes no value
} Flag;

typedef struct Command {
    const char *name;
    const char *summary;
    int (*run)(int argc, char **argv); // argv[0] is the name; returns the exit code
} Command;

// Reads `--name value` and `--name=value`. A flag that is not given is read from the environment variable
// PADDOCK_NAME. If it returns false, it has printed the help or an error, and the command must end with
// `exit_code`.
bool command_read_flags(const Command *command, const Flag *flags, int argc, char **argv, int *exit_code);

// The arguments that are not flags: "-", those that do not start with a dash, and all after "--".
typedef struct Operands {
    const char *help;
    char **items;
    int count;

    const char *usage;  // stands for them in --help; NULL for "FILE..."
    bool takes_program; // then the words after "--" are a command, and no operands
    char **program;     // that command, which ends with NULL; NULL if there is no "--"
} Operands;

// Like command_read_flags, for a command that takes operands. It does not read the environment. The operands
// are moved to the front of `argv`.
bool command_read_arguments(const Command *command, const Flag *flags, Operands *operands, int argc,
                            char **argv, int *exit_code);

// Fills `path`, and returns it.
const char *command_default_data_folder(char path[PATH_MAX]);

extern const Command SERVE_COMMAND, PLAN_COMMAND, CHECK_COMMAND, BENCH_COMMAND, GRADE_COMMAND, MATCH_COMMAND,
    GRADESCOPE_COMMAND, BACKUP_COMMAND;
