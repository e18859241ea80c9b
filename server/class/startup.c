#include "server/class/startup.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct Startup {
    Directory *directory;
    Buffer *error;
} Startup;

static void on_people(void *context, const StoreResult *store_result) {
    Startup *startup = context;
    if (store_succeeded(store_result))
        directory_update(startup->directory, store_last_rows(store_result));
    else
        buffer_format(startup->error, "cannot use the data folder: %s", store_result->failure);
}

static bool run_and_read_people(Directory *directory, Store *store, Transaction *transaction, Buffer *error) {
    directory_select(transaction);
    store_submit(store, transaction, on_people, &(Startup){directory, error});
    store_drain(store);
    return error->length == 0;
}

// Creates a new file, in case someone still has the old one open.
static bool write_token(const char *path, const char *token) {
    int file = unlink(path) == 0 || errno == ENOENT
                   ? open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR)
                   : -1;
    bool is_written = file >= 0 && dprintf(file, "%s\n", token) > 0 && fsync(file) == 0;
    if (file >= 0) close(file);
    return is_written;
}

static void write_token_path(const char *folder, char path[PATH_MAX + 32]) {
    (void)snprintf(path, PATH_MAX + 32, "%s/instructor.token", folder);
}

// For a database without people. A token beside it shows that the folder once held a class.
static bool check_no_class_is_lost(const char *folder, Buffer *error) {
    char path[PATH_MAX + 32];
    write_token_path(folder, path);
    if (access(path, F_OK) != 0) return true;
    buffer_format(error,
                  "%s belongs to a class, but the paddock.db beside it holds none. Put your latest backup in "
                  "place of paddock.db, or delete instructor.token to start with nothing",
                  path);
    return false;
}

bool class_open(Directory *directory, Store *store, const char *folder, bool resets_token, Buffer *error) {
    Transaction transaction = {0};
    if (!run_and_read_people(directory, store, &transaction, error)) return false;
    if (directory->count > 0 && !resets_token) return true;
    if (directory->count == 0 && !check_no_class_is_lost(folder, error)) return false;

    char path[PATH_MAX + 32], token[TOKEN_BYTES], hash[HASH_BYTES];
    write_token_path(folder, path);
    secret_draw(token, sizeof token);
    secret_hash(token, strlen(token), hash);
    if (!write_token(path, token)) {
        buffer_format(error, "cannot write %s: %s", path, strerror(errno));
        return false;
    }
    fprintf(stderr, "paddock: the instructor's token is in %s\n", path);
    transaction_add(&transaction,
                    "INSERT INTO people (id, role, name, alias, columns, token_hash) "
                    "VALUES ('', 'instructor', 'Instructor', 'Instructor', '{}', ?1) "
                    "ON CONFLICT (id) DO UPDATE SET token_hash = ?1",
                    "s", hash);
    return run_and_read_people(directory, store, &transaction, error);
}

bool class_is_absent(Store *store, const char *folder, Buffer *error) {
    Directory directory = {0};
    if (run_and_read_people(&directory, store, &(Transaction){0}, error) && directory.count > 0)
        buffer_text(
            error, "the data folder holds a class. Serve it with --class, or use another folder with --data");
    directory_clear(&directory);
    return error->length == 0 && (!folder || check_no_class_is_lost(folder, error));
}
