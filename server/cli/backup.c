// paddock backup: copies the database of a data folder, also while a daemon uses it.
#include <stdio.h>
#include <stdlib.h>

#include "server/cli/command.h"
#include "server/store/store.h"

static int back_up(int argc, char **argv) {
    char path[PATH_MAX];
    const char *folder = getenv("PADDOCK_DATA") ? getenv("PADDOCK_DATA") : command_default_data_folder(path);
    const Flag flags[] = {
        {"data", "DIR", "the data folder (default: the same as for serve)", .text = &folder},
        {0},
    };
    Operands operands = {.help = "FILE is the new copy. Only its owner can read it.\n"};
    int exit_code;
    if (!command_read_arguments(&BACKUP_COMMAND, flags, &operands, argc, argv, &exit_code)) return exit_code;
    if (operands.count != 1) {
        fprintf(stderr, "paddock backup: name one new file, as in: paddock backup backup.db\n");
        return EXIT_USAGE;
    }
    Buffer error = {0};
    bool is_done = store_back_up(folder, operands.items[0], &error);
    if (!is_done) fprintf(stderr, "paddock backup: %.*s\n", (int)error.length, error.data);
    buffer_free(&error);
    return is_done ? EXIT_SUCCESS : EXIT_SYSTEM_ERROR;
}

const Command BACKUP_COMMAND = {"backup", "Copy the database of a data folder to a file.", back_up};
