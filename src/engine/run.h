/* The main job: cases in, counts out. */
#ifndef QC_ENGINE_RUN_H
#define QC_ENGINE_RUN_H

#include "engine/pipeline.h"
#include "engine/shard.h"
#include "engine/totals.h"
#include "formats/result_writer.h"
#include "io/output.h"
#include "kernels/kernel.h"

typedef struct qc_run_job {
    const qc_kernel *kernel;
    qc_result_style style;
    qc_shard shard;
    bool wants_totals;

    /* Takes some rows in order, with the index in the whole run of the first. NULL for no rows. */
    bool (*take_rows)(void *context, uint64_t first_index, const uint8_t *rows, size_t size,
                      qc_error *error);
    void *context;

    qc_totals totals; /* afterwards; without `wants_totals`, only the cases and obstacles */
} qc_run_job;

bool qc_run(const qc_engine *engine, const qc_inputs *inputs, qc_run_job *job, qc_error *error);

/* The same, with the rows and their heading going to `output`, which the caller then commits. */
bool qc_run_to_output(const qc_engine *engine, const qc_inputs *inputs, qc_run_job *job,
                      qc_output *output, qc_error *error);

/* Crunches a loaded batch into its scratch memory. An error says which case is bad, and why. */
bool qc_crunch_batch(const qc_kernel *kernel, const qc_piece *piece, const qc_source *source,
                     qc_batch *batch, bool rays, qc_results *results, qc_error *error);

#endif
