/* A caller's arrays go through the pipeline as a source whose blocks are views of them. */
#include "qcrunch/count.h"

#include <stdlib.h>

#include "api/arrays.h"
#include "core/cpu.h"
#include "core/pack.h"
#include "engine/pipeline.h"
#include "kernels/kernel.h"

struct qc_options {
    const qc_kernel *kernel; /* NULL for the best */
    int threads;
    qc_piece piece;
};

typedef struct counting {
    qc_source source;
    qc_span arrays;
    qc_options options;
    uint32_t *counts, *reaches;
    uint64_t finished; /* cases */
} counting;

qc_status qc_options_create(qc_options **options) {
    qc_error error;
    *options = qc_allocate(sizeof **options, &error);
    if (*options)
        (*options)->piece = qc_queen;
    return qc_to_status(*options != NULL, &error);
}

void qc_options_destroy(qc_options *options) {
    free(options);
}

qc_status qc_options_set_kernel(qc_options *options, const char *name) {
    qc_error error;
    const qc_kernel *kernel = qc_kernel_find(name, &error);
    if (kernel)
        options->kernel = kernel;
    return qc_to_status(kernel != NULL, &error);
}

qc_status qc_options_set_threads(qc_options *options, int threads) {
    qc_error error;
    bool valid = qc_resolve_threads(&threads, &error);
    if (valid)
        options->threads = threads;
    return qc_to_status(valid, &error);
}

qc_status qc_options_set_piece(qc_options *options, const qc_piece *piece) {
    options->piece = piece ? *piece : qc_queen;
    return QC_OK;
}

const char *qc_kernel_name(size_t index) {
    for (size_t i = 0; qc_kernel_at(i); i++)
        if (qc_kernel_runs_here(qc_kernel_at(i)) && index-- == 0)
            return qc_kernel_at(i)->name;
    return NULL;
}

/* Bad offsets can make a block uneven, but nothing worse. */
static bool claim(qc_source *source, qc_batch *batch, qc_error *error) {
    (void)error;
    const qc_span *arrays = &((counting *)source)->arrays;
    const uint64_t *offsets = (const uint64_t *)arrays->offsets + batch->first_case;
    size_t cases = QC_MIN(arrays->cases - batch->first_case, (size_t)QC_BLOCK_TARGET_CASES / 4);
    while (cases > 1 && offsets[cases] - offsets[0] > QC_BLOCK_TARGET_BYTES / 4)
        cases /= 2;
    batch->case_count = cases;
    return true;
}

static void store_rows(uint32_t *rows, const qc_results *columns, size_t cases, size_t rays) {
    for (size_t i = 0; i < cases; i++)
        for (size_t ray = 0; ray < rays; ray++)
            rows[i * rays + ray] = columns->reaches[ray * columns->stride + i];
}

static bool crunch(const void *context, const qc_source *source, qc_batch *batch,
                   qc_buffer *product, qc_error *error) {
    (void)source;
    const counting *self = context;
    const qc_span part = qc_span_slice(&self->arrays, batch->first_case, batch->case_count);
    const size_t rays = qc_piece_rays(&self->options.piece);
    qc_results results = {0};
    if (self->reaches && !qc_results_in(&batch->scratch, part.cases, rays, &results, error))
        return false;
    results.counts = self->counts + batch->first_case;
    const qc_block block = {.cases = part.cases, .span_count = 1, .spans = {part}};
    if (!qc_arrays_in_bounds(&part) ||
        !qc_crunch_piece(self->options.kernel, &self->options.piece, &block, &results))
        return QC_FAIL(error, QC_ERROR_CASE, "a case is illegal");
    if (self->reaches)
        store_rows(self->reaches + batch->first_case * rays, &results, part.cases, rays);
    return qc_buffer_append(product, &part.cases, sizeof part.cases, error);
}

static bool commit(void *context, const qc_buffer *product, qc_error *error) {
    (void)error;
    ((counting *)context)->finished += *(const size_t *)product->data;
    return true;
}

static bool count(counting *self, int64_t *bad_case, qc_error *error) {
    qc_options *options = &self->options;
    if (!options->kernel)
        options->kernel = qc_kernel_find(NULL, error);
    if (qc_pipeline_run(&(qc_engine){.threads = options->threads}, &self->source,
                        &(qc_stage){crunch, commit, self}, error))
        return true;

    /* The first bad case is in the block after those that were finished. */
    qc_span rest =
        qc_span_slice(&self->arrays, self->finished, self->arrays.cases - self->finished);
    size_t at = 0;
    if (error->status != QC_ERROR_CASE || qc_arrays_check(&rest, &at, error))
        return false;
    if (bad_case)
        *bad_case = (int64_t)(self->finished + at);
    return QC_FAIL_AT(error, "case %zu: ", (size_t)self->finished + at);
}

// NOLINTBEGIN(readability-non-const-parameter): they are written through `self`
qc_status qc_count(size_t cases, const int32_t *n, const int32_t *queen_row,
                   const int32_t *queen_col, const int32_t *rows, const int32_t *cols,
                   const int64_t *offsets, uint32_t *counts, uint32_t *reaches,
                   const qc_options *options, int64_t *bad_case) {
    // NOLINTEND(readability-non-const-parameter)
    qc_error error;
    counting self = {.source = {.name = "arrays", .claim = claim},
                     .options = options ? *options : (qc_options){.piece = qc_queen},
                     .counts = counts,
                     .reaches = reaches};
    if (bad_case)
        *bad_case = -1;
    return qc_to_status(cases == 0 ||
                            ((counts || QC_FAIL(&error, QC_ERROR_ARGUMENT, "`counts` is NULL")) &&
                             qc_arrays_view(&self.arrays, cases, n, queen_row, queen_col, rows,
                                            cols, offsets, &error) &&
                             count(&self, bad_case, &error)),
                        &error);
}
