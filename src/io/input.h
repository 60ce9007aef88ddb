/* Bytes from a file or a pipe. */
#ifndef QC_IO_INPUT_H
#define QC_IO_INPUT_H

#include <stddef.h>
#include <stdint.h>

#include "core/error.h"

enum { QC_INPUT_HEAD = 512 };

typedef struct qc_input {
    const char *name;
    int fd;
    bool owns_fd;
    bool seekable;
    bool ended;        /* a terminal reports its end only once */
    uint64_t start;    /* standard input may be a file that someone has already read part of */
    uint64_t size;     /* if seekable */
    uint64_t position; /* of the next qc_input_read */
    size_t head_size;  /* under QC_INPUT_HEAD only if that is the whole input */
    uint8_t head[QC_INPUT_HEAD]; /* the first bytes, to tell the format by */
} qc_input;

/* "-" is standard input. `path` must outlive the input. */
bool qc_input_open(qc_input *input, const char *path, qc_error *error);

/* `*got` is under `size` only at the end of the input. */
bool qc_input_read(qc_input *input, void *bytes, size_t size, size_t *got, qc_error *error);

/* The same for a seekable input, from any thread. */
bool qc_input_read_at(const qc_input *input, uint64_t position, void *bytes, size_t size,
                      size_t *got, qc_error *error);

void qc_input_close(qc_input *input);

#endif
