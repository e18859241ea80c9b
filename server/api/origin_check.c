// Refuses requests that a page on another site makes a browser send. The Origin header shows such a request.
// If the site points its own name at our address (DNS rebinding), the Host header shows it.
#include <arpa/inet.h>
#include <string.h>

#include "server/api/access.h"

enum { NAME_BYTES = 256 };

static bool is_listed(const char *list, const char *name) {
    for (size_t length = 0; list && *list; list += length + (list[length] != '\0')) {
        length = strcspn(list, ", ");
        if ((length == 1 && *list == '*') || (length == strlen(name) && strncasecmp(list, name, length) == 0))
            return true;
    }
    return false;
}

// An IP address is always accepted, because DNS rebinding needs a name.
static bool is_our_host(const Api *api, const char *host) {
    char name[NAME_BYTES];
    unsigned char address[sizeof(struct in6_addr)];
    bool is_bracketed = *host == '[';
    (void)snprintf(name, sizeof name, "%.*s", (int)strcspn(host + is_bracketed, is_bracketed ? "]" : ":"),
                   host + is_bracketed);
    return inet_pton(is_bracketed ? AF_INET6 : AF_INET, name, address) == 1 ||
           strcasecmp(name, "localhost") == 0 || strcasecmp(name, api->machine_name) == 0 ||
           is_listed(api->options.names, name);
}

static bool is_foreign(const HttpRequest *request, const char *host) {
    const char *origin = http_header(request, "Origin"), *site = http_header(request, "Sec-Fetch-Site");
    const char *authority = origin ? strstr(origin, "://") : NULL,
               *mode = http_header(request, "Sec-Fetch-Mode");
    if (origin) return !authority || !host || strcasecmp(authority + strlen("://"), host) != 0;
    // A user who clicks a link on another site may see the answer.
    bool is_followed =
        mode && strcmp(mode, "navigate") == 0 && strcmp(http_route(request)->method, "GET") == 0;
    return site && strcmp(site, "same-origin") != 0 && strcmp(site, "none") != 0 && !is_followed;
}

bool check_host_and_origin(const Api *api, HttpRequest *request) {
    const char *host = http_header(request, "Host");
    if (host && !is_our_host(api, host))
        http_problem(request, 403, NULL,
                     "This daemon does not go by the name in the Host header, \"%.80s\". Start it with that "
                     "name in --names.",
                     host);
    else if (is_foreign(request, host))
        http_problem(request, 403, NULL, "A page from another site may not use this daemon.");
    else
        return true;
    return false;
}
