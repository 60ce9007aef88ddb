/* What the scanner's vector forms share. */
#ifndef QC_TEXT_SCANNER_SIMD_H
#define QC_TEXT_SCANNER_SIMD_H

#include "text/scanner.h"

enum { QC_SCAN_AT_ONCE = 8 }; /* numbers, whose marks make a byte */

/* A gap and the digit after it, as the least that each byte may be and how much more. */
typedef struct qc_gap_pattern {
    int64_t least, leeway;
    int16_t too_far; /* from one end to the next */
} qc_gap_pattern;

QC_INLINE qc_gap_pattern qc_pattern_of(const qc_literal *gap) {
    const size_t shift = 8 * gap->size;
    return (qc_gap_pattern){(int64_t)(gap->bytes | (uint64_t)'0' << shift),
                            (int64_t)((UINT64_MAX << 8 | 9) << shift),
                            (int16_t)(gap->size + QC_SCAN_DIGITS + 1)};
}

/* Between the passes: drops the ends past the text, and makes a last step safe to load from. */
QC_INLINE size_t qc_settle_ends(qc_numbers *found, size_t count) {
    while (count > 0 && found->ends[count - 1] >= found->size)
        count--;
    memset(found->ends + count, 0, (QC_SCAN_AT_ONCE + 1) * sizeof *found->ends);
    return found->count = count;
}

/* After them: the last number links to nothing. */
QC_INLINE void qc_unlink_last(qc_numbers *found) {
    const size_t last = found->count - (found->count > 0);
    const uint8_t before_last = (uint8_t)((1U << last % 8) - 1);
    found->within[last / 8] &= before_last;
    found->between[last / 8] &= before_last;
}

#endif
