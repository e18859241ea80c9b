// Reads NumPy's .npy format, versions 1 to 3: a signature, a Python dictionary that gives the type, the order
// and the shape, and then the values.
#include <math.h>
#include <stdint.h>
#include <string.h>

#include "server/arrays/reader.h"
#include "server/arrays/tokens.h"

enum { VERSION_OFFSET = 6, LENGTH_OFFSET = 8, MAX_HEADER_BYTES = 65535, MAX_DIMENSIONS = 8 };

typedef struct Layout {
    char kind; // b, i, u or f
    int size;  // of one value, in bytes
    bool is_big_endian, is_fortran_order;
    double shape[MAX_DIMENSIONS];
    int dimensions;
} Layout;

static uint64_t load(const char *bytes, int size, bool is_big_endian) {
    uint64_t bits = 0;
    for (int i = 0; i < size; i++) bits = bits << 8 | (unsigned char)bytes[is_big_endian ? i : size - 1 - i];
    return bits;
}

// IEEE 754's binary16: a sign, 5 bits of exponent and 10 of fraction.
static double decode_half(uint64_t bits) {
    int exponent = (int)(bits >> 10 & 31), fraction = (int)(bits & 1023);
    double size = exponent == 31 ? NAN
                  : exponent     ? ldexp(1024 + fraction, exponent - 25)
                                 : ldexp(fraction, -24);
    return bits >> 15 ? -size : size;
}

static double decode(const Layout *layout, const char *bytes) {
    uint64_t bits = load(bytes, layout->size, layout->is_big_endian);
    if (layout->kind == 'b') return bits != 0;
    if (layout->kind == 'u') return (double)bits;
    if (layout->kind == 'i') {
        uint64_t sign = (uint64_t)1 << (8 * layout->size - 1);
        return (double)(int64_t)((bits ^ sign) - sign);
    }
    if (layout->size == 2) return decode_half(bits);
    if (layout->size == 4)
        return (union {
                   uint32_t bits;
                   float number;
               }){(uint32_t)bits}
            .number;
    return (union {
               uint64_t bits;
               double number;
           }){bits}
        .number;
}

// Moves to the first token of the key's value.
static bool find_key(Slice header, const char *key, Tokens *tokens) {
    const char *at = memmem(header.begin, slice_length(header), key, strlen(key));
    const char *colon = at ? memchr(at, ':', (size_t)(header.end - at)) : NULL;
    if (!colon) return false;
    *tokens = (Tokens){.rest = {colon + 1, header.end}};
    tokens_advance(tokens);
    return true;
}

static bool read_type(ArrayReader *reader, Tokens tokens, Layout *layout) {
    static const char *const types[] = {"b1", "i1", "i2", "i4", "i8", "u1",
                                        "u2", "u4", "u8", "f2", "f4", "f8"};
    Slice type = tokens.text;
    if (tokens.kind == TOKEN_OPEN)
        return array_fail(reader,
                          "the array has named fields; save a plain one, as numpy.column_stack makes");
    if (slice_length(type) >= 2 && type.begin[1] == 'O')
        return array_fail(reader,
                          "this is an array of Python objects, stored as a pickle, which is never loaded; "
                          "save numpy.array(rows, dtype=float), with rows of one length");
    for (size_t i = 0; i < sizeof types / sizeof *types && slice_length(type) == 3; i++) {
        if (memcmp(type.begin + 1, types[i], 2) != 0) continue;
        layout->is_big_endian = *type.begin == '>';
        layout->kind = types[i][0];
        layout->size = types[i][1] - '0';
        return true;
    }
    return array_fail(reader,
                      "the array's type is \"%.*s\"; save booleans, integers or floats of up to 64 bits",
                      SLICE_ARGS(type));
}

static bool read_shape(Tokens tokens, Layout *layout) {
    if (tokens.kind != TOKEN_OPEN) return false;
    for (tokens_advance(&tokens); tokens.kind != TOKEN_CLOSE; tokens_advance(&tokens)) {
        if (tokens.kind == TOKEN_COMMA) continue;
        if (tokens.kind != TOKEN_WORD || layout->dimensions == MAX_DIMENSIONS) return false;
        if (tokens.text.end[-1] == 'L') tokens.text.end--; // as Python 2 wrote it
        double *length = &layout->shape[layout->dimensions++];
        if (!slice_to_number(tokens.text, length) || *length < 0 || *length != floor(*length)) return false;
    }
    return true;
}

