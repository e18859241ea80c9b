// Opens the data folder: makes it, locks it, and migrates its database.
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "server/store/internal.h"

enum { APPLICATION_ID = 0x5044434b }; // "PDCK"

// With synchronous = FULL, a commit also survives a power cut.
static const char SETTINGS[] =
    "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
    "PRAGMA journal_size_limit = 16777216; PRAGMA temp_store = MEMORY;";

static const char DAMAGED[] =
    "paddock.db is damaged. Stop the daemon, and put your latest backup into an empty "
    "folder as paddock.db. Without a backup, \"sqlite3 paddock.db .recover\" saves "
    "what can still be read";

void database_explain(sqlite3 *connection, StoreResult *store_result) {
    int code = sqlite3_errcode(connection) & 0xff, cause = sqlite3_system_errno(connection);
    bool has_cause = (code == SQLITE_IOERR || code == SQLITE_CANTOPEN) && cause != 0;
    char words[80];
    store_result->is_damaged = code == SQLITE_CORRUPT || code == SQLITE_NOTADB;
    (void)snprintf(store_result->failure, sizeof store_result->failure, "%s%s%s%s",
                   sqlite3_errmsg(connection), has_cause || store_result->is_damaged ? ": " : "",
                   has_cause ? strerror_r(cause, words, sizeof words) : "",
                   store_result->is_damaged ? DAMAGED : "");
}

static bool make_folders(const char *folder) {
    char path[PATH_MAX];
    errno = *folder ? ENAMETOOLONG : ENOENT;
    if (!*folder || snprintf(path, sizeof path, "%s/", folder) >= (int)sizeof path) return false;
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(path, S_IRWXU) != 0 && errno != EEXIST) return false;
        *slash = '/';
    }
    return true;
}

// The lock is on the folder and not on the database, so that a backup can run at the same time.
static bool take_folder(Database *database, const char *folder, Buffer *error) {
    if (make_folders(folder)) database->lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (database->lock >= 0 && flock(database->lock, LOCK_EX | LOCK_NB) == 0 && access(folder, W_OK) == 0)
        return true;
    buffer_text(error,
                errno == EWOULDBLOCK
                    ? "another Paddock is using it. Stop that one, or give this one its own with --data"
                    : strerror(errno));
    return false;
}

static bool execute(sqlite3 *connection, const char *sql) {
    return sqlite3_exec(connection, sql, NULL, NULL, NULL) == SQLITE_OK;
}

static bool read_number(sqlite3 *connection, const char *sql, int *number) {
    sqlite3_stmt *prepared = NULL;
    bool is_read = sqlite3_prepare_v2(connection, sql, -1, &prepared, NULL) == SQLITE_OK &&
                   sqlite3_step(prepared) == SQLITE_ROW;
    if (is_read) *number = sqlite3_column_int(prepared, 0);
    sqlite3_finalize(prepared);
    return is_read;
}

static int latest_version(void) {
    int version = 0;
    while (SCHEMA_STEPS[version]) version++;
    return version;
}

// Only reads, so that another program's database is not changed.
static bool recognise(sqlite3 *connection, int *version, Buffer *error) {
    int application = 0, tables = 0;
    if (!read_number(connection, "PRAGMA application_id", &application) ||
        !read_number(connection, "PRAGMA user_version", version) ||
        !read_number(connection, "SELECT count(*) FROM sqlite_schema", &tables))
        return false;
    if (*version < 0 || (application != APPLICATION_ID && (tables > 0 || *version > 0)))
        buffer_text(error, "its paddock.db is some other program's database");
    else if (*version > latest_version())
        buffer_format(error,
                      "a newer Paddock wrote it. Its schema has version %d, and this one knows up to %d. "
                      "Upgrade, or use another folder",
                      *version, latest_version());
    return error->length == 0;
}

// Checking every page would make the start slow. So the tables with people and grades are checked whole, and
// of the large ones only the first row is read. Other damage is reported when a request meets it.
static bool is_intact(sqlite3 *connection, Buffer *error) {
    static const char check[] =
        "SELECT count(*) FROM sqlite_schema, pragma_quick_check(name) WHERE quick_check != 'ok' "
        "AND type = 'table' AND name IN ('people', 'assignments', 'extensions', 'attempts', 'holdings', "
        "'programs', 'reports')";
    static const char first_rows[] =
        "SELECT (SELECT 1 FROM worlds NOT INDEXED), (SELECT 1 FROM series NOT INDEXED), "
        "(SELECT 1 FROM matches NOT INDEXED), (SELECT 1 FROM pieces NOT INDEXED), "
        "(SELECT bank_ms FROM seats), (SELECT 1 FROM problems NOT INDEXED), "
        "(SELECT 1 FROM submissions)";
    int faults = 0;
    if (!read_number(connection, check, &faults)) return false;
    if (faults > 0) buffer_text(error, DAMAGED);
    return faults == 0 && execute(connection, first_rows);
}

