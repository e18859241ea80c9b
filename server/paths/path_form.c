#include "server/paths/path_form.h"

#include <stdio.h>
#include <string.h>

#include "server/http/multipart.h"

bool path_form_split(const char *content_type, const char *body, size_t length, PathForm *form,
                     ValidationError *error) {
    *form = (PathForm){.file = {NULL, body, length}};
    if (!multipart_is_form(content_type)) return true;
    Form parts;
    if (!multipart_split(content_type, body, length, &parts, error)) return false;
    for (const FormPart *part = parts.parts; part < parts.parts + parts.count; part++) {
        bool is_request = strcmp(part->field, "request") == 0;
        MapFile *slot = is_request ? &form->request : &form->file;
        if (slot->name)
            return error_set(error,
                             "The form has a second %s, \"%.40s\". Send the path as \"file\", and any JSON "
                             "as \"request\".",
                             is_request ? "request" : "path file", part->field);
        if (!is_request) (void)snprintf(form->name, sizeof form->name, "%s", part->file_name);
        *slot = (MapFile){is_request ? "request" : form->name, part->data, part->length};
    }
    return form->file.name ||
           error_set(error, "The form has no path file. With curl, send it as -F file=@NAME.");
}
