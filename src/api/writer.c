/* The public ways to write a dataset: from arrays and from Arrow tables. */
#include <stdlib.h>
#include <string.h>

#include "api/options.h"
#include "arrow/chunks.h"
#include "arrow/convert.h"
#include "core/encoding.h"
#include "core/rules.h"
#include "engine/saver.h"

struct qc_writer {
    char *path;
    qc_output output;
    qc_saver saver;
    bool is_usable;

    /* The rows in hand, converted the fast way or the careful one. */
    qc_buffer converted;
    qc_cases gathered;
};

/* One pass over some tables. */
typedef struct adding {
    qc_writer *writer;
    qc_options options;
    bool only_checks;
} adding;

static bool open_writer(qc_writer *self, const char *path, qc_encoding encoding, qc_error *error) {
    if (!path || !qc_encoding_is_known(encoding))
        return QC_FAIL(error, QC_ERROR_ARGUMENT, "a dataset needs a path and a known encoding");
    self->path = strdup(path);
    if (!self->path)
        return QC_FAIL_MEMORY(error);
    self->is_usable =
        qc_output_open(&self->output, self->path, error) &&
        qc_saver_begin(&self->saver, QC_FORMAT_QCD, encoding, NULL, &self->output, error);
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

/* Gives the rows as a 32-bit span of legal cases. */
static bool load_rows(const adding *job, const qc_rows *rows, qc_span *plain, qc_error *error) {
    qc_writer *self = job->writer;
    if (!qc_table_holds_positions(rows->table) &&
        qc_convert_rows(rows, job->options.reading.origin, 4, &self->converted, plain) &&
        qc_check_cases(plain, 0, error))
        return true;
    const bool loaded = qc_gather_cases(rows, &job->options.reading,
                                        &(qc_gathered){.cases = &self->gathered}, error);
    *plain = qc_cases_span(&self->gathered);
    return loaded;
}

static bool add_table(adding *job, const qc_table *table, uint64_t first_index, qc_error *error) {
    for (size_t first = 0; first < table->rows;) {
        const qc_rows rows = {table, first, qc_table_block_rows(table, first), first_index + first};
        qc_span plain;
        if (!load_rows(job, &rows, &plain, error))
            return false;
        if (!job->only_checks && !qc_saver_add(&job->writer->saver, &plain, error))
            return false;
        if (!qc_report_progress(&job->options.team, -1, error))
            return false;
        first += rows.count;
    }
    return true;
}

static bool add_group(void *context, const qc_table_group *group, qc_error *error) {
    uint64_t index = group->first_index;
    for (size_t i = 0; i < group->count; index += group->tables[i++].rows)
        if (!add_table(context, &group->tables[i], index, error))
            return false;
    return qc_report_progress(&((adding *)context)->options.team, -1, error);
}

/* Every case is checked first, so that an illegal one leaves the writer as it was. */
static bool add_all_or_none(qc_writer *self, const qc_table *table, qc_error *error) {
    adding job = {self, qc_options_or_defaults(NULL), .only_checks = true};
    if (!add_table(&job, table, 0, error))
        return false;
    job.only_checks = false;
    self->is_usable = add_table(&job, table, 0, error);
    return self->is_usable;
}

qc_status qc_writer_add(qc_writer *writer, size_t cases, const int32_t *n, const int32_t *queen_row,
                        const int32_t *queen_col, const int32_t *rows, const int32_t *cols,
                        const int64_t *offsets) {
    qc_error error;
    qc_table table;
    bool added = check_usable(writer, &error);
    if (added && cases > 0)
        added = qc_table_of_arrays(&table, cases, n, queen_row, queen_col, rows, cols, offsets,
                                   &error) &&
                add_all_or_none(writer, &table, &error);
    return qc_to_status(added, &error);
}

static qc_status add_arrow(qc_writer *writer, const qc_arrow_input *input,
                           const qc_options *options, int64_t *bad_row) {
    qc_error error;
    adding job = {writer, qc_options_or_defaults(options), .only_checks = false};
    writer->is_usable =
        check_usable(writer, &error) && qc_for_each_group(input, add_group, &job, &error);
    qc_give_bad_case(writer->is_usable, &error, bad_row);
    return qc_to_status(writer->is_usable, &error);
}

qc_status qc_writer_add_arrow(qc_writer *writer, const struct ArrowSchema *schema,
                              const struct ArrowArray *array, const qc_options *options,
                              int64_t *bad_row) {
    return add_arrow(writer, &(qc_arrow_input){.schema = schema, .array = array}, options, bad_row);
}

qc_status qc_writer_add_arrow_stream(qc_writer *writer, struct ArrowArrayStream *stream,
                                     const qc_options *options, int64_t *bad_row) {
    return add_arrow(writer, &(qc_arrow_input){.stream = stream}, options, bad_row);
}

qc_status qc_writer_commit(qc_writer *writer) {
    qc_error error;
    bool committed = check_usable(writer, &error) && qc_saver_end(&writer->saver, &error) &&
                     qc_output_commit(&writer->output, true, &error);
    writer->is_usable = false;
    return qc_to_status(committed, &error);
}

void qc_writer_close(qc_writer *writer) {
    if (!writer)
        return;
    qc_cases_free(&writer->gathered);
    qc_buffer_free(&writer->converted);
    qc_saver_free(&writer->saver);
    qc_output_close(&writer->output);
    free(writer->path);
    free(writer);
}
