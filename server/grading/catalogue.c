#include "server/grading/catalogue.h"

#include <string.h>

#include "server/json/writer.h"

const CatalogueEntry *catalogue_find(const char *name) {
    for (const CatalogueEntry *entry = CATALOGUE; entry->name; entry++)
        if (strcmp(entry->name, name) == 0) return entry;
    return NULL;
}

bool catalogue_append_names(ValidationError *error) {
    error_append(error, " The catalogue has");
    for (const CatalogueEntry *entry = CATALOGUE; entry->name; entry++)
        error_append(error, " %s%s", entry->name, entry[1].name ? "," : ".");
    return false;
}

json_t *catalogue_request(const CatalogueEntry *entry, Buffer *summary, ValidationError *error) {
    json_t *request = fields_parse_own(entry->settings, strlen(entry->settings), error);
    if (summary) json_write_text("summary", json_string_value(json_object_get(request, "summary")), summary);
    json_object_del(request, "summary");
    if (json_object_set_new(request, "handout", json_string(entry->handout)) == 0 &&
        json_object_set_new(request, "starter", json_string(entry->starter)) == 0)
        return request;
    json_decref(request);
    return NULL;
}
