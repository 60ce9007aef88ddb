/* Opens input files of any format as sources. */
#ifndef QC_ENGINE_INPUTS_H
#define QC_ENGINE_INPUTS_H

#include "core/source.h"
#include "io/input.h"

typedef struct qc_inputs {
    const char *const *paths; /* "-" is standard input */
    size_t count;
    bool skip_checksums;
} qc_inputs;

/* An open file. Its source points into it, so it must not move. */
typedef struct qc_reader {
    qc_input input;
    qc_source *source;
} qc_reader;

/* Opens inputs->paths[index], telling its format by its content. */
bool qc_reader_open(qc_reader *reader, const qc_inputs *inputs, size_t index, qc_error *error);

void qc_reader_close(qc_reader *reader);

#endif
