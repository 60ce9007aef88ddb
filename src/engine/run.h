/* The main job: cases in, counts out. */
#ifndef QC_ENGINE_RUN_H
#define QC_ENGINE_RUN_H

#include "engine/inputs.h"
#include "engine/pipeline.h"
#include "engine/totals.h"
#include "io/output.h"
#include "kernels/kernel.h"

typedef struct qc_run_job {
    const qc_kernel *kernel;
    bool rays;
    qc_output *output; /* for a line a case, or NULL to add up `totals` instead */
    qc_totals totals;
} qc_run_job;

/* Committing the output is left to the caller. */
bool qc_run(const qc_engine *engine, const qc_inputs *inputs, qc_run_job *job, qc_error *error);

/* Crunches a loaded batch into its scratch memory. An error says which case is bad, and why. */
bool qc_crunch_batch(const qc_kernel *kernel, const qc_source *source, qc_batch *batch, bool rays,
                     qc_results *results, qc_error *error);

#endif
