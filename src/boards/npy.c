/* A 2-D numpy array of numbers or booleans, in which anything but zero is an obstacle. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "boards/readers.h"

/* numpy's own headers take under 128 bytes for such an array. */
enum { LONGEST_HEADER = 4096 };

enum { CHUNK_BYTES = 1 << 16 };

/* Columns are turned into rows this many at a time, so that whole cache lines are written. */
enum { COLUMNS_AT_ONCE = 64 };

typedef struct array {
    qc_input *input;
    size_t value_bytes;
    bool is_float, is_big_endian, is_by_columns;
    uint64_t height, width;
    size_t values_read;
} array;

static bool read_header_bytes(qc_input *input, void *bytes, size_t size, qc_error *error) {
    size_t got = 0;
    if (!qc_input_read(input, bytes, size, &got, error))
        return false;
    return got == size || QC_FAIL(error, QC_ERROR_FORMAT, "the array is cut short in its header");
}

/* The header is a Python dictionary, as text. */
static bool read_dictionary(qc_input *input, char text[LONGEST_HEADER + 1], qc_error *error) {
    uint8_t tag[8];
    uint32_t size = 0;
    if (!read_header_bytes(input, tag, sizeof tag, error))
        return false;
    const int version = tag[6];
    if (version < 1 || version > 3)
        return QC_FAIL(error, QC_ERROR_UNSUPPORTED, "version %d of the .npy format is not known",
                       version);
    if (!read_header_bytes(input, &size, version == 1 ? 2 : 4, error))
        return false;
    if (size > LONGEST_HEADER)
        return QC_FAIL(error, QC_ERROR_FORMAT,
                       "the array's header has %u bytes, too many for a grid of numbers", size);
    text[size] = '\0';
    return read_header_bytes(input, text, size, error);
}

/* Where a key's value starts, or an empty string. */
static const char *value_of_key(const char *dictionary, const char *key) {
    const char *at = strstr(dictionary, key);
    return at ? at + strlen(key) + strspn(at + strlen(key), "'\": ") : "";
}

static bool parse_type(array *self, const char *type, qc_error *error) {
    const char *kind = type + strspn(type, "<>|=");
    const size_t size = *kind ? strtoul(kind + 1, NULL, 10) : 0;
    self->value_bytes = size;
    self->is_big_endian = *type == '>';
    self->is_float = *kind == 'f';
    const bool is_word = size == 1 || size == 2 || size == 4 || size == 8;
    if (is_word && strchr("biuf", *kind))
        return true;
    if (self->is_float && size == sizeof(long double))
        return true;
    return QC_FAIL(error, QC_ERROR_FORMAT,
                   "the array's type is '%.*s', but a grid has integers, floats or booleans",
                   (int)QC_MIN(strcspn(type, "'\""), (size_t)16), type);
}

static bool parse_shape(array *self, const char *shape, qc_error *error) {
    const char *at = shape + (*shape == '(');
    size_t dimensions = 0;
    for (char *end = NULL; isdigit((unsigned char)*at); dimensions++) {
        self->height = self->width;
        self->width = strtoull(at, &end, 10);
        at = end + strspn(end, "L, "); /* Python 2 marked long integers */
    }
    if (*shape != '(' || *at != ')')
        return QC_FAIL(error, QC_ERROR_FORMAT, "the array's header has no readable shape");
    return dimensions == 2 ||
           QC_FAIL(error, QC_ERROR_FORMAT, "the array's shape is %.*s, but a grid has 2 dimensions",
                   (int)QC_MIN(at + 1 - shape, (ptrdiff_t)80), shape);
}

static bool read_header(array *self, qc_error *error) {
    char dictionary[LONGEST_HEADER + 1];
    if (!read_dictionary(self->input, dictionary, error))
        return false;
    const char *order = value_of_key(dictionary, "fortran_order");
    self->is_by_columns = strncmp(order, "True", 4) == 0;
    if (!self->is_by_columns && strncmp(order, "False", 5) != 0)
        return QC_FAIL(error, QC_ERROR_FORMAT, "the array's header does not give its order");
    return parse_type(self, value_of_key(dictionary, "descr"), error) &&
           parse_shape(self, value_of_key(dictionary, "shape"), error);
}

