/* The text reader's fast path: plain lines of two numbers. */
#ifndef QC_FORMATS_PAIR_SCAN_H
#define QC_FORMATS_PAIR_SCAN_H

#include <stddef.h>
#include <stdint.h>

enum { QC_SCAN_PAIRS = 2048 }; /* at most, in one call */

typedef struct qc_pair {
    int32_t first, second;
} qc_pair;

/* Takes whole lines from `*at`, which starts one, up to the first that is unusual in any way:
 * blank, not two runs of at most 8 digits, or unfinished. Returns how many pairs it stored. The 8
 * bytes before `*at` and the 64 after `end` must be readable, and the byte before `*at` no digit.
 */
size_t qc_scan_pairs(const uint8_t **at, const uint8_t *end, qc_pair *pairs);

/* For qc_scan_pairs alone. */
size_t qc_scan_pairs_avx2(const uint8_t **at, const uint8_t *end, qc_pair *pairs);

#endif
