// Files that are compiled into the program.
#include <string.h>

#include "server/http/internal.h"

// Pages run only our own scripts and styles. Images and clips may also be made in the page.
static const char CONTENT_SECURITY_POLICY[] =
    "default-src 'self'; img-src 'self' blob: data:; media-src 'self' blob: data:; object-src 'none'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'self'";

static const struct {
    const char *extension, *content_type;
} TYPES[] = {
    {".html", "text/html; charset=utf-8"},
    {".css", "text/css; charset=utf-8"},
    {".js", "text/javascript; charset=utf-8"},
    {".py", "text/x-python; charset=utf-8"},
    {".json", HTTP_JSON},
    {".yaml", "application/yaml"},
    {".svg", "image/svg+xml"},
    {".png", "image/png"},
};

static const char *content_type(const char *path) {
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < sizeof TYPES / sizeof *TYPES; i++)
        if (strcmp(extension, TYPES[i].extension) == 0) return TYPES[i].content_type;
    return "application/octet-stream";
}

// "/" means /index.html, and "/match" means /match.html.
const HttpFile *http_find_file(const HttpFile *files, const char *path) {
    if (strcmp(path, "/") == 0) path = "/index";
    size_t length = strlen(path);
    for (const HttpFile *file = files; file && file->path; file++) {
        if (strncmp(file->path, path, length) != 0) continue;
        if (file->path[length] == '\0' || strcmp(file->path + length, ".html") == 0) return file;
    }
    return NULL;
}

void http_send_file(HttpRequest *request, const HttpFile *file, unsigned status) {
    // Browsers ask each time, so that a new release never runs with the last one's scripts.
    http_add_header(request, "Cache-Control", "no-cache");
    http_add_header(request, "ETag", file->etag);
    http_add_header(request, "Content-Security-Policy", CONTENT_SECURITY_POLICY);
    http_add_header(request, "Referrer-Policy", "same-origin");

    // MHD leaves out the body of a 304.
    const char *known = http_header(request, "If-None-Match");
    bool is_known = status == 200 && known && (strcmp(known, "*") == 0 || strstr(known, file->etag));
    http_answer(request, is_known ? 304 : status, content_type(file->path),
                MHD_create_response_from_buffer(file->length, (void *)file->data, MHD_RESPMEM_PERSISTENT));
}
