/* The one interface to anything that yields cases: a dataset, a text file, the generator. */
#ifndef QC_CORE_SOURCE_H
#define QC_CORE_SOURCE_H

#include "core/block.h"

/* One block on its way from a source, with the memory that it needs. A thread reuses its batch,
 * which keeps that memory in its cache. A zeroed batch is ready for use. */
typedef struct qc_batch {
    size_t case_count;   /* set by `claim`; 0 at the end of the source */
    uint64_t first_case; /* within the source */
    uint64_t number;     /* of the block within the source */
    uint64_t bytes_read; /* how much of the input it stands for */
    qc_block block;      /* ready after `load` */
    qc_buffer stand_ins; /* the uint32_t places of cases that stand for bad ones */

    uint64_t ticket[9]; /* what a source's `claim` has to tell its `load` */
    qc_buffer payload;
    qc_cases cases;
    qc_buffer scratch; /* for whoever works on the block */
} qc_batch;

/* Reading is split in two, so that only what must be serial is. */
typedef struct qc_source qc_source;
struct qc_source {
    const char *name;
    const char *format;

    /* Takes the next block. One thread at a time; not called again after the end or a failure. */
    bool (*claim)(qc_source *source, qc_batch *batch, qc_error *error);

    /* Finishes a claimed block, on many threads at once. NULL if `claim` leaves nothing to do. */
    bool (*load)(const qc_source *source, qc_batch *batch, qc_error *error);

    void (*close)(qc_source *source);

    /* The sum of `bytes_read` or of `case_count` at the end, for progress; 0 if not known. */
    uint64_t total_bytes, total_cases;

    uint64_t claimed_blocks, claimed_cases; /* kept by qc_source_claim */
};

bool qc_source_claim(qc_source *source, qc_batch *batch, qc_error *error);
bool qc_source_load(const qc_source *source, qc_batch *batch, qc_error *error);

/* Claims and loads, for a caller with one thread. */
bool qc_source_read(qc_source *source, qc_batch *batch, qc_error *error);

/* Gives a loaded batch's cases in order, checked. Errors name the source and the block. */
bool qc_batch_unpack(qc_batch *batch, const qc_source *source, qc_span *plain, qc_error *error);

/* Makes the batch's block a view of its own `cases`. */
void qc_batch_view_cases(qc_batch *batch);

void qc_batch_free(qc_batch *batch);

#endif
