#include "engine/run.h"

typedef struct running {
    qc_run_job *job;
    uint64_t earlier_cases; /* in the files before this one */
} running;

/* A product starts with this, and the rows follow. */
typedef struct receipt {
    qc_totals totals;
    uint64_t first_index;
} receipt;

bool qc_crunch_batch(const qc_kernel *kernel, const qc_piece *piece, const qc_source *source,
                     qc_batch *batch, bool rays, qc_results *results, qc_error *error) {
    if (!qc_results_in(&batch->scratch, batch->block.cases, rays ? qc_piece_rays(piece) : 0,
                       results, error))
        return false;
    if (qc_crunch_piece(kernel, piece, &batch->block, results))
        return true;
    qc_span plain;
    return qc_batch_unpack(batch, source, &plain, error) &&
           QC_FAIL(error, QC_ERROR_UNSUPPORTED, "%s: kernel '%s' refused legal cases", source->name,
                   kernel->name);
}

static bool crunch(const void *context, const qc_source *source, qc_batch *batch,
                   qc_buffer *product, qc_error *error) {
    const running *self = context;
    const qc_run_job *job = self->job;
    const qc_block *block = &batch->block;
    qc_results results;
    if (!qc_crunch_batch(job->kernel, job->style.piece, source, batch, job->style.rays, &results,
                         error))
        return false;

    receipt head = {{.cases = block->cases, .obstacles = block->obstacles},
                    self->earlier_cases + batch->first_case};
    if (job->wants_totals) /* a stand-in for a bad case has a count of 0 */
        head.totals = qc_totals_of(block, results.counts, head.first_index);
    const uint32_t *stand_ins = (const uint32_t *)batch->stand_ins.data;
    for (size_t i = 0; i < batch->stand_ins.size / sizeof *stand_ins; i++)
        results.counts[stand_ins[i]] = QC_NO_RESULT;
    return qc_buffer_append(product, &head, sizeof head, error) &&
           (!job->take_rows ||
            qc_put_results(&job->style, &results, block->cases, head.first_index, product, error));
}

static bool commit(void *context, const qc_buffer *product, qc_error *error) {
    qc_run_job *job = ((running *)context)->job;
    const receipt *head = (const receipt *)product->data;
    qc_totals_add(&job->totals, &head->totals);
    return !job->take_rows ||
           job->take_rows(job->context, head->first_index, product->data + sizeof *head,
                          product->size - sizeof *head, error);
}

bool qc_run(const qc_engine *engine, const qc_inputs *inputs, qc_run_job *job, qc_error *error) {
    running self = {.job = job};
    const qc_stage stage = {crunch, commit, &self};
    bool is_sharded = job->shard.count > 0;
    qc_share share = is_sharded ? qc_share_of(job->shard, inputs) : (qc_share){0};
    for (size_t i = 0; i < inputs->count; i++) {
        qc_file file;
        qc_extent extent = {0};
        if (!qc_file_open(&file, inputs, i, error))
            return false;
        bool succeeded = (!is_sharded || qc_take_share(&share, &file, &extent, error)) &&
                         qc_pipeline_run(engine, file.source, &stage, error);
        self.earlier_cases += is_sharded ? extent.file_cases : file.source->claimed_cases;
        qc_file_close(&file);
        if (!succeeded)
            return false;
    }
    return true;
}

static bool write_rows(void *output, uint64_t first_index, const uint8_t *rows, size_t size,
                       qc_error *error) {
    (void)first_index;
    return qc_output_write(output, rows, size, error);
}

static bool write_heading(const qc_run_job *job, qc_output *output, bool again, qc_error *error) {
    qc_buffer heading = {0};
    bool written =
        qc_put_result_heading(&job->style, job->totals.cases, &heading, error) &&
        (again ? qc_output_rewrite : qc_output_write)(output, heading.data, heading.size, error);
    qc_buffer_free(&heading);
    return written;
}

bool qc_run_to_output(const qc_engine *engine, const qc_inputs *inputs, qc_run_job *job,
                      qc_output *output, qc_error *error) {
    job->take_rows = write_rows;
    job->context = output;
    if (job->style.format != QC_FORMAT_NPY) /* so that shards' lines can be joined */
        return (job->shard.index > 0 || write_heading(job, output, false, error)) &&
               qc_run(engine, inputs, job, error);
    if (output->is_terminal)
        return QC_FAIL(error, QC_ERROR_ARGUMENT,
                       "a numpy array is binary and would garble the terminal: add '-o FILE.npy'");
    return qc_output_allow_rewrite(output, error) && write_heading(job, output, false, error) &&
           qc_run(engine, inputs, job, error) && write_heading(job, output, true, error);
}