// Leaves `bytes` at the values.
static bool read_header(ArrayReader *reader, Slice *bytes, Layout *layout) {
    if (slice_length(*bytes) < LENGTH_OFFSET + 4) return array_fail(reader, "the .npy file is cut short");
    int version = (unsigned char)bytes->begin[VERSION_OFFSET], length_bytes = version == 1 ? 2 : 4;
    if (version < 1 || version > 3)
        return array_fail(reader, "the .npy file has version %d, and only 1 to 3 are read", version);
    uint64_t length = load(bytes->begin + LENGTH_OFFSET, length_bytes, false);
    bytes->begin += LENGTH_OFFSET + length_bytes;
    if (length > slice_length(*bytes)) return array_fail(reader, "the .npy file is cut short");
    if (length > MAX_HEADER_BYTES)
        return array_fail(reader, "the .npy header is longer than the limit of %d bytes", MAX_HEADER_BYTES);
    Slice header = {bytes->begin, bytes->begin + length};
    bytes->begin = header.end;
    Tokens type, order, shape;
    double is_fortran_order;
    if (!find_key(header, "descr", &type) || !find_key(header, "fortran_order", &order) ||
        !find_key(header, "shape", &shape) || !array_parse_number(order.text, &is_fortran_order) ||
        !read_shape(shape, layout))
        return array_fail(reader, "the .npy header is damaged");
    layout->is_fortran_order = is_fortran_order != 0;
    return read_type(reader, type, layout);
}

// A dimension of length 1 changes nothing in the order of the values, so (1, 4, 6) is a table too.
static void drop_extra_dimensions(Layout *layout) {
    for (int i = layout->dimensions - 1; i >= 0 && layout->dimensions > 2; i--) {
        if (layout->shape[i] != 1) continue;
        memmove(layout->shape + i, layout->shape + i + 1,
                (size_t)(--layout->dimensions - i) * sizeof(double));
    }
}

static bool read_values(ArrayReader *reader, const Layout *layout, Slice bytes) {
    const Array *array = reader->array;
    ArrayValue *value = &reader->value;
    int *inner = layout->is_fortran_order ? &value->row : &value->column;
    int *outer = layout->is_fortran_order ? &value->column : &value->row;
    int inner_count = layout->is_fortran_order ? array->rows : array->columns;
    value->text = (Slice){bytes.begin, bytes.begin};
    for (const char *at = bytes.begin; at < bytes.end; at += layout->size) {
        value->number = decode(layout, at);
        if (!isfinite(value->number))
            return array_fail(reader, "value %d of row %d is not a finite number", value->column + 1,
                              value->row + 1);
        if (reader->visitor.visit && !reader->visitor.visit(reader->visitor.context, value)) return false;
        if (++*inner < inner_count) continue;
        *inner = 0;
        ++*outer;
    }
    return true;
}

bool npy_read(ArrayReader *reader, Slice bytes) {
    Array *array = reader->array;
    Layout layout = {0};
    array->form = ARRAY_NPY;
    if (!read_header(reader, &bytes, &layout)) return false;
    drop_extra_dimensions(&layout);
    if (layout.dimensions == 0 || layout.dimensions > 2)
        return array_fail(reader, "the array has %d dimensions; save one with rows and columns",
                          layout.dimensions);
    array->is_flat = layout.dimensions == 1;
    double rows = array->is_flat ? 1 : layout.shape[0], columns = layout.shape[layout.dimensions - 1];
    if (rows == 0 || columns == 0) return array_fail(reader, "the array has no values");
    double needed = rows * columns * layout.size, found = (double)slice_length(bytes);
    if (needed != found)
        return array_fail(reader, "%.15g × %.15g values take %.15g bytes, but the file has %.15g: %s", rows,
                          columns, needed, found,
                          found < needed ? "it is cut short" : "it may hold a second array");
    array->rows = (int)rows;
    array->columns = (int)columns;
    // Only floats can be wrong, so the size of any other array is known without a look at its values.
    return (!reader->visitor.visit && layout.kind != 'f') || read_values(reader, &layout, bytes);
}
