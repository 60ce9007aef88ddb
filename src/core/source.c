#include "core/source.h"

#include <inttypes.h>

bool qc_source_claim(qc_source *source, qc_batch *batch, qc_error *error) {
    batch->number = source->claimed_blocks;
    batch->first_case = source->claimed_cases;
    batch->case_count = 0;
    batch->bytes_read = 0;
    batch->stand_ins.size = 0;
    if (!source->claim(source, batch, error))
        return false;
    source->claimed_blocks += batch->case_count > 0;
    source->claimed_cases += batch->case_count;
    return true;
}

bool qc_source_load(const qc_source *source, qc_batch *batch, qc_error *error) {
    return !source->load || source->load(source, batch, error);
}

bool qc_source_read(qc_source *source, qc_batch *batch, qc_error *error) {
    return qc_source_claim(source, batch, error) &&
           (batch->case_count == 0 || qc_source_load(source, batch, error));
}

bool qc_batch_unpack(qc_batch *batch, const qc_source *source, qc_span *plain, qc_error *error) {
    return qc_block_unpack(&batch->block, batch->first_case, &batch->cases, plain, error) ||
           QC_FAIL_AT(error, "%s: block %" PRIu64 ": ", source->name, batch->number);
}

void qc_batch_view_cases(qc_batch *batch) {
    qc_span plain = qc_cases_span(&batch->cases);
    batch->case_count = plain.cases;
    if (plain.cases > 0)
        batch->block = qc_plain_block(&plain);
}

void qc_batch_free(qc_batch *batch) {
    qc_buffer_free(&batch->stand_ins);
    qc_buffer_free(&batch->payload);
    qc_cases_free(&batch->cases);
    qc_buffer_free(&batch->scratch);
}
