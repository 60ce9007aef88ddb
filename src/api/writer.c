#include "qcrunch/dataset.h"

#include <stdlib.h>
#include <string.h>

#include "api/arrays.h"
#include "core/pack.h"
#include "dataset/writer.h"

struct qc_writer {
    char *path;
    qc_encoding encoding;
    qc_output output;
    qc_dataset_writer dataset;
    bool is_usable;
    qc_block_fill fill;
    qc_cases waiting; /* for their block to fill */
    qc_buffer block;
};

static bool open_writer(qc_writer *self, const char *path, qc_encoding encoding, qc_error *error) {
    if (!path || (encoding != QC_PLAIN && encoding != QC_PACKED))
        return QC_FAIL(error, QC_ERROR_ARGUMENT,
                       "a dataset needs a path, and QC_PLAIN or QC_PACKED");
    self->encoding = encoding;
    self->path = strdup(path);
    self->is_usable = (self->path || QC_FAIL_MEMORY(error)) &&
                      qc_output_open(&self->output, self->path, error) &&
                      qc_dataset_begin(&self->dataset, &self->output, error);
    return self->is_usable;
}

qc_status qc_writer_open(const char *path, qc_encoding encoding, qc_writer **writer) {
    qc_error error;
    qc_writer *self = qc_allocate(sizeof *self, &error);
    *writer = self && open_writer(self, path, encoding, &error) ? self : NULL;
    if (!*writer)
        qc_writer_close(self);
    return qc_to_status(*writer != NULL, &error);
}

static bool check_usable(const qc_writer *self, qc_error *error) {
    return self->is_usable || QC_FAIL(error, QC_ERROR_ARGUMENT,
                                      "%s: the writer has failed or been committed", self->path);
}

static bool end_block(qc_writer *self, qc_error *error) {
    qc_span plain = qc_cases_span(&self->waiting);
    qc_cases_clear(&self->waiting);
    self->fill = (qc_block_fill){0};
    return plain.cases == 0 ||
           (qc_dataset_encode(&plain, self->encoding, self->dataset.cases, &self->block, error) &&
            qc_dataset_add(&self->dataset, &self->block, error));
}

static bool add(qc_writer *self, qc_span arrays, qc_error *error) {
    size_t bad_case = 0;
    if (!qc_arrays_check(&arrays, &bad_case, error))
        return QC_FAIL_AT(error, "case %zu: ", bad_case);
    while (self->is_usable && arrays.cases > 0)
        self->is_usable = qc_block_admit_cases(&self->fill, self->encoding, &arrays, UINT64_MAX,
                                               &self->waiting, error) &&
                          (arrays.cases == 0 || end_block(self, error));
    return self->is_usable;
}

qc_status qc_writer_add(qc_writer *writer, size_t cases, const int32_t *n, const int32_t *queen_row,
                        const int32_t *queen_col, const int32_t *rows, const int32_t *cols,
                        const int64_t *offsets) {
    qc_error error;
    qc_span arrays;
    bool added = check_usable(writer, &error) &&
                 (cases == 0 || (qc_arrays_view(&arrays, cases, n, queen_row, queen_col, rows, cols,
                                                offsets, &error) &&
                                 add(writer, arrays, &error)));
    return qc_to_status(added, &error);
}

qc_status qc_writer_commit(qc_writer *writer) {
    qc_error error;
    bool committed = check_usable(writer, &error) && end_block(writer, &error) &&
                     qc_dataset_end(&writer->dataset, &error) &&
                     qc_output_commit(&writer->output, true, &error);
    writer->is_usable = false;
    return qc_to_status(committed, &error);
}

void qc_writer_close(qc_writer *writer) {
    if (!writer)
        return;
    qc_buffer_free(&writer->block);
    qc_cases_free(&writer->waiting);
    qc_dataset_writer_free(&writer->dataset);
    qc_output_close(&writer->output);
    free(writer->path);
    free(writer);
}