/* Only a float's sign can be set in a zero. */
QC_INLINE void words_to_cells(const array *self, const uint8_t *restrict values, size_t count,
                              uint8_t *restrict cells, size_t size) {
    const uint64_t sign = UINT64_C(0x80) << (self->is_big_endian ? 0 : 8 * (size - 1));
    const uint64_t mask = self->is_float ? ~sign : UINT64_MAX;
    for (size_t i = 0; i < count; i++) {
        uint64_t word = 0;
        memcpy(&word, values + i * size, size);
        cells[i] = (word & mask) != 0;
    }
}

/* numpy stores the platform's own type, padding and all. */
static void long_doubles_to_cells(const array *self, const uint8_t *values, size_t count,
                                  uint8_t *cells) {
    for (size_t i = 0; i < count; i++, values += sizeof(long double)) {
        uint8_t bytes[sizeof(long double)];
        long double value;
        for (size_t b = 0; b < sizeof bytes; b++)
            bytes[b] = values[self->is_big_endian ? sizeof bytes - 1 - b : b];
        memcpy(&value, bytes, sizeof value);
        cells[i] = value != 0;
    }
}

static void values_to_cells(const array *self, const uint8_t *values, size_t count,
                            uint8_t *cells) {
    if (self->value_bytes == 1)
        memcpy(cells, values, count);
    else if (self->value_bytes == 2)
        words_to_cells(self, values, count, cells, 2);
    else if (self->value_bytes == 4)
        words_to_cells(self, values, count, cells, 4);
    else if (self->value_bytes == 8)
        words_to_cells(self, values, count, cells, 8);
    else
        long_doubles_to_cells(self, values, count, cells);
}

static bool read_cells(array *self, size_t count, uint8_t *cells, qc_error *error) {
    uint8_t chunk[CHUNK_BYTES];
    while (count > 0) {
        const size_t values = QC_MIN(count, sizeof chunk / self->value_bytes);
        size_t got = 0;
        if (!qc_input_read(self->input, chunk, values * self->value_bytes, &got, error))
            return false;
        self->values_read += got / self->value_bytes;
        if (got < values * self->value_bytes)
            return QC_FAIL(error, QC_ERROR_FORMAT,
                           "the array is cut short: it has %zu of its %zu values",
                           self->values_read, (size_t)(self->height * self->width));
        values_to_cells(self, chunk, values, cells);
        cells += values;
        count -= values;
    }
    return true;
}

static bool read_columns(array *self, qc_board *board, qc_error *error) {
    const size_t height = board->height, width = board->width;
    const size_t stride = height | 64; /* keeps the columns out of each other's cache sets */
    uint8_t *columns = qc_allocate(QC_MIN(width, (size_t)COLUMNS_AT_ONCE) * stride, error);
    bool read = columns != NULL;
    for (size_t first = 0; read && first < width; first += COLUMNS_AT_ONCE) {
        const size_t count = QC_MIN(width - first, (size_t)COLUMNS_AT_ONCE);
        for (size_t x = 0; read && x < count; x++)
            read = read_cells(self, height, columns + x * stride, error);
        for (size_t y = 0; read && y < height; y++) {
            uint8_t *row = board->cells + y * width + first;
            for (size_t x = 0; x < count; x++)
                row[x] = columns[x * stride + y];
        }
    }
    free(columns);
    return read;
}

bool qc_read_npy(qc_board *board, qc_input *input, qc_error *error) {
    array self = {.input = input};
    if (!read_header(&self, error) || !qc_board_allocate(board, self.height, self.width, error))
        return false;
    if (!(self.is_by_columns
              ? read_columns(&self, board, error)
              : read_cells(&self, board->height * board->width, board->cells, error)))
        return false;
    uint8_t extra = 0;
    size_t got = 0;
    if (!qc_input_read(input, &extra, 1, &got, error))
        return false;
    return got == 0 || QC_FAIL(error, QC_ERROR_FORMAT,
                               "the array's shape is (%zu, %zu), but more data follows its values",
                               board->height, board->width);
}
