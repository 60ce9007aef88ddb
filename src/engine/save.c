#include "engine/save.h"

#include "dataset/writer.h"
#include "formats/txt.h"

typedef struct saving {
    qc_format format;
    qc_encoding encoding;
    qc_output *output;
    qc_dataset_writer dataset;
} saving;

static bool encode(const void *context, const qc_source *source, qc_batch *batch,
                   qc_buffer *product, qc_error *error) {
    (void)source;
    const saving *self = context;
    const qc_span *plain = &batch->block.spans[0];
    if (self->format == QC_FORMAT_QCD)
        return qc_dataset_encode(plain, self->encoding, batch->first_case, product, error);
    return qc_txt_put_cases(plain, product, error);
}

static bool commit(void *context, const qc_buffer *product, qc_error *error) {
    saving *self = context;
    if (self->format == QC_FORMAT_QCD)
        return qc_dataset_add(&self->dataset, product, error);
    return qc_output_write(self->output, product->data, product->size, error);
}

bool qc_save(const qc_engine *engine, qc_source *source, qc_format format, qc_encoding encoding,
             qc_output *output, qc_error *error) {
    saving self = {.format = format, .encoding = encoding, .output = output};
    const qc_stage stage = {encode, commit, &self};
    if (format != QC_FORMAT_QCD) /* an empty file would be refused, so no cases are a count of 0 */
        return qc_pipeline_run(engine, source, &stage, error) &&
               (source->claimed_cases > 0 || qc_output_write(output, "0\n", 2, error));

    bool saved = qc_dataset_begin(&self.dataset, output, error) &&
                 qc_pipeline_run(engine, source, &stage, error) &&
                 qc_dataset_end(&self.dataset, error);
    qc_dataset_writer_free(&self.dataset);
    return saved;
}
