#include "core/results.h"

bool qc_results_in(qc_buffer *storage, size_t cases, bool with_reaches, qc_results *results,
                   qc_error *error) {
    /* The odd cache line keeps the nine columns out of each other's cache sets. */
    size_t column_bytes = qc_align(cases * sizeof(uint32_t)) | QC_ALIGNMENT;
    if (!qc_buffer_renew(storage, column_bytes * (with_reaches ? 1 + QC_RAYS : 1), error))
        return false;
    results->counts = (uint32_t *)storage->data;
    results->stride = column_bytes / sizeof(uint32_t);
    results->reaches = with_reaches ? results->counts + results->stride : NULL;
    return true;
}
