// The ready assignments, which are compiled into the program from the folder catalogue/.
#pragma once

#include "server/json/fields.h"

// The last three are the texts of assignment.json, handout.md and starter.py.
typedef struct CatalogueEntry {
    const char *name, *settings, *handout, *starter;
} CatalogueEntry;

// In the order of a term. It ends with a row of zeroes. mk/embed_catalogue.sh generates the definition.
extern const CatalogueEntry CATALOGUE[];

// NULL if there is no such entry.
const CatalogueEntry *catalogue_find(const char *name);

// Adds a sentence with all names to the error. Always returns false.
bool catalogue_append_names(ValidationError *error);

// The entry as a request for a new assignment, without dates. Unless `summary` is NULL, the entry's summary
// is written to it as a JSON member. Returns NULL on failure.
json_t *catalogue_request(const CatalogueEntry *entry, Buffer *summary, ValidationError *error);
