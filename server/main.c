// The program's entry point: it picks the subcommand.
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/cli/command.h"
#include "server/support/version.h"

static const Command *const COMMANDS[] = {&SERVE_COMMAND, &PLAN_COMMAND,   &CHECK_COMMAND,
                                          &BENCH_COMMAND, &GRADE_COMMAND,  &GRADESCOPE_COMMAND,
                                          &MATCH_COMMAND, &BACKUP_COMMAND, NULL};

static void print_usage(FILE *out) {
    fputs("Usage: paddock COMMAND [OPTION]... [FILE]...\nA motion-planning arena.\n\n", out);
    for (const Command *const *command = COMMANDS; *command; command++)
        fprintf(out, "  %-12s%s\n", (*command)->name, (*command)->summary);
    fputs("\n  --version   print the version\n  --help      print this text, or a command's options\n", out);
}

int main(int argc, char **argv) {
    if (sodium_init() < 0) return EXIT_FAILURE;
    const char *name = argc > 1 ? argv[1] : "";
    for (const Command *const *command = COMMANDS; *command; command++)
        if (strcmp(name, (*command)->name) == 0) return (*command)->run(argc - 1, argv + 1);

    if (strcmp(name, "--version") == 0) {
        puts("paddock " PADDOCK_VERSION);
        return EXIT_SUCCESS;
    }
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0) {
        print_usage(stdout);
        return EXIT_SUCCESS;
    }
    if (*name) fprintf(stderr, "paddock: unknown command '%s'\n", name);
    print_usage(stderr);
    return EXIT_USAGE;
}
