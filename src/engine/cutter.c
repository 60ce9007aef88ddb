#include "engine/cutter.h"

bool qc_cut_block(qc_cutter *cutter, qc_span *cases, qc_cases *storage, qc_span *block,
                  qc_error *error) {
    qc_block_fill fill = cutter->fill;
    const size_t taken = qc_block_admit_span(&fill, cutter->encoding, cases);
    cutter->fill = fill;
    /* Trying the smallest case finds a block full at once, so a huge case is never copied. */
    const bool is_full = taken < cases->cases || !qc_block_admit(&fill, cutter->encoding, 1, 0);
    *block = qc_span_slice(cases, 0, taken);
    *cases = qc_span_slice(cases, taken, cases->cases - taken);
    if (is_full && cutter->waiting.count == 0) {
        cutter->fill = (qc_block_fill){0};
        return true;
    }
    if (!qc_cases_append(&cutter->waiting, block, error))
        return false;
    *block = is_full ? qc_cut_last_block(cutter, storage) : (qc_span){0};
    return true;
}

qc_span qc_cut_last_block(qc_cutter *cutter, qc_cases *storage) {
    qc_cases_swap(&cutter->waiting, storage);
    qc_cases_clear(&cutter->waiting);
    cutter->fill = (qc_block_fill){0};
    return qc_cases_span(storage);
}

void qc_cutter_free(qc_cutter *cutter) {
    qc_cases_free(&cutter->waiting);
}
