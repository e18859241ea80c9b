// Reads JSON objects into structs. Each field is described once, in a table of Field. The limits, the error
// messages and the JSON that is written back all come from that table.
#pragma once

#include <jansson.h>
#include <stddef.h>

#include "server/json/error.h"
#include "server/support/buffer.h"

// The largest whole number that JavaScript holds exactly, 2^53 - 1.
#define FIELD_MAX_WHOLE 9007199254740991.0

// A parsed value takes memory, however short its text is.
enum { JSON_MAX_VALUES = 5000000, JSON_MAX_PARSED_BYTES = 256 << 20 };

#define CHOICES(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct Field Field;

// `slot` is the member of the struct that the field fills.
typedef struct FieldType {
    bool (*read)(const Field *, const json_t *value, void *slot, ValidationError *);
    void (*write)(const Field *, const void *slot, Buffer *out);
    void (*describe)(const Field *, ValidationError *); // appends what is expected, such as "true or false"
} FieldType;

// A table ends with a row of zeroes.
struct Field {
    const char *name;
    const FieldType *type;
    size_t offset;
    double min, max;
    const char *unit;
    const char *const *choices; // ends with NULL
    const Field *fields;        // their offsets count from this field's slot
    bool required;
};

extern const FieldType field_number;        // double, from min to max
extern const FieldType field_number_or_max; // the same, or "max" for INFINITY
extern const FieldType field_int;           // int, from min to max
extern const FieldType field_int64;         // int64_t, from min to max
extern const FieldType field_flag;          // bool
extern const FieldType field_choice;        // int or enum: the index of one of the choices
extern const FieldType field_text;          // const char *, borrowed, of min to max bytes
extern const FieldType field_object;        // a struct, with fields of its own
extern const FieldType field_json;          // const json_t *, borrowed, to read once other fields are known
extern const FieldType field_array;         // the same for an array, of min to max of its unit
extern const FieldType field_any;           // the same for any value; the unit says what it should be
extern const FieldType field_ignored;       // fills nothing

// Returns NULL if the text is not JSON, and sets the error with the line and column. Also returns NULL if
// memory runs out, without setting it.
json_t *fields_parse(const char *text, size_t length, ValidationError *error);

// What parsing a text would make. `bytes` is an estimate, and leaves out the characters of strings.
typedef struct JsonSize {
    size_t values, bytes;
} JsonSize;

JsonSize json_measure(const char *text, size_t length);

// The same as fields_parse for a text that we wrote ourselves, however many values it has.
json_t *fields_parse_own(const char *text, size_t length, ValidationError *error);

// `target` comes filled with the defaults. A field that is absent or null keeps its default.
bool fields_read(const Field *fields, const json_t *object, void *target, ValidationError *error);

// Reads one field of an object, which may be NULL, and looks at no other.
bool field_read(const Field *field, const json_t *object, void *target, ValidationError *error);

// Reads each item of an array, which may be NULL, as `field` describes it, only to find an invalid one.
// `scratch` has room for one item.
bool field_check_items(const Field *field, const json_t *array, void *scratch, ValidationError *error);

// Whether the object, which may be anything, has this member and it is not null.
bool field_is_given(const json_t *object, const char *name);

// Reads one field from bare text, such as a query parameter's.
bool field_read_text(const Field *field, const char *text, void *target, ValidationError *error);

// Writes every field: as an object, or as members of an open one.
void fields_write(const Field *fields, const void *source, Buffer *out);
void fields_write_members(const Field *fields, const void *source, Buffer *out);

// For a FieldType's reader: sets the error "NAME must be …, not …". Always returns false.
bool field_refuse(const Field *field, const json_t *value, ValidationError *error);
bool error_set_wrong_value(ValidationError *error, const char *name, const char *wanted, const json_t *value);
