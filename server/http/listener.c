// The listening socket. We open it ourselves because MHD does not say why it could not.
#include <errno.h>
#include <netdb.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "server/http/internal.h"

static int listen_at(const struct addrinfo *address) {
    int listener = socket(address->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (listener < 0) return -1;
    // Without this, a restart waits a minute for the last run's connections to expire.
    setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    if (bind(listener, address->ai_addr, address->ai_addrlen) == 0 && listen(listener, SOMAXCONN) == 0)
        return listener;
    int cause = errno;
    close(listener);
    errno = cause;
    return -1;
}

static void write_url(int listener, char *url, size_t size) {
    struct sockaddr_storage address = {0};
    socklen_t length = sizeof address;
    char host[INET6_ADDRSTRLEN + 16] = "", port[6] = "";
    getsockname(listener, (struct sockaddr *)&address, &length);
    getnameinfo((struct sockaddr *)&address, length, host, sizeof host, port, sizeof port,
                NI_NUMERICHOST | NI_NUMERICSERV);
    snprintf(url, size, address.ss_family == AF_INET6 ? "http://[%s]:%s" : "http://%s:%s", host, port);
}

static int refuse(const HttpOptions *options, const char *cause, Buffer *error) {
    buffer_format(error, "cannot listen on %s port %d: %s", options->host, options->port, cause);
    return -1;
}

static bool are_loopback(const struct addrinfo *addresses) {
    for (; addresses; addresses = addresses->ai_next) {
        char host[INET6_ADDRSTRLEN + 16] = "";
        getnameinfo(addresses->ai_addr, addresses->ai_addrlen, host, sizeof host, NULL, 0, NI_NUMERICHOST);
        if (strncmp(host, "127.", strlen("127.")) != 0 && strcmp(host, "::1") != 0) return false;
    }
    return true;
}

int http_listen(HttpServer *server, Buffer *error) {
    const HttpOptions *options = &server->options;
    char port[12];
    snprintf(port, sizeof port, "%d", options->port);
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV}, *addresses;
    int failure = getaddrinfo(options->host, port, &hints, &addresses);
    if (failure) return refuse(options, gai_strerror(failure), error);
    if (options->why_only_loopback && !are_loopback(addresses)) {
        freeaddrinfo(addresses);
        return refuse(options, options->why_only_loopback, error);
    }

    // A name such as localhost may stand for an address of a family that this machine has switched off.
    int listener = listen_at(addresses);
    for (struct addrinfo *next = addresses->ai_next; next && listener < 0 && errno != EADDRINUSE;
         next = next->ai_next)
        listener = listen_at(next);
    int cause = errno;
    freeaddrinfo(addresses);
    if (listener < 0) return refuse(options, strerror(cause), error);
    write_url(listener, server->url, sizeof server->url);
    return listener;
}
