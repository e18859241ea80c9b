// /v1/session. EventSource can send no header, so the viewer keeps its token in a cookie that its scripts
// cannot read.
#include <string.h>

#include "server/api/access.h"
#include "server/api/request_io.h"
#include "server/json/writer.h"

enum { COOKIE_SECONDS = 180 * 86400 };

static void respond(const Api *api, HttpRequest *request, const Person *person) {
    Buffer out = {0};
    json_begin_object(NULL, &out);
    json_write_text("mode", api->options.mode == MODE_CLASS ? "class" : "open", &out);
    if (person->row) {
        json_begin_object("person", &out);
        for (const char *const *key = CHOICES("id", "name", "alias", "role"); *key; key++)
            json_write_text(*key, row_text(person->row, *key), &out);
        json_end_object(&out);
    } else {
        json_write_text("person", NULL, &out);
    }
    if (person->row)
        json_write_flag("planners_withheld", api->withholds_planners && !person_is_staff(person), &out);
    json_end_object(&out);
    respond_json(request, 200, &out);
}

static void set_cookie(HttpRequest *request, const char *token, int seconds) {
    char cookie[256];
    (void)snprintf(cookie, sizeof cookie, TOKEN_COOKIE "=%s; Max-Age=%d; Path=/; HttpOnly; SameSite=Strict%s",
                   token, seconds, http_is_secure(request) ? "; Secure" : "");
    http_add_header(request, "Set-Cookie", cookie);
}

void session_get(HttpRequest *request, void *context) {
    respond(context, request, caller_of(request));
}

void session_post(HttpRequest *request, void *context) {
    Api *api = context;
    json_t *document = request_read_json(request);
    if (!document) return;
    // No error message may repeat the token.
    const char *pasted = json_string_value(json_object_get(document, "token"));
    char token[TOKEN_BYTES + 1] = "";
    if (pasted) pasted += strspn(pasted, " \t\r\n");
    if (pasted) (void)snprintf(token, sizeof token, "%.*s", (int)strcspn(pasted, " \t\r\n"), pasted);
    const Person *person = directory_find_token(&api->directory, token);
    if (person->role == ROLE_NOBODY) {
        respond_unauthorized(
            request,
            "That is not a token of this class, or it has been revoked. Send it as {\"token\": \"…\"}.");
    } else {
        set_cookie(request, token, COOKIE_SECONDS);
        respond(api, request, person);
    }
    json_decref(document);
}

void session_delete(HttpRequest *request, void *context) {
    (void)context;
    set_cookie(request, "", 0);
    http_respond_empty(request, 204);
}

void session_check(HttpRequest *request, void *context) {
    char person[ID_BYTES + sizeof PLANNERS_WITHHELD];
    (void)snprintf(person, sizeof person, "%s%s", caller_of(request)->id,
                   access_withholds_planners(context, request) ? PLANNERS_WITHHELD : "");
    if (caller_of(request)->id[0]) http_add_header(request, PERSON_HEADER, person);
    http_respond_empty(request, 204);
}
