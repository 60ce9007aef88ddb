#include "engine/save.h"

#include <string.h>

#include "dataset/writer.h"
#include "formats/case_writer.h"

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
    return qc_put_cases(self->format, plain, product, error);
}

static bool commit(void *context, const qc_buffer *product, qc_error *error) {
    saving *self = context;
    if (self->format == QC_FORMAT_QCD)
        return qc_dataset_add(&self->dataset, product, error);
    return qc_output_write(self->output, product->data, product->size, error);
}

static bool write_text(qc_output *output, const char *text, qc_error *error) {
    return qc_output_write(output, text, strlen(text), error);
}

bool qc_save(const qc_engine *engine, qc_source *source, qc_format format, qc_encoding encoding,
             qc_output *output, qc_error *error) {
    saving self = {.format = format, .encoding = encoding, .output = output};
    const qc_stage stage = {encode, commit, &self};
    if (format != QC_FORMAT_QCD)
        return write_text(output, qc_cases_heading(format), error) &&
               qc_pipeline_run(engine, source, &stage, error) &&
               (source->claimed_cases > 0 || write_text(output, qc_no_cases(format), error));

    bool saved = qc_dataset_begin(&self.dataset, output, error) &&
                 qc_pipeline_run(engine, source, &stage, error) &&
                 qc_dataset_end(&self.dataset, error);
    qc_dataset_writer_free(&self.dataset);
    return saved;
}
