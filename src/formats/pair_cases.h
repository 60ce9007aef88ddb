/* The second half of the text reader's fast path: from pairs of numbers to cases. It takes only
 * what is legal, and leaves the rest for the slow path to explain. `shift` is added to each
 * coordinate. */
#ifndef QC_FORMATS_PAIR_CASES_H
#define QC_FORMATS_PAIR_CASES_H

#include "core/cases.h"
#include "formats/pair_scan.h"

/* These read and write up to so many elements past the ones that count. */
enum { QC_PAIR_SLACK = 8 };

/* Copies obstacles, and returns whether they are all legal. */
bool qc_copy_obstacles(int32_t *rows, int32_t *cols, const qc_pair *pairs, size_t count, int32_t n,
                       qc_pair queen, int32_t shift);

/* Adds up to `most` whole cases from the front of `pairs`, and returns how many pairs they took.
 * The list needs room for `count` cases and obstacles. */
size_t qc_take_cases(qc_cases *list, const qc_pair *pairs, size_t count, size_t most,
                     int32_t shift);

#endif