// All the steps are one transaction, so a failure leaves the old version whole.
static bool migrate(sqlite3 *connection, int version) {
    if (version == latest_version()) return true;
    char stamp[96];
    (void)snprintf(stamp, sizeof stamp, "PRAGMA application_id = %d; PRAGMA user_version = %d; COMMIT",
                   APPLICATION_ID, latest_version());
    bool is_done = execute(connection, "BEGIN IMMEDIATE");
    for (; is_done && SCHEMA_STEPS[version]; version++) is_done = execute(connection, SCHEMA_STEPS[version]);
    return is_done && execute(connection, stamp);
}

enum { DATABASE_PATH_BYTES = PATH_MAX + 16 };

// A leading ./ keeps a name that begins with "file:" from being read as a URI.
static const char *prefix_for(const char *path) {
    return *path == '/' ? "" : "./";
}

// The database holds the roster and the assignments' secrets. SQLite gives its log the same permissions.
static void make_private(const char *path) {
    struct stat status;
    int file = open(path, O_RDONLY | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (file < 0) return; // SQLite reports the cause
    if (fstat(file, &status) == 0) fchmod(file, status.st_mode & ~(mode_t)S_IRWXO);
    close(file);
}

static bool connect_to(Database *database, const char *folder, Buffer *error) {
    char path[DATABASE_PATH_BYTES] = ":memory:";
    if (folder) {
        (void)snprintf(path, sizeof path, "%s%s/paddock.db", prefix_for(folder), folder);
        make_private(path);
    }
    int version = 0,
        flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX | SQLITE_OPEN_EXRESCODE;
    if (sqlite3_open_v2(path, &database->connection, flags, NULL) != SQLITE_OK) return false;
    sqlite3_busy_timeout(database->connection, 5000);
    if (!recognise(database->connection, &version, error)) return false;
    if (sqlite3_db_readonly(database->connection, "main")) {
        buffer_text(error, "its paddock.db is read-only");
        return false;
    }
    return (version == 0 || is_intact(database->connection, error)) &&
           execute(database->connection, SETTINGS) && migrate(database->connection, version);
}

bool database_open(Database *database, const char *folder, Buffer *error) {
    *database = (Database){.lock = -1};
    Buffer cause = {0};
    if ((!folder || take_folder(database, folder, &cause)) && connect_to(database, folder, &cause))
        return true;
    StoreResult store_result = {0};
    if (cause.length == 0) database_explain(database->connection, &store_result);
    buffer_format(error, "cannot use the data folder %s: %.*s%s", folder ? folder : "in memory",
                  (int)cause.length, cause.length ? cause.data : "", store_result.failure);
    buffer_free(&cause);
    database_close(database);
    return false;
}

static bool copy_database(const char *source, const char *target, Buffer *error) {
    sqlite3 *connection = NULL;
    char *sql = sqlite3_mprintf("VACUUM INTO '%q%q'", prefix_for(target), target);
    bool is_copied = sqlite3_open_v2(source, &connection, SQLITE_OPEN_READONLY, NULL) == SQLITE_OK &&
                     sqlite3_busy_timeout(connection, 5000) == SQLITE_OK && sql && execute(connection, sql);
    if (!is_copied) {
        StoreResult store_result = {0};
        database_explain(connection, &store_result);
        buffer_format(error, "cannot copy %s: %s", source, store_result.failure);
    }
    sqlite3_free(sql);
    sqlite3_close(connection);
    return is_copied;
}

bool store_back_up(const char *folder, const char *path, Buffer *error) {
    char source[DATABASE_PATH_BYTES];
    (void)snprintf(source, sizeof source, "%s%s/paddock.db", prefix_for(folder), folder);
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (file < 0) {
        buffer_format(error, "cannot create %s: %s", path, strerror(errno));
        return false;
    }
    bool is_copied = copy_database(source, path, error);
    // VACUUM INTO does not wait for the disk.
    if (is_copied && fsync(file) != 0) buffer_format(error, "cannot write %s: %s", path, strerror(errno));
    close(file);
    if (error->length > 0) unlink(path);
    return error->length == 0;
}

void database_close(Database *database) {
    sqlite3_close(database->connection);
    if (database->lock >= 0) close(database->lock);
}
