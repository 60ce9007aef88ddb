#include "api/table_job.h"

#include <string.h>

#include "arrow/convert.h"
#include "formats/result_writer.h"

/* A group as a source. Its batches count rows, and hold only a ticket until they are worked on. */
typedef struct group_source {
    qc_source source;
    const qc_table_group *group;
    size_t table, row; /* the next to be claimed */
} group_source;

_Static_assert(sizeof(qc_rows) <= sizeof((qc_batch *)0)->ticket, "a ticket holds a block's rows");

/* A product starts with this. The results follow if they are to be added, and then any men. */
typedef struct receipt {
    size_t cases;
} receipt;

static bool claim(qc_source *source, qc_batch *batch, qc_error *error) {
    (void)error;
    group_source *self = (group_source *)source;
    const qc_table_group *group = self->group;
    for (; self->table < group->count; self->table++, self->row = 0) {
        const qc_table *table = &group->tables[self->table];
        if (self->row == table->rows)
            continue;
        const qc_rows rows = {table, self->row, qc_table_block_rows(table, self->row),
                              group->first_index + batch->first_case};
        memcpy(batch->ticket, &rows, sizeof rows);
        batch->case_count = rows.count;
        self->row += rows.count;
        break;
    }
    return true;
}

static size_t rays_wanted(const qc_table_job *job) {
    if (job->grown)
        return job->grown->columns - 1;
    return job->reaches ? qc_piece_rays(&job->options.piece) : 0;
}

static bool crunch(const qc_table_job *job, const qc_rows *rows, const qc_span *span,
                   qc_buffer *scratch, qc_results *results, qc_error *error) {
    if (!qc_results_in(scratch, span->cases, rays_wanted(job), results, error))
        return false;
    if (!job->grown)
        results->counts = job->counts + rows->first_index;
    const qc_block block = {
        .cases = span->cases, .obstacles = span->obstacles, .span_count = 1, .spans = {*span}};
    if (span->cases > 0 &&
        !qc_crunch_piece(job->options.kernel, &job->options.piece, &block, results))
        return QC_FAIL(error, QC_ERROR_UNSUPPORTED, "kernel '%s' refused legal cases",
                       job->options.kernel->name);
    return true;
}

static void store_reaches(uint32_t *rows, const qc_results *columns, size_t cases, size_t rays) {
    for (size_t i = 0; i < cases; i++)
        for (size_t ray = 0; ray < rays; ray++)
            rows[i * rays + ray] = columns->reaches[ray * columns->stride + i];
}

static bool put_results(const qc_table_job *job, const qc_rows *rows, const qc_results *results,
                        size_t cases, qc_buffer *product, qc_error *error) {
    const size_t rays = rays_wanted(job);
    if (!qc_buffer_append(product, &(receipt){cases}, sizeof(receipt), error))
        return false;
    if (job->grown) {
        const qc_result_style style = {
            .format = QC_FORMAT_NPY, .piece = &job->options.piece, .rays = rays > 0};
        return qc_put_results(&style, results, cases, 0, NULL, product, error);
    }
    if (job->reaches)
        store_reaches(job->reaches + rows->first_index * rays, results, cases, rays);
    return true;
}

static bool work_carefully(const qc_table_job *job, const qc_rows *rows, qc_batch *batch,
                           qc_buffer *product, qc_error *error) {
    const bool wants_men = job->grown && job->grown->men;
    const qc_gathered gathered = {&batch->cases, wants_men ? &batch->payload : NULL,
                                  &job->options.piece};
    if (!qc_gather_cases(rows, &job->options.reading, &gathered, error))
        return false;
    const qc_span span = qc_cases_span(&batch->cases);
    qc_results results;
    return crunch(job, rows, &span, &batch->scratch, &results, error) &&
           put_results(job, rows, &results, span.cases, product, error) &&
           qc_buffer_append(product, batch->payload.data, wants_men ? batch->payload.size : 0,
                            error);
}

static bool work(const void *context, const qc_source *source, qc_batch *batch, qc_buffer *product,
                 qc_error *error) {
    (void)source;
    const qc_table_job *job = context;
    qc_rows rows;
    qc_span span;
    qc_results results;
    memcpy(&rows, batch->ticket, sizeof rows);
    if (!qc_table_holds_positions(rows.table) &&
        qc_convert_rows(&rows, job->options.reading.origin, 1, &batch->payload, &span) &&
        crunch(job, &rows, &span, &batch->scratch, &results, error))
        return put_results(job, &rows, &results, span.cases, product, error);
    return work_carefully(job, &rows, batch, product, error);
}

static bool commit(void *context, const qc_buffer *product, qc_error *error) {
    qc_table_job *job = context;
    const receipt *head = (const receipt *)product->data;
    const uint32_t *values = (const uint32_t *)(head + 1);
    return !job->grown || qc_counts_add(job->grown, head->cases, values,
                                        values + head->cases * job->grown->columns, error);
}

bool qc_count_group(void *context, const qc_table_group *group, qc_error *error) {
    qc_table_job *job = context;
    if (group->rows == 0) /* a stream of empty chunks can be cancelled too */
        return qc_report_progress(&job->options.team, -1, error);
    if (job->grown && !qc_counts_reserve(job->grown, group->rows, error))
        return false;
    group_source source = {.source = {.name = "table",
                                      .claim = claim,
                                      .total_cases = group->is_whole_input ? group->rows : 0},
                           .group = group};
    const qc_engine engine = qc_options_engine(&job->options);
    return qc_pipeline_run(&engine, &source.source,
                           &(qc_stage){.work = work, .commit = commit, .context = job}, error);
}
