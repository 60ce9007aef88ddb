#include "api/arrays.h"

#include <inttypes.h>

#include "core/block.h"
#include "core/rules.h"

bool qc_arrays_view(qc_span *span, size_t cases, const int32_t *n, const int32_t *queen_row,
                    const int32_t *queen_col, const int32_t *rows, const int32_t *cols,
                    const int64_t *offsets, qc_error *error) {
    static const int32_t nothing;
    if (!n || !queen_row || !queen_col || !offsets || (offsets[cases] > 0 && (!rows || !cols)))
        return QC_FAIL(error, QC_ERROR_ARGUMENT, "an array is NULL");
    *span = (qc_span){.width = 4,
                      .cases = cases,
                      .obstacles = (size_t)QC_MAX(offsets[cases], 0),
                      .offsets = offsets,
                      .n = n,
                      .queen_row = queen_row,
                      .queen_col = queen_col,
                      .rows = rows ? rows : &nothing,
                      .cols = cols ? cols : &nothing};
    return true;
}

bool qc_arrays_in_bounds(const qc_span *span) {
    return (uint64_t)span->offsets[0] <= span->obstacles &&
           (uint64_t)span->offsets[span->cases] <= span->obstacles && qc_offsets_rise(span);
}

bool qc_arrays_check(const qc_span *span, size_t *bad_case, qc_error *error) {
    for (size_t i = 0; i < span->cases; i++) {
        int64_t first = span->offsets[i], end = span->offsets[i + 1];
        bool in_bounds = first >= 0 && first <= end && (uint64_t)end <= span->obstacles;
        if (in_bounds && qc_check_case(span, i, error))
            continue;
        if (!in_bounds)
            qc_error_set(error, QC_ERROR_CASE,
                         "its offsets are %" PRId64 " and %" PRId64
                         ", but must rise from 0 or more up to the last one",
                         first, end);
        *bad_case = i;
        return false;
    }
    return true;
}
