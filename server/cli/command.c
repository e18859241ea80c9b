// Parses a command's flags from the command line and the environment, and prints its help.
#include "server/cli/command.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { HELP_COLUMN = 18, NAME_BYTES = 64 };

static const char ENVIRONMENT_HELP[] =
    "Each option can also be set in the environment, as in PADDOCK_PORT=9000 or PADDOCK_NO_DATA=1.\n"
    "The command line wins.\n";

static void print_help(const Command *command, const Flag *flags, const Operands *operands) {
    printf("Usage: paddock %s [OPTION]...%s%s\n%s\n\n", command->name, operands ? " " : "",
           !operands         ? ""
           : operands->usage ? operands->usage
                             : "FILE...",
           command->summary);
    for (const Flag *flag = flags; flag->name; flag++) {
        int width = printf("  --%s %s", flag->name, flag->on ? "" : flag->placeholder);
        printf("%*s%s\n", width < HELP_COLUMN ? HELP_COLUMN - width : 1, "", flag->help);
    }
    printf("%-*s%s\n", HELP_COLUMN, "  --help", "print this text");
    printf("\n%s", operands ? operands->help : ENVIRONMENT_HELP);
}

__attribute__((format(printf, 2, 3))) static bool usage_error(const Command *command, const char *format,
                                                              ...) {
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

// `origin` is the name of the flag or of the environment variable, for error messages.
static bool set_value(const Command *command, const Flag *flag, const char *origin, const char *value) {
    if (!value || !*value) return usage_error(command, "%s needs a value", origin);
    if (flag->text) {
        *flag->text = value;
        return true;
    }
    char *end;
    long number = strtol(value, &end, 10);
    if (*end || number < flag->minimum || number > flag->maximum)
        return usage_error(command, "%s must be a whole number from %d to %d, not '%s'", origin,
                           flag->minimum, flag->maximum, value);
    *flag->number = (int)number;
    return true;
}

// If the flag's value is the next argument, moves `argument` on to it.
static bool read_flag(const Command *command, const Flag *flags, char ***argument) {
    const Flag *flag = find_flag(flags, **argument);
    if (!flag) return usage_error(command, "unknown option '%s'", **argument);
    const char *equals = strchr(**argument, '=');
    char origin[NAME_BYTES];
    (void)snprintf(origin, sizeof origin, "--%s", flag->name);
    if (!flag->on)
        return set_value(command, flag, origin, equals ? equals + 1 : *++*argument); // argv ends in NULL
    *flag->on = true;
    return !equals || usage_error(command, "%s takes no value", origin);
}

static bool set_boolean(const Command *command, const Flag *flag, const char *origin, const char *value) {
    static const char *const OFF_AND_ON[] = {"0", "1", "false", "true", "no", "yes", "off", "on"};
    for (size_t i = 0; i < sizeof OFF_AND_ON / sizeof *OFF_AND_ON; i++) {
        if (strcasecmp(value, OFF_AND_ON[i]) != 0) continue;
        *flag->on = i % 2;
        return true;
    }
    return usage_error(command, "%s must be 1 or 0, not '%s'", origin, value);
}

// An empty variable counts as not set, because configuration templates often leave one empty.
static bool read_variable(const Command *command, const Flag *flag) {
    char name[NAME_BYTES];
    (void)snprintf(name, sizeof name, "PADDOCK_%s", flag->name);
    for (char *letter = name; *letter; letter++) *letter = (char)(*letter == '-' ? '_' : toupper(*letter));
    const char *value = getenv(name);
    return !value || !*value || (flag->on ? set_boolean : set_value)(command, flag, name, value);
}

static bool is_given(const Flag *flags, const Flag *flag, char **argv) {
    while (*++argv)
        if (find_flag(flags, *argv) == flag) return true;
    return false;
}

bool command_read_arguments(const Command *command, const Flag *flags, Operands *operands, int argc,
                            char **argv, int *exit_code) {
    *exit_code = EXIT_USAGE;
    if (operands) operands->items = argv;
    bool flags_ended = false;
    for (char **argument = argv + 1; argument < argv + argc; argument++) {
        if (operands && (flags_ended || **argument != '-' || strcmp(*argument, "-") == 0)) {
            operands->items[operands->count++] = *argument;
        } else if (operands && strcmp(*argument, "--") == 0) {
            flags_ended = true;
            if (!operands->takes_program) continue;
            operands->program = argument + 1;
            if (!argument[1]) return usage_error(command, "name your program's command after --");
            break;
        } else if (strcmp(*argument, "--help") == 0 || strcmp(*argument, "-h") == 0) {
            print_help(command, flags, operands);
            *exit_code = EXIT_SUCCESS;
            return false;
        } else if (!read_flag(command, flags, &argument)) {
            return false;
        }
    }
    return !operands || operands->count > 0 || usage_error(command, "name a file, or - for standard input");
}

bool command_read_flags(const Command *command, const Flag *flags, int argc, char **argv, int *exit_code) {
    if (!command_read_arguments(command, flags, NULL, argc, argv, exit_code)) return false;
    for (const Flag *flag = flags; flag->name; flag++)
        if (!is_given(flags, flag, argv) && !read_variable(command, flag)) return false;
    return true;
}
