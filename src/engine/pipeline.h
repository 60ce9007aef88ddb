/* The OpenMP pipeline. Each thread takes a block through every step while it is in that core's
 * cache; only claiming a block and committing its product happen in turn. */
#ifndef QC_ENGINE_PIPELINE_H
#define QC_ENGINE_PIPELINE_H

#include "core/source.h"

typedef struct qc_stage {
    /* Turns a loaded batch into `product`, which starts empty. Runs on many threads at once. */
    bool (*work)(const void *context, const qc_source *source, qc_batch *batch, qc_buffer *product,
                 qc_error *error);
    /* Takes the products one at a time, in input order. NULL if there are none. */
    bool (*commit)(void *context, const qc_buffer *product, qc_error *error);
    void *context;
} qc_stage;

typedef struct qc_progress {
    const char *name;
    uint64_t cases;
    double fraction; /* negative if the end is not known */
} qc_progress;

typedef struct qc_engine {
    int threads;         /* at most, or 0 for the default; a small input starts none */
    bool spread_threads; /* see qc_spread_team; for a program that owns its threads */
    /* Optional. Called after each commit, by one thread at a time. Returning false cancels. */
    bool (*progress)(void *context, const qc_progress *progress);
    void *progress_context;
} qc_engine;

/* Runs a source to its end. The error is the first in input order, and nothing from that block on
 * has been committed. */
bool qc_pipeline_run(const qc_engine *engine, qc_source *source, const qc_stage *stage,
                     qc_error *error);

#endif
