#include "qcrunch/dataset.h"

#include <stdlib.h>
#include <string.h>

#include "engine/inputs.h"

_Static_assert(QC_BLOCK_MAX_CASES <= QC_MAX_READ_CASES, "a reader gives whole blocks");

struct qc_reader {
    char *path;
    qc_file file;
    qc_batch batch;
    bool ended;
    qc_error failure;
};

static bool open_reader(qc_reader *self, const char *path, qc_error *error) {
    if (!path)
        return QC_FAIL(error, QC_ERROR_ARGUMENT, "the path is NULL");
    self->path = strdup(path);
    const qc_inputs inputs = {.paths = (const char *[]){self->path}, .count = 1};
    return self->path ? qc_file_open(&self->file, &inputs, 0, error) : QC_FAIL_MEMORY(error);
}

qc_status qc_reader_open(const char *path, qc_reader **reader) {
    qc_error error;
    qc_reader *self = qc_allocate(sizeof *self, &error);
    *reader = self && open_reader(self, path, &error) ? self : NULL;
    if (self && !*reader) {
        free(self->path);
        free(self);
    }
    return qc_to_status(*reader != NULL, &error);
}

static bool read_cases(qc_reader *self, qc_span *plain) {
    if (self->failure.status != QC_OK || self->ended)
        return self->ended;
    if (!qc_source_read(self->file.source, &self->batch, &self->failure))
        return false;
    self->ended = self->batch.case_count == 0;
    return self->ended || qc_batch_unpack(&self->batch, self->file.source, plain, &self->failure);
}

qc_status qc_reader_next(qc_reader *reader, size_t *cases, const int32_t **n,
                         const int32_t **queen_row, const int32_t **queen_col, const int32_t **rows,
                         const int32_t **cols, const int64_t **offsets) {
    qc_span plain = {0};
    bool read = read_cases(reader, &plain);
    *cases = read ? plain.cases : 0;
    *n = plain.n;
    *queen_row = plain.queen_row;
    *queen_col = plain.queen_col;
    *rows = plain.rows;
    *cols = plain.cols;
    *offsets = plain.offsets;
    return qc_to_status(read, &reader->failure);
}

void qc_reader_close(qc_reader *reader) {
    if (!reader)
        return;
    qc_batch_free(&reader->batch);
    qc_file_close(&reader->file);
    free(reader->path);
    free(reader);
}
