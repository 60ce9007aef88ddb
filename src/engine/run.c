#include "engine/run.h"

#include "formats/txt.h"

typedef struct running {
    qc_run_job *job;
    uint64_t earlier_cases; /* in the files before this one */
} running;

bool qc_crunch_batch(const qc_kernel *kernel, const qc_source *source, qc_batch *batch, bool rays,
                     qc_results *results, qc_error *error) {
    if (!qc_results_in(&batch->scratch, batch->block.cases, rays, results, error))
        return false;
    if (qc_crunch_block(kernel, &batch->block, results))
        return true;
    qc_span plain;
    return qc_batch_unpack(batch, source, &plain, error) &&
           QC_FAIL(error, QC_ERROR_UNSUPPORTED, "%s: kernel '%s' refused legal cases", source->name,
                   kernel->name);
}

static bool crunch(const void *context, const qc_source *source, qc_batch *batch,
                   qc_buffer *product, qc_error *error) {
    const running *self = context;
    qc_results results;
    if (!qc_crunch_batch(self->job->kernel, source, batch, self->job->rays, &results, error))
        return false;
    if (self->job->output)
        return qc_txt_put_results(&results, batch->block.cases, product, error);
    qc_totals part =
        qc_totals_of(&batch->block, results.counts, self->earlier_cases + batch->first_case);
    return qc_buffer_append(product, &part, sizeof part, error);
}

static bool commit(void *context, const qc_buffer *product, qc_error *error) {
    qc_run_job *job = ((running *)context)->job;
    if (job->output)
        return qc_output_write(job->output, product->data, product->size, error);
    qc_totals_add(&job->totals, (const qc_totals *)product->data);
    return true;
}

bool qc_run(const qc_engine *engine, const qc_inputs *inputs, qc_run_job *job, qc_error *error) {
    running self = {.job = job};
    const qc_stage stage = {crunch, commit, &self};
    for (size_t i = 0; i < inputs->count; i++) {
        qc_reader reader;
        if (!qc_reader_open(&reader, inputs, i, error))
            return false;
        bool succeeded = qc_pipeline_run(engine, reader.source, &stage, error);
        self.earlier_cases += reader.source->claimed_cases;
        qc_reader_close(&reader);
        if (!succeeded)
            return false;
    }
    return true;
}
