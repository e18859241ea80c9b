// Finds the path file in the body of a request, which is the file itself or a multipart form.
#pragma once

#include "server/paths/path_file.h"

typedef struct PathForm {
    MapFile file;
    MapFile request; // the JSON in the form's field "request"; its data is NULL if there is none
    char name[256];  // the file's name points here, so do not copy the struct
} PathForm;

bool path_form_split(const char *content_type, const char *body, size_t length, PathForm *form,
                     ValidationError *error);
