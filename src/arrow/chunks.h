/* Walks an Arrow array or stream as groups of tables. A group is big enough to be worth a team of
 * threads, however small the producer's chunks are. Only the calling thread touches the stream,
 * since its producer may be bound to that thread. */
#ifndef QC_ARROW_CHUNKS_H
#define QC_ARROW_CHUNKS_H

#include "arrow/table.h"

/* A stream, or else an array with its schema. They are only borrowed. */
typedef struct qc_arrow_input {
    struct ArrowArrayStream *stream;
    const struct ArrowSchema *schema;
    const struct ArrowArray *array;
    bool needs_positions;
} qc_arrow_input;

/* Tables that follow one another in the input. */
typedef struct qc_table_group {
    const qc_table *tables;
    size_t count;
    uint64_t first_index; /* of its first row in the input */
    uint64_t rows;
    bool is_whole_input;
} qc_table_group;

typedef bool qc_group_work(void *context, const qc_table_group *group, qc_error *error);

/* Every chunk before a failure of the stream is worked on, so the error is the first in order. */
bool qc_for_each_group(const qc_arrow_input *input, qc_group_work *work, void *context,
                       qc_error *error);

#endif
