#include "server/cli/command.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HELP_COLUMN = 18 };

static void print_help(const Command *command, const Flag *flags) {
    printf("Usage: paddock %s [OPTION]...\n%s\n\n", command->name, command->summary);
    for (const Flag *flag = flags; flag->name; flag++) {
        int width = printf("  --%s %s", flag->name, flag->placeholder);
        printf("%*s%s\n", width < HELP_COLUMN ? HELP_COLUMN - width : 1, "", flag->help);
    }
    printf("%-*s%s\n", HELP_COLUMN, "  --help", "print this text");
}

__attribute__((format(printf, 2, 3))) static bool refuse(const Command *command, const char *format, ...) {
    fprintf(stderr, "paddock %s: ", command->name);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fprintf(stderr, "\nTry 'paddock %s --help'.\n", command->name);
    return false;
}

static const Flag *find_flag(const Flag *flags, const char *argument) {
    if (strncmp(argument, "--", 2) != 0) return NULL;
    size_t length = strcspn(argument + 2, "=");
    for (const Flag *flag = flags; flag->name; flag++)
        if (strlen(flag->name) == length && strncmp(flag->name, argument + 2, length) == 0) return flag;
    return NULL;
}

static bool set_flag(const Command *command, const Flag *flag, const char *value) {
    if (!value || !*value) return refuse(command, "--%s needs a value", flag->name);
    if (flag->text) {
        *flag->text = value;
        return true;
    }
    char *end;
    long number = strtol(value, &end, 10);
    if (*end || number < flag->minimum || number > flag->maximum)
        return refuse(command, "--%s must be a whole number from %d to %d, not '%s'", flag->name,
                      flag->minimum, flag->maximum, value);
    *flag->number = (int)number;
    return true;
}

bool command_read_flags(const Command *command, const Flag *flags, int argc, char **argv, int *exit_code) {
    *exit_code = EXIT_USAGE;
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0) {
            print_help(command, flags);
            *exit_code = EXIT_SUCCESS;
            return false;
        }
        const Flag *flag = find_flag(flags, argv[i]);
        if (!flag) return refuse(command, "unknown option '%s'", argv[i]);
        const char *equals = strchr(argv[i], '=');
        if (!set_flag(command, flag, equals ? equals + 1 : argv[++i])) return false; // argv ends in NULL
    }
    return true;
}
