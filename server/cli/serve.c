// paddock serve: starts the parts of the daemon, runs its event loop, and shuts it down on a signal.
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#include "server/api/api.h"
#include "server/cli/command.h"
#include "server/cli/embedded.h"

enum { DEFAULT_PORT = 8080, MAX_PORT = 65535, MAX_WORKERS = 256, MAX_QUEUE = 100000 };

typedef struct Settings {
    HttpOptions http;
    PoolOptions pool;
    ApiOptions api;
} Settings;

typedef struct Daemon {
    uv_loop_t loop;
    uv_signal_t interrupt, terminate;
    HttpServer *http;
    Store *store;
    Pool *pool;
    Api *api;
} Daemon;

static bool daemon_open(Daemon *daemon, const Settings *settings, Buffer *error) {
    // A write beyond the system's limit on file size should fail with an error, not end the process.
    signal(SIGXFSZ, SIG_IGN);
    daemon->http = http_server_open(&daemon->loop, settings->http, error);
    if (!daemon->http) return false;
    daemon->store = store_open(&daemon->loop, settings->api.folder, error);
    if (!daemon->store) return false;
    daemon->pool = pool_open(&daemon->loop, settings->pool);
    if (daemon->pool)
        daemon->api =
            api_create(&daemon->loop, daemon->pool, daemon->store, daemon->http, settings->api, error);
    else
        buffer_text(error, POOL_REFUSED);
    return daemon->api && error->length == 0;
}

// Also closes a daemon that opened only in part.
static void daemon_close(Daemon *daemon) {
    // First answer the clients that are waiting for a match, while the match is still in memory.
    if (daemon->http) http_server_interrupt(daemon->http);
    if (daemon->api) api_stop(daemon->api);
    if (daemon->pool) pool_close(daemon->pool);
    if (daemon->store) store_close(daemon->store);
    if (daemon->http) http_server_close(daemon->http);
    uv_run(&daemon->loop, UV_RUN_DEFAULT);
    if (daemon->api) api_destroy(daemon->api);
    uv_loop_close(&daemon->loop);
}

static void stop_on_signal(uv_signal_t *handle, int number) {
    fprintf(stderr, "paddock: stopping on %s\n", number == SIGINT ? "SIGINT" : "SIGTERM");
    uv_stop(handle->loop);
}

static void daemon_run(Daemon *daemon) {
    signal(SIGPIPE, SIG_IGN);
    uv_signal_init(&daemon->loop, &daemon->interrupt);
    uv_signal_init(&daemon->loop, &daemon->terminate);
    uv_signal_start(&daemon->interrupt, stop_on_signal, SIGINT);
    uv_signal_start(&daemon->terminate, stop_on_signal, SIGTERM);

    // Other programs wait for this line. So it is printed only when everything is ready, and flushed at once.
    printf("listening on %s\n", http_server_url(daemon->http));
    fflush(stdout);
    uv_run(&daemon->loop, UV_RUN_DEFAULT);

    // From here a second signal ends the process at once.
    uv_close((uv_handle_t *)&daemon->interrupt, NULL);
    uv_close((uv_handle_t *)&daemon->terminate, NULL);
}

static int serve_with(const Settings *settings) {
    Daemon daemon = {0};
    int failure = uv_loop_init(&daemon.loop);
    if (failure) {
        fprintf(stderr, "paddock serve: cannot start: %s\n", uv_strerror(failure));
        return EXIT_FAILURE;
    }
    Buffer error = {0};
    bool opened = daemon_open(&daemon, settings, &error);
    if (opened)
        daemon_run(&daemon);
    else
        fprintf(stderr, "paddock serve: %.*s\nSee 'paddock serve --help' for the options.\n",
                (int)error.length, error.data);
    daemon_close(&daemon);
    buffer_free(&error);
    return opened ? EXIT_SUCCESS : EXIT_FAILURE;
}

// The XDG Base Directory Specification says to ignore a relative path in its variables.
const char *command_default_data_folder(char path[PATH_MAX]) {
    const char *state = getenv("XDG_STATE_HOME");
    char home[PATH_MAX / 2] = ".";
    (void)uv_os_homedir(home, &(size_t){sizeof home});
    bool has_state = state && *state == '/';
    (void)snprintf(path, PATH_MAX, has_state ? "%s/paddock" : "%s/.local/state/paddock",
                   has_state ? state : home);
    return path;
}

static int serve(int argc, char **argv) {
    HttpOptions http = {.host = "127.0.0.1", .port = DEFAULT_PORT, .files = EMBEDDED_FILES};
    int workers = 0, queue = 0, exit_code;
    char path[PATH_MAX];
    ApiOptions api = {.folder = command_default_data_folder(path)};
    bool has_no_data = false, is_class = false, is_open = false, is_replica = false;
    const Flag flags[] = {
        {"host", "HOST", "address to listen on (default: 127.0.0.1)", .text = &http.host},
        {"port", "N", "port to listen on, or 0 for any free one (default: 8080)", .number = &http.port,
         .maximum = MAX_PORT},
        {"workers", "N", "threads that plan (default: one per core)", .number = &workers, .minimum = 1,
         .maximum = MAX_WORKERS},
        {"queue", "N", "requests that may wait for a worker (default: 1024)", .number = &queue, .minimum = 1,
         .maximum = MAX_QUEUE},
        {"data", "DIR", "folder for worlds and matches (default: $XDG_STATE_HOME/paddock)",
         .text = &api.folder},
        {"no-data", .help = "use no folder, and forget everything on stopping", .on = &has_no_data},
        {"class", .help = "run a class: every request needs a token", .on = &is_class},
        {"reset-token", .help = "write a new instructor.token, and revoke the old one",
         .on = &api.resets_token},
        {"graders", "N", "students' programs graded at once (default: as --workers, at least 2)",
         .number = &api.graders, .minimum = 1, .maximum = MAX_WORKERS},
        {"launcher", "WORDS", "command in front of each grader, such as 'srun -Q'; no shell",
         .text = &api.launcher},
        {"sandbox-folders", "A:B", "more folders that students' programs may read",
         .text = &api.sandbox_folders},
        {"open", .help = "listen beyond this machine, although there is no class", .on = &is_open},
        {"names", "A,B", "host names by which the daemon is reached, or * for any", .text = &api.names},
        {"replica", .help = "only plan, check and steer, behind a proxy; keeps no data", .on = &is_replica},
        {0},
    };
    if (!command_read_flags(&SERVE_COMMAND, flags, argc, argv, &exit_code)) return exit_code;
    if (is_class ? has_no_data || is_replica : api.resets_token) {
        fprintf(stderr, "paddock serve: %s\n",
                is_class ? "--class needs its data folder, so it goes with neither --no-data nor --replica"
                         : "--reset-token needs --class");
        return EXIT_USAGE;
    }
    api.mode = is_class ? MODE_CLASS : is_replica ? MODE_REPLICA : MODE_OPEN;
    if (!is_class && !is_open)
        http.why_only_loopback =
            "anyone who can reach this machine could use the daemon without a token. Add "
            "--class for tokens, or --open if you mean that";
    if (has_no_data || is_replica) api.folder = NULL;
    return serve_with(&(Settings){http, {.workers = (unsigned)workers, .queue_limit = (unsigned)queue}, api});
}

const Command SERVE_COMMAND = {"serve", "Host matches, and serve the API and the viewer.", serve};
