/* A caller's ragged arrays, which are not trusted. */
#ifndef QC_API_ARRAYS_H
#define QC_API_ARRAYS_H

#include "core/error.h"
#include "core/span.h"

/* Checks the pointers, but nothing that takes a pass over the cases. There must be some. */
bool qc_arrays_view(qc_span *span, size_t cases, const int32_t *n, const int32_t *queen_row,
                    const int32_t *queen_col, const int32_t *rows, const int32_t *cols,
                    const int64_t *offsets, qc_error *error);

/* Whether the offsets of these cases are safe to hand to a kernel. */
bool qc_arrays_in_bounds(const qc_span *span);

/* Checks everything, the slow way, and gives the index of the first bad case. */
bool qc_arrays_check(const qc_span *span, size_t *bad_case, qc_error *error);

#endif
